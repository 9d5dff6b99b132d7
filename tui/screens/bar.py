"""Bar: tick the shelf, and see what it makes and what to buy."""

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from engine.commands.reply import Item, Reply
from tui.bartender import Bartender
from tui.drawing.items import makeable, purchase
from tui.messages import Send, Tell
from tui.screens.page import Page, titled
from tui.widgets.picker import Picker
from tui.widgets.rows import Rows

_EMPTY_SHELF = (
    "Nothing yet. Tick what you have at home, or type it all at the prompt: /shelf add gin, limes, sugar"
)


class Bar(Page):
    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._picker = Picker(bartender, self._shelf_first)
        self._shelf: list[Item] = []
        self._ready = Rows(makeable, id="ready")
        self._near = Rows(makeable, id="near")
        self._buy = Rows(purchase, id="buy")

    def compose(self) -> ComposeResult:
        yield titled(self._picker, "Shelf")
        with Container(id="outlook"):
            yield titled(self._ready, "You can make")
            with Vertical():
                yield titled(self._buy, "Buy next")
                yield titled(self._near, "One bottle away")

    def reload(self) -> None:
        self.preview("shelf", "/shelf", self._show_shelf)
        self.preview("ready", "/canmake", lambda reply: self._count(self._ready, reply, _EMPTY_SHELF))
        self.preview("near", "/canmake almost", lambda reply: self._count(self._near, reply, "None yet."))
        self.preview("buy", "/buy 3", lambda reply: self._buy.show(reply.items or [], empty=reply.text))

    def _show_shelf(self, reply: Reply) -> None:
        self._shelf = [
            Item(item.name, item.text, "On the shelf", f"/shelf remove {item.name}", ticked=True)
            for item in reply.items or []
        ]
        self._picker.border_subtitle = str(len(self._shelf) or "")
        self._picker.reload()

    def _shelf_first(self, found: list[Item], search: str) -> list[Item]:
        return found if search else [*self._shelf, *(item for item in found if not item.ticked)]

    def _count(self, rows: Rows, reply: Reply, empty: str) -> None:
        rows.show(reply.items or [], empty=empty if reply.ok else reply.text)
        rows.border_subtitle = str(len(reply.items or ()) or "")

    @on(Picker.Picked)
    @on(Rows.Chosen)
    def _choose(self, event: Picker.Picked | Rows.Chosen) -> None:
        self.post_message(Send(event.item.command))

    @on(Picker.Typed)
    def _add(self, event: Picker.Typed) -> None:
        self.post_message(Send(f"/shelf add {event.words}"))

    def take(self, command: str, reply: Reply) -> bool:
        """After a change to the shelf, the lists already show all that the reply offers but Undo."""
        undo = [action for action in reply.actions if action.command.startswith("/undo")]
        if is_change := bool(undo) and command.startswith("/shelf"):
            self.post_message(Tell(replace(reply, lines=reply.lines[:-1] or reply.lines, actions=undo)))
        return is_change
