"""A recipe as a person types or pastes it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.ingredient import Role
from engine.drinks.instructions import garnish_in, glass_in, method_in
from engine.drinks.measures import OUNCE, Unit, display, scaled
from engine.drinks.pantry import Pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.drinks.recipe_layout import read_layout
from engine.drinks.recipe_lines import Written, bare_unit, read_line, to_pour
from engine.drinks.recipe_steps import with_steps
from engine.errors import Refusal

MAX_TEXT = 8000  # characters
EXAMPLE = "2 oz rum, 3/4 oz lime, 3/4 oz simple syrup, shaken"


class Typed(Struct, frozen=True):
    """A recipe as it was read, for one serving."""

    name: str  # "" if it had no title
    pours: tuple[Pour, ...]
    method: Method | None  # None if it did not say
    glass: str = ""
    garnish: str = ""
    notes: tuple[str, ...] = ()  # what was assumed or corrected, as sentences

    def recipe(self, usual: Method) -> Recipe:
        return Recipe(self.name, self.pours, self.method or usual, self.glass, self.garnish)


def parse_recipe(text: str, pantry: Pantry, unit: Unit = Unit.ML) -> Typed:
    """Read a whole recipe. `unit` is the one in which the notes give an amount that was assumed."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"That is too long for a recipe: {MAX_TEXT:,} characters at most.")
    layout = read_layout(text, pantry)
    steps = ". ".join(layout.steps)
    written, notes = with_steps([read_line(line, pantry) for line in layout.lines], layout.steps, pantry)
    has_ice = any(line.match.ingredient.role is Role.ICE for line in written)
    written = [line for line in written if line.match.ingredient.role is not Role.ICE]
    if not any(line.amount for line in written):
        # With no amounts at all, "gin, lime, sugar" wants the juice and not a garnish.
        written = [line if line.garnish else replace(line, match=line.poured) for line in written]
    pours = to_pours(written)
    if not any(pour.ml for pour in pours):
        raise Refusal(f"I found nothing to pour. Write a recipe like this: {EXAMPLE}")
    if layout.servings > 1:
        pours = [scaled(pour, 1 / layout.servings) for pour in pours]
    return Typed(
        name=layout.name,
        pours=tuple(pours),
        method=method_in(f"{steps}. ice" if has_ice and steps else steps),
        glass=layout.glass or glass_in(steps),
        garnish=", ".join(filter(None, layout.garnishes)) or garnish_in(steps),
        notes=tuple(dict.fromkeys([*layout.notes, *notes, *_notes(written, pours, layout.servings, unit)])),
    )


def to_pours(written: Sequence[Written]) -> list[Pour]:
    """The lines of one recipe as pours, with bare numbers and parts read in the light of one another."""
    bare = bare_unit(written)
    pours = [to_pour(line, bare) for line in written]
    in_parts = [_is_in_parts(line, pour, bare) for line, pour in zip(written, pours, strict=True)]
    strong = sum(
        pour.ml
        for pour, is_part in zip(pours, in_parts, strict=True)
        if is_part and pour.ingredient.abv >= 15
    )
    if strong <= 3 * OUNCE:
        return pours
    # Parts have no size, and 8:3:3 is one drink as much as 1:1:1 is.
    return [
        scaled(pour, 2 * OUNCE / strong) if is_part else pour
        for pour, is_part in zip(pours, in_parts, strict=True)
    ]


def _is_in_parts(line: Written, pour: Pour, bare: str) -> bool:
    return bool(line.amount and not pour.unit and (line.amount.unit or bare) == "part")


def _notes(written: Sequence[Written], pours: Sequence[Pour], servings: int, unit: Unit) -> Iterator[str]:
    bare = bare_unit(written)
    unit = Unit.ML if unit is Unit.PARTS else unit
    for line, pour in zip(written, pours, strict=True):
        if line.match.correction:
            yield line.match.correction
        if line.is_assumed:
            yield f"No amount was given for {pour.name}, so I assumed {display(pour, unit).amount}."
        elif line.amount is None and not line.garnish and line.poured != line.match:
            yield f"No amount was given for {pour.name}, so I took it for a garnish."
        elif line.amount and _is_in_parts(line, pour, bare):
            part = Pour(pour.ingredient, pour.ml / line.amount.count)
            yield f"I took one part as {display(part, unit).amount}."
    if bare and bare != "part":
        yield f"I read the numbers without a unit as {bare}."
    if servings > 1:
        yield f"It serves {servings}, so I divided it for one."
