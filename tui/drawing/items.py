"""The rows of lists."""

from engine.commands.reply import Item
from tui.drawing.bars import meter
from tui.drawing.text import FAINT, MUTED, Lines, fit, ink, spread, wrap


def worded(item: Item, width: int) -> Lines:
    first, *rest = wrap(ink(item.text), width - 2)
    return [first, *(line.pad_left(2) for line in rest)]


def tickable(item: Item, _width: int) -> Lines:
    if item.ticked:
        return [ink("✓ ", "bold $success") + ink(item.name, "bold")]
    return [ink("· ", FAINT) + ink(item.name)]


def classic(item: Item, width: int) -> Lines:
    """The name, and as much of what is in it as fits."""
    return [fit(ink(item.name) + ink("  " + item.text.partition(": ")[2], MUTED), width)]


def makeable(item: Item, width: int) -> Lines:
    score = ink("" if item.predicted is None else f"{item.predicted:.1f}", "$primary")
    return [spread(ink(item.name) + ink(f"  {item.note or ''}".rstrip(), MUTED), score, width)]


def purchase(item: Item, width: int) -> Lines:
    drinks = item.reasons or []
    opens = wrap(ink(", ".join(drinks), MUTED), width, 2)
    shown = [*opens[:1], *(fit(line + " …" * (len(opens) > 2), width) for line in opens[1:2])]
    return [spread(ink(f"+ {item.name}", "bold"), ink(f"{len(drinks)} new", "$success"), width), *shown]


def suggestion(item: Item, width: int) -> Lines:
    name = ink(item.name, "bold") + ink(f"  {item.kind or ''}", MUTED)
    score = ink("")
    if item.predicted is not None:
        score = ink(f"{item.predicted:.1f}", "bold $primary")
        if width >= 50 and item.low is not None and item.high is not None:
            score += ink(f" ({item.low:.1f}–{item.high:.1f})", MUTED).right(12)
    reasons = wrap(ink("; ".join(item.reasons), MUTED), width, 2) if item.reasons else []
    return [spread(name, score, width), *reasons]


def rating(item: Item, width: int) -> Lines:
    score = item.score or 0
    name_width = max(min(width // 3, 44), 22)
    return [
        ink(f"{score:g}".rjust(4) + " ", "bold $primary")
        + meter(score / 10, 10 if width >= 100 else 5, "$primary")
        + "  "
        + fit(ink(item.name), name_width)
        + ink(f"  {item.kind or '':<10}{item.date or '':<12}", MUTED)
        + ink(item.note or "", "italic")
    ]
