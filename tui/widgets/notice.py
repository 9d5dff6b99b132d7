"""A short reply above the prompt: a confirmation with its Undo, or a question with its choices."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Container

from engine.commands.reply import Reply
from tui.bartender import Shown
from tui.drawing.text import beside, ink, prose
from tui.messages import Send
from tui.widgets.chips import Chips
from tui.widgets.drawing import Drawing

_MARGINS = 8


class Notice(Container):
    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self.choices = Chips()
        self._words = Drawing()
        self._about: Shown | None = None

    def compose(self) -> ComposeResult:
        yield self._words
        yield self.choices

    def show(self, reply: Reply, about: Shown | None = None) -> None:
        sign = ink("✓", "$success") if reply.ok else ink("?" if reply.actions else "!", "bold $warning")
        lines = [line for line in reply.page() if line.text]
        self._about = about
        self._words.show(lambda width: beside([sign], prose(lines, width - 2), 2))
        self.choices.offer(reply.actions)
        length = ink(reply.text).cell_length
        buttons = sum(len(action.label) + 3 for action in reply.actions)
        is_one_line = len(lines) == 1 and length + buttons + _MARGINS <= self.app.size.width
        self._words.styles.width = length + 4 if is_one_line else "1fr"
        self.set_class(is_one_line, "-one-line")
        self.display = True

    @on(Chips.Pressed)
    def _answer(self, event: Chips.Pressed) -> None:
        event.stop()
        self.post_message(Send(event.action.command, self._about))
