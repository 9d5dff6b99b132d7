"""What a person will not drink."""

from msgspec import Struct

from engine.drinks.ingredient import Ingredient
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.ingredient_words import name_key
from engine.drinks.pantry import Pantry
from engine.drinks.recipe import Pour, Recipe
from engine.files import read_table, split_cell

ALCOHOL = "alcohol"


class Exclusions(Struct, frozen=True, omit_defaults=True):
    """Each name is an ingredient or a family (with all below it or made with it), an allergen, or alcohol."""

    names: frozenset[str] = frozenset()

    def __or__(self, other: "Exclusions") -> "Exclusions":
        return Exclusions(self.names | other.names)

    def __bool__(self) -> bool:
        return bool(self.names)

    @property
    def alcohol(self) -> bool:
        return ALCOHOL in self.names

    def reason(self, ingredient: Ingredient) -> str:
        """The excluded name that rules the ingredient out, or ""."""
        if not self.names:
            return ""
        tree = load_tree()
        held = tree.traces(ingredient) | set(ingredient.allergens)
        if ingredient.abv:
            held.add(ALCOHOL)
        return min(self.names & held, default="")

    def forbids(self, ingredient: Ingredient) -> bool:
        return bool(self.reason(ingredient))

    def conflicts(self, recipe: Recipe) -> list[tuple[Pour, str]]:
        """Each line that is ruled out, with the excluded name that does it."""
        return [(pour, reason) for pour in recipe.pours if (reason := self.reason(pour.ingredient))]


def parse_exclusion(text: str, pantry: Pantry) -> tuple[Exclusions, str]:
    """What "nuts", "whiskey" or "vegan" rules out, and the correction to say out loud, if any."""
    key = name_key(text)
    for row in read_table("exclusions"):
        if key in map(name_key, split_cell(row["words"])):
            return Exclusions(frozenset(split_cell(row["excludes"]))), ""
    match = pantry.find_kind(text)
    if match is None:
        raise pantry.unknown(text)
    return Exclusions(frozenset({match.ingredient.name})), match.correction
