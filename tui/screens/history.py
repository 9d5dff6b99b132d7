"""History: search the ratings, and change or delete them."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input

from engine.commands.reply import Action, Reply
from tui.bartender import Bartender
from tui.drawing.items import rating
from tui.messages import Draft, Send
from tui.screens.page import Page, score_keys, titled
from tui.widgets.chips import Chips
from tui.widgets.fields import Search
from tui.widgets.rows import Rows

# Each runs the action of this screen that it names.
_BUTTONS = [
    *(Action(str(score), f"rescore({score})", is_score=True) for score in range(1, 11)),
    Action("Edit", "edit"),
    Action("Delete", "delete"),
    Action("Undo", "app.undo"),
]


class History(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *score_keys("rescore", "Score"),
        Binding("f", "search", "Find"),
        Binding("e", "edit", "Edit"),
        Binding("d", "delete", "Delete"),
        Binding("delete", "delete", show=False),
        Binding("u", "app.undo", "Undo"),
    ]

    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._rows = Rows(rating)
        self._search = Search("Search by name, kind, ingredient or note", self._rows)
        self._buttons = Chips()
        self._panel = Vertical(self._search, self._rows, self._buttons)
        self._searched = ""

    def compose(self) -> ComposeResult:
        yield titled(self._panel, "Your ratings")

    def enter(self) -> None:
        self._rows.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._search.has_focus

    def action_search(self) -> None:
        self._search.focus()

    @on(Input.Changed)
    def reload(self) -> None:
        words = self._search.value.strip()
        # The quotes keep a search for "delete 3" from being read as a command.
        self.preview(
            "ratings", f'/history "{words}"' if words else "/history", lambda reply: self._show(reply, words)
        )

    def _show(self, reply: Reply, words: str) -> None:
        items = reply.items or []
        empty = f"None of your ratings has “{words}”." if words and reply.ok else "" if items else reply.text
        self._rows.show(items, empty=empty, from_top=words != self._searched)
        self._searched = words
        self._panel.border_subtitle = f"{len(items):,}" if items else ""
        self._buttons.offer(_BUTTONS if items else [])

    @on(Input.Submitted)
    def _go_to_list(self) -> None:
        self._rows.focus()

    @on(Chips.Pressed)
    async def _press(self, event: Chips.Pressed) -> None:
        await self.run_action(event.action.command)

    def action_rescore(self, score: int) -> None:
        if item := self._rows.current:
            self.post_message(Send(f"/history edit {item.id} {score}"))

    def action_edit(self) -> None:
        if item := self._rows.current:
            self.post_message(Draft(f"/history edit {item.id} {item.score:g} {item.note or ''}"))

    def action_delete(self) -> None:
        if item := self._rows.current:
            self.post_message(Send(f"/history delete {item.id}"))
