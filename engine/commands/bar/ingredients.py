"""`/ingredient`: what Tipple assumes about a bottle, and bottles of one's own."""

from collections.abc import Iterable

from engine.commands.mix.checking import allergen_line
from engine.commands.mix.portion import Portion
from engine.commands.mix.recipes import show
from engine.commands.reply import Action, Item, Line, Reply, Style, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.commands.talk.glossary import meaning_of
from engine.drinks.classics import load_book
from engine.drinks.exclusions import Exclusions
from engine.drinks.flavours import AXES
from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.own_ingredients import parse_own
from engine.drinks.pantry import Pantry
from engine.drinks.preparations import load_preparations
from engine.errors import Refusal
from engine.mixing.shopping import times_called_for
from engine.mixing.supply import usual_swaps
from engine.text import fold, listed

MAX_OWN = 500

_WELL_KNOWN = 4  # classics that call for it
_ALIKE = 1.0  # about one flavour apart


def ingredient(session: Session, words: str) -> Reply:
    verb, _, rest = words.partition(" ")
    if verb.lower() == "add":
        return _add(session, rest)
    if verb.lower() in ("remove", "delete"):
        return _remove(session, rest)
    if not words:
        return _own(session)
    if not session.pantry.find(words, whole=True) and (classic := load_book().find(words, typos=False)):
        return show(session, classic.recipe, Portion())
    known = session.pantry.find(words)
    if (known is None or known.correction) and (meaning := meaning_of(words)):
        return say(meaning)
    match = session.pantry.resolve(words)
    return _described(session, match.name, match.ingredient, match.correction)


def _add(session: Session, words: str) -> Reply:
    if len(session.entries(Topic.OWN)) >= MAX_OWN:
        raise Refusal(f"You have {MAX_OWN} ingredients of your own, which is the limit. Remove one first.")
    own, correction = parse_own(words, session.pantry)
    with session.change(f"adding {own.name}") as change:
        change.put(Topic.OWN, fold(own.name), own)
    return _described(session, own.name, own, f"{correction} Added.".strip())


def _remove(session: Session, name: str) -> Reply:
    own = session.entries(Topic.OWN).get(fold(name))
    if own is None:
        raise Refusal(f"“{name}” is not an ingredient of your own. /ingredient lists those.")
    with session.change(f"removing {own['name']}") as change:
        change.remove(Topic.OWN, fold(name))
    return say(f"Removed {own['name']}. Recipes and ratings that hold it keep it.")


def _own(session: Session) -> Reply:
    names = [] if session.in_group else [own["name"] for own in session.entries(Topic.OWN).values()]
    how = "/ingredient Campari looks one up. To add yours: /ingredient add Plum Gin: sloe gin 30% sugar=15"
    return Reply([Line(how)], items=[Item(name, name, "Your own", f"/ingredient {name}") for name in names])


def _described(session: Session, name: str, found: Ingredient, note: str) -> Reply:
    kinds = [kind for kind in session.pantry.lineage(found) if kind != name]
    flavours = sorted(found.flavours, key=lambda axis: -found.flavours[axis])
    exclusions = Exclusions() if session.in_group else session.exclusions
    avoided = exclusions.reason(found)
    stand_ins = _stand_ins(found, session.pantry, exclusions)
    lines = [
        Line(f"⚠ You avoid {avoided}, so this is not for you." if avoided else "", Style.WARNING),
        Line(note, Style.NOTE),
        Line(name, Style.TITLE),
        Line(" › ".join(reversed(kinds)), Style.NOTE),
        Line(meaning_of(name) or meaning_of(found.name)),
        Line(f"{found.abv:g}% alcohol · sugar {found.sugar:g} g/100 ml · acid {found.acid:g}%"),
        Line(f"Tastes {listed(flavours)}." if flavours else ""),
        allergen_line(found.allergens),
        Line(next((each.step for each in load_preparations() if each.makes == found.name), "")),
        Line(f"In its place, try {listed(stand_ins, 'or')}." if stand_ins else ""),
    ]
    actions = [Action("Make a drink", f"/make {name}"), Action("Classics with it", f"/recipe {name}")]
    return Reply([line for line in lines if line.text], actions=[] if avoided else actions)


def _stand_ins(wanted: Ingredient, pantry: Pantry, exclusions: Exclusions) -> list[str]:
    """The usual swaps, or else the well-known things of its sort that taste most like it."""

    def distance(other: Ingredient) -> float:
        taste = sum(abs(wanted.flavours.get(axis, 0) - other.flavours.get(axis, 0)) for axis in AXES)
        body = abs(wanted.abv - other.abv) / 30 + abs(wanted.sugar - other.sugar) / 30
        return taste + body + abs(wanted.acid - other.acid) / 3

    def allowed(names: Iterable[str]) -> list[Ingredient]:
        others = (pantry[name] for name in names if not pantry.is_a(pantry[name], wanted.name))
        return [
            other for other in others if not exclusions.forbids(other) and not pantry.is_a(wanted, other.name)
        ]

    usual = allowed(usual_swaps().get(wanted.name, ()))
    if usual or wanted.role is Role.SPIRIT:  # Another spirit makes another drink.
        return [each.name for each in usual[:2]]
    known = allowed(name for name, times in times_called_for().items() if times >= _WELL_KNOWN)
    alike = sorted((e for e in known if e.role is wanted.role and distance(e) <= _ALIKE), key=distance)
    plain = allowed(["simple syrup"]) if wanted.role is Role.SWEETENER else []
    return [each.name for each in (alike or plain)[:2]]
