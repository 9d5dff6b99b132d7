"""A one-line slider that can also be left unset."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from tui.drawing.bars import meter
from tui.drawing.text import MUTED, Lines, fit, ink
from tui.widgets.drawing import Drawing

_VALUE_WIDTH = 6


class Slider(Drawing, can_focus=True):
    """Moved by arrows, typed digits or the mouse. Moving left of zero, or clicking its label, unsets it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "slide(-1)", show=False),
        Binding("right", "slide(1)", "Adjust", key_display="←→"),
        Binding("delete", "unset", "Unset"),
        Binding("backspace", "unset", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    @dataclass
    class Changed(Message):
        pass

    def __init__(self, label: str, top: float, start: float, step: float, unit: str = "") -> None:
        super().__init__(self._slider)
        self.label = label
        self.value: float | None = None
        self._top, self._start, self._step, self._unit = top, start, step, unit
        self._label_width = 12 if label else 1
        self._digits = ""

    def _slider(self, width: int) -> Lines:
        track = max(width - self._label_width - _VALUE_WIDTH, 2)
        label = ink(f"›{self.label}", "bold $primary") if self.has_focus else ink(f" {self.label}")
        if self.value is None:
            bar, value = meter(0, track, ""), ink("any".rjust(_VALUE_WIDTH), MUTED)
        else:
            at = round((track - 1) * min(self.value / self._top, 1))
            bar = ink("━" * at + "●", "$primary") + meter(0, track - at - 1, "")
            value = ink(f"{self.value:g}{self._unit}".rjust(_VALUE_WIDTH), "bold")
        return [fit(label, self._label_width) + bar + value]

    def place(self, value: float | None) -> None:
        """Move it without announcing a change."""
        self.value, self._digits = value, ""
        self.redraw()

    def neighbours(self) -> list[float]:
        steps = [] if self.value is None else [self.value + self._step, self.value - self._step]
        return [value for value in steps if 0 <= value <= self._top]

    def _change(self, value: float | None) -> None:
        value = None if value is None or value < 0 else min(value, self._top)
        if value != self.value:
            self.place(value)
            self.post_message(self.Changed())

    def action_slide(self, by: int) -> None:
        self._change(self._start if self.value is None else self.value + by * self._step)

    def action_unset(self) -> None:
        self._change(None)

    def on_key(self, event: events.Key) -> None:
        if event.key.isdecimal():
            event.stop()
            digits = self._digits + event.key
            digits = digits if int(digits) <= self._top else event.key
            self._change(int(digits))
            self._digits = digits

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key.isdecimal()

    def on_focus(self) -> None:
        self._digits = ""
        self.call_next(self.redraw)

    def on_blur(self) -> None:
        self.call_next(self.redraw)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._follow(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self.has_focus:
            self._follow(event)

    def _follow(self, event: events.MouseEvent) -> None:
        last = max(self.size.width - self._label_width - _VALUE_WIDTH - 1, 1)
        share = (event.get_content_offset_capture(self).x - self._label_width) / last
        self._change(round(share * self._top / self._step) * self._step if share >= 0 else None)
