"""Check the book of classics against published collections: python -m benchmarks.classics --data DIR"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

from engine.drinks.classics import Classic, load_book
from engine.drinks.likeness import is_same_drink, shape_of
from engine.drinks.recipe import Recipe
from engine.training.data.cocktails import ENGLISH, collection

SOURCES = (*ENGLISH, "1001cocktails", "foodcom")
LEAST_AGREEMENT = 0.6  # of the kinds of ingredient in either recipe, the share that is in both

# What a collection adds to tell its versions apart: "Daiquiri No.1", "Sazerac (Difford's recipe)".
VERSION = re.compile(r"(?i)\(.*|\[.*|\b(?:no\.? ?|#)\d+.*")


def agreement(classic: Recipe, published: Recipe) -> float:
    ours, theirs = shape_of(classic), shape_of(published)
    either = (ours.parts.keys() | theirs.parts.keys()) - ours.optional - {"water"}
    return len(either & ours.parts.keys() & theirs.parts.keys()) / len(either)


def namesakes(data: Path) -> dict[str, list[Recipe]]:
    """The published recipes that bear each classic's name."""
    book, found = load_book(), defaultdict(list)
    for source in SOURCES:
        for each in collection(data, source):
            name = each.recipe.name
            # A collection may call the Japanese Cocktail just "Japanese".
            spellings = [each + end for each in (name, VERSION.sub("", name)) for end in (" cocktail", "")]
            if classic := next(filter(None, (book.find(each, typos=False) for each in spellings)), None):
                found[classic.name].append(each.recipe)
    return found


def is_confirmed(classic: Classic, published: list[Recipe]) -> bool:
    return any(agreement(classic.recipe, recipe) >= LEAST_AGREEMENT for recipe in published)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    book, published = load_book(), namesakes(parser.parse_args().data)
    doubted = [classic for classic in book if not is_confirmed(classic, published[classic.name])]
    print(f"{len(book) - len(doubted)} of {len(book)} classics are confirmed by name and ingredients.")
    same = sum(any(is_same_drink(shape_of(r), shape_of(c.recipe)) for r in published[c.name]) for c in book)
    print(f"{same} are published with the very same ingredients, in nearly the same proportions.")
    for heading, is_named in (("Published only with other ingredients", True), ("In no collection", False)):
        names = sorted(classic.name for classic in doubted if bool(published[classic.name]) is is_named)
        print(f"\n{heading} ({len(names)}): {'; '.join(names)}")


if __name__ == "__main__":
    main()
