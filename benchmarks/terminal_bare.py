"""The bare Textual apps that `benchmarks.terminal_app` compares ours with."""

import sys

from textual.app import App
from textual.widgets import Static


class Empty(App):
    """Shows one word, so that its first frame can be recognised."""

    def compose(self):
        yield Static("ready")


class Echo(App):
    def compose(self):
        from textual.widgets import Input, Label

        field = Input(placeholder="ready")
        field.cursor_blink = False
        self.label = Label()
        yield field
        yield self.label

    def on_input_changed(self, event):
        self.label.update(f"{len(event.value)}%")


if __name__ == "__main__":
    {"empty": Empty, "echo": Echo}[sys.argv[1]]().run()
