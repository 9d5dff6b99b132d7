"""A reply as Telegram's HTML. All escaping happens here."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from math import ceil

from engine.commands.reply import Item, Line, Reply, Style

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_TOAST = 200
MAX_ENTITIES = 100
PAGE_SIZE = 10

_TAGS = {Style.TITLE: "b", Style.ROW: "pre", Style.NOTE: "i", Style.WARNING: "b"}


def length(text: str) -> int:
    """As Telegram counts: in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def shorten(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def page_count(reply: Reply) -> int:
    return max(1, ceil(len(reply.items or ()) / PAGE_SIZE))


def page_items(reply: Reply, page: int) -> list[Item]:
    return (reply.items or [])[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]


def page_lines(reply: Reply, page: int) -> list[Line]:
    lines = reply.page(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
    if (pages := page_count(reply)) > 1:
        lines += [Line(), Line(f"Page {page + 1} of {pages}", Style.NOTE)]
    return lines


def fits_caption(lines: Iterable[Line]) -> bool:
    return length("\n".join(line.text for line in lines)) <= MAX_CAPTION


def to_html(lines: Sequence[Line]) -> str:
    """Cut to size before escaping, so that no tag or entity is ever cut in half."""
    blocks = []
    room, entities = MAX_TEXT, 0
    for style, group in groupby(_fitted(lines), lambda line: line.style):
        if room <= 0:
            break
        text = shorten("\n".join(line.text for line in group), room)
        room -= length(text) + 1
        tag = _TAGS.get(style) if text.strip() and entities < MAX_ENTITIES else None
        entities += tag is not None
        blocks.append(f"<{tag}>{escape(text, quote=False)}</{tag}>" if tag else escape(text, quote=False))
    return "\n".join(blocks).strip("\n")


def _fitted(lines: Sequence[Line]) -> Sequence[Line]:
    """Where there is too much, the longest lines give way first: one long note must not hide a page."""
    sizes = [length(line.text) for line in lines]
    limit = MAX_TEXT
    while limit > 100 and sum(min(size, limit) + 1 for size in sizes) > MAX_TEXT + 1:
        limit = limit * 9 // 10
    return [Line(shorten(line.text, limit), line.style) for line in lines] if limit < MAX_TEXT else lines
