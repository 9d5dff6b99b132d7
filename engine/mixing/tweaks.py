"""The same drink, adjusted. It works on any recipe, be it invented, a classic or typed in."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from engine.drinks.ingredient import Ingredient
from engine.drinks.measures import Unit, lines, scaled, usual_pour
from engine.drinks.pantry import Pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.errors import Refusal
from engine.mixing.amounts import BROKEN, STRENGTH_TOLERANCE, descend, resized, steps_for
from engine.mixing.balance import hazards
from engine.mixing.brief import ALWAYS_AT_HAND
from engine.mixing.invent import Invention
from engine.mixing.parts import BASES, FIZZY, LEAST_ML, MILKY, TART, Part, part_of, playing
from engine.mixing.physics import ETHANOL_G_PER_ML, MAX_ALCOHOL_G, Floats, contents, dilute, finish, is_top
from engine.mixing.serving import dress
from engine.mixing.tweak_words import Tweak, load_qualities
from engine.mixing.wish import NONE_AT_ALL, Wish
from engine.text import listed

# The finished figures that a tweak can move, each with the least that can be tasted and one step's ratio.
_FIGURES = ("strong", "sweet", "sour")
_FLOORS = np.array([1.0, 1.5, 0.15])
_STEPS = np.log([1.18, 1.24, 1.28])
_LEAST_STEP = np.array([0.15, 0.3, 0.4])  # as a share of one
_BASE_STEP, _POUR_STEP = 1.25, 1.4
_PROPORTION_SPREAD = 0.2  # how far amounts stray in one drink, in logarithms
_SIZE_SPREAD = 0.16
_PER_CHANGED_LINE = 1.0
_PER_NEW_LINE = 4.0
_PER_SIDESTEP = 8.0
_PER_CHARACTER = 6.0
_LENGTHENERS = {*FIZZY, Part.WATER, Part.TEA, Part.TOMATO}


def tweak(recipe: Recipe, tweaks: Sequence[Tweak], wish: Wish, pantry: Pantry) -> Invention:
    """The wish gives the unit, what may be added, and the strength to keep if one was asked for."""
    before = replace(recipe, pours=tuple(line.pour for line in lines(recipe.pours, wish.unit)))
    conflicts = wish.exclusions.conflicts(before)
    notes = [f"I left out the {pour.name}, since you avoid {reason}." for pour, reason in conflicts]
    after = _without(before, [pour for pour, _ in conflicts])
    changes = [_as_meant(change, after) for change in tweaks]
    for change in changes:
        if change.ingredient:
            after = _with_ingredient_changed(after, change, change.ingredient, wish, pantry)
        elif change.size != 1:
            after = _resized(after, change.size)
        elif change.strength == 0:
            after = _sobered(after, wish, pantry)
        elif change.quality and change.quality not in _FIGURES:
            after = _with_quality_changed(after, change, wish, pantry)
    if figures := [change for change in changes if change.strength or change.quality in _FIGURES]:
        after = _with_figures_changed(after, figures, wish, pantry)
    if after.pours == before.pours:
        raise Refusal("That would leave the drink as it is. Ask for one change at a time.")

    is_reshaped = {pour.name for pour in after.pours} != {pour.name for pour in before.pours}
    if is_reshaped:
        after = dress(replace(after, family="", glass="", garnish=""), wish.exclusions)
    name = f"{recipe.name.partition(' (')[0] or 'Your drink'} ({', '.join(map(str, tweaks))})"
    notes += [f"Changed: {'; '.join(_differences(before, after, wish))}.", *hazards(after)]
    return Invention(replace(after, name=name), tuple(notes))


def _as_meant(change: Tweak, recipe: Recipe) -> Tweak:
    """A drink "with mezcal" swaps its spirit, one "with mint" gains it, a drier Martini loses vermouth."""
    if change.instead and not change.ingredient:
        part = part_of(change.instead)
        alike = BASES if part in BASES else {part} & {Part.SOUR, Part.SYRUP, *FIZZY}
        rivals = [pour for pour in recipe.pours if part_of(pour.ingredient) in alike]
        if not rivals:
            return Tweak(1, ingredient=change.instead)
        return replace(change, ingredient=max(rivals, key=lambda pour: pour.ml).ingredient)
    vermouths = [pour for pour in recipe.pours if part_of(pour.ingredient) is Part.DRY_VERMOUTH]
    if change.quality == "sweet" and vermouths and finish(recipe).sugar < _FLOORS[1]:
        return Tweak(change.way, ingredient=vermouths[0].ingredient)
    return change


def _resized(recipe: Recipe, size: float) -> Recipe:
    changed = replace(recipe, pours=tuple(scaled(pour, size) for pour in recipe.pours))
    if finish(changed).alcohol_g > _alcohol_limit(recipe):
        raise Refusal(f"That would pass {MAX_ALCOHOL_G:g} g of alcohol in one glass. To share, /tweak for 2.")
    return changed


def _without(recipe: Recipe, unwanted: Sequence[Pour]) -> Recipe:
    left = tuple(pour for pour in recipe.pours if pour not in unwanted)
    if unwanted and sum(pour.ml for pour in left) < 0.4 * sum(pour.ml for pour in recipe.pours):
        names = listed([pour.name for pour in unwanted])
        raise Refusal(f"Without the {names} there is hardly a drink left. Try /make for a new one.")
    return replace(recipe, pours=left)


def _sobered(recipe: Recipe, wish: Wish, pantry: Pantry) -> Recipe:
    """Soda takes the place of the spirit and of the ice that it would have melted."""
    sober = _without(recipe, [pour for pour in recipe.pours if pour.ingredient.abv])
    if sober.pours == recipe.pours:
        return recipe
    if not any(part_of(pour.ingredient) in _LENGTHENERS for pour in sober.pours):
        sober = next(_additions(sober, Tweak(1, "long"), wish, pantry), sober)
    lengtheners = [pour for pour in sober.pours if part_of(pour.ingredient) in _LENGTHENERS]
    if not lengtheners:
        return sober
    steps, lost = _steps(lengtheners[-1], wish), finish(recipe).volume_ml - finish(sober).volume_ml
    longer = resized(lengtheners[-1], float(steps[np.abs(steps - lengtheners[-1].ml - lost).argmin()]))
    return replace(sober, pours=tuple(longer if pour is lengtheners[-1] else pour for pour in sober.pours))


def _with_ingredient_changed(
    recipe: Recipe, change: Tweak, kind: Ingredient, wish: Wish, pantry: Pantry
) -> Recipe:
    meant = pantry.find(kind.name)
    names = {kind.name, *([meant.ingredient.name] if meant else [])}
    held = [pour for pour in recipe.pours if names & set(pantry.lineage(pour.ingredient))]
    held = held or [pour for pour in recipe.pours if kind.name.lower() in pour.name.lower().split()]
    if held and change.instead:
        new = _allowed(change.instead, wish, pantry)
        pours = (replace(pour, ingredient=new, label="") if pour in held else pour for pour in recipe.pours)
        if any(bool(pour.unit) != bool(new.unit) for pour in held):
            return _within_limit(_adding(_without(recipe, held), new, wish), recipe)
        return _within_limit(replace(recipe, pours=tuple(pours)), recipe)
    if held:
        return _moved(recipe, held, change, wish) if change.way else _without(recipe, held)
    if change.way <= 0:
        raise Refusal(f"There is no {kind.name} in this drink.")
    return _within_limit(_adding(recipe, _allowed(kind, wish, pantry), wish), recipe)


def _allowed(kind: Ingredient, wish: Wish, pantry: Pantry) -> Ingredient:
    added = pantry.resolve(kind.name).ingredient
    breaks_sobriety = added.abv and wish.strength == NONE_AT_ALL
    if reason := "alcohol" if breaks_sobriety else wish.exclusions.reason(added):
        raise Refusal(f"You asked for no {reason}, so I won't add {added.name}.")
    return added


def _with_quality_changed(recipe: Recipe, change: Tweak, wish: Wish, pantry: Pantry) -> Recipe:
    pours = playing(recipe.pours)
    if change.quality in ("long", "fizzy"):
        carriers = [
            p
            for p in pours
            if part_of(p.ingredient) in (FIZZY if change.quality == "fizzy" else _LENGTHENERS)
        ]
        if not carriers and change.quality == "long" and change.way < 0:
            carriers = [pour for pour in pours if not pour.unit]
    else:
        most = max((pour.ingredient.flavours.get(change.quality, 0) for pour in pours), default=0)
        carriers = [
            pour for pour in pours if pour.ingredient.flavours.get(change.quality, 0) >= max(most, 0.5)
        ]
        # More of the base would be a stronger drink, and not what was meant.
        carriers = [pour for pour in carriers if part_of(pour.ingredient) not in BASES] or carriers
        if change.way > 0:
            carriers = [pour for pour in carriers if part_of(pour.ingredient) not in _LENGTHENERS]
    if carriers:
        return _moved(recipe, carriers, change, wish)
    if change.way < 0:
        raise Refusal(f"Nothing in this drink is {change.quality}.")
    for longer in _additions(recipe, change, wish, pantry):
        return _within_limit(longer, recipe)
    raise Refusal(f"Nothing that I may add would make it {change}. Name an ingredient, as in “add mint”.")


def _moved(recipe: Recipe, carriers: Sequence[Pour], change: Tweak, wish: Wish) -> Recipe:
    """One noticeable step in each of these pours. Past the limit on alcohol, the others shrink instead."""
    pours = (_stepped(pour, change.way, wish) if pour in carriers else pour for pour in recipe.pours)
    moved = replace(recipe, pours=tuple(filter(None, pours)))
    if finish(moved).alcohol_g > _alcohol_limit(recipe):
        pours = (
            pour if pour in carriers or pour.unit else _stepped(pour, -1, wish) or pour
            for pour in recipe.pours
        )
        moved = replace(recipe, pours=tuple(filter(None, pours)))
    if not moved.pours or moved.pours == recipe.pours:
        raise Refusal(f"There is no room for {change} in this drink. Try /another.")
    return moved


def _stepped(pour: Pour, way: int, wish: Wish) -> Pour | None:
    """None where a step down leaves nothing to pour."""
    if pour.unit or not pour.ml:
        step = (
            max(round(pour.count * 0.4), 1)
            if pour.count > 1 or (pour.count == 1 and way > 0)
            else pour.count / 2
        )
        count = pour.count + way * step
        is_gone = way < 0 and (not pour.count or (pour.count <= 1 and pour.unit in ("dash", "drop")))
        return None if is_gone else scaled(pour, count / pour.count) if pour.count else pour
    steps = _steps(pour, wish)
    steps = steps[np.sign(steps - pour.ml) == way]
    if not len(steps):
        return pour if way > 0 else None
    step = _BASE_STEP if part_of(pour.ingredient) in BASES else _POUR_STEP
    return resized(pour, float(steps[np.abs(np.log(steps / pour.ml) - way * np.log(step)).argmin()]))


def _alcohol_limit(recipe: Recipe) -> float:
    """A classic may be over ours already, but a tweak takes it no further."""
    return max(MAX_ALCOHOL_G, finish(recipe).alcohol_g)


def _within_limit(changed: Recipe, recipe: Recipe) -> Recipe:
    if finish(changed).alcohol_g > _alcohol_limit(recipe) + 1e-6:
        raise Refusal(f"That would pass {MAX_ALCOHOL_G:g} g of alcohol. Make it lighter first.")
    return changed


def _additions(recipe: Recipe, change: Tweak, wish: Wish, pantry: Pantry) -> Iterator[Recipe]:
    """The drink with each thing added that would move it that way and may be used."""
    at_hand = None if wish.shelf is None else {*(each.name for each in wish.shelf), *ALWAYS_AT_HAND}
    is_sober = not finish(recipe).alcohol_g
    for name in load_qualities()[change.quality].additions[change.way]:
        added = pantry["hot water" if recipe.method is Method.HOT and name.endswith("water") else name]
        is_new = all(pour.ingredient.name != added.name for pour in recipe.pours)
        is_allowed = not wish.exclusions.forbids(added) and not (is_sober and added.abv)
        if is_new and is_allowed and (at_hand is None or added.name in at_hand):
            longer = _adding(recipe, added, wish)
            if len(hazards(longer)) <= len(hazards(recipe)):
                yield longer


def _adding(recipe: Recipe, ingredient: Ingredient, wish: Wish) -> Recipe:
    """A newcomer joins modestly, unless its job is to lengthen."""
    pour, part = usual_pour(ingredient), part_of(ingredient)
    if not pour.unit:
        steps = _steps(pour, wish)
        wanted = pour.ml if part in _LENGTHENERS else pour.ml / (4 if part in BASES else 2)
        pour = replace(pour, ml=float(steps[np.abs(steps - wanted).argmin()]), top=part in FIZZY)
    is_clouded = recipe.method is Method.STIRRED and part in (*TART, *MILKY, Part.JUICE, Part.FOAM, Part.EGG)
    pours = tuple(sorted((*recipe.pours, pour), key=is_top))
    return replace(recipe, pours=pours, method=Method.SHAKEN if is_clouded else recipe.method)


def _with_figures_changed(recipe: Recipe, changes: Sequence[Tweak], wish: Wish, pantry: Pantry) -> Recipe:
    """One step in each figure."""
    finished = finish(recipe)
    now = np.array([finished.abv, finished.sugar, finished.acid])
    exact = next((change.strength for change in changes if change.strength), None)
    changes = [
        Tweak(1 if exact > finished.abv else -1, "strong") if exact and c.strength else c for c in changes
    ]
    ways = np.array([np.sign(sum(c.way for c in changes if c.quality == figure)) for figure in _FIGURES])
    wanted = np.maximum((now + _FLOORS) * np.exp(ways * _STEPS) - _FLOORS, 0)
    wanted[0] = exact or wanted[0]
    # The strength that was asked for holds, until a tweak is about strength.
    is_held = wish.strength and not ways[0] and wish.strength[0] - 1 <= finished.abv <= wish.strength[1] + 1
    band = (exact, exact) if exact else wish.strength if is_held else None

    is_tart = any(part_of(pour.ingredient) in (*TART, Part.JUICE) for pour in recipe.pours)
    for way, level, floor, figure in zip(ways, now, _FLOORS, _FIGURES, strict=True):
        if way < 0 and level < floor:
            raise Refusal(f"This drink is hardly {figure} at all. Try another change, or /another.")
    if ways[2] > 0 and not is_tart:
        wanted[2] += _FLOORS[2]

    attempts = [_rebalanced(recipe, recipe, wanted, ways, band, wish)]
    for change in changes:
        if longer := next(_additions(recipe, change, wish, pantry), None):
            cost, adjusted = _rebalanced(longer, recipe, wanted, ways, band, wish)
            attempts.append((cost + _PER_NEW_LINE, adjusted))
    cost, adjusted = min(attempts, key=lambda attempt: attempt[0])
    if cost >= BROKEN:
        asked = f"{exact:g}%" if exact else listed([str(change) for change in changes])
        raise Refusal(f"I can't make this drink {asked} and keep it the same drink. Try /another or /make.")
    return adjusted


def _rebalanced(
    recipe: Recipe,
    original: Recipe,
    wanted: Floats,
    ways: Floats,
    band: tuple[float, float] | None,
    wish: Wish,
) -> tuple[float, Recipe]:
    """The smallest change of amounts that nears the wanted figures, moving each the way that was asked."""
    start = np.array([pour.ml for pour in recipe.pours])
    content, limit, was = contents(recipe.pours), _alcohol_limit(original), finish(original)
    now = np.array([was.abv, was.sugar, was.acid])
    # A longer drink is bound to be thinner in every way.
    spreads = np.where(ways, 0.05, 0.15 if ways[0] else 0.1)
    totals_were = np.array([pour.ml for pour in original.pours]) @ contents(original.pours)
    is_character = np.array(
        [part_of(pour.ingredient) in (*BASES, Part.AMARO) for pour in recipe.pours], dtype=float
    )
    is_lengthened = len(recipe.pours) > len(original.pours)

    def cost(amounts: Floats) -> Floats:
        totals = amounts @ content
        figures = np.column_stack(dilute(totals, recipe.method)[1:])
        total = _straying(amounts, start + 1e-9) / 2
        total += ((_PER_CHANGED_LINE + _fuss(amounts)) * (amounts != start)).sum(axis=1)
        misses = np.log((figures + _FLOORS) / (wanted + _FLOORS)) / spreads
        total += (np.sqrt(1 + misses**2) - 1).sum(axis=1) * 2
        moved = np.log((figures + _FLOORS) / (now + _FLOORS)) * ways / _STEPS
        total += BROKEN * ((moved < _LEAST_STEP) & (ways != 0)).sum(axis=1)
        # "Less sweet" means less sugar, and never just more spirit.
        poured = np.sign((totals - totals_were)[:, 1:4].round(6))
        is_sidestep = (poured[:, 1:] != ways[1:]) & (ways[1:] != 0) & (not is_lengthened)
        total += _PER_SIDESTEP * (is_sidestep.sum(axis=1) + (poured[:, 0] > max(ways[0], 0)))
        # Nor does "lighter" mean more syrup. And the spirit stays as it is, unless strength is the point.
        total += _PER_SIDESTEP * ((poured[:, 1] > 0) & (ways[0] < 0) & (ways[1] <= 0))
        total += (amounts != start) @ is_character * _PER_CHARACTER * (not ways[0])
        total += BROKEN * (totals[:, 1] * ETHANOL_G_PER_ML > limit + 1e-6)
        if band:
            off = np.maximum(band[0] - figures[:, 0], figures[:, 0] - band[1])
            total += np.where(off > STRENGTH_TOLERANCE, (BROKEN if ways[0] else 20) * (1 + off), 0)
            total += np.minimum(np.maximum(off, 0) / STRENGTH_TOLERANCE, 1) ** 2 * 4
        return total

    choices = [np.union1d(_steps(pour, wish), [pour.ml]) for pour in recipe.pours]
    amounts, least = descend(choices, start, cost)
    return least, replace(recipe, pours=tuple(map(resized, recipe.pours, amounts.tolist())))


def _steps(pour: Pour, wish: Wish) -> Floats:
    return steps_for(pour, wish.unit, LEAST_ML.get(part_of(pour.ingredient), 0))


def _straying(amounts: Floats, from_ml: Floats) -> Floats:
    """The cost of each row of amounts for leaving these proportions, and this size of drink."""
    # The offset makes a few ml more of a small pour matter less than their ratio would say.
    ratios = np.log((amounts + 4) / (from_ml + 4))
    size = ratios @ (from_ml / from_ml.sum())
    shape = (ratios - size[:, None]) ** 2 @ (from_ml > 2)
    return (shape / _PROPORTION_SPREAD**2 + (size / _SIZE_SPREAD) ** 2) / 2


def _fuss(ml: Floats) -> Floats:
    """Bartenders think in half ounces, then in quarters and round tens."""
    plain = (ml % 10 == 0) | (ml == 5) | (ml == 7.5) | (ml == 22.5) | (ml == 25) | (ml == 75)
    return np.where(ml % 15 == 0, 0, np.where(plain, 0.15, 0.6))


def _differences(before: Recipe, after: Recipe, wish: Wish) -> list[str]:
    def amounts(recipe: Recipe) -> dict[str, str]:
        # A part has no fixed size from one version to the next.
        unit = Unit.ML if wish.unit is Unit.PARTS else wish.unit
        return {line.name: line.amount for line in lines(recipe.pours, unit)}

    old, new = amounts(before), amounts(after)
    return [
        *(f"{name} from {old[name]} to {new[name]}" for name in new if old.get(name, new[name]) != new[name]),
        *(f"added {name}" for name in new if name not in old),
        *(f"no {name}" for name in old if name not in new),
    ]
