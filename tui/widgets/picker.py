"""Search the ingredients and tick them."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input

from engine.commands.reply import Item
from tui.bartender import Bartender
from tui.drawing.items import tickable
from tui.widgets.fields import Search
from tui.widgets.rows import Rows, with_headings
from tui.work import attempt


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
        self.search = Search("Search ingredients", self.rows)
        self._bartender = bartender
        self._arrange_found = arrange
        self._searched = ""

    def compose(self) -> ComposeResult:
        yield self.search
        yield self.rows

    @on(Input.Changed)
    def reload(self) -> None:
        attempt(self, self._find, replacing="search")

    async def _find(self) -> None:
        words = self.search.value.strip()
        found = (await self._bartender.preview(f"/shelf browse {words}")).items or []
        if words:
            found.sort(key=lambda item: item.name.casefold() != words.casefold())
            found = [replace(item, section="") for item in found]
        entries = with_headings(self._arrange_found(found, words))
        advice = f"Not in the list. Enter tries “{words}” as typed."
        self.rows.show(entries, empty=advice * bool(words), from_top=words != self._searched)
        self._searched = words

    @on(Input.Submitted)
    async def _take_first(self) -> None:
        words = self.search.value.strip()
        if words != self._searched:
            await self._find()
        if self.rows.current:
            self.post_message(self.Picked(self.rows.current))
        elif words:
            self.post_message(self.Typed(words))
        self.search.clear()

    @on(Rows.Chosen)
    def _take(self, event: Rows.Chosen) -> None:
        event.stop()
        self.post_message(self.Picked(event.item))
