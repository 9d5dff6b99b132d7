"""From a wish to a drink: ICM chooses the ingredients, then the amounts are solved."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.likeness import distance, shape_of
from engine.drinks.pantry import Pantry, load_pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.mixing.amounts import Aim, Measured, measure
from engine.mixing.balance import clumsiness, flavours_of, hazards
from engine.mixing.brief import Brief, read_wish
from engine.mixing.craft import Craft, Ints, load_craft
from engine.mixing.csp import best_drinks, conditional, neighbours, weigh
from engine.mixing.factors import Mixing, pose
from engine.mixing.families import family_for
from engine.mixing.naming import by_the_book, christen
from engine.mixing.parts import BASES, FIZZY, LEAST_ML, Part, part_of
from engine.mixing.physics import MAX_ALCOHOL_G, is_top
from engine.mixing.preferences import Preferences
from engine.mixing.serving import dress
from engine.mixing.shapes import Style, has_mood
from engine.mixing.wish import NONE_AT_ALL, Impossible, Wish
from engine.text import listed

MOST_ASKED = 8
RESTARTS = 24

_MEASURED = 6  # of the best local optima, before settling for the best that works
_GOOD_ENOUGH = 1.0  # Amounts seldom cost less, so a drink further behind than this cannot win.
_STRAINED = 7.0  # Amounts that cost more are worth a second search.
_BARELY_ANY = 3.0  # %, below which a teaspoon of spirit is all that fits
_SPLASH = 5.0  # the cost of adding water
_REALLY_DIFFERENT = 0.3  # in likeness.distance
_CLEARLY_BETTER = 3.0  # log odds
_WORTH_POURING = LEAST_ML | {
    Part.JUICE: 15,
    Part.FOAM: 15,
    Part.CREAM: 15,
    Part.SOUR: 7.5,
    Part.SPIRIT: 7.5,
    Part.RUM: 7.5,
}  # ml


class Invention(Struct, frozen=True):
    recipe: Recipe
    notes: tuple[str, ...] = ()
    near_classic: str = ""  # "a classic", "close to a Gimlet" or ""


class _Draft(Struct, frozen=True):
    drink: Ints
    style: Style
    method: Method
    measured: Measured
    weight: float  # of its ingredients
    score: float  # and of their amounts and method

    @property
    def recipe(self) -> Recipe:
        return Recipe("", self.measured.pours, self.method)


def invent(
    wish: Wish,
    preferences: Preferences,
    pantry: Pantry,
    unlike: Sequence[Recipe] = (),
    seed: int = 0,
    craft: Craft | None = None,
) -> Invention:
    """The best drink for a wish that differs from each of `unlike`, which runs from oldest to newest."""
    craft = craft or load_craft()
    _check(wish, pantry)
    brief = read_wish(wish, pantry, craft)
    if brief.sober and wish.strength and wish.strength[0] > 0:
        message = f"There is no alcohol on your shelf to make it {_percent(wish.strength)}."
        raise Impossible(message, replace(wish, strength=NONE_AT_ALL))
    mixing = pose(brief, preferences, pantry, craft, unlike)
    drafts = _drafts(brief, mixing, craft, unlike, Random(seed))
    good = [draft for draft in drafts if draft.measured.is_sound]
    if not good and drafts and not wish.strength:
        # "Strong" or "light" was out of reach, so go as far that way as a good drink does.
        return invent(_at_nearest_strength(brief, drafts), preferences, pantry, unlike, seed, craft)
    if not good:
        raise _impossible(brief, drafts, unlike)
    best = max(good, key=lambda draft: draft.score)
    recipe = dress(best.recipe, wish.exclusions)
    name, near_classic = christen(recipe)
    is_steered = wish.strength or brief.strength or any(mood.sugar or mood.acid for mood in brief.moods)
    if not is_steered:
        recipe = dress(by_the_book(replace(best.recipe, name=name), wish.unit), wish.exclusions)
    notes = [*_unmet_moods(brief, best), *hazards(recipe)]
    if better_with := _one_more_bottle(brief, mixing, craft, best):
        notes.append(f"With {better_with} on the shelf, I could make you a clearly better drink.")
    return Invention(replace(recipe, name=name), tuple(notes), near_classic)


def _check(wish: Wish, pantry: Pantry) -> None:
    """Refuse a wish that contradicts itself."""
    if len(wish.asked) > MOST_ASKED:
        fewer = replace(wish, asked=wish.asked[:MOST_ASKED])
        raise Impossible(f"Name {MOST_ASKED} ingredients at most: more would only muddy a drink.", fewer)
    if wish.exclusions.alcohol and wish.strength and wish.strength[0] > 0:
        message = f"You avoid alcohol, so the drink cannot be {_percent(wish.strength)}."
        raise Impossible(message, _without_alcohol(wish, pantry))
    spirited = [pour.name for pour in wish.asked if pour.ingredient.abv]
    if spirited and (wish.strength == NONE_AT_ALL or wish.exclusions.alcohol):
        message = f"There is alcohol in {listed(spirited)}, and this drink is to have none at all."
        raise Impossible(message, _without_alcohol(wish, pantry))
    for pour in wish.asked:
        if reason := wish.exclusions.reason(pour.ingredient):
            allowed = tuple(each for each in wish.asked if not wish.exclusions.forbids(each.ingredient))
            message = f"You asked for {pour.name}, but also for no {reason}."
            raise Impossible(message, replace(wish, asked=allowed))


def _without_alcohol(wish: Wish, pantry: Pantry) -> Wish:
    asked = []
    for pour in wish.asked:
        stand_ins = (f"alcohol-free {kind}" for kind in pantry.lineage(pour.ingredient))
        stand_in = next(
            (pantry[name] for name in stand_ins if name in pantry and name not in pantry.tree.groups), None
        )
        if not pour.ingredient.abv:
            asked.append(pour)
        elif stand_in and wish.shelf is None:
            asked.append(Pour(stand_in, 0))
    allowed = tuple(pour for pour in asked if not wish.exclusions.forbids(pour.ingredient))
    return replace(wish, asked=allowed, strength=NONE_AT_ALL)


def _drafts(
    brief: Brief, mixing: Mixing, craft: Craft, unlike: Sequence[Recipe], rng: Random
) -> list[_Draft]:
    """Measure out the best local optima. If none comes out well, search again with strength first."""
    earlier = [shape_of(recipe) for recipe in unlike]
    drafts: list[_Draft] = []
    seen: set[frozenset[int]] = set()
    best: _Draft | None = None
    for insistence, restarts in ((1, RESTARTS), (30, 3 * RESTARTS)):
        problem = replace(mixing.problem, stiffness=mixing.problem.stiffness * [insistence, 1, 1])
        budget = _MEASURED * (1 if insistence == 1 else 2)
        optima = [drink for _, drink in best_drinks(problem, restarts, rng)]
        # On a second search, every restart may have led to the one drink that did not work out.
        if insistence > 1 and 0 < len(optima) < budget:
            optima += list(neighbours(problem, optima[0])[:budget])
        weights = weigh(mixing.problem, np.array(optima)).tolist() if optima else []
        for drink, weight in zip(optima, weights, strict=True):
            if budget <= 0 and (best or budget < -2 * _MEASURED):
                break
            if frozenset(drink.tolist()) in seen or (best and weight - _GOOD_ENOUGH < best.score):
                continue
            seen.add(frozenset(drink.tolist()))
            for draft in _measured(brief, mixing, craft, drink, weight):
                budget -= 1
                shape = shape_of(draft.recipe)
                if any(distance(shape, other) < _REALLY_DIFFERENT for other in earlier):
                    break
                drafts.append(draft)
                if draft.measured.is_sound and (best is None or draft.score > best.score):
                    best = draft
        if best and best.weight - best.score < _STRAINED:
            break
    return drafts


def _measured(brief: Brief, mixing: Mixing, craft: Craft, drink: Ints, weight: float) -> Iterator[_Draft]:
    """The drink by its own method and then, while that falls short of the strength, with less ice."""
    style = mixing.style(drink)
    pours = sorted(mixing.poured(drink), key=lambda pour: part_of(pour.ingredient))
    parts = [part_of(pour.ingredient) for pour in pours]
    least = LEAST_ML if brief.strength and brief.strength[1] < _BARELY_ANY else _WORTH_POURING
    pours = [replace(pour, ml=least.get(part, 0)) for pour, part in zip(pours, parts, strict=True)]
    hot = style.method is Method.HOT
    if hot and Part.COFFEE in parts:
        pours = [
            replace(pour, top=pour.ingredient.name.endswith("cream") and not pour.ingredient.abv)
            for pour in pours
        ]
    aim = Aim(
        family_for(parts, hot=hot, sober=brief.sober),
        brief.strength,
        sweeter=sum(mood.sugar for mood in brief.moods),
        sourer=sum(mood.acid for mood in brief.moods),
    )

    def draft(pours: list[Pour], method: Method, cost: float) -> _Draft:
        measured = measure(craft, pours, method, aim, brief.wish.unit)
        measured = replace(measured, pours=tuple(sorted(measured.pours, key=_place)))
        cost += measured.cost + clumsiness(Recipe("", measured.pours, method))
        return _Draft(drink, style, method, measured, weight, weight - cost)

    for method, cost in _methods(style, brief.method).items():
        yield (last := draft(pours, method, cost))
        if not brief.strength or last.measured.cost < _STRAINED / 2:
            return
        if last.measured.abv > brief.strength[0] + 0.25:
            # A splash of water makes up for what too little ice has not melted.
            water = load_pantry()["water"]
            if not (hot or Part.WATER in parts or brief.wish.exclusions.forbids(water)):
                yield draft([*pours, Pour(water, 0)], method, cost + _SPLASH)
            return


def _place(pour: Pour) -> tuple[bool, int, float]:
    part = part_of(pour.ingredient)
    return is_top(pour), 0 if part in BASES or (pour.ingredient.abv and part <= Part.WINE) else part, -pour.ml


def _methods(style: Style, asked: Method | None) -> dict[Method, float]:
    """The ways to make it, from the wettest to the driest, with what each costs."""
    if asked or style.method in (Method.HOT, Method.POURED):
        return {asked or style.method: 0.0}
    if style.method is Method.STIRRED:
        return {
            Method.STIRRED: 0.0,
            Method.BUILT: 0.3 if style.family == "old fashioned" else 2.5,
            Method.POURED: 6.0,
        }
    if style.method is Method.BUILT:
        return {Method.BUILT: 0.0, Method.POURED: 10.0}
    if style.parts & {Part.EGG, Part.FOAM}:
        return {Method.SHAKEN: 0.0, Method.BUILT: 12.0}
    is_muddled = style.parts & {Part.HERB, Part.FRUIT, *FIZZY}
    return {Method.SHAKEN: 0.0, Method.BUILT: 2.5 if is_muddled else 7.0, Method.POURED: 12.0}


def _unmet_moods(brief: Brief, draft: _Draft) -> list[str]:
    flavours = flavours_of(draft.recipe) if brief.moods else {}
    unmet = [
        mood.name
        for mood in brief.moods
        if not has_mood(draft.style, mood, brief.sober)
        or (mood.method and mood.method is not draft.method)
        or any(flavours.get(axis, 0) < 0.25 for axis, level in mood.flavours.items() if level == 1)
    ]
    source = "the rest of the request" if brief.wish.shelf is None else "your shelf"
    return (
        [f"I could not make it {listed([f'“{name}”' for name in unmet], 'or')} with {source}."]
        if unmet
        else []
    )


def _one_more_bottle(brief: Brief, mixing: Mixing, craft: Craft, best: _Draft) -> str:
    """The ingredient that would do most for this drink in any one slot, if it would do much."""
    if not brief.to_buy:
        return ""
    first_to_buy = len(mixing.pours) - len(brief.to_buy)
    options = []
    for slot, values in enumerate(mixing.slots_if_buying):
        if len(values := values[values >= first_to_buy]):
            weights = conditional(mixing.problem, best.drink[None], slot, values)[0]
            options.append((float(weights.max()), slot, int(values[weights.argmax()])))
    weight, slot, bought = max(options)
    if weight < best.score + _CLEARLY_BETTER:
        return ""
    drink = best.drink.copy()
    drink[slot] = bought
    drafts = _measured(brief, mixing, craft, drink, weight)
    return mixing.pours[bought].name if any(d.score >= best.score + _CLEARLY_BETTER for d in drafts) else ""


def _impossible(brief: Brief, drafts: list[_Draft], unlike: Sequence[Recipe]) -> Impossible:
    wish = brief.wish
    source = listed([pour.name for pour in brief.asked] + ["your shelf"] * (wish.shelf is not None))
    if unlike:
        advice = "Ask for less, or add to the shelf." if wish.shelf is not None else "Ask for less."
        return Impossible(f"I have no really different drink left for that request. {advice}")
    if drafts and wish.strength:
        nearest = _at_nearest_strength(brief, drafts)
        assert nearest.strength
        is_too_strong = nearest.strength[0] < wish.strength[0]
        cause = (
            f"once it is chilled and balanced, within {MAX_ALCOHOL_G:g} g of alcohol"
            if is_too_strong
            else "and still be worth tasting"
        )
        drink = f"A drink with {source}" if source else "A mixed drink"
        message = f"{drink} cannot be {_percent(wish.strength)} {cause}."
        return Impossible(f"{message} The nearest is {_percent(nearest.strength)}.", nearest)
    if wish.moods:
        return Impossible(
            f"I can't make a drink that is {listed(wish.moods)} from {source or 'what is allowed'}.",
            replace(wish, moods=()),
        )
    if wish.shelf is not None:
        return Impossible(
            f"I can't make a drink from only {source}. Add a mixer such as soda water, or lemons and sugar."
        )
    fewer = replace(wish, asked=brief.asked[:-1]) if brief.asked else None
    return Impossible(f"I can't make a good drink with {source or 'so much ruled out'}. Ask for less.", fewer)


def _at_nearest_strength(brief: Brief, drafts: list[_Draft]) -> Wish:
    low, high = brief.strength or NONE_AT_ALL
    iced = [draft for draft in drafts if draft.method is not Method.POURED] or drafts
    reached = min((draft.measured.abv for draft in iced), key=lambda abv: max(low - abv, abv - high))
    nearest = float(np.floor(reached) if reached < low else np.ceil(reached))
    return replace(brief.wish, strength=(nearest, nearest))


def _percent(strength: tuple[float, float]) -> str:
    low, high = strength
    return f"{low:g}%" if low == high else f"{low:g} to {high:g}%"
