"""`/save` and `/saved`."""

import re

import msgspec
from msgspec.structs import replace

from engine.commands.mix.order import served_recipe
from engine.commands.reply import Action, Item, Line, Reply, Style, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.recipe import Recipe
from engine.errors import Refusal
from engine.text import closest, counted, fold, listed

MAX_NAME = 80


def saved_recipe(session: Session, name: str) -> Recipe | None:
    stored = session.entries(Topic.SAVED).get(fold(name))
    return msgspec.convert(stored, Recipe) if stored else None


def save(session: Session, words: str) -> Reply:
    serving, recipe, name = served_recipe(session, words)
    name = re.sub(r"(?i)^(?:(?:this|that|it)(?: one| drink| recipe)?(?:$| as\b)|as\b)", "", name).strip()
    recipe = replace(recipe, name=_checked(name or recipe.name))
    if (kept := saved_recipe(session, recipe.name)) and kept.pours != recipe.pours:
        raise Refusal(
            f"You already have a different {kept.name}. Choose another name, or /saved delete the old one.",
            {f"Save as {recipe.name} 2": f"/save #{serving.id} {recipe.name} 2"},
        )
    with session.change(f"saving {recipe.name}") as change:
        change.put(Topic.SAVED, fold(recipe.name), recipe)
    return say(f"Saved. /recipe {recipe.name} brings it back.")


def saved(session: Session, words: str) -> Reply:
    verb, _, rest = words.partition(" ")
    if verb.lower() in ("delete", "remove"):
        recipe = _find(session, rest)
        with session.change(f"deleting {recipe.name}") as change:
            change.remove(Topic.SAVED, fold(recipe.name))
        return say(f"Deleted {recipe.name}. Its ratings stay.", session.undo_action())
    if verb.lower() == "rename":
        return _rename(session, rest)
    return _list(session, words)


def _list(session: Session, search: str) -> Reply:
    stored = [recipe for key, recipe in session.entries(Topic.SAVED).items() if fold(search) in key]
    items = [
        Item(
            r.name,
            f"{r.name}: {', '.join(pour.name for pour in r.pours)}",
            command=f"/recipe {r.name}",
            kind="cocktail",
        )
        for r in msgspec.convert(stored, list[Recipe])
    ]
    if not items:
        found = f"No saved recipe has “{search}” in its name." if search else "You have no saved recipes yet."
        return Reply(
            [Line(f"{found} /save NAME keeps the last drink.")],
            items=[],
            actions=[Action("Make a drink", "/make")],
        )
    return Reply([Line(counted(len(items), "saved recipe"), Style.TITLE)], items=items)


def _rename(session: Session, words: str) -> Reply:
    # Either name may hold "to" itself, so split where the left side is a saved recipe.
    splits = [
        (words[: to.start()], words[to.end() :]) for to in re.finditer(r"\s+to\s+", words, re.IGNORECASE)
    ]
    if not splits:
        raise Refusal("Give both names: /saved rename OLD to NEW.")
    old, new = next((split for split in splits if saved_recipe(session, split[0])), splits[0])
    recipe, name = _find(session, old), _checked(new)
    if fold(name) != fold(recipe.name) and saved_recipe(session, name):
        raise Refusal(f"You already have a recipe called {name}. Choose another name.")
    with session.change(f"renaming {recipe.name}") as change:
        change.remove(Topic.SAVED, fold(recipe.name))
        change.put(Topic.SAVED, fold(name), replace(recipe, name=name))
    return say(f"{recipe.name} is now {name}.")


def _find(session: Session, name: str) -> Recipe:
    if recipe := saved_recipe(session, name):
        return recipe
    stored = session.entries(Topic.SAVED)
    near = [stored[key]["name"] for key in closest(fold(name), stored)]
    hint = f"Did you mean {listed(near, 'or')}?" if near else "/saved lists them."
    raise Refusal(f"You have no saved recipe called “{name}”. {hint}")


def _checked(name: str) -> str:
    name = " ".join(name.strip('"“” ').split())
    if not fold(name) or len(name) > MAX_NAME:
        raise Refusal(f"A recipe's name needs a letter or a digit, and holds at most {MAX_NAME} characters.")
    return name
