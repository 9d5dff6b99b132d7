"""How a cocktail came to be served, so that `/another` and `/tweak` can pick up from there."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.commands.mix.portion import Portion
from engine.commands.session import Session
from engine.commands.stored import Serving
from engine.drinks.recipe import Recipe
from engine.errors import Refusal
from engine.mixing.wish import Wish


class Order(Struct, frozen=True, omit_defaults=True):
    wish: Wish | None = None  # as it was said: the shelf and lasting settings are added afresh each time
    portion: Portion = Portion()
    earlier: tuple[int, ...] = ()  # servings that already answered this wish
    for_round: bool = False

    def with_portion(self, portion: Portion) -> "Order":
        return replace(self, portion=portion)


def order_of(serving: Serving) -> Order:
    return msgspec.json.decode(serving.origin, type=Order | None) or Order()


def served_recipe(session: Session, words: str) -> tuple[Serving, Recipe, str]:
    """The cocktail that a command is about, and the words after any `#12`."""
    serving, rest = session.serving_in(words)
    if serving is None:
        raise Refusal("There is no drink yet. Start with /make or /recipe.", {"Make a drink": "/make"})
    if serving.drink.recipe is None:
        raise Refusal(f"The last drink, {serving.drink.name}, has no recipe. Start with /make or /recipe.")
    return serving, serving.drink.recipe, rest
