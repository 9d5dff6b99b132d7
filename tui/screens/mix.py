"""Mix: choose ingredients, strength and mood, and the recipe follows."""

import asyncio
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.events import Resize

from engine.commands.reply import Action, Item, Reply
from engine.text import listed
from tui.bartender import Bartender
from tui.drawing.items import classic
from tui.drawing.text import ink
from tui.messages import Send
from tui.screens.page import DrinkPage, titled
from tui.widgets.chips import Chips, Words
from tui.widgets.picker import Picker
from tui.widgets.rows import Rows
from tui.widgets.slider import Slider
from tui.work import attempt

_TIME_TO_DRAW = 0.04  # seconds


class Mix(DrinkPage):
    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._ingredients: list[str] = []
        self._picker = Picker(bartender, self._chosen_first)
        self._strength = Slider("", top=36, start=15, step=1, unit="%")
        self._moods = Words(id="moods")
        self._classics = Rows(classic, id="classics")

    def compose(self) -> ComposeResult:
        with Vertical(id="order"):
            yield titled(self._picker, "Ingredients")
            yield titled(self._strength, "Strength")
            yield titled(VerticalScroll(self._moods, can_focus=False, id="mood"), "Mood")
        with Vertical():
            yield self.card
            yield titled(self._classics, "Classics")

    def enter(self) -> None:
        self.card.page.focus()

    def reload(self) -> None:
        super().reload()
        if not self.is_served:
            self._follow_controls()
        self._picker.reload()
        attempt(self, self._list_moods, replacing="moods")

    async def _list_moods(self) -> None:
        moods = await self.bartender.moods()
        self._moods.offer([Action(mood, mood) for mood in moods])

    async def _follow_drink(self, reply: Reply) -> None:
        """Set the controls to what was typed at the prompt."""
        request = await self.bartender.request_behind(reply)
        if request:
            self._ingredients = request.ingredients
            self._moods.tick(request.moods)
            self._strength.place(request.strength)
            self._picker.reload()

    def _chosen_first(self, found: list[Item], search: str) -> list[Item]:
        chosen = [] if search else [Item(name, name, "Chosen", ticked=True) for name in self._ingredients]
        rest = [
            Item(item.name, item.name, item.section, ticked=item.name in self._ingredients)
            for item in found
            if search or item.name not in self._ingredients
        ]
        return chosen + rest

    @on(Picker.Picked)
    @on(Picker.Typed)
    def _pick(self, event: Picker.Picked | Picker.Typed) -> None:
        name = event.words if isinstance(event, Picker.Typed) else event.item.name
        self._ingredients = _toggled(self._ingredients, name)
        self._follow_controls()
        self._picker.reload()

    @on(Chips.Pressed, "#moods")
    def _pick_mood(self, event: Chips.Pressed) -> None:
        self._moods.tick(_toggled(list(self._moods.ticked), event.action.command))
        self._follow_controls()

    @on(Slider.Changed)
    def _follow_controls(self) -> None:
        self.preview_drink(self._request(self._strength.value))

    def _request(self, strength: float | None) -> str:
        percent = [] if strength is None else [f"{strength:g}%"]
        return f"/make {', '.join([*self._ingredients, *self._moods.ticked, *percent])}"

    async def _look_ahead(self) -> None:
        """Between two presses of an arrow, mix the drink that the next will ask for."""
        await asyncio.sleep(_TIME_TO_DRAW)
        for strength in self._strength.neighbours():
            await self.bartender.preview(self._request(strength))

    def show_drink(self, reply: Reply, command: str = "") -> None:
        super().show_drink(reply, command)
        if reply.serving:
            attempt(self, lambda: self._follow_drink(reply), replacing="drink")
        self._list_classics()
        if self._strength.has_focus:
            attempt(self, self._look_ahead, replacing="ahead")

    @on(Resize)
    def _list_classics(self) -> None:
        if self.shown and self._classics.display:
            attempt(self, partial(self._find_classics, self.shown.reply), replacing="classics")
        else:
            self._classics.show([])

    async def _find_classics(self, reply: Reply) -> None:
        """With the drink's first two ingredients or, failing that, its first."""
        poured = [each.name for each in reply.recipe.ingredients] if reply.recipe else []
        for names in (poured[:2], poured[:1]):
            if found := (await self.bartender.preview(f"/recipe {', '.join(names)}")).items:
                break
        self._classics.border_title = ink(f"Classics with {listed(names)}" if names else "Classics")
        others = [item for item in found or [] if reply.recipe and item.name != reply.recipe.name]
        self._classics.show(others, empty="No others in the book.", from_top=True)

    @on(Rows.Chosen, "#classics")
    def _open_classic(self, event: Rows.Chosen) -> None:
        self.post_message(Send(event.item.command))


def _toggled(names: list[str], name: str) -> list[str]:
    return [each for each in names if each != name] if name in names else [*names, name]
