"""The terminal app."""

import gc
import sys
from collections.abc import Iterator
from typing import Any, ClassVar

from textual import on
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui.bartender import Bartender
from tui.messages import Draft, Send
from tui.palette import palette
from tui.screens.help import Help
from tui.shell import SCREENS, Shell
from tui.themes import DAY, NIGHT, THEMES, remember_theme, remembered_theme
from tui.work import apology

# How long the engine's threads may keep a key press waiting. Python's own 5 ms adds up to a visible lag.
_SWITCH_SECONDS = 0.0005
# Many short collections rather than a few long ones, which freeze the screen.
_COLLECTION_THRESHOLDS = (10_000, 3, 1000)


class TippleApp(App[None]):
    TITLE = "Tipple"
    CSS_PATH = "tipple.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1,question_mark", "help"),
        Binding("ctrl+z", "undo"),
        Binding("ctrl+t", "switch_theme"),
        Binding("ctrl+c", "quit"),  # A text box with a selection copies instead.
        Binding("ctrl+q", "quit", priority=True),
    ]

    def __init__(self, profile: str) -> None:
        super().__init__()
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning the theme would have every stylesheet parsed twice before the first screen.
        self.set_reactive(App.theme, remembered_theme())
        self.stylesheet.set_variables(self.get_css_variables())
        self.bartender = Bartender(profile)
        self._profile = profile

    def get_default_screen(self) -> Shell:
        self.shell = Shell(self.bartender, self._profile)
        return self.shell

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        return palette(self, SCREENS)

    def on_unmount(self) -> None:
        self.bartender.close()

    async def run_action(self, *action: Any, **options: Any) -> bool:
        """Every key comes through here, and a fault behind one must not close the app."""
        try:
            return await super().run_action(*action, **options)
        except Exception as error:
            self.shell.notice.show(apology(error))
            return True

    @on(Draft)
    def _draft(self, event: Draft) -> None:
        self.shell.action_draft(event.text)

    async def action_open(self, name: str) -> None:
        if isinstance(self.screen, Help):
            await self.pop_screen()
        await self.shell.action_open(name)

    def action_help(self) -> None:
        if not isinstance(self.screen, Help):
            self.push_screen(Help())

    async def action_quit(self) -> None:
        self.shell.leave()

    def action_undo(self) -> None:
        self.shell.send(Send("/undo"))

    def action_switch_theme(self) -> None:
        self.theme = DAY.name if self.current_theme.dark else NIGHT.name
        remember_theme(self.theme)


def run(profile: str) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    TippleApp(profile).run()
