"""What `/suggest`, `/pick` and `/quiz` share: the words for kinds of drink, and a drink as a list's row."""

import re

from engine.commands.reply import Item
from engine.drinks.drink import Drink, Kind
from engine.drinks.likeness import is_garnish
from engine.taste.known import marked_flavours
from engine.taste.palate import Prediction
from engine.taste.reasons import PLURALS, because, flavour_word

KIND_WORDS = {word: Kind(kind) for kind, plural in PLURALS.items() for word in (str(kind), plural)}
KIND_WORDS |= dict.fromkeys(["whiskey", "whiskeys", "whiskys"], Kind.WHISKY)

_MOST_POURS, _MOST_TASTES = 3, 2
_IS_NOUN = re.compile("Whisk|Malt|Bourbon|Rye")


def item_for(drink: Drink, prediction: Prediction, *, remark: str = "", section: str = "") -> Item:
    mean, low, high = (round(value, 1) for value in (prediction.mean, prediction.low, prediction.high))
    about = "; ".join(filter(None, [_sketch(drink), remark]))
    why = f": {because(prediction.reasons)}" if prediction.reasons else ""
    return Item(
        drink.name,
        f"{mean:.1f} ({low:.1f} to {high:.1f})  {drink.name} ({about}){why}",
        section=section,
        command=f"/recipe {drink.name}" if drink.recipe else f"/pick {drink.kind}: {drink.name}",
        kind=drink.kind.value,
        predicted=mean,
        low=low,
        high=high,
        reasons=prediction.reasons,
        note=remark or None,
    )


def tastes_of(drink: Drink) -> list[str]:
    return [flavour_word(axis, drink.kind) for axis in marked_flavours(drink)]


def poured_in(drink: Drink) -> list[str]:
    pours = drink.recipe.pours if drink.recipe else ()
    return [pour.name for pour in pours if not (pour.optional or is_garnish(pour))]


def _sketch(drink: Drink) -> str:
    """As a menu would put it: "gin, Campari, sweet vermouth", "crisp, citrusy white wine"."""
    if poured := poured_in(drink):
        return ", ".join(poured[:_MOST_POURS]) + "…" * (len(poured) > _MOST_POURS)
    return f"{', '.join(tastes_of(drink)[:_MOST_TASTES])} {what_it_is(drink)}".strip()


def what_it_is(drink: Drink) -> str:
    """A word or two for someone who does not know the name: "red wine", "Islay whisky"."""
    match drink.kind:
        case Kind.WINE if drink.group and drink.group != drink.name.lower():
            return f"{drink.group} wine"
        case Kind.BEER if drink.style and drink.style.lower() not in drink.name.lower():
            return drink.style
        case Kind.WHISKY if drink.style and drink.style.lower() not in drink.name.lower():
            return drink.style if _IS_NOUN.search(drink.style) else f"{drink.style} whisky"
    return drink.kind.value
