"""Identify: describe a wine, beer or whisky, or give its scores or lab figures, and watch the odds move."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.highlighter import Highlighter
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Label

from engine.commands.catalog import COMMANDS
from engine.commands.reply import Action, Line, Reply, Style
from tui.bartender import Bartender, Shown
from tui.drawing.replies import reply_lines
from tui.messages import Send
from tui.screens.page import Page, titled
from tui.widgets.chips import Chips, Choice, Words, rating_actions
from tui.widgets.drawing import Sheet
from tui.widgets.fields import Field
from tui.widgets.slider import Slider
from tui.work import attempt

if TYPE_CHECKING:
    from engine.commands.controls import Figure

_KINDS = {"Wine": "wine", "Beer": "beer", "Whisky": "whisky", "Wine lab": "quality"}
_HEADINGS = {  # of the controls, and of the answer
    "wine": ("Words to try", "Likely grape"),
    "beer": ("Flavour scores", "Likely style"),
    "whisky": ("Flavour scores", "Likely origin"),
    "quality": ("Lab figures", "Likely grade"),
}


class Marks(Highlighter):
    def __init__(self) -> None:
        self.words: Sequence[str] = ()

    def highlight(self, text: Text) -> None:
        for word in self.words:
            text.highlight_regex(rf"(?i)\b{re.escape(word)}\b", "bold underline")


class LabFigure(Horizontal):
    def __init__(self, figure: "Figure") -> None:
        super().__init__()
        self.figure = figure
        self.box = Field("·······")

    def compose(self) -> ComposeResult:
        yield Label(self.figure.name, classes="name", markup=False)
        yield self.box
        yield Label(self.figure.unit, classes="unit", markup=False)


class Identify(Page):
    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._kind = Choice(_KINDS, id="kind")
        self._colour = Choice({"Red": "red", "White": "white"}, id="colour")
        self._note = Field(id="note")
        self._note.highlighter = self._marks = Marks()
        self._controls = VerticalScroll(id="figures", can_focus=False)
        self._sliders: list[Slider] = []
        self._lab: list[LabFigure] = []
        self._answer = Sheet()
        self._verdict = Vertical(id="verdict")
        self._buttons = Chips(id="follow-ups")
        self._shown: Shown | None = None

    @property
    def shown(self) -> Shown | None:
        return self._shown

    def compose(self) -> ComposeResult:
        with titled(Horizontal(id="glass"), "In the glass"):
            yield self._kind
            yield self._note
            yield self._colour
        with Horizontal():
            yield titled(self._controls, "")
            with titled(self._verdict, ""):
                yield VerticalScroll(self._answer)
                yield self._buttons

    def on_mount(self) -> None:
        self._change_kind()

    def enter(self) -> None:
        (self._note if self._note.display else self._colour).focus()

    @on(Chips.Pressed, "#kind")
    def _change_kind(self) -> None:
        kind = self._kind.value
        self._note.display, self._colour.display = kind != "quality", kind == "quality"
        self._note.placeholder = f"e.g. {COMMANDS[kind].examples[0]}"
        self._note.clear()
        self._controls.border_title, self._verdict.border_title = _HEADINGS[kind]
        self._sliders, self._lab = [], []
        self._identify()
        attempt(self, self._set_out_controls, replacing="controls")

    async def _set_out_controls(self) -> None:
        kind = self._kind.value
        figures, words = await self.bartender.figures(kind), await self.bartender.wine_words()
        self._controls.remove_children()
        if kind == "quality":
            self._lab = [LabFigure(figure) for figure in figures]
        else:
            self._sliders = [Slider(each.name, *each.slider) for each in figures]
        controls: list[Widget] = [*self._lab, *self._sliders]
        self._controls.mount_all(controls or [Words([Action(word, word) for word in words])])

    @on(Chips.Pressed, "Words")
    def _add_word(self, event: Chips.Pressed) -> None:
        self._note.fill(f"{self._note.value.rstrip(', ')}, {event.action.label}".lstrip(", "))

    @on(Input.Changed)
    @on(Slider.Changed)
    @on(Chips.Pressed, "#colour")
    def _identify(self) -> None:
        kind = self._kind.value
        scores = [f"{each.label}={each.value:g}" for each in self._sliders if each.value is not None]
        scores += [f"{each.figure.name}={each.box.value}" for each in self._lab if each.box.value.strip()]
        words = self._colour.value if kind == "quality" else self._note.value.strip()
        if scores or (words and kind != "quality"):
            command = " ".join([f"/{kind}", words, *scores])
            self.preview("answer", command, lambda reply: self._show(reply, command))
        else:
            self.workers.cancel_group(self, "answer")
            self._show(_invitation(kind), "")

    def _show(self, reply: Reply, command: str) -> None:
        is_drink = bool(reply.candidates) and self._kind.value != "quality"
        self._shown = Shown(command, reply) if is_drink else None
        self._answer.show(lambda width: reply_lines(reply, width, self.app.size.height - 10))
        self._buttons.offer([*rating_actions(), *self._answers_in(reply)] if is_drink else [])
        if self._marks.words != (reply.evidence or []):
            self._marks.words = reply.evidence or []
            self._note.refresh()

    @on(Chips.Pressed, "#follow-ups")
    def _follow_up(self, event: Chips.Pressed) -> None:
        if event.action.is_score:
            self.post_message(Send(event.action.command, self._shown))
        else:
            self._note.fill(event.action.command.partition(" ")[2])

    def _answers_in(self, reply: Reply) -> list[Action]:
        """To a question such as "Red or white?". Each is the description with a word added."""
        if any(slider.value is not None for slider in self._sliders):
            return []
        return [action for action in reply.actions if action.command.startswith(f"/{self._kind.value} ")]


def _invitation(kind: str) -> Reply:
    advice = (
        "Type how it looks, smells and tastes. The odds move as you type, and the deciding words are marked."
    )
    if kind == "quality":
        advice = "Choose red or white, and fill in whichever lab figures you have. Alcohol tells the most."
    elif kind != "wine":
        advice += " Or set a few flavour scores."
    return Reply([Line(advice, Style.NOTE)])
