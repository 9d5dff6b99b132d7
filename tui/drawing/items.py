"""The rows of lists."""

from itertools import chain

from engine.commands.reply import Item
from tui.drawing.bars import meter
from tui.drawing.text import FAINT, MUTED, Lines, beside, fit, ink, spread, wrap


def worded(item: Item, width: int) -> Lines:
    first, *rest = wrap(ink(item.text), width - 2)
    return [first, *(line.pad_left(2) for line in rest)]


def tickable(item: Item, _width: int) -> Lines:
    if item.ticked:
        return [ink("✓ ", "bold $success") + ink(item.name, "bold")]
    return [ink("· ", FAINT) + ink(item.name)]


def classic(item: Item, width: int) -> Lines:
    """The name, and as much of what is in it as fits."""
    if width < 30:
        return [ink(item.name)]
    name = fit(ink(item.name), max(min(width // 2, 26), len(item.name)))
    return [name + ink(f" {item.text.partition(': ')[2]}", MUTED)]


def makeable(item: Item, width: int) -> Lines:
    """With any swaps. A star marks a step of preparation, which is left for the recipe to explain."""
    note = ", ".join(each for each in (item.note or "").split(", ") if not each.endswith("*"))
    score = ink("" if item.predicted is None else f"{item.predicted:.1f}", "$primary")
    return [spread(ink(item.name) + ink(f"  {note}", MUTED), score, width)]


def purchase(item: Item, width: int) -> Lines:
    drinks = item.reasons or []
    opens = wrap(ink(", ".join(drinks), MUTED), width, 2)
    shown = [*opens[:1], *(fit(line + " …" * (len(opens) > 2), width) for line in opens[1:2])]
    return [spread(ink(f"+ {item.name}", "bold"), ink(f"{len(drinks)} new", "$success"), width), *shown]


def suggestion(item: Item, width: int) -> Lines:
    name, about = ink(item.name, "bold"), ink(", ".join(filter(None, [item.kind, item.note])), "$secondary")
    score = ink(f"{item.predicted:.1f}", "bold $primary")
    if width >= 50:
        score = ink(f"{item.low:.1f}–{item.high:.1f}  ", MUTED) + score
    reasons = [beside([ink("·", MUTED)], wrap(ink(each, MUTED), width - 2), 2) for each in item.reasons or ()]
    if name.cell_length + about.cell_length + score.cell_length + 3 > width:
        return [spread(name, score, width), *wrap(about, width, 2), *chain(*reasons)]
    return [spread(name + "  " + about, score, width), *chain(*reasons)]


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
