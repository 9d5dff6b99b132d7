"""A name for a new drink: the classic's if it is one, otherwise one that says what is in the glass."""

import re
from functools import cache

from msgspec.structs import replace

from engine.drinks.classics import load_book
from engine.drinks.measures import Unit, pourable_steps
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.files import read_table, split_cell
from engine.mixing.parts import BASES, Part, part_of, playing
from engine.mixing.physics import MAX_ALCOHOL_G, finish

_CHARACTER = (
    Part.FRUIT, Part.HERB, Part.JUICE, Part.LIQUEUR, Part.AMARO, Part.CREAM_LIQUEUR, Part.COCONUT, Part.TEA,
    Part.SYRUP, Part.SOFT_DRINK, Part.SWEET_VERMOUTH, Part.DRY_VERMOUTH, Part.WINE, Part.COFFEE,
    Part.RINSE, Part.BEER,
)  # fmt: skip
_SET_APART = (Method.BLENDED, Method.HOT)
_SOUNDS_HOT = ("Toddy", "Mulled Wine", "Mulled Cider")
_ENDING = re.compile(r" (?:juice|syrup|liqueur|purée|cordial|whiskey|sherry|tea|soda)$")
_LONGEST_LEAD = 24  # characters before the noun


def christen(recipe: Recipe) -> tuple[str, str]:
    """The name of a dressed recipe, and what to say of its nearest classic: "close to a Gimlet", or ""."""
    book = load_book()
    likeness = book.nearest(recipe)
    is_served_so = likeness and (
        recipe.method is likeness.classic.recipe.method
        or {recipe.method, likeness.classic.recipe.method}.isdisjoint(_SET_APART)
    )
    if likeness and likeness.is_same and is_served_so:
        return likeness.classic.name, "a classic"
    aside = f"close to {_with_article(likeness.classic.name)}" if likeness else ""
    still = tuple(pour for pour in recipe.pours if part_of(pour.ingredient) is not Part.SODA)
    short = book.nearest(replace(recipe, pours=still)) if len(still) < len(recipe.pours) else None
    if short and short.is_same:
        is_said = likeness and likeness.classic is short.classic
        return f"{short.classic.name}, made long", "" if is_said else aside
    name = _descriptive(recipe)
    # A "Whiskey Lemonade" must not leave a non-drinker in doubt.
    if any(pour.ingredient.name.startswith("alcohol-free ") for pour in recipe.pours) and not name.startswith(
        "No"
    ):
        name = name if finish(recipe).abv else f"Alcohol-free {name.removeprefix('House ')}"
    # A classic's name on another drink would mislead, and would share that classic's ratings.
    if namesake := book.find(name, typos=False):
        return f"House {name}", "" if likeness and likeness.classic is namesake else aside
    return name, aside


def by_the_book(recipe: Recipe, unit: Unit) -> Recipe:
    """A drink that bears a classic's name, in the classic's own amounts if these can be poured."""
    classic = load_book().find(recipe.name, typos=False)
    written = {part_of(pour.ingredient): pour for pour in classic.recipe.pours} if classic else {}
    pours = []
    for pour in recipe.pours:
        model = written.get(part_of(pour.ingredient))
        # A richer syrup would unbalance the book's amounts.
        if not model or abs(model.ingredient.sugar - pour.ingredient.sugar) > 5 or model.unit != pour.unit:
            return recipe
        pours.append(replace(pour, ml=model.ml, count=model.count))
    proper = replace(recipe, pours=tuple(pours))
    is_pourable = all(pour.unit or pour.ml in pourable_steps(unit) for pour in pours)
    is_one_each = len({part_of(pour.ingredient) for pour in pours}) == len(pours)
    return proper if is_pourable and is_one_each and finish(proper).alcohol_g <= MAX_ALCOHOL_G else recipe


def _with_article(name: str) -> str:
    if name.startswith(("The ", "A ", "El ", "La ")):
        return name
    return f"{'an' if name[0] in 'AEIOX' else 'a'} {name}"


@cache
def _words() -> dict[str, str]:
    return {row["name"]: row["word"] for row in read_table("name_words")}


@cache
def _nouns() -> list[tuple[tuple[str, ...], set[str], str]]:
    rows = read_table("drink_names")
    return [(split_cell(row["families"]), set(split_cell(row["with"])), row["noun"]) for row in rows]


def _word_for(pour: Pour) -> str:
    name = pour.ingredient.name.removeprefix("alcohol-free ").removeprefix("flavoured ")
    if name in _words():
        return _words()[name]
    return " ".join(word[0].upper() + word[1:] for word in _ENDING.sub("", name).split())


def _descriptive(recipe: Recipe) -> str:
    """What sets it apart, its base, and the kind of drink: Apricot Rum Sour."""
    pours = playing(recipe.pours) or list(recipe.pours)
    kinds = [set(load_pantry().lineage(pour.ingredient)) for pour in pours]
    held = set().union(*kinds)
    implied, noun = next(
        (needed, noun) for families, needed, noun in _nouns() if recipe.family in families and needed <= held
    )
    unsaid = [pour for pour, own in zip(pours, kinds, strict=True) if not own & implied]
    bases = [_word_for(pour) for pour in unsaid if part_of(pour.ingredient) in BASES]
    if sum(part_of(pour.ingredient) is Part.RUM for pour in unsaid) == len(bases) > 1:
        bases = ["Rum"]
    ranked = [_word_for(pour) for part in _CHARACTER for pour in unsaid if part_of(pour.ingredient) is part]
    flavours = [
        word
        for word in dict.fromkeys(ranked + bases)
        if word and word not in " ".join(bases[:1]) and word not in noun
    ]
    if not flavours and recipe.family == "alcohol-free":
        flavours = [_word_for(pour) for pour in unsaid if part_of(pour.ingredient) is Part.SOUR][:1]
    lead = [" and ".join(flavours[:2]), *bases[:1]]
    if sum(map(len, lead)) > _LONGEST_LEAD:
        lead = [*flavours[:1], *bases[:1]]
    prefix = {Method.BLENDED: "Frozen", Method.HOT: "" if noun in _SOUNDS_HOT else "Hot"}.get(
        recipe.method, ""
    )
    return (
        " ".join(filter(None, [prefix, *lead, noun]))
        if any(lead) or prefix or len(implied) > 2
        else f"House {noun}"
    )
