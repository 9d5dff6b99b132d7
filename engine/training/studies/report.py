"""A study's findings: a summary to print, and a Markdown page with plots."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.text import fold
from engine.training.results import Result

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Table(Struct):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]

    def markdown(self) -> str:
        lines = [self.header, ("---",) * len(self.header), *self.rows]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


class Report:
    def __init__(self, title: str, path: Path) -> None:
        self.title = title
        self.path = path
        self.summary = Table(title, ("Figure", "Published", "Reproduced", "Shipped"), [])
        self._blocks: list[str] = []

    def compare(
        self,
        what: str,
        reproduced: float | None,
        published: float | None = None,
        shipped: float | None = None,
    ) -> None:
        """Add a row to the summary."""
        self.summary.rows.append((what, *map(_cell, (published, reproduced, shipped))))

    def section(self, title: str, text: str) -> None:
        self._blocks += [f"## {title}", text]

    def table(self, frame: "pd.DataFrame") -> None:
        header = (str(frame.index.name or ""), *map(str, frame.columns))
        self._blocks.append(
            Table("", header, [tuple(map(_cell, row)) for row in frame.itertuples()]).markdown()
        )

    def plot(self, figure: "Figure") -> None:
        """Save the plot beside the page, under a name made from its title."""
        title = figure.get_suptitle()
        name = f"{self.path.stem}-{fold(title).replace(' ', '-')}.png"
        figure.savefig(self.path.with_name(name), dpi=90)
        self._blocks.append(f"![{title}]({name})")

    def write(self) -> None:
        blocks = [f"# {self.title}", self.summary.markdown(), *self._blocks]
        self.path.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


def figure_of(results: Iterable[Result], task: str, metric: str) -> float:
    """One of the figures that `tipple eval` prints."""
    return next(result.value for result in results if (result.task, result.metric) == (task, metric))


def _cell(value: object) -> str:
    if value is None:
        return "–"
    return f"{value:.3f}" if isinstance(value, float) else str(value)
