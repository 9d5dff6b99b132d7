"""How a drink is made and served: method, glass, garnish and the steps in words."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from engine.drinks.exclusions import Exclusions
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.files import read_table, split_cell
from engine.mixing.families import family_of, method_for
from engine.mixing.parts import BASES, FIZZY, Part, part_of, playing
from engine.mixing.physics import finish, is_top
from engine.text import listed

_COUPE_ML = 180  # the most that a stemmed glass holds
_GRAINY = 100  # g of sugar per 100 ml: dry sugar and honey, which will not dissolve once cold
_VESSELS = ("glass", "mug", "cup", "coupe", "flute", "highball", "tin", "bowl", "goblet", "tumbler")
_WITHOUT_ICE = ("chilled", "coupe", "flute", "martini", "cocktail", "nick", "shot", "sour", "fizz")


def usual_method(pours: Sequence[Pour]) -> Method:
    """The method for a recipe that names none."""
    if any(pour.ingredient.name.startswith("hot ") and pour.ml > 20 for pour in pours):
        return Method.HOT
    family = family_of(Recipe("", tuple(pours), Method.BUILT))
    return method_for([part_of(pour.ingredient) for pour in playing(pours)], family)


def dress(recipe: Recipe, exclusions: Exclusions | None = None) -> Recipe:
    """Fill in the family, glass and garnish, where the recipe does not have its own."""
    family = recipe.family or family_of(recipe)
    return replace(
        recipe,
        family=family,
        glass=recipe.glass or _glass(recipe, family),
        garnish=recipe.garnish or _garnish(recipe, family, exclusions or Exclusions()),
    )


def _glass(recipe: Recipe, family: str) -> str:
    parts = {part_of(pour.ingredient) for pour in playing(recipe.pours)}
    volume = finish(recipe).volume_ml
    if recipe.method is Method.HOT:
        return "mug"
    if recipe.method is Method.BLENDED:
        return "hurricane"
    if Part.SPARKLING_WINE in parts:
        return "wine" if recipe.method is Method.BUILT or volume > 210 else "flute"
    if Part.WINE in parts and not parts & BASES:
        return "wine"
    is_long = volume > (140 if recipe.method is Method.BUILT else 220)
    if parts & FIZZY or is_long or family in ("highball", "savoury"):
        return "highball"
    on_ice = family in ("old fashioned", "negroni", "duo") or recipe.method is Method.BUILT
    return "rocks" if on_ice or volume > _COUPE_ML or (family == "tiki" and volume > 165) else "coupe"


@cache
def _garnishes() -> list[tuple[set[str], tuple[str, ...], str, str]]:
    return [
        (set(split_cell(row["with"])), split_cell(row["families"]), row["garnish"], row["made of"])
        for row in read_table("garnishes")
    ]


def _garnish(recipe: Recipe, family: str, exclusions: Exclusions) -> str:
    pantry = load_pantry()
    held = {kind for pour in recipe.pours for kind in pantry.lineage(pour.ingredient)}
    for wanted, families, garnish, made_of in _garnishes():
        fits = (not wanted or wanted & held) and (not families or family in families)
        if fits and not exclusions.forbids(pantry[made_of]):
            return garnish
    return ""


def steps(recipe: Recipe) -> str:
    """The instructions, ending with the garnish."""
    glass = recipe.glass or _glass(recipe, family_of(recipe))
    is_hot = recipe.method is Method.HOT  # Cider is then heated, bubbles or not.
    tops = [f"the {pour.name}" for pour in recipe.pours if (pour.top if is_hot else is_top(pour))]
    if len(tops) == len(recipe.pours):
        tops = []
    muddled = [f"the {pour.name}" for pour in recipe.pours if _is_muddled(pour)]
    sentences = []
    if muddled and recipe.method is not Method.BLENDED:
        verb = "Press" if all(pour.ml == 0 for pour in recipe.pours if _is_muddled(pour)) else "Muddle"
        sentences.append(f"{verb} {listed(muddled)}{' gently' if verb == 'Press' else ''}.")
    grains = [f"the {pour.name}" for pour in recipe.pours if pour.ml and pour.ingredient.sugar > _GRAINY]
    if grains and recipe.method not in (Method.HOT, Method.BLENDED):
        sentences.append(f"Dissolve {listed(grains)} in the liquids before any ice goes in.")
    rest = [name for pour in recipe.pours if (name := f"the {pour.name}") not in tops]
    what = listed(rest) if 0 < len(rest) <= len(tops) else f"all but {listed(tops)}"
    mixing = _mixing(recipe, glass, f" {what}" if tops else "")
    sentences.append(f"{mixing}, top with {listed(tops)}." if tops else f"{mixing}.")
    if recipe.garnish:
        sentences.append(f"{recipe.garnish[0].upper()}{recipe.garnish[1:].rstrip('.')}.")
    return " ".join(sentences)


def _is_muddled(pour: Pour) -> bool:
    whole_citrus = pour.ingredient.parent == "citrus" and pour.ml > 0
    return bool(playing([pour])) and (whole_citrus or part_of(pour.ingredient) in (Part.FRUIT, Part.HERB))


def _mixing(recipe: Recipe, glass: str, what: str) -> str:
    parts = {part_of(pour.ingredient) for pour in playing(recipe.pours) if not is_top(pour)}
    vessel = glass if glass.lower().endswith(_VESSELS) else f"{glass} glass"
    iced = not glass.lower().startswith(_WITHOUT_ICE)
    article = "an" if vessel[0].lower() in "aeio" else "a"
    into = f"{article} {vessel} over fresh ice" if iced else f"a chilled {vessel.removeprefix('chilled ')}"
    strain = "fine-strain" if parts & {Part.FRUIT, Part.HERB} else "strain"
    match recipe.method:
        case Method.SHAKEN if parts & {Part.EGG, Part.FOAM}:
            return f"Shake{what} without ice, then again with ice, {strain} into {into}"
        case Method.SHAKEN:
            return f"Shake{what} with ice, {strain} into {into}"
        case Method.STIRRED:
            return f"Stir{what} with ice, {strain} into {into}"
        case Method.BUILT if parts & {Part.EGG, Part.FOAM}:
            return f"Shake{what} hard without ice, pour into {article} {vessel} full of ice"
        case Method.BUILT:
            return f"Pour{what} into {article} {vessel} full of ice, stir"
        case Method.BLENDED:
            return f"Blend{what} with a cup of crushed ice until smooth, pour into {article} {vessel}"
        case Method.POURED:
            return f"Pour{what}{',' if what else ' everything,'} well chilled, into {article} {vessel}"
        case Method.HOT if parts & {Part.WATER, Part.TEA, Part.COFFEE}:
            return f"Stir{what} together in a warmed {vessel}, with the {_heated(recipe)} piping hot"
        case Method.HOT:
            return f"Heat{what} gently without boiling, pour into a warmed {vessel}"


def _heated(recipe: Recipe) -> str:
    brews = (pour for pour in recipe.pours if part_of(pour.ingredient) in (Part.WATER, Part.TEA, Part.COFFEE))
    return max(brews, key=lambda pour: pour.ml).name.removeprefix("hot ")
