"""What a person will not drink."""

from functools import cache, reduce
from operator import or_

from msgspec import Struct

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.ingredient_words import name_key, words_of
from engine.drinks.pantry import MAX_NAME, Pantry
from engine.drinks.recipe import Pour, Recipe
from engine.files import read_table, split_cell
from engine.text import closest, listed, printable

ALCOHOL = "alcohol"

_SWEETENED = (Role.FIZZ, Role.LIQUEUR, Role.AMARO, Role.FORTIFIED)  # unlike juice, whose sugar is its own
_HARDLY_SWEET = 4  # g of sugar per 100 ml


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
        if ingredient.role in _SWEETENED and ingredient.sugar > _HARDLY_SWEET:
            held.add("sugar")
        return min(self.names & held, default="")

    def forbids(self, ingredient: Ingredient) -> bool:
        return bool(self.reason(ingredient))

    def conflicts(self, recipe: Recipe) -> list[tuple[Pour, str]]:
        """Each line that is ruled out, with the excluded name that does it."""
        return [(pour, reason) for pour in recipe.pours if (reason := self.reason(pour.ingredient))]


def parse_exclusion(text: str, pantry: Pantry) -> tuple[Exclusions, str]:
    """What "nuts", "whiskey" or "vegan" rules out, and the correction to say out loud, if any."""
    if len(text) > MAX_NAME:
        raise pantry.unknown(text)
    said = " ".join(printable(text).split())
    words = [word for word in name_key(said).split() if word not in words_of("avoiding")]
    key = " ".join(words)
    if key in _table():
        return _table()[key], ""
    is_name = key in pantry.tree.names or name_key(said) in pantry.tree.names
    if not is_name and _is_list(words, pantry):
        return reduce(or_, (parse_exclusion(word, pantry)[0] for word in words)), ""
    # A slip in an allergen must not land on one ingredient that happens to be spelt like it.
    if not is_name and (near := closest(key, _table(), cutoff=80, limit=1)) and near[0][0] == key[0]:
        return _table()[near[0]], f"I read “{said}” as {listed(sorted(_table()[near[0]].names))}."
    match = pantry.find_kind(said if name_key(said) in pantry.tree.names else key)
    if match is None:
        raise pantry.unknown(said)
    name = match.ingredient.name
    # A typo is put right first, so that "wallnuts" rules out as much as "walnuts" does.
    excluded = _table().get(name_key(match.name), Exclusions(frozenset({name})))
    wider = f"I count {said} as {name}, so all of that is covered." if match.label else ""
    return excluded, match.correction or wider


def is_named(text: str, pantry: Pantry) -> bool:
    """Whether the words are, as they stand, one thing to avoid: "tree nuts", "egg white"."""
    return name_key(text) in _table() or name_key(text) in pantry.tree.names


def _is_list(words: list[str], pantry: Pantry) -> bool:
    """True of "nuts dairy" and "gin rum", but not of "cucumber vodka"."""
    if len(words) < 2 or not all(word in _table() or word in pantry.tree.names for word in words):
        return False
    return any(word in _table() for word in words) or pantry.find_kind(" ".join(words)) is None


@cache
def _table() -> dict[str, Exclusions]:
    return {
        name_key(word): Exclusions(frozenset(split_cell(row["excludes"])))
        for row in read_table("exclusions")
        for word in split_cell(row["words"])
    }
