"""The prompt, which takes every command, and the completions that float above it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input

from engine.commands.reply import Item
from tui.bartender import Bartender
from tui.drawing.text import MUTED, Lines, fit, ink
from tui.widgets.fields import Field
from tui.widgets.rows import Rows
from tui.work import attempt

if TYPE_CHECKING:
    from engine.commands.completion import Completion

_MOST_IN_VIEW = 8


class Completions(Rows, can_focus=False):
    def __init__(self) -> None:
        super().__init__(self._row)
        self.display = False
        self.marks_cursor = True

    def offer(self, found: Sequence["Completion"]) -> None:
        self.display = bool(found)
        self.styles.height = min(len(found), _MOST_IN_VIEW) + self.styles.gutter.height
        self.show([Item(each.label, each.hint, command=each.line) for each in found], from_top=True)

    def _row(self, item: Item, width: int) -> Lines:
        longest = max(len(each.name) for each in self.entries if isinstance(each, Item))
        return [fit(ink(item.name), min(longest + 2, width)) + ink(item.text, MUTED)]


class Prompt(Field):
    """Enter sends exactly what is typed, unless a completion was picked with the arrows."""

    LINE_BREAK = "⏎"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "Complete"),
        Binding("up", "arrow(-1)", show=False),
        Binding("down", "arrow(1)", show=False),
        Binding("escape", "close", "Close"),
    ]

    @dataclass
    class Entered(Message):
        text: str

    def __init__(self, bartender: Bartender, completions: Completions) -> None:
        super().__init__("Try “gin and lime, not too strong”, or / for commands")
        self.history: list[str] = []
        self._bartender = bartender
        self._completions = completions
        self._recalled = 0  # how far back in the history
        self._unsent = ""
        self._is_picking = False
        self._offered_for = ""

    @on(Input.Changed)
    def _offer(self, event: Input.Changed) -> None:
        event.stop()
        self._recalled, self._is_picking = 0, False
        if self.value:
            attempt(self, self._find_completions, replacing="completions")
        else:
            self.action_close()

    async def _find_completions(self) -> None:
        line = self.value
        found = await self._bartender.complete(line)
        self._offered_for = line
        self._completions.offer(found if self.has_focus else [])
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With nothing to complete, Tab and Escape do what they do everywhere else."""
        if action == "complete":
            return self._completions.display or bool(self.value and self.value != self._offered_for)
        return self._completions.display if action == "close" else True

    async def action_complete(self) -> None:
        """Waits for completions of the line as it is now, and keys typed meanwhile wait their turn."""
        if self.value != self._offered_for:
            with suppress(Exception):  # The worker that is looking for the same ones reports any fault.
                await self._find_completions()
        if self._completions.display and self._completions.current:
            self.fill(self._completions.current.command)

    def action_close(self) -> None:
        self.workers.cancel_group(self, "completions")
        self._completions.display = self._is_picking = False
        self._offered_for = self.value
        self.refresh_bindings()

    def action_arrow(self, by: int) -> None:
        if self._completions.display:
            self._completions.action_move(by)
            self._is_picking = True
        elif 0 <= self._recalled - by <= len(self.history):
            self._unsent = self._unsent if self._recalled else self.value
            self._recalled -= by
            with self.prevent(Input.Changed):
                self.fill(self.history[-self._recalled] if self._recalled else self._unsent)
            self.action_close()

    async def action_submit(self) -> None:
        if self._is_picking:
            await self.action_complete()
        elif line := self.value.strip():
            self.history = [*(earlier for earlier in self.history if earlier != line), line]
            self.clear()
            self.post_message(self.Entered(line.replace(self.LINE_BREAK, "\n")))
        self._is_picking = False

    def on_blur(self) -> None:
        self.action_close()
