"""The keys that work where the focus is. Textual's own footer rebuilds a widget for each at every Tab."""

from textual import events

from tui.drawing.text import MUTED, Lines, ink
from tui.widgets.drawing import Drawing

_ALWAYS = {"f1": ("f1", "Help"), "ctrl+p": ("^p", "Palette"), "ctrl+q": ("^q", "Quit")}


class Footer(Drawing):
    def __init__(self) -> None:
        super().__init__(self._hints)
        self._places: dict[str, range] = {}

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def _hints(self, width: int) -> Lines:
        """Those of the focus on the left, and on the right as many of the others as fit."""
        here = {
            key: (self.app.get_key_display(active.binding), active.binding.description)
            for key, active in self.screen.active_bindings.items()
            if active.binding.show and active.node is not self.app
        }
        hints = {
            key: ink(f" {shown} ", "bold $primary") + ink(f"{meaning} ", MUTED)
            for key, (shown, meaning) in (here | _ALWAYS).items()
        }
        while len(hints) > 1 and sum(hint.cell_length for hint in hints.values()) > width:
            hints.popitem()
        gap = " " * (width - sum(hint.cell_length for hint in hints.values()))
        line, self._places = ink(""), {}
        for key, hint in hints.items():
            line += gap * (key == "f1")
            self._places[key] = range(line.cell_length, line.cell_length + hint.cell_length)
            line += hint
        return [line]

    def on_click(self, event: events.Click) -> None:
        for key, place in self._places.items():
            # "1-0" names ten keys, and a click on it must not give a drink 1 out of 10.
            if event.x in place and not key.isdecimal():
                self.app.simulate_key(key)
