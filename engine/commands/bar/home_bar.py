"""The shelf that is in play for a session: the group's in a group, otherwise the person's."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from engine.commands.reply import Action, Line, Reply
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.classics import Classic, load_book
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Recipe
from engine.mixing.shelf import Bottle, Shelf
from engine.mixing.shopping import needs_of_classics, times_called_for
from engine.mixing.supply import Needs, needs_of

BROWSE = Action("Browse ingredients", "/shelf browse")

_STAPLES_OFFERED = 6
_SAVED_FAME = 3  # as much as the best-known classic


def bottles_of(session: Session) -> dict[str, Bottle]:
    """By the key that each is stored under."""
    stored = msgspec.convert(session.entries(Topic.SHELF), dict[str, Bottle])
    return {key: _up_to_date(bottle, session) for key, bottle in stored.items()}


def shelf_of(session: Session) -> Shelf:
    """With no `bottles` if none has been set."""
    return Shelf(bottles_of(session).values(), session.entries(Topic.SWAP), session.exclusions)


def saved_drinks(session: Session) -> list[Classic]:
    stored = [] if session.in_group else list(session.entries(Topic.SAVED).values())
    return [Classic(recipe, _SAVED_FAME, (), ()) for recipe in msgspec.convert(stored, list[Recipe])]


def drinks_of(session: Session) -> list[Classic]:
    """The classics in the book's order, then the person's saved recipes."""
    return [*load_book(), *saved_drinks(session)]


def needs_of_drinks(session: Session) -> list[Needs]:
    """What each of `drinks_of` calls for."""
    return needs_of_classics() + [needs_of(each.recipe) for each in saved_drinks(session)]


def makeable(session: Session, shelf: Shelf) -> list[int]:
    """Positions in `drinks_of`."""
    return shelf.makes(needs_of_drinks(session))


def staples(shelf: Shelf) -> list[Action]:
    """One tap each for the most useful things that a small shelf lacks."""
    pantry = load_pantry()
    common = [name for name, _ in times_called_for().most_common(2 * _STAPLES_OFFERED)]
    lacking = [
        name for name in common if not shelf.supply(name) and not shelf.exclusions.forbids(pantry[name])
    ]
    return [Action(f"+ {name}", f"/shelf add {name}") for name in lacking[:_STAPLES_OFFERED]]


def empty_shelf(shelf: Shelf) -> Reply:
    advice = "The shelf is empty. List what you have: /shelf add gin, Campari, limes, sugar"
    return Reply([Line(advice)], items=[], actions=[*staples(shelf), BROWSE])


def with_makings(name: str, shelf: Shelf) -> str:
    """Also names the one thing that it could be made from, if there is one."""
    makings = [
        f"{lacks[0]}, to make it" if route.steps else f"fresh {lacks[0]}"
        for route in shelf.routes(name)
        if route.made == name and len(lacks := shelf.lacks(route)) == 1
    ]
    return f"{name} (or {makings[0]})" if makings else name


def some_of(names: Sequence[str], most: int) -> str:
    """The first few, and how many more. No "and" joins the names, since many hold one."""
    if len(names) <= most + 1:
        return ", ".join(names)
    return f"{', '.join(names[:most])} and {len(names) - most} more"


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
