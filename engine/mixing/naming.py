"""A name for a new drink: the classic's if it is one, otherwise one that says what is in the glass."""

from functools import cache

from msgspec.structs import replace

from engine.drinks.classics import load_book
from engine.drinks.recipe import Method, Pour, Recipe
from engine.files import read_table
from engine.mixing.parts import BASES, Part, part_of, playing

_CHARACTER = (
    Part.FRUIT, Part.HERB, Part.JUICE, Part.LIQUEUR, Part.AMARO, Part.CREAM_LIQUEUR, Part.COCONUT, Part.TEA,
    Part.SYRUP, Part.SOFT_DRINK, Part.SWEET_VERMOUTH, Part.DRY_VERMOUTH, Part.WINE, Part.ACCENT, Part.COFFEE,
)  # fmt: skip


def christen(recipe: Recipe) -> tuple[str, str]:
    """The name of a dressed recipe, and what to say of its nearest classic: "close to a Gimlet", or ""."""
    book = load_book()
    likeness = book.nearest(recipe)
    if likeness and likeness.is_same:
        return likeness.classic.name, "a classic"
    aside = f"close to {_with_article(likeness.classic.name)}" if likeness else ""
    still = tuple(pour for pour in recipe.pours if part_of(pour.ingredient) is not Part.SODA)
    short = book.nearest(replace(recipe, pours=still)) if len(still) < len(recipe.pours) else None
    if short and short.is_same:
        is_said = likeness and likeness.classic is short.classic
        return f"{short.classic.name}, made long", "" if is_said else aside
    name = _descriptive(recipe)
    # A classic's name on another drink would mislead, and would share that classic's ratings.
    return f"House {name}" if book.find(name, typos=False) else name, aside


def _with_article(name: str) -> str:
    if name.startswith(("The ", "A ", "El ", "La ")):
        return name
    return f"{'an' if name[0] in 'AEIO' else 'a'} {name}"


@cache
def _words() -> dict[tuple[str, str], str]:
    return {(row["kind"], row["name"]): row["word"] for row in read_table("drink_names")}


def _word_for(pour: Pour) -> str:
    name = pour.ingredient.name
    if ("ingredient", name) in _words():
        return _words()["ingredient", name]
    for ending in (
        " juice",
        " syrup",
        " liqueur",
        " purée",
        " cordial",
        " whiskey",
        " sherry",
        " tea",
        " soda",
    ):
        name = name.removesuffix(ending)
    return " ".join(word[0].upper() + word[1:] for word in name.removeprefix("alcohol-free ").split())


def _descriptive(recipe: Recipe) -> str:
    pours = playing(recipe.pours) or list(recipe.pours)
    parts = [part_of(pour.ingredient) for pour in pours]
    styled = (_words().get((recipe.family, pour.ingredient.name)) for pour in reversed(pours))
    noun = next(filter(None, styled), "") or _words()["family", recipe.family]
    bases = [_word_for(pour) for pour, part in zip(pours, parts, strict=True) if part in BASES][:1]
    ranked = [
        _word_for(pour)
        for wanted in (*_CHARACTER, Part.SPARKLING_WINE, Part.BEER)
        for pour, part in zip(pours, parts, strict=True)
        if part is wanted and (recipe.family, pour.ingredient.name) not in _words()
    ]
    flavours = [word for word in dict.fromkeys(ranked) if word and word not in (*bases, noun)]
    if not flavours and not bases:
        flavours = [_word_for(pours[0])]
    lead = [*flavours[:1], *bases] if bases else [" and ".join(flavours[:2])]
    prefix = {Method.BLENDED: "Frozen", Method.HOT: "" if noun == "Toddy" else "Hot"}.get(recipe.method, "")
    return " ".join(filter(None, [prefix, *lead, noun]))
