"""`/recipe`: a classic or a saved recipe by its name, or a list of those that fit some words."""

import re

from msgspec.structs import replace

from engine.commands.bar.home_bar import drinks_of, saved_drinks, shelf_of
from engine.commands.mix.cards import recipe_reply
from engine.commands.mix.lookup import Lookup, read_lookup
from engine.commands.mix.order import Order, served_recipe
from engine.commands.mix.portion import Portion, split_portion
from engine.commands.mix.requests import read_request
from engine.commands.mix.saved import saved_recipe
from engine.commands.rate.naming import last_rating
from engine.commands.reply import Action, Item, Line, Reply, Style
from engine.commands.session import Session
from engine.drinks.classics import Book, Classic, load_book
from engine.drinks.drink import Drink, Kind
from engine.drinks.exclusions import ALCOHOL
from engine.drinks.recipe import Recipe
from engine.errors import Refusal
from engine.mixing.search import fits
from engine.mixing.wish import Wish
from engine.text import counted, listed

_SMALL_TALK = re.compile(
    r"(?i)^(?:how (?:to|(?:do|can) (?:i|you)) (?:make|mix)|what(?:['’]?s| is) in|for|of)\s+"
    r"|\s+(?:please|recipe)\W*$"
)
_FAME_PULL = 0.15  # how much flavour each level of fame makes up for, in the order of a list


def recipe(session: Session, words: str) -> Reply:
    # A name may look like a portion: "Tea for Two".
    if named := saved_recipe(session, words):
        return show(session, named, Portion())
    portion, name = split_portion(words)
    if name.startswith("#") or (not name and portion != Portion()):
        return recipe_reply(session, served_recipe(session, name)[1], Order(portion=portion))
    name = _SMALL_TALK.sub("", name)
    classic = load_book().find(name, typos=False)
    if named := saved_recipe(session, name) or (classic.recipe if classic else None):
        return show(session, named, portion)
    return _with_conditions(session, name, portion) or _search(session, name, portion)


def show(session: Session, named: Recipe, portion: Portion, note: str = "") -> Reply:
    """A recipe that the shelf can make is shown as it would be made from it."""
    remarks, offers = [], []
    shelf = shelf_of(session)
    if shelf.bottles and not session.caller.shareable:
        adapted = shelf.adapt(named)
        if not adapted.missing:
            named, remarks = adapted.recipe, adapted.notes
        elif not session.exclusions.conflicts(adapted.recipe):
            remarks = [f"Not on your shelf: {listed(adapted.missing)}."]
            remarks += [f"You could use {listed(adapted.swaps)}."] * bool(adapted.swaps)
            offers = [Action("What to buy", f"/buy for {named.name}")]
    if not session.in_group:
        offers += _without_conflicts(session, named)
        if before := last_rating(session, Drink(Kind.COCKTAIL, named.name)):
            remark = f": “{before.note}”" if before.note else ""
            remarks.append(f"Last time you gave it {before.score:g}{remark}.")
    if session.exclusions and _has_avoided_garnish(session, named):
        named = replace(named, garnish="")  # Serving it picks one that is allowed.
    lines = [Line(remark, Style.NOTE) for remark in remarks]
    reply = recipe_reply(session, named, Order(portion=portion), notes=[note] * bool(note), remarks=lines)
    return replace(reply, actions=[*reply.actions, *offers]) if reply.serving else reply


def _has_avoided_garnish(session: Session, named: Recipe) -> bool:
    parts, _ = session.pantry.scan(named.garnish, whole=True)
    return any(session.exclusions.forbids(part.ingredient) for part in parts)


def _without_conflicts(session: Session, named: Recipe) -> list[Action]:
    reasons = sorted({reason for _, reason in session.exclusions.conflicts(named)})
    if not reasons or not load_book().find(named.name, typos=False):
        return []
    conditions = ", ".join("0%" if reason == ALCOHOL else f"no {reason}" for reason in reasons)
    return [Action(f"Without {listed(reasons, 'or')}", f"/recipe {named.name}, {conditions}")]


def version_for(classic: Classic, wish: Wish) -> Recipe | None:
    """The classic or its virgin version, less any optional part that is ruled out, if either fits."""
    for version in filter(None, (classic, load_book().find(f"virgin {classic.name}", typos=False))):
        if fits(version.recipe, wish):
            pours = (pour for pour in version.recipe.pours if not wish.exclusions.forbids(pour.ingredient))
            return replace(version.recipe, pours=tuple(pours))
    return None


def _with_conditions(session: Session, words: str, portion: Portion) -> Reply | None:
    """For "whiskey sour no egg" or "mojito 0%": the classic or its virgin version, or else an invention."""
    try:
        request = read_request(words, session.pantry)
    except Refusal:
        return None
    if request.classic is None:
        return None
    if version := version_for(request.classic, request.wish):
        return show(session, version, portion)
    name = request.classic.name
    raise Refusal(
        f"The book has no such version of the {name}, but I can invent one along its lines.",
        {"Invent one": f"/make {words} {portion.words}".strip(), f"The usual {name}": f"/recipe {name}"},
    )


def _search(session: Session, words: str, portion: Portion) -> Reply:
    """By what is in it or how it tastes, or by part of its name, and last as a misspelt name."""
    lookup, drinks = read_lookup(words, session.pantry), drinks_of(session)
    scores = [(lookup.score(each, each.recipe), each) for each in drinks]
    scores.sort(key=lambda scored: -scored[0] - _FAME_PULL * scored[1].fame)
    found = [each for score, each in scores if score]
    if not found or lookup.corrections:
        misspelt = Book(saved_drinks(session)).find(words) or load_book().find(words)
        if misspelt:
            return show(session, misspelt.recipe, portion, f"I read “{words}” as {misspelt.name}.")
    if len(found) == 1 and not lookup.wishes:
        return show(session, found[0].recipe, portion, f"I read “{words}” as {found[0].name}.")
    if found:
        return _listing(session, found, portion, lookup)
    if lookup.wishes:
        raise Refusal(f"No classic fits “{words}”.", {"Invent one": f"/make {words} {portion.words}".strip()})
    near = [each.name for each in load_book().similar_names(words)]
    hint = f"Did you mean {listed(near, 'or')}?" if near else "Try a name, an ingredient or a flavour."
    choices = {name: f"/recipe {name} {portion.words}".strip() for name in near}
    raise Refusal(f"No classic fits “{words}”. {hint}", choices)


def _listing(session: Session, found: list[Classic], portion: Portion, lookup: Lookup) -> Reply:
    lasting = Wish() if session.in_group else Wish(exclusions=session.exclusions)
    items = [
        Item(
            each.name,
            f"{each.name}: {', '.join(pour.name for pour in each.recipe.pours if not pour.optional)}",
            command=f"/recipe {each.name} {portion.words}".strip(),
            kind=Kind.COCKTAIL,
        )
        for each in found
        if fits(each.recipe, lasting)
    ]
    hidden = len(found) - len(items)
    notes = [Line(correction, Style.NOTE) for correction in lookup.corrections]
    return Reply(
        [*notes, Line(counted(len(items), "recipe"), Style.TITLE)],
        items=items,
        footer=[Line(f"Left out: {hidden} with something that you avoid.", Style.NOTE)] if hidden else [],
    )
