"""The plots that studies draw. Figures are made without pyplot, so no window or global state is involved."""

from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

_RADARS_ACROSS = 3
# A dark and a light of each hue, since columns mostly come in pairs: with a leak, and without it.
_COLOURS = ("#1f5f99", "#9cc4e4", "#c8551b", "#f3bd91")


def bars(title: str, frame: pd.DataFrame, measure: str) -> Figure:
    """A group of horizontal bars for each row, and a colour for each column."""
    figure = _figure(title, 7.5, 1.5 + len(frame) * (0.1 + 0.17 * frame.shape[1]))
    axes = figure.subplots()
    thickness = 0.8 / frame.shape[1]
    for index, (name, values) in enumerate(frame.items()):
        drawn = axes.barh(
            np.arange(len(frame)) + index * thickness, values, thickness, label=name, color=_COLOURS[index]
        )
        axes.bar_label(drawn, fmt="%.3f", padding=2, fontsize=8)
    axes.set_yticks(np.arange(len(frame)) + 0.4 - thickness / 2, frame.index)
    axes.invert_yaxis()
    axes.margins(x=0.12, y=0.02)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_xlabel(measure)
    axes.spines[["top", "right"]].set_visible(False)
    if frame.shape[1] > 1:
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def heatmap(title: str, frame: pd.DataFrame) -> Figure:
    """For values from -1 to 1, such as correlations and shares. Named axes are labelled."""
    figure = _figure(title, 2.2 + 0.48 * frame.shape[1], 1.8 + 0.38 * len(frame))
    axes = figure.subplots()
    axes.imshow(frame, cmap="RdBu_r", vmin=-1, vmax=1, aspect="auto")
    axes.set_xticks(range(frame.shape[1]), frame.columns, rotation=45, ha="right")
    axes.set_yticks(range(len(frame)), frame.index)
    axes.set(xlabel=frame.columns.name, ylabel=frame.index.name)
    for (row, column), value in np.ndenumerate(frame.to_numpy()):
        colour = "white" if abs(value) > 0.6 else "black"
        axes.text(column, row, f"{value:.2f}", ha="center", va="center", fontsize=8, color=colour)
    return figure


def radars(title: str, frame: pd.DataFrame) -> Figure:
    """A radar chart for each row, all on one scale."""
    down = -(-len(frame) // _RADARS_ACROSS)
    figure = _figure(title, 3.1 * _RADARS_ACROSS, 0.4 + 2.9 * down)
    angles = np.linspace(0, 2 * np.pi, frame.shape[1], endpoint=False)
    for place, (name, values) in enumerate(frame.iterrows(), start=1):
        axes = figure.add_subplot(down, _RADARS_ACROSS, place, polar=True)
        axes.fill(angles, values, facecolor="#1f77b466", edgecolor="C0")
        axes.set_xticks(angles, frame.columns, fontsize=8)
        axes.tick_params(pad=7, grid_color="0.85")
        axes.spines["polar"].set_color("0.85")
        axes.set(ylim=(0, frame.to_numpy().max()), yticks=[])
        axes.set_title(fill(str(name), 32), fontsize=10, fontweight="bold")
    return figure


def scatter(title: str, points: pd.DataFrame, groups: pd.Series, named: pd.Index) -> Figure:
    """The first two columns, with a colour for each group and a label on the `named` rows."""
    figure = _figure(title, 7.5, 5.5)
    axes = figure.subplots()
    across, up = points.columns[:2]
    for group, members in points.groupby(groups):
        axes.scatter(members[across], members[up], label=group)
    for name, point in points.loc[named].iterrows():
        axes.annotate(str(name), (point[across], point[up]), (4, 4), textcoords="offset points", fontsize=8)
    axes.set(xlabel=across, ylabel=up)
    axes.margins(0.12)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def _figure(title: str, width: float, height: float) -> Figure:
    figure = Figure((width, height), layout="constrained")
    figure.suptitle(title)
    return figure
