"""Figures as bars. Each has its number beside it, so that colour is never the only sign."""

from collections.abc import Sequence

from textual.content import Content

from engine.commands.reply import Bar, Candidate, Chart, Gauge
from tui.drawing.text import FAINT, HEADING, MUTED, Lines, fit, ink, wrap

_GAUGE_HEADROOM = 1.5
_LONGEST_LABEL = 26


def meter(share: float, width: int, style: str) -> Content:
    """Filled to the nearest half cell."""
    whole, half = divmod(round(2 * width * min(max(share, 0), 1)), 2)
    return ink("━" * whole + "╸" * half, style) + ink("─" * (width - whole - half), FAINT)


def gauges(figures: Sequence[Gauge], width: int) -> Lines:
    """A dot for this drink, on a thick band that is its family's usual range."""
    values = [
        f"{each.value:g}{'%' if each.unit == '%' else ' ' + each.unit.split('/')[0]}" for each in figures
    ]
    verdicts = [_verdict(each, with_range=width >= 60) for each in figures]
    verdict_width = max(verdict.cell_length for verdict in verdicts)
    track = max(width - verdict_width - 18, 4)
    return [
        fit(ink(each.label, MUTED), 9) + _track(each, track) + ink(f"{value:>7}  ", "bold") + verdict
        for each, value, verdict in zip(figures, values, verdicts, strict=True)
    ]


def _verdict(gauge: Gauge, *, with_range: bool) -> Content:
    usual = ink(f" {gauge.low:g}–{gauge.high:g}" * with_range, MUTED)
    if gauge.low <= gauge.value <= gauge.high:
        return ink("✓ usual", "$success") + usual
    return ink("▲ above" if gauge.value > gauge.high else "▼ below", "$warning") + usual


def _track(gauge: Gauge, width: int) -> Content:
    top = max(gauge.high * _GAUGE_HEADROOM, gauge.value * 1.05) or 1
    low, high, value = (round((width - 1) * each / top) for each in (gauge.low, gauge.high, gauge.value))
    band = (
        ink("─" * low, FAINT)
        + ink("━" * (high - low + 1), "$secondary")
        + ink("─" * (width - high - 1), FAINT)
    )
    return band[:value] + ink("●", "bold $primary") + band[value + 1 :]


def odds(candidates: Sequence[Candidate], width: int) -> Lines:
    label_width = min(max(16, *(len(each.label) for each in candidates)), _LONGEST_LABEL, width // 2)
    room = max(width - label_width - 6, 1)
    lines = []
    for place, each in enumerate(candidates):
        words, colour = ("bold", "$primary") if place == 0 else ("", "$secondary")
        whole, eighths = divmod(round(8 * room * each.probability), 8)
        bar = ink("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), f"{colour} on $surface")
        bar += ink(" " * (room - bar.cell_length), "on $surface")
        percent = {"0%": "<1%", "100%": ">99%"}.get(rounded := f"{each.probability:.0%}", rounded)
        lines.append(fit(ink(each.label, words), label_width) + ink(f"{percent:>5} ", words) + bar)
    return lines


def chart(figure: Chart, width: int) -> Lines:
    if not figure.bars:
        return []
    values = [figure.value_format.format(bar.value) for bar in figure.bars]
    label_width = min(max(len(bar.label) for bar in figure.bars), _LONGEST_LABEL, width // 2) + 1
    value_width = max(map(len, values)) + 1
    room = max(width - label_width - value_width, 3)
    lines = wrap(ink(figure.title, HEADING), width)
    for bar, value in zip(figure.bars, values, strict=True):
        drawn = _either_side(bar, figure, room) if figure.low < 0 else _against_reference(bar, figure, room)
        lines.append(fit(ink(bar.label), label_width) + ink(f"{value:>{value_width - 1}} ", MUTED) + drawn)
    if figure.reference_label:
        key = ink("━ ", "$primary") + ink("yours   ", MUTED) + ink("◆ ", "$secondary")
        lines.append(key + ink(figure.reference_label, MUTED))
    return lines


def _against_reference(bar: Bar, figure: Chart, width: int) -> Content:
    span = figure.high - figure.low or 1
    drawn = meter((bar.value - figure.low) / span, width, "$primary")
    if bar.reference is None:
        return drawn
    at = min(max(round(width * (bar.reference - figure.low) / span) - 1, 0), width - 1)
    return drawn[:at] + ink("◆", "$secondary") + drawn[at + 1 :]


def _either_side(bar: Bar, figure: Chart, width: int) -> Content:
    """Gains run right from a centre line, and losses left."""
    side = (width - 1) // 2
    reach = max(abs(each.value) for each in figure.bars) or 1
    cells = min(max(round(side * abs(bar.value) / reach), bar.value != 0), side)
    left, right = (cells, 0) if bar.value < 0 else (0, cells)
    drawn = ink(("■" * left).rjust(side), "$accent") + ink("│", FAINT) + ink("■" * right, "$success")
    return fit(drawn, width)
