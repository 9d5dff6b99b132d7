"""Words as styled lines. Everything on screen is built with `ink`, which reads no markup."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from textual.content import Content

from engine.commands.reply import Line, Style
from engine.text import printable

Lines = list[Content]

BLANK = Content()
MUTED = "$muted"
FAINT = "$faint"
HEADING = "bold $secondary"

_STYLES = {Style.TITLE: "bold $primary", Style.NOTE: MUTED, Style.WARNING: "$warning"}
_BREAK = re.compile("[\t\n\u2028\u2029]")


def ink(text: str, style: str = "") -> Content:
    """One line of plain text, whatever it holds."""
    clean = _BREAK.sub(" ", printable(text))
    return Content.styled(clean, style) if style else Content(clean)


def fit(line: Content, width: int) -> Content:
    """Exactly `width` cells: padded, or cut short with an ellipsis."""
    return line.truncate(width, ellipsis=True, pad=True) if width > 0 else BLANK


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of the line. The left gives way."""
    return fit(left, width - right.cell_length - 1) + " " + right if right else fit(left, width)


def wrap(line: Content, width: int, indent: int = 0) -> Lines:
    room = max(width - indent, 2)
    lines = [line] if line.cell_length <= room else line.wrap(room)
    return [each.pad_left(indent) for each in lines]


def prose(lines: Iterable[Line], width: int) -> Lines:
    return [row for line in lines for row in wrap(ink(line.text, _STYLES.get(line.style, "")), width)]


def beside(left: Lines, right: Lines, left_width: int) -> Lines:
    return [fit(one, left_width) + other for one, other in zip_longest(left, right, fillvalue=BLANK)]


def paragraphs(*blocks: Lines) -> Lines:
    """With a blank line between those that have anything in them."""
    return [line for block in blocks if block for line in (BLANK, *block)][1:]


def spaced(lines: Lines) -> Lines:
    return paragraphs(*([line] for line in lines))
