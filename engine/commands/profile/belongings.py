"""A person's shelf, recipes and settings, on their way into or out of a file."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.commands.bar.ingredients import MAX_OWN
from engine.commands.bar.shelves import ALWAYS_THERE, MAX_BOTTLES, bottle_key
from engine.commands.person import Person
from engine.commands.stored import Topic
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Recipe
from engine.errors import Refusal
from engine.text import counted, fold
from engine.transfer.haul import Belongings

Entries = dict[Topic, dict[str, Any]]

_NOUNS = {
    Topic.SAVED: ("recipe", ""),
    Topic.SHELF: ("thing on the shelf", "things on the shelf"),
    Topic.OWN: ("ingredient of your own", "ingredients of your own"),
    Topic.SWAP: ("swap", ""),
    Topic.AVOID: ("thing to avoid", "things to avoid"),
    Topic.SETTING: ("setting", ""),
    Topic.QUIZ: ("quiz answer", ""),
}
_MOST = {Topic.SHELF: MAX_BOTTLES, Topic.OWN: MAX_OWN, Topic.SWAP: 1000, Topic.AVOID: 1000, Topic.QUIZ: 5000}


def belongings_of(person: Person) -> Belongings:
    stored = {
        "settings": person.entries(Topic.SETTING),
        "avoid": list(person.entries(Topic.AVOID)),
        "shelf": list(person.entries(Topic.SHELF).values()),
        "swaps": person.entries(Topic.SWAP),
        "ingredients": list(person.entries(Topic.OWN).values()),
        "recipes": list(person.entries(Topic.SAVED).values()),
        "quiz": person.entries(Topic.QUIZ),
    }
    return msgspec.convert(stored, Belongings)


def new_entries(found: Belongings, person: Person) -> Entries:
    """What the person lacks. Nothing that they have is replaced."""
    bottles = [bottle for bottle in found.shelf if bottle.ingredient.name not in ALWAYS_THERE]
    offered: Entries = {
        Topic.SAVED: _recipes(found.recipes, person.entries(Topic.SAVED)),
        Topic.SHELF: {bottle_key(bottle.name): bottle for bottle in bottles},
        # What was their own in an older Tipple may be in the table by now.
        Topic.OWN: {fold(own.name): own for own in found.ingredients if own.name not in load_pantry()},
        Topic.AVOID: dict.fromkeys(found.avoid, True),
        Topic.SETTING: msgspec.to_builtins(found.settings),
        Topic.QUIZ: found.quiz,
    }
    held = {topic: person.entries(topic) for topic in Topic}
    new = {
        topic: {key: each[key] for key in each if key not in held[topic]} for topic, each in offered.items()
    }
    new[Topic.SWAP] = dict(_swaps(found.swaps, held[Topic.SWAP]))
    for topic, most in _MOST.items():
        if new[topic] and len(held[topic] | new[topic]) > most:
            raise Refusal(f"That would make more than {counted(most, *_NOUNS[topic])}, the most I keep.")
    return {topic: entries for topic, entries in new.items() if entries}


def described(entries: Entries) -> list[str]:
    return [counted(len(each), *_NOUNS[topic]) for topic, each in entries.items() if each]


def _recipes(recipes: list[Recipe], saved: Mapping[str, Any]) -> dict[str, Recipe]:
    """A different recipe under a name that is taken gets a number: "Negroni 2"."""
    if not recipes:
        return {}
    kept = msgspec.convert(saved, dict[str, Recipe])
    for recipe in recipes:
        for number in count(1):
            name = recipe.name if number == 1 else f"{recipe.name} {number}"
            if _pours(kept.setdefault(fold(name), replace(recipe, name=name))) == _pours(recipe):
                break
    return kept


def _pours(recipe: Recipe) -> list[tuple[str, float]]:
    return [(pour.ingredient.name, pour.ml) for pour in recipe.pours]


def _swaps(found: Mapping[str, list[str]], held: Mapping[str, list[str]]) -> Iterator[tuple[str, list[str]]]:
    for wanted, stand_ins in found.items():
        before = held.get(wanted, [])
        if (after := list(dict.fromkeys([*before, *stand_ins]))) != before:
            yield wanted, after
