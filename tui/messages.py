"""What any widget can ask of the app."""

from dataclasses import dataclass

from textual.message import Message

from engine.commands.reply import Reply
from tui.bartender import Shown


@dataclass
class Send(Message):
    """Run a command."""

    command: str
    about: Shown | None = None


@dataclass
class Draft(Message):
    """Put the start of a command in the prompt."""

    text: str


@dataclass
class Tell(Message):
    """Show a short reply above the prompt."""

    reply: Reply
