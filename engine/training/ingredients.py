"""How much of the recipe collections the ingredient table can read, and a sample to judge its matches by."""

import argparse
import csv
import random
import sys
from collections.abc import Iterable
from pathlib import Path

from engine.training.data.cocktails import ENGLISH, collection
from engine.training.results import SEED, Progress, Result

_ENGLISH = (*ENGLISH, "foodcom")
_FRENCH = ("1001cocktails",)


def evaluate(data: Path, progress: Progress) -> list[Result]:
    results = []
    for language, sources, target in (("English", _ENGLISH, 0.97), ("French", _FRENCH, 0.95)):
        progress(f"ingredients: reading the {language} recipes")
        lines = _lines(data, sources)
        share = sum(bool(name) for _, name in lines) / len(lines)
        note = f"{len(lines):,} lines"
        results.append(Result("ingredients", f"{language} lines resolved", share, target=target, note=note))
    return results


def sample(data: Path, count: int, seed: int) -> list[tuple[str, str]]:
    """Random lines of all the collections, each with the ingredient that it was read as."""
    matches = [(line, name) for line, name in _lines(data, (*_ENGLISH, *_FRENCH)) if name]
    return random.Random(seed).sample(matches, min(count, len(matches)))


def _lines(data: Path, sources: Iterable[str]) -> list[tuple[str, str]]:
    return [line for source in sources for recipe in collection(data, source) for line in recipe.lines]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Print a random sample of matches, separated by tabs.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    csv.writer(sys.stdout, "excel-tab").writerows(sample(options.data, options.count, options.seed))
