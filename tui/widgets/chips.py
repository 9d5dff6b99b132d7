"""A wrapping row of small buttons that takes one Tab stop, however many there are."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget

from engine.commands.reply import Action
from tui.drawing.text import BLANK, MUTED, Lines, fit, ink
from tui.widgets.drawing import Drawing


def rating_actions() -> list[Action]:
    """For a previewed drink, which has no number yet for the engine's own buttons to name."""
    return [Action(str(score), f"/rate {score}", is_score=True) for score in range(1, 11)]


def _first_word(actions: Sequence[Action]) -> int:
    """Where the cursor starts, so that a stray Enter does not give a drink 1 out of 10."""
    return next((at for at, action in enumerate(actions) if not action.is_score), len(actions) // 2)


class Chips(Drawing, can_focus=True):
    RESTING = "on $panel"
    GAP = " "
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("up", "climb(-1)", show=False),
        Binding("down", "climb(1)", show=False),
        Binding("enter,space", "press", show=False),
    ]

    @dataclass
    class Pressed(Message):
        chips: "Chips"
        action: Action

        @property
        def control(self) -> "Chips":
            return self.chips

    def __init__(self, actions: Sequence[Action] = (), *, id: str | None = None) -> None:
        super().__init__(self._arrange_chips, id=id)
        self.actions = list(actions)
        self.ticked: Collection[str] = ()
        self._cursor = _first_word(actions)
        self._places: list[Region] = []
        self.display = bool(actions)

    def offer(self, actions: Sequence[Action]) -> None:
        if list(actions) == self.actions:
            return
        if len(actions) != len(self.actions):
            self._cursor = _first_word(actions)
        self.actions = list(actions)
        self.display = bool(actions)
        self.redraw()

    def tick(self, commands: Collection[str]) -> None:
        self.ticked = commands
        self.redraw()

    def _chip(self, at: int) -> Content:
        action = self.actions[at]
        is_ticked = action.command in self.ticked
        style = "bold $primary on $cursor" if is_ticked else self.RESTING
        if self.has_focus and at == self._cursor:
            style = "bold reverse $primary on $background"
        return ink(f"{'✓' if is_ticked else ' '}{action.label} ", style)

    def _arrange_chips(self, width: int) -> Lines:
        """The scores from 1 to 10 touch, as one scale, and keep a line to themselves if room is short."""
        lines, self._places = [BLANK], []
        for at, action in enumerate(self.actions):
            chip = self._chip(at)
            chip = fit(chip, min(chip.cell_length, width))
            after_score = at > 0 and self.actions[at - 1].is_score
            gap = ink(self.GAP * bool(lines[-1]))
            if action.is_score:
                gap = BLANK if after_score else gap + ink("Rate ", MUTED)
            elif after_score:
                gap = ink("  " if sum(len(each.label) + 3 for each in self.actions) <= width else " " * width)
            if lines[-1] and lines[-1].cell_length + gap.cell_length + chip.cell_length > width:
                lines.append(BLANK)
            else:
                lines[-1] += gap
            self._places.append(Region(lines[-1].cell_length, len(lines) - 1, chip.cell_length, 1))
            lines[-1] += chip
        return lines

    def on_focus(self) -> None:
        self.call_next(self.redraw)

    def on_blur(self) -> None:
        self.call_next(self.redraw)

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        for at, place in enumerate(self._places):
            if spot is not None and place.contains_point(spot):
                self._move_to(at)
                self.action_press()
                return

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key can arrive before the chips are laid out, or after they have gone."""
        return bool(self._places if action == "climb" else self.actions)

    def action_step(self, by: int) -> None:
        self._move_to((self._cursor + by) % len(self.actions))

    def action_climb(self, by: int) -> None:
        here = self._places[self._cursor]
        row = [at for at, place in enumerate(self._places) if place.y == here.y + by]
        if row:
            self._move_to(min(row, key=lambda at: abs(self._places[at].x - here.x)))
        else:
            (self.screen.focus_next if by > 0 else self.screen.focus_previous)()

    def action_press(self) -> None:
        self.post_message(self.Pressed(self, self.actions[self._cursor]))

    def _move_to(self, at: int) -> None:
        self._cursor = at
        self.redraw()
        if self._places and isinstance(self.parent, Widget) and self.parent.max_scroll_y:
            place = self._places[at].translate(self.virtual_region.offset)
            self.parent.scroll_to_region(place, animate=False)


class Words(Chips):
    """For a large cloud of them, in which shaded buttons would run together."""

    RESTING = ""
    GAP = ""


class Choice(Chips):
    """Chips of which exactly one is ticked."""

    def __init__(self, options: dict[str, str], *, id: str | None = None) -> None:
        super().__init__([Action(label, value) for label, value in options.items()], id=id)
        self.value = self.actions[0].command
        self.ticked = [self.value]

    def action_step(self, by: int) -> None:
        super().action_step(by)
        self.action_press()

    def action_press(self) -> None:
        self.value = self.actions[self._cursor].command
        self.tick([self.value])
        super().action_press()
