"""An ingredient of a person's own: "Nana's cordial: elderflower cordial 8% sugar=45"."""

import re

from msgspec.structs import replace

from engine.drinks.ingredient import Ingredient
from engine.drinks.ingredient_names import is_unsafe, named_in
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.ingredient_words import name_key
from engine.drinks.pantry import Pantry
from engine.drinks.strengths import STRONGEST
from engine.errors import Refusal
from engine.text import printable

MAX_NAME = 60  # characters
MAX_TEXT = 300
_MOST = {"abv": STRONGEST, "sugar": 160, "acid": 30}
_NUMBER = r"(-?\d+(?:[.,]\d+)?)"
_FIGURE = (
    rf"(?i)\b(abv|sugar|acid) *[=: ] *{_NUMBER} *(?:%|g\b)?"
    rf"|{_NUMBER} *(?:% *(?:(abv|sugar|acid)\b(?! *[=:]| *\d))?|g +(sugar)\b)"
)
_EXAMPLE = "Nana's cordial: elderflower cordial 8% sugar=45"


def parse_own(text: str, pantry: Pantry) -> tuple[Ingredient, str]:
    """The new ingredient, which is like its kind in all that is not stated, and any correction."""
    name, *described = re.split(r" *[:=] *| is (?:an? )?", " ".join(printable(text).split()), maxsplit=1)
    if len(text) > MAX_TEXT or len(name) > MAX_NAME:
        raise Refusal(f"Keep the name to {MAX_NAME} characters and the whole to {MAX_TEXT}.")
    if not name_key(name) or not described:
        raise Refusal(f"Give a name, a colon and what kind of thing it is, like this: {_EXAMPLE}")
    if is_unsafe(name):
        raise pantry.unknown(name)
    tree = load_tree()
    known = tree.names.get(name_key(name))
    if known and name_key(known.ingredient) == name_key(name):
        raise Refusal(
            f"I already know {known.ingredient}. Give yours a name of its own, such as “my {name}”."
        )

    figures = _figures(described[0])
    words = re.sub(r"(?i)^like ", "", re.sub(_FIGURE, " ", described[0])).strip(" ,;()")
    # A heading such as "liqueur" is a good enough kind for a bottle of one's own.
    match = pantry.find(words) or pantry.find_kind(words)
    if match is None:
        raise pantry.unknown(words)
    kind = match.ingredient
    parent = kind.name if kind.name in tree.ingredients else kind.parent
    # "Nana's walnut cordial" holds nuts, whatever kind it is given.
    parts = [each for each in named_in(name, tree) if each.name not in tree.groups]
    own = replace(
        kind,
        name=name,
        parent=parent,
        contains=tuple(dict.fromkeys((*kind.contains, *(each.name for each in parts)))),
        allergens=tuple(dict.fromkeys(allergen for each in (kind, *parts) for allergen in each.allergens)),
        **figures,
    )
    return own, match.correction


def _figures(text: str) -> dict[str, float]:
    figures = {}
    for key, after, before, percent_of, grams_of in re.findall(_FIGURE, text):
        figure = (key or percent_of or grams_of or "abv").lower()
        figures[figure] = float((after or before).replace(",", "."))
        if not 0 <= figures[figure] <= _MOST[figure]:
            raise Refusal(f"An ingredient's {figure} has to be from 0 to {_MOST[figure]}.")
    return figures
