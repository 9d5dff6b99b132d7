"""Mix: choose ingredients, strength and mood, and the recipe follows."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll

from engine.commands.reply import Action, Item, Reply
from tui.bartender import Bartender
from tui.drawing.items import classic
from tui.messages import Send
from tui.screens.page import DrinkPage, titled
from tui.widgets.chips import Chips
from tui.widgets.picker import Picker
from tui.widgets.rows import Rows
from tui.widgets.slider import Slider
from tui.work import attempt


class Mix(DrinkPage):
    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._ingredients: list[str] = []
        self._picker = Picker(bartender, self._chosen_first)
        self._strength = Slider("", top=36, start=15, step=1, unit="%")
        self._moods = Chips(id="moods")
        self._classics = Rows(classic, id="classics")

    def compose(self) -> ComposeResult:
        with Vertical(id="order"):
            yield titled(self._picker, "Ingredients")
            yield titled(self._strength, "Strength")
            yield titled(VerticalScroll(self._moods, can_focus=False, id="mood"), "Mood")
        yield self.card
        yield titled(self._classics, "Classics like it")

    def enter(self) -> None:
        self.card.page.focus()

    def reload(self) -> None:
        if self.shown is None:
            self._follow_controls()
        elif self.shown.reply.serving is None:
            self.preview_drink(self.shown.command)
        self._picker.reload()
        attempt(self, self._list_moods, replacing="moods")

    async def _list_moods(self) -> None:
        moods = await self.bartender.moods()
        self._moods.offer([Action(mood, mood) for mood in moods])

    def present(self, reply: Reply) -> None:
        super().present(reply)
        attempt(self, lambda: self._follow_drink(reply), replacing="drink")

    async def _follow_drink(self, reply: Reply) -> None:
        """Set the controls to what was typed at the prompt."""
        request = await self.bartender.request_behind(reply)
        if request:
            self._ingredients = request.ingredients
            self._moods.tick(request.moods)
            self._strength.place(request.strength)
            self._picker.reload()
            self._find_classics()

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
        strength = [] if self._strength.value is None else [f"{self._strength.value:g}%"]
        self.preview_drink(f"/make {', '.join([*self._ingredients, *self._moods.ticked, *strength])}")
        self._find_classics()

    def _find_classics(self) -> None:
        def draw(reply: Reply) -> None:
            self._classics.show(reply.items or [], empty="No classic has all of that.", from_top=True)

        self.preview("classics", f"/recipe {', '.join([*self._ingredients, *self._moods.ticked])}", draw)

    @on(Rows.Chosen, "#classics")
    def _open_classic(self, event: Rows.Chosen) -> None:
        self.post_message(Send(event.item.command))


def _toggled(names: list[str], name: str) -> list[str]:
    return [each for each in names if each != name] if name in names else [*names, name]
