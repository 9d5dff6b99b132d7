"""A wish, read as a bartender would: what follows from it, and what may be poured."""

from itertools import compress

from msgspec import Struct

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.pantry import Pantry
from engine.drinks.recipe import Method, Pour
from engine.mixing.craft import Craft
from engine.mixing.parts import BASES, part_of
from engine.mixing.wish import NONE_AT_ALL, Mood, Wish, load_moods

ALWAYS_AT_HAND = ("water", "hot water")

# Unasked, only what turns up in this many real recipes and in a classic: things that people have heard of.
_COMMON_USES = 15


class Brief(Struct, frozen=True):
    wish: Wish
    asked: tuple[Pour, ...]  # each once, without ice
    moods: tuple[Mood, ...]
    strength: tuple[float, float] | None  # the wish's own, or what its moods imply
    method: Method | None
    sober: bool
    at_hand: list[Ingredient]  # what may be added to the ingredients asked for
    to_buy: list[Ingredient]  # what could be, were it on the shelf

    @property
    def accents(self) -> list[str]:
        """Beside a base that was asked for, a spirit may come in for these flavours: mezcal for smoke."""
        if BASES.isdisjoint(part_of(pour.ingredient) for pour in self.asked):
            return []
        return [axis for mood in self.moods for axis, level in mood.flavours.items() if level == 1]


def read_wish(wish: Wish, pantry: Pantry, craft: Craft) -> Brief:
    by_name = {pour.ingredient.name: pour for pour in wish.asked if pour.ingredient.role is not Role.ICE}
    asked = tuple(by_name.values())
    moods = tuple(load_moods()[name] for name in dict.fromkeys(wish.moods))
    sober = _is_sober(wish)
    method = next((mood.method for mood in reversed(moods) if mood.method), None)
    if any(pour.name.lower().startswith("hot ") and not pour.ingredient.unit for pour in asked):
        method = method or Method.HOT

    def allowed(ingredient: Ingredient) -> bool:
        is_stand_in = ingredient.name.startswith("alcohol-free ")
        suits = not ingredient.abv if sober else not is_stand_in
        return suits and ingredient.name not in by_name and not wish.exclusions.forbids(ingredient)

    known = compress(craft.rows, ((craft.uses >= _COMMON_USES) & (craft.fame > 0)).tolist())
    common = [pantry[name] for name in known if name in pantry and _is_specific(pantry[name])]
    stock = common if wish.shelf is None else [*wish.shelf, *(pantry[name] for name in ALWAYS_AT_HAND)]
    at_hand = {each.name: each for each in stock if each.role is not Role.ICE and allowed(each)}
    to_buy = [] if wish.shelf is None else [e for e in common if e.name not in at_hand and allowed(e)]
    implied = next((mood.strength for mood in reversed(moods) if mood.strength), None)
    strength = None if sober else wish.strength or implied
    return Brief(wish, asked, moods, strength, method, sober, list(at_hand.values()), to_buy)


def _is_sober(wish: Wish) -> bool:
    if wish.strength == NONE_AT_ALL or wish.exclusions.alcohol:
        return True
    if any(pour.ingredient.abv for pour in wish.asked):
        return False
    if wish.shelf is not None and not any(e.abv and not wish.exclusions.forbids(e) for e in wish.shelf):
        return True
    return not wish.strength and any(pour.ingredient.name.startswith("alcohol-free ") for pour in wish.asked)


def _is_specific(ingredient: Ingredient) -> bool:
    """Not a catch-all, and not a whole lemon where its juice will do."""
    return not ingredient.name.startswith(("flavoured ", "fruit ")) and ingredient.parent != "citrus"
