"""Help: the keys, and every command with an example."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.events import Click
from textual.screen import ModalScreen

from engine.commands.catalog import SECTIONS
from tui.drawing.text import HEADING, MUTED, Lines, beside, ink, paragraphs, wrap
from tui.screens.page import titled
from tui.widgets.drawing import Drawing

KEYS = {
    "Anywhere": {
        "Esc": "Switch between the prompt and the screen",
        "F2 to F8": "Open a screen; Ctrl+N opens the next",
        "Tab": "The next control; arrows, Enter and Space work it",
        "Ctrl+P": "The palette: screens, commands and themes",
        "Ctrl+T": "Light or dark",
        "Ctrl+Z": "Undo the last change",
        "Ctrl+Q": "Quit; so does Ctrl+C",
    },
    "At the prompt": {
        "Tab": "Complete a command, ingredient, drink or file",
        "↑ ↓": "Pick a completion, or recall an earlier command",
    },
    "On a recipe": {
        "a  t  s": "Another, tweak, save",
        "+  -": "One serving more or fewer",
        "1 to 9, 0": "Rate it, with 0 for 10. For a half, type 7.5 at the prompt",
    },
    "In the history": {
        "1 to 9, 0": "Change the score",
        "f  e  d  u": "Find, edit the score and note, delete, undo",
    },
}
_KEY_WIDTH = 13


def _entry(name: str, meaning: str, example: str, width: int) -> Lines:
    words = ink(meaning) + ink(f"  {example}" * bool(example), MUTED)
    return beside([ink(name, "bold $primary")], wrap(words, width - _KEY_WIDTH), _KEY_WIDTH)


def _manual(width: int) -> Lines:
    sections = {title: [(key, meaning, "") for key, meaning in keys.items()] for title, keys in KEYS.items()}
    for title, commands in SECTIONS.items():
        sections[title] = [
            (f"/{each.name}", each.summary, each.usage[0] * bool(each.examples[0])) for each in commands
        ]
    return paragraphs(
        *(
            [ink(title, HEADING), *(line for entry in entries for line in _entry(*entry, width))]
            for title, entries in sections.items()
        )
    )


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,q,question_mark", "dismiss", "Close")]

    def compose(self) -> ComposeResult:
        panel = titled(VerticalScroll(Drawing(_manual)), "Keys and commands")
        panel.border_subtitle = "↑↓ scroll · Esc closes"
        yield panel

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.dismiss()
