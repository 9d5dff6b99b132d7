"""How a drink tastes, and whether it is in balance for its family."""

from collections import Counter

from engine.drinks.flavours import Flavours
from engine.drinks.recipe import Method, Recipe
from engine.mixing.craft import Norms, load_craft
from engine.mixing.families import family_of
from engine.mixing.parts import BASES, FIZZY, MILKY, TART, Part, curdles, part_of, playing
from engine.mixing.physics import Finished, finish

_USUAL_GLASS_ML = 130
_TART = 0.4  # % acid
_LOPSIDED = 2.1  # standard deviations
_PLURALS = {
    "daisy": "daisies", "fizz": "fizzes", "spritz": "spritzes", "sour": "sours", "highball": "highballs",
    "manhattan": "Manhattans", "martini": "Martinis", "negroni": "Negronis",
    "old fashioned": "Old Fashioneds", "duo": "spirit and liqueur drinks",
}  # fmt: skip


def flavours_of(recipe: Recipe) -> Flavours:
    """Each axis from 0 to 1. A usual pour in a usual glass brings an ingredient's flavours in full."""
    thinning = min(1.0, _USUAL_GLASS_ML / max(finish(recipe).volume_ml, 1)) ** 0.5
    absent: dict[str, float] = {}
    for pour in playing(recipe.pours):
        ingredient = pour.ingredient
        share = min(1.0, pour.ml / ingredient.pour) if ingredient.pour else 1.0
        if part_of(ingredient) in (Part.BITTERS, Part.SEASONING, Part.FOAM):
            share *= 0.4
        for axis, level in ingredient.flavours.items():
            absent[axis] = absent.get(axis, 1.0) * (1 - level * share * thinning)
    return {axis: round(1 - level, 2) for axis, level in absent.items() if level < 1}


def in_range(finished: Finished, norms: Norms) -> bool:
    sugar_fits = norms.sugar_low <= finished.sugar <= norms.sugar_high
    return sugar_fits and norms.acid_low <= finished.acid <= norms.acid_high


def critique(recipe: Recipe) -> list[str]:
    """A sentence for each thing that a bartender would change. None means that it is in balance."""
    family = family_of(recipe)
    norms, finished = load_craft().norms[family], finish(recipe)
    kin = _PLURALS.get(family, f"{family} drinks")
    sugars = f"{finished.sugar:.1f} g of sugar per 100 ml, where {kin} have"
    sugars += f" {norms.sugar_low:.1f} to {norms.sugar_high:.1f}"
    acids = f"{finished.acid:.2f}% acid, where {kin} have {norms.acid_low:.2f} to {norms.acid_high:.2f}"
    checks = {
        f"Too sweet: {sugars}. Cut the syrup or liqueur.": finished.sugar > norms.sugar_high,
        f"Too dry: {sugars}. Add a little syrup.": finished.sugar < norms.sugar_low,
        f"Too sour: {acids}. Cut the citrus.": finished.acid > norms.acid_high,
        f"Flat: {acids}. Add a little lemon or lime.": finished.acid < norms.acid_low,
    }
    faults = [sentence for sentence, applies in checks.items() if applies]
    return (faults or _lopsided(recipe, finished, norms)) + hazards(recipe)


def _lopsided(recipe: Recipe, finished: Finished, norms: Norms) -> list[str]:
    """Sugar and acid can each be within range and still not match each other."""
    if not norms.sugar_per_acid or finished.acid < _TART:
        return []
    usual = norms.sugar + norms.sugar_per_acid * (finished.acid - norms.acid)
    ratio = (
        f"{finished.sugar:.1f} g of sugar per 100 ml, where {finished.acid:.2f}% acid takes about {usual:.0f}"
    )
    if finished.sugar - _hidden_by_bitterness(recipe) > usual + _LOPSIDED * norms.sugar_spread:
        return [f"Too sweet for its acid: {ratio}. Cut the syrup or liqueur, or add citrus."]
    if finished.sugar < usual - _LOPSIDED * norms.sugar_spread:
        return [f"Too sour for its sugar: {ratio}. Add a little syrup."]
    return []


def _hidden_by_bitterness(recipe: Recipe) -> float:
    """In g of sugar per 100 ml."""
    return 3 * flavours_of(recipe).get("bitter", 0) ** 2


def hazards(recipe: Recipe) -> list[str]:
    pours = playing(recipe.pours)
    milky = next((pour for pour in pours if part_of(pour.ingredient) in MILKY), None)
    sharp = next((pour for pour in pours if curdles(pour.ingredient)), None)
    if not (milky and sharp):
        return []
    advice = "shake hard and drink it at once" if recipe.method is Method.SHAKEN else "add it last"
    return [f"The {sharp.name} can curdle the {milky.name}: {advice}."]


def clumsiness(recipe: Recipe) -> float:
    """Log odds against amounts that are in balance on paper, but that a bartender would send back."""
    ml = Counter[Part]()
    for pour in recipe.pours:
        ml[part_of(pour.ingredient)] += round(pour.ml)
    base, bubbles = sum(ml[part] for part in BASES), ml[Part.SPARKLING_WINE]
    thick = sum(pour.ml for pour in recipe.pours if pour.ingredient.fat > 25)
    sticky = 0.0 if any(ml[part] for part in (*TART, *MILKY, *FIZZY)) else ml[Part.LIQUEUR] / max(base, 30)
    return (
        6 * max(sticky - 0.4, 0)  # Liqueur buries the spirit, with nothing to cut it.
        + 0.08 * max(thick - 40, 0)  # Cream smothers the rest.
        + 0.15 * max(30 - base, 0) * (base > 0 and not bubbles)  # There is no backbone.
        + 0.04 * max(ml[Part.JUICE] - (bubbles or 60), 0) * any(pour.ingredient.abv for pour in recipe.pours)
    )


def describe(recipe: Recipe) -> str:
    """A few words on the taste: "crisp, lightly sweet"."""
    finished = finish(recipe)
    flavours = flavours_of(recipe)
    character = {axis: level for axis, level in flavours.items() if axis not in ("sweet", "sour", "citrus")}
    leading = sorted(character, key=lambda axis: -character[axis])[:2]
    words = [axis for axis in leading if character[axis] > 0.55]
    if finished.acid >= 0.75:
        words.append("tart")
    elif finished.acid >= _TART and recipe.method is not Method.HOT and "creamy" not in words:
        words.append("crisp")
    elif finished.abv >= 22:
        words.append("strong")
    # Acid and bitterness each hide some of the sugar.
    sweetness = finished.sugar - 3 * finished.acid - _hidden_by_bitterness(recipe)
    scale = ((2.5, "dry"), (6.5, "lightly sweet"), (11, "sweet"))
    return ", ".join([*words, next((word for limit, word in scale if sweetness < limit), "very sweet")])
