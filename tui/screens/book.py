"""Book: search the classics, with the recipe beside the list."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from tui.bartender import Bartender
from tui.drawing.items import classic
from tui.screens.page import DrinkPage, titled
from tui.widgets.fields import Search
from tui.widgets.rows import Rows
from tui.work import attempt


class Book(DrinkPage):
    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._rows = Rows(classic)
        self._search = Search("Name, bottle or flavour", self._rows)
        self._index = Vertical(self._search, self._rows, id="index")
        self._open = ""
        self._searched = ""

    def compose(self) -> ComposeResult:
        yield titled(self._index, "Classics")
        yield self.card

    def reload(self) -> None:
        super().reload()
        self._search_again()

    @on(Input.Changed)
    def _search_again(self) -> None:
        attempt(self, self._find, replacing="search")

    async def _find(self) -> None:
        words = self._search.value.strip()
        items = await self.bartender.recipes(words)
        self._rows.show(items, empty=f"No recipe fits “{words}”.", from_top=words != self._searched)
        self._index.border_subtitle = str(len(items))
        self._searched = words

    @on(Rows.Moved)
    def _turn_to(self, event: Rows.Moved) -> None:
        if event.item.command != self._open or not self.is_served:
            self._open = event.item.command
            self.preview_drink(self._open)

    @on(Input.Submitted)
    @on(Rows.Chosen)
    def _go_to_card(self) -> None:
        self.card.page.focus()
