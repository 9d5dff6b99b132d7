"""`/ingredient`: what Tipple assumes about a bottle, and bottles of one's own."""

from engine.commands.portion import Portion
from engine.commands.recipes import show
from engine.commands.reply import Action, Item, Line, Reply, Style, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.classics import load_book
from engine.drinks.ingredient import Ingredient
from engine.drinks.own_ingredients import parse_own
from engine.errors import Refusal
from engine.text import fold, listed

MAX_OWN = 500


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
    lines = [
        Line(note, Style.NOTE),
        Line(name, Style.TITLE),
        Line(" › ".join(reversed(kinds)), Style.NOTE),
        Line(f"{found.abv:g}% alcohol · sugar {found.sugar:g} g/100 ml · acid {found.acid:g}%"),
        Line(f"Tastes {listed(flavours)}." if flavours else ""),
        Line(f"May hold {listed(found.allergens)}." if found.allergens else ""),
    ]
    actions = [Action("Make a drink", f"/make {name}"), Action("Classics with it", f"/recipe {name}")]
    return Reply([line for line in lines if line.text], actions=actions)
