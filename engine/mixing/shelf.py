"""What a home bar can supply, and a recipe as it would be made from it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.exclusions import Exclusions
from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.likeness import is_garnish
from engine.drinks.measures import Unit, pourable_steps
from engine.drinks.pantry import Pantry, load_pantry
from engine.drinks.preparations import load_preparations
from engine.drinks.recipe import Pour, Recipe
from engine.mixing.supply import Needs, Route, Swaps, counts_as, direct_routes, is_needed, needs_of, routes_to
from engine.text import listed

_SUGAR_TOLERANCE = 0.05  # how far a swapped sweetener may be rounded, to reach a mark on the jigger


class Bottle(Struct, frozen=True, omit_defaults=True):
    """Anything on a shelf, limes included. Stored, so a field may be added but never renamed."""

    ingredient: Ingredient  # at this bottle's strength
    label: str = ""  # its brand, or whatever else the person calls it

    @property
    def name(self) -> str:
        return self.label or self.ingredient.name


class Supply(Struct, frozen=True):
    """What is poured where a recipe calls for something."""

    bottle: Bottle
    steps: tuple[str, ...]  # to prepare it
    swap: str  # "rye whiskey for bourbon", or ""


class Adapted(Struct, frozen=True):
    recipe: Recipe  # with this shelf's bottles. What is missing stays as it was written
    missing: tuple[str, ...]
    swaps: tuple[str, ...]
    steps: tuple[str, ...]
    left_out: tuple[str, ...]  # optional parts

    @property
    def notes(self) -> list[str]:
        """All that differs from the recipe as written, in sentences."""
        notes = [f"From your shelf: {listed(self.swaps)}."] if self.swaps else []
        notes += self.steps
        if self.left_out:
            notes.append(f"Made without the optional {listed(self.left_out)}.")
        if self.missing:
            notes.append(f"Not on your shelf: {listed(self.missing)}.")
        return notes


class Shelf:
    """Nothing that is excluded is ever supplied, whether as a bottle, a preparation or a swap."""

    def __init__(
        self, bottles: Iterable[Bottle], swaps: Swaps | None = None, exclusions: Exclusions | None = None
    ) -> None:
        self.bottles = tuple(bottles)
        self.swaps = swaps or {}
        self.exclusions = exclusions or Exclusions()
        self._pantry: Pantry = load_pantry()
        tap = Bottle(self._pantry["water"])
        self._allowed = [
            each for each in (*self.bottles, tap) if not self.exclusions.forbids(each.ingredient)
        ]
        # The plainest bottle meets each need: for "gin", gin comes before navy strength gin.
        offers = [
            (rank, need, each)
            for each in self._allowed
            for rank, need in enumerate(counts_as(each.ingredient))
        ]
        self._meeting: dict[str, Bottle] = {}
        for _, need, bottle in sorted(offers, key=lambda offer: offer[0]):
            self._meeting.setdefault(need, bottle)
        self._supplies: dict[str, Supply | None] = {}

    def adding(self, ingredients: Iterable[Ingredient]) -> "Shelf":
        return Shelf((*self.bottles, *map(Bottle, ingredients)), self.swaps, self.exclusions)

    def supply(self, name: str) -> Supply | None:
        if name not in self._supplies:
            route = next((route for route in self.routes(name) if not self.lacks(route)), None)
            self._supplies[name] = self._follow(route, name) if route else None
        return self._supplies[name]

    def can_make(self, recipe: Recipe) -> bool:
        return all(map(self.supply, needs_of(recipe)))

    def makes(self, drinks: Sequence[Needs]) -> list[int]:
        """The positions of the drinks that can be made."""
        supplied = set(filter(self.supply, set().union(*drinks)))
        return [position for position, needs in enumerate(drinks) if supplied.issuperset(needs)]

    def routes(self, name: str) -> list[Route]:
        """The ways to an ingredient that are open to this person, given the bottles."""
        return [route for route in routes_to(name, self.swaps) if self._may_make(route)]

    def lacks(self, route: Route) -> list[str]:
        return [need for need in route.needs if need not in self._meeting]

    def usable(self) -> tuple[Ingredient, ...]:
        """What an invented drink may hold: the bottles, and what one of them yields with little work."""
        usable = {bottle.ingredient.name: bottle.ingredient for bottle in reversed(self._allowed)}
        for name in (each.makes for each in load_preparations() if len(each.needs) == 1):
            if any(self._may_make(route) and not self.lacks(route) for route in direct_routes(name)):
                usable.setdefault(name, self._pantry[name])
        return tuple(usable[name] for name in sorted(usable))

    def adapt(self, recipe: Recipe) -> Adapted:
        pours, missing, swaps, left_out = [], [], [], []
        steps: list[str] = []
        for pour in recipe.pours:
            supply = None if is_garnish(pour) else self.supply(pour.ingredient.name)
            if supply:
                pours.append(_poured(pour, supply))
                swaps += [supply.swap] if supply.swap else []
                steps += supply.steps
            elif pour.optional:
                left_out.append(pour.name)
            else:
                pours.append(pour)
                missing += [pour.name] if is_needed(pour) else []
        once = (tuple(dict.fromkeys(names)) for names in (missing, swaps, steps, left_out))
        return Adapted(replace(recipe, pours=tuple(pours)), *once)

    def _may_make(self, route: Route) -> bool:
        return not (route.made and self.exclusions.forbids(self._pantry[route.made]))

    def _follow(self, route: Route, wanted: str) -> Supply:
        bottle = Bottle(self._pantry[route.made]) if route.made else self._meeting[route.needs[0]]
        return Supply(bottle, route.steps, f"{bottle.name} for {wanted}" if route.is_swap else "")


def _poured(pour: Pour, supply: Supply) -> Pour:
    """The same line from another bottle."""
    wanted, actual = pour.ingredient, supply.bottle.ingredient
    if pour.label and not supply.swap:
        return pour  # The person named this very bottle.
    poured = replace(pour, ingredient=actual, label=supply.bottle.label)
    if not supply.swap:
        return poured
    if wanted.role is actual.role is Role.SWEETENER and actual.sugar not in (0, wanted.sugar):
        factor = wanted.sugar / actual.sugar
        ml, ml_max = (_rounded(amount * factor) for amount in (pour.ml, pour.ml_max))
        return replace(poured, ml=ml, ml_max=ml_max, count=0.0, unit="")
    # Half a lime cannot be half a lime juice.
    is_cut = wanted.role is Role.PRODUCE and actual.role is not Role.PRODUCE
    return replace(poured, count=0.0, unit="") if is_cut else poured


def _rounded(ml: float) -> float:
    mark = min(pourable_steps(Unit.ML), key=lambda step: abs(step - ml))
    return mark if abs(mark - ml) <= _SUGAR_TOLERANCE * ml else ml
