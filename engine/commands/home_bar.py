"""The shelf that is in play for a session: the group's in a group, otherwise the person's."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.classics import load_book
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Recipe
from engine.mixing.shelf import Bottle, Shelf
from engine.mixing.shopping import needs_of_classics
from engine.mixing.supply import Needs, needs_of
from engine.text import listed


def bottles_of(session: Session) -> dict[str, Bottle]:
    """By the key that each is stored under."""
    stored = msgspec.convert(session.entries(Topic.SHELF), dict[str, Bottle])
    return {key: _up_to_date(bottle, session) for key, bottle in stored.items()}


def shelf_of(session: Session) -> Shelf:
    """With no `bottles` if none has been set."""
    return Shelf(bottles_of(session).values(), session.entries(Topic.SWAP), session.exclusions)


def recipes_of(session: Session) -> tuple[list[Recipe], list[Needs]]:
    """The classics in the book's order, then the person's saved recipes, with what each calls for."""
    stored = [] if session.in_group else list(session.entries(Topic.SAVED).values())
    saved = msgspec.convert(stored, list[Recipe])
    classics = [classic.recipe for classic in load_book()]
    return classics + saved, needs_of_classics() + [needs_of(recipe) for recipe in saved]


def makeable(session: Session, shelf: Shelf) -> list[int]:
    """Positions in `recipes_of`."""
    return shelf.makes(recipes_of(session)[1])


def some_of(names: Sequence[str], most: int) -> str:
    """The first few, and how many more."""
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"])


def _up_to_date(bottle: Bottle, session: Session) -> Bottle:
    """Today's facts, such as an allergen, at the strength that was stated for this bottle."""
    name = bottle.ingredient.name
    # A group's bottle is the same for all its members, whatever ingredients of their own they have.
    pantry = load_pantry() if session.caller.group else session.pantry
    if name not in pantry:
        return bottle
    current = pantry[name]
    return replace(
        bottle, ingredient=replace(current, abv=bottle.ingredient.abv) if bottle.label else current
    )
