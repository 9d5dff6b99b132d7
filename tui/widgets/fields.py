"""Text boxes."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from engine.text import printable
from tui.widgets.rows import Rows

_LONGEST = 8000


class Field(Input):
    """A paste keeps all its lines, and loses its control characters."""

    LINE_BREAK = " "

    virtual_size = Reactive(Size(0, 0))  # Textual's lays out the whole screen again for every letter.

    def __init__(self, placeholder: str = "", *, id: str | None = None) -> None:
        super().__init__(placeholder=placeholder, id=id, max_length=_LONGEST, select_on_focus=False)
        self.cursor_blink = False

    async def on_key(self, event: events.Key) -> None:
        """Left to Textual, a binding goes up to the app first, and later letters can overtake it."""
        active = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if active and active.node is self and await self.app.run_action(active.binding.action, self):
            event.prevent_default()
            event.stop()

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        pasted = self.LINE_BREAK.join(event.text.strip().splitlines())
        self.replace(printable(pasted).replace("\t", " "), *self.selection)

    def fill(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)


class Search(Field):
    """Steers the list below it, so that typing, arrows and Enter need no change of focus."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "steer(-1)", show=False),
        Binding("down", "steer(1)", "Move", key_display="↑↓"),
    ]

    def __init__(self, placeholder: str, rows: Rows) -> None:
        super().__init__(placeholder)
        self._rows = rows
        rows.marks_cursor = True

    def action_steer(self, by: int) -> None:
        self._rows.action_move(by)
