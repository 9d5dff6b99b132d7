"""What the screens have in common. They share the app's one prompt, so each is a widget."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from engine.commands.reply import Reply
from tui.bartender import Bartender, Shown
from tui.messages import Send
from tui.widgets.drink import DrinkPanel
from tui.work import apology, attempt


def score_keys(action: str, description: str) -> list[BindingType]:
    """The number row, on which 0 stands for 10."""
    return [
        Binding(str(score % 10), f"{action}({score})", description, show=score == 1, key_display="1-0")
        for score in range(1, 11)
    ]


def titled(panel: Widget, title: str) -> Widget:
    panel.add_class("panel").border_title = title
    return panel


class Page(Horizontal):
    def __init__(self, bartender: Bartender) -> None:
        super().__init__()
        self.bartender = bartender

    @property
    def shown(self) -> Shown | None:
        """The drink that a command typed on this screen is about."""
        return None

    def reload(self) -> None:
        """Called when the screen comes into view, and when the person's data changes while it is."""

    def take(self, command: str, reply: Reply) -> bool:
        """Show the reply to a command, if this screen has a place for it."""
        return False

    def enter(self) -> None:
        """Take the focus from the prompt."""
        self.query("Field").first().focus()

    def preview(self, group: str, command: str, draw: Callable[[Reply], None]) -> None:
        """Draw a command's answer, unless the group asks for another before it comes."""

        async def job() -> None:
            try:
                reply = await self.bartender.preview(command)
            except Exception as error:
                reply = apology(error)  # It takes the place of an answer that no longer holds.
            draw(reply)

        attempt(self, job, replacing=group)


class DrinkPage(Page):
    """A screen with a recipe card."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "send('/another')", "Another"),
        Binding("t", "send('/tweak')", "Tweak"),
        Binding("plus", "scale(1)", "Scale", key_display="+-"),
        Binding("equals_sign", "scale(1)", show=False),
        Binding("minus", "scale(-1)", show=False),
        *score_keys("rate", "Rate"),
        Binding("s", "send('/save')", show=False),
    ]

    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self.card = DrinkPanel()

    @property
    def shown(self) -> Shown | None:
        return self.card.shown

    @property
    def is_served(self) -> bool:
        return bool(self.shown and self.shown.reply.serving)

    def reload(self) -> None:
        """A served drink stays, as it may be in someone's hand, but its card follows the settings."""
        shown = self.shown

        async def restate() -> None:
            if shown and (reply := await self.bartender.restated(shown.reply)) and self.shown is shown:
                self.card.show(reply)

        if self.is_served:
            attempt(self, restate, replacing="restate")

    def preview_drink(self, command: str) -> None:
        self.preview("drink", command, lambda reply: self.show_drink(reply, command))

    def take(self, command: str, reply: Reply) -> bool:
        if reply.recipe:
            self.workers.cancel_group(self, "drink")
            self.show_drink(reply)
        return bool(reply.recipe)

    def show_drink(self, reply: Reply, command: str = "") -> None:
        self.card.show(reply, command)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not isinstance(self.screen.focused, Input)

    def action_send(self, command: str) -> None:
        if self.shown:
            self.post_message(Send(command, self.shown))

    def action_rate(self, score: int) -> None:
        self.action_send(f"/rate {score}")

    def action_scale(self, by: int) -> None:
        recipe = self.shown and self.shown.reply.recipe
        if recipe and recipe.servings + by > 0:
            self.action_send(f"/tweak for {recipe.servings + by}")
