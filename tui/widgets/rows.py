"""A list that draws only the rows in view, so that 20,000 cost no more than 20."""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.commands.reply import Item
from tui.drawing.text import BLANK, HEADING, MUTED, Lines, fit, ink, wrap
from tui.widgets.drawing import drawn, strip_of

Entry = Item | str  # a string is a heading, which the cursor passes over

_MOST_WRAPPED = 80  # In a longer list each row keeps to one line, so that none has to be measured.


def with_headings(items: Sequence[Item]) -> list[Entry]:
    entries: list[Entry] = []
    for section, members in groupby(items, lambda item: item.section):
        entries += [section] * bool(section)
        entries += members
    return entries


class Rows(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "jump(-1)", show=False),
        Binding("end", "jump(1)", show=False),
        Binding("enter,space", "choose", show=False),
    ]

    virtual_size = Reactive(Size(0, 0))  # Unlike Textual's, a change does not lay out the screen again.

    @dataclass
    class Event(Message):
        rows: "Rows"
        item: Item

        @property
        def control(self) -> "Rows":
            return self.rows

    class Chosen(Event):
        pass

    class Moved(Event):
        pass

    def __init__(
        self, draw: Callable[[Item, int], Lines], entries: Sequence[Entry] = (), *, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.entries = entries
        self.marks_cursor = False  # even without the focus, as when a search box steers it
        self._draw = draw
        self._empty = ""
        self._cursor = int(bool(entries) and isinstance(entries[0], str))
        self._starts: Sequence[int] = range(len(entries) + 1)  # each entry's first line, then the total

    @property
    def current(self) -> Item | None:
        entry = self.entries[self._cursor] if self.entries else None
        return entry if isinstance(entry, Item) else None

    def show(self, entries: Sequence[Entry], *, empty: str = "", from_top: bool = False) -> None:
        """The cursor keeps to its item, so that a row added elsewhere cannot redirect the next key."""
        before = None if from_top else self.current
        self.entries, self._empty = entries, empty
        places = (at for at, each in enumerate(entries) if before and _is_same(each, before))
        self._measure(self.scrollable_content_region.width)
        self._move_to(next(places, 0 if from_top else self._cursor), 1, reveal=from_top or self.has_focus)
        self.refresh()

    def _lines(self, at: int, width: int) -> Lines:
        entry = self.entries[at]
        if isinstance(entry, str):
            return [ink(entry, HEADING)]
        return drawn(partial(self._draw, entry), max(width - 2, 8))

    def _measure(self, width: int) -> None:
        count = len(self.entries)
        if count > _MOST_WRAPPED:
            self._starts = range(count + 1)
        else:
            self._starts = [0, *accumulate(len(self._lines(at, width)) for at in range(count))]
        self.virtual_size = Size(0, self._starts[-1])
        self.vertical_scrollbar.window_virtual_size = self._starts[-1]
        self.scroll_y = min(self.scroll_y, self.max_scroll_y)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._measure(width - self.styles.scrollbar_size_vertical)
        return self._starts[-1] or len(wrap(ink(self._empty), width, 1))

    def on_resize(self) -> None:
        self._measure(self.scrollable_content_region.width)

    def render_line(self, y: int) -> Strip:
        width = self.scrollable_content_region.width
        y += self.scroll_offset.y
        at = bisect(self._starts, y) - 1
        if not self.entries:
            advice = wrap(ink(self._empty, MUTED), width, 1)
            return strip_of(advice[y] if y < len(advice) else BLANK, self, width)
        if at >= len(self.entries):
            return strip_of(BLANK, self, width)
        lines, y = self._lines(at, width), y - self._starts[at]
        is_cut = len(lines) > self._starts[at + 1] - self._starts[at]
        line = fit((lines[y] if y < len(lines) else BLANK) + "…" * is_cut, width - 1)
        if at == self._cursor and (self.has_focus or self.marks_cursor):
            shade = "on $cursor" if self.has_focus else "on $surface"
            return strip_of((ink("▌", "$primary") + line).stylize_before(shade), self, width)
        return strip_of(line.pad_left(1), self, width)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        at = -1 if spot is None else bisect(self._starts, spot.y + self.scroll_offset.y) - 1
        if 0 <= at < len(self.entries) and isinstance(self.entries[at], Item):
            self._move_to(at, 1)
            self.action_choose()

    def action_move(self, by: int) -> None:
        self._move_to(self._cursor + by, by)

    def action_page(self, by: int) -> None:
        self._move_to(bisect(self._starts, self._starts[self._cursor] + by * self.size.height) - 1, by)

    def action_jump(self, by: int) -> None:
        self._move_to(by * len(self.entries), by)

    def action_choose(self) -> None:
        if self.current:
            self.post_message(self.Chosen(self, self.current))

    def _move_to(self, at: int, direction: int, *, reveal: bool = True) -> None:
        at = max(min(at, len(self.entries) - 1), 0)
        nearest = (near for near in (at, at + direction, at - direction) if 0 <= near < len(self.entries))
        self._cursor = next((near for near in nearest if isinstance(self.entries[near], Item)), at)
        if self.current is None:
            return
        if reveal:
            top = self._starts[self._cursor] if self._cursor > 1 else 0
            place = Region(0, top, 1, self._starts[self._cursor + 1] - top)
            self.scroll_to_region(place, animate=False, force=True, immediate=True, x_axis=False)
        self.refresh()
        self.post_message(self.Moved(self, self.current))


def _is_same(entry: Entry, item: Item) -> bool:
    return isinstance(entry, Item) and entry.id == item.id and entry.name == item.name
