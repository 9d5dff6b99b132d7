"""A recipe card, with a key and a button for each thing that can be done to the drink."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll

from engine.commands.reply import Action, Reply
from tui.bartender import Shown
from tui.drawing.replies import reply_lines
from tui.drawing.text import MUTED, ink
from tui.messages import Send
from tui.widgets.chips import Chips, rating_actions
from tui.widgets.drawing import Sheet


class DrinkPanel(Vertical):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "Recipe"
        self.shown: Shown | None = None
        self.page = VerticalScroll()
        self._card = Sheet(lambda _: [ink("Setting up the bar…", MUTED)])
        self._buttons = Chips()

    def compose(self) -> ComposeResult:
        with self.page:
            yield self._card
        yield self._buttons

    def show(self, reply: Reply, command: str = "") -> None:
        """`command` is what was previewed, if the drink has not been served."""
        self.shown = Shown(command, reply) if reply.recipe else None
        self._card.show(lambda width: reply_lines(reply, width, self._room()))
        self._buttons.offer(self._actions(reply))
        self.page.scroll_home(animate=False, immediate=True)

    def _room(self) -> int:
        """From the terminal's height and not the panel's, or the glass would shrink with every notice."""
        height = self.app.size.height
        return height - 10 - (height // 5 if self.screen.has_class("-towering") else 0)

    def on_resize(self) -> None:
        self._card.redraw()

    def _actions(self, reply: Reply) -> list[Action]:
        if reply.recipe is None:
            return reply.actions
        servings = reply.recipe.servings
        return [
            *rating_actions(),
            Action("Another", "/another"),
            Action("Tweak", "/tweak"),
            *([Action(f"For {servings - 1}", f"/tweak for {servings - 1}")] if servings > 1 else []),
            Action(f"For {servings + 1}", f"/tweak for {servings + 1}"),
            Action("Save", "/save"),
        ]

    @on(Chips.Pressed)
    def _press(self, event: Chips.Pressed) -> None:
        event.stop()
        self.post_message(Send(event.action.command, self.shown))
