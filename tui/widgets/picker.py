"""Search the ingredients and tick them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input

from engine.commands.reply import Item
from engine.text import fold
from tui.bartender import Bartender
from tui.drawing.items import tickable
from tui.widgets.fields import Search
from tui.widgets.rows import Rows, with_headings
from tui.work import attempt


class PickerSearch(Search):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Tick")]

    async def action_submit(self) -> None:
        """Ready at once for the next name."""
        await super().action_submit()
        self.clear()


class Picker(Vertical):
    """`arrange` turns what a search finds into the rows to show."""

    @dataclass
    class Picked(Message):
        item: Item

    @dataclass
    class Typed(Message):
        """Enter, on words that are not in the list. They may be a brand, or "no egg"."""

        words: str

    def __init__(self, bartender: Bartender, arrange: Callable[[list[Item], str], list[Item]]) -> None:
        super().__init__()
        self.rows = Rows(tickable)
        self.search = PickerSearch("Search ingredients", self.rows)
        self._bartender = bartender
        self._arrange_found = arrange
        self._searched = ""

    def compose(self) -> ComposeResult:
        yield self.search
        yield self.rows

    @on(Input.Changed)
    def reload(self) -> None:
        attempt(self, self._find, replacing="search")

    async def _found(self, words: str) -> list[Item]:
        found = (await self._bartender.preview(f"/shelf browse {words}")).items or []
        if words:
            found = [replace(item, section="") for item in found]
            found.sort(key=lambda item: fold(item.name) != fold(words))
        return self._arrange_found(found, words)

    async def _find(self) -> None:
        words = self.search.value.strip()
        entries = with_headings(await self._found(words))
        advice = f"Not in the list. Enter tries “{words}” as typed."
        self.rows.show(entries, empty=advice * bool(words), from_top=words != self._searched)
        self._searched = words

    @on(Input.Submitted)
    def _submit(self, event: Input.Submitted) -> None:
        words = event.value.strip()
        pointed_at = self.rows.current if words == self._searched else None

        async def pick() -> None:
            """The list may still be showing an earlier search."""
            if item := pointed_at or next(iter(await self._found(words) if words else ()), None):
                self.post_message(self.Picked(item))
            elif words:
                self.post_message(self.Typed(words))

        attempt(self, pick)

    @on(Rows.Chosen)
    def _take(self, event: Rows.Chosen) -> None:
        event.stop()
        self.post_message(self.Picked(event.item))
