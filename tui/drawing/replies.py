"""A reply as lines: a recipe card, a ranking, or plain words with their charts."""

from itertools import takewhile

from engine.commands.reply import Line, RecipeCard, Reply, Style
from tui.drawing.bars import chart, gauges, odds
from tui.drawing.glass import glass, tints
from tui.drawing.text import BLANK, MUTED, Lines, beside, ink, paragraphs, prose, spaced, wrap

MOST_CANDIDATES = 6

_WIDEST_TEXT = 140
_WIDEST_CHART = 84
_TWO_COLUMNS = 72  # the width from which a card's words all stand beside its glass
_SMALLEST_GLASS = 6  # rows


def reply_lines(reply: Reply, width: int, height: int) -> Lines:
    """All but its items, footer and actions. `height` is how much room there is to be generous with."""
    width = min(width, _WIDEST_TEXT)
    if reply.recipe:
        return _card(reply, reply.recipe, width, height)
    narrower = min(width, _WIDEST_CHART)
    if not reply.candidates:
        return paragraphs(prose(reply.lines, width), *(chart(each, narrower) for each in reply.charts))
    ranking = odds(reply.candidates[:MOST_CANDIDATES], narrower)
    words = [line for line in reply.lines if not _repeats_ranking(line, reply)]
    charts = [chart(each, narrower) for each in reply.charts[1:]]  # The first is the ranking again.
    # A chart follows the first line, or in a small terminal it would be out of sight.
    rest = 1 if charts else len(words)
    return paragraphs(
        spaced(ranking) if height >= 24 else ranking,
        prose(words[:rest], width),
        *charts,
        prose([line for line in words[rest:] if line.text], width),
    )


def _repeats_ranking(line: Line, reply: Reply) -> bool:
    return "% · " in line.text and all(each.label in line.text for each in (reply.candidates or [])[:2])


def _card(reply: Reply, card: RecipeCard, width: int, height: int) -> Lines:
    opening = list(takewhile(lambda line: line.style is not Style.ROW, reply.lines))
    pours = list(takewhile(lambda line: line.style is Style.ROW, reply.lines[len(opening) :]))
    steps = list(takewhile(lambda line: line.text, reply.lines[len(opening) + len(pours) :]))
    remarks = [line for line in reply.lines[len(opening) + len(pours) + len(steps) :] if line.text]
    is_roomy = width >= _TWO_COLUMNS and height >= 22
    rows = (
        min(width // 6, height - 10 - 3 * (height >= 26), 16)
        if is_roomy
        else _SMALLEST_GLASS + (height >= 22) * 2
    )
    margin = 2 * rows + (5 if is_roomy else 2)
    room = width - margin
    facts = " · ".join(dict.fromkeys(filter(None, [card.family, card.method, card.glass])))
    heading = [*_heading(opening[-1].text, card, room), *wrap(ink(facts, MUTED), room)]
    words = paragraphs(heading, _pours(pours, card, room), prose(steps, room) if is_roomy else [])
    top = prose([line for line in opening[:-1] if line.text], width)
    top += beside(glass(card, rows), [BLANK] * ((rows - len(words)) // 2) + words, margin)
    if is_roomy:
        dials = gauges(card.gauges, width)
        return paragraphs(top, spaced(dials) if height >= 26 else dials, prose(remarks, width))
    return paragraphs([*top, *prose(steps, width)], [*gauges(card.gauges, width), *prose(remarks, width)])


def _heading(title: str, card: RecipeCard, width: int) -> Lines:
    """What the title adds to the name, such as "(close to a Gimlet)", is quieter than the name."""
    aside = title.removeprefix(card.name)
    name = ink(title.removesuffix(aside), "bold $primary")
    if len(title) <= width or not aside:
        return wrap(name + ink(aside, MUTED), width)
    return [*wrap(name, width), *wrap(ink(aside.strip(), MUTED), width)]


def _pours(lines: list[Line], card: RecipeCard, width: int) -> Lines:
    """Each with a swatch of its band in the glass. Water for a bottled batch has no band."""
    colours = tints([each.name for each in card.ingredients])
    drawn = []
    for at, line in enumerate(lines):
        amount, _, name = line.text[2:].rpartition("  ")
        swatch = ink("● ", colours[at]) if at < len(colours) else ink("  ")
        lead = swatch + ink(f"{amount}  ", "bold")
        drawn += beside([lead], wrap(ink(name), width - lead.cell_length), lead.cell_length)
    return drawn
