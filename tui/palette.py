"""What the command palette offers."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from textual.app import App, SystemCommand

from engine.commands.catalog import COMMANDS
from tui.messages import Draft


def palette(app: App[Any], screens: Iterable[str]) -> Iterator[SystemCommand]:
    for name in screens:
        yield SystemCommand(f"Go to {name.title()}", "", partial(app.run_action, f"open('{name}')"))
    yield SystemCommand("Light or dark", "Switch the theme", partial(app.run_action, "switch_theme"))
    yield SystemCommand("Help", "Keys and commands", partial(app.run_action, "help"))
    yield SystemCommand("Quit", "", app.action_quit)
    for command in COMMANDS.values():
        draft = partial(_draft, app, f"/{command.name} ")
        yield SystemCommand(f"/{command.name:<11}{command.summary}", "", draft, discover=False)


def _draft(app: App[Any], text: str) -> None:
    app.post_message(Draft(text))
