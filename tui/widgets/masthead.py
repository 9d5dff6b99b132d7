"""The top line: the name, a tab for each screen, and the profile."""

from collections.abc import Mapping

from textual import events

from tui.drawing.text import MUTED, Lines, ink, spread
from tui.widgets.drawing import Drawing


class Masthead(Drawing):
    def __init__(self, keys: Mapping[str, str], profile: str) -> None:
        super().__init__(self._tabs)
        self._keys = keys
        self._profile = profile
        self._current = ""
        self._places: dict[str, range] = {}

    def mark(self, name: str) -> None:
        self._current = name
        self.redraw()

    def _tabs(self, width: int) -> Lines:
        gap = " " * (width >= 100)
        line = ink(" ▼ ", "$accent") + ink(f"tipple{gap * 2} ", "bold")
        for name, key in self._keys.items():
            key = f"{gap}{key.upper()} " * (width >= 78)
            tab = ink(f" {key}", MUTED) + ink(f"{name.title()} {gap}")
            if name == self._current:
                tab = ink(tab.plain, "bold reverse $primary on $background")
            self._places[name] = range(line.cell_length, line.cell_length + tab.cell_length)
            line += tab
        profile = ink(f"{self._profile} ", MUTED)
        return [spread(line, profile, width) if line.cell_length + profile.cell_length < width else line]

    async def on_click(self, event: events.Click) -> None:
        for name, place in self._places.items():
            if event.x in place:
                await self.run_action(f"screen.open('{name}')")
