"""`/recipe` and `/check`."""

from msgspec.structs import replace

from engine.commands.cards import recipe_reply
from engine.commands.home_bar import shelf_of
from engine.commands.naming import last_rating
from engine.commands.order import Order, served_recipe
from engine.commands.portion import Portion, split_portion
from engine.commands.reply import Action, Item, Line, Reply, Style
from engine.commands.requests import read_request
from engine.commands.saved import saved_recipe
from engine.commands.session import Session
from engine.drinks.classics import Classic, load_book
from engine.drinks.drink import Drink, Kind
from engine.drinks.recipe import Recipe
from engine.drinks.recipe_text import EXAMPLE, parse_recipe
from engine.errors import Refusal
from engine.mixing.balance import critique
from engine.mixing.physics import finish
from engine.mixing.search import classics_for
from engine.mixing.serving import usual_method
from engine.mixing.wish import Wish
from engine.text import counted, fold, listed


def recipe(session: Session, words: str) -> Reply:
    # A name may look like a portion: "Tea for Two".
    if named := saved_recipe(session, words):
        return _show(session, named, Portion())
    portion, name = split_portion(words)
    if name.startswith("#") or (not name and portion != Portion()):
        return recipe_reply(session, served_recipe(session, name)[1], Order(portion=portion))
    classic = load_book().find(name, typos=False)
    if named := saved_recipe(session, name) or (classic and classic.recipe):
        return _show(session, named, portion)
    return _search(session, name, portion)


def check(session: Session, words: str) -> Reply:
    if not words:
        raise Refusal(f"Type or paste a recipe after /check, like this: {EXAMPLE}")
    typed = parse_recipe(words, session.pantry, session.settings.unit)
    checked = typed.recipe(usual_method(typed.pours))
    notes = [
        *typed.notes,
        *([] if typed.method else [f"No method was given, so I took it as {checked.method}."]),
    ]
    like = load_book().nearest(checked)
    aside = f"close to the {like.classic.name}" if like and not like.is_same else ""
    if not checked.name:
        checked = replace(
            checked, name=like.classic.name if like and like.is_same else _working_title(checked)
        )
    faults = [Line(f"⚠ {fault}", Style.WARNING) for fault in critique(checked)]
    finished = finish(checked)
    figures = (
        f"Sugar {finished.sugar:.1f} g/100 ml · acid {finished.acid:.2f}% · "
        f"{finished.alcohol_g:.1f} g of alcohol · {finished.calories:.0f} kcal"
    )
    remarks = [Line(figures), *(faults or [Line("It is in balance.")])]
    reply = recipe_reply(session, checked, aside=aside, notes=notes, remarks=remarks)
    return _offering(reply, Action("Save", f"/save #{reply.serving}"))


def _show(session: Session, named: Recipe, portion: Portion, correction: str = "") -> Reply:
    """With a shelf, the recipe is shown as it would be made from it."""
    remarks, missing = [], False
    shelf = shelf_of(session)
    if shelf.bottles and not session.caller.shareable:
        adapted = shelf.adapt(named)
        missing = bool(adapted.missing) and not session.exclusions.conflicts(named)
        if not adapted.missing:
            named, remarks = adapted.recipe, adapted.notes
        elif missing:
            remarks = [f"Not on your shelf: {listed(adapted.missing)}."]
    if not session.in_group and (before := last_rating(session, Drink(Kind.COCKTAIL, named.name))):
        remarks.append(
            f"Last time you gave it {before.score:g}" + (f": “{before.note}”." if before.note else ".")
        )
    lines = [Line(remark, Style.NOTE) for remark in remarks]
    reply = recipe_reply(
        session, named, Order(portion=portion), notes=[correction] * bool(correction), remarks=lines
    )
    return _offering(reply, Action("What to buy", f"/buy for {named.name}")) if missing else reply


def _search(session: Session, words: str, portion: Portion) -> Reply:
    """By what is in it or how it tastes, then by part of its name, and last as a misspelt name."""
    book = load_book()
    try:
        request = read_request(words, session.pantry)
        wish, corrections = request.wish, request.corrections
    except Refusal:
        wish, corrections = None, []
    wanted = fold(words).split()
    by_name = [each for each in book if set(wanted) <= {*fold(each.name).split(), *each.tags}]
    if not by_name and (wish is None or corrections) and (misspelt := book.find(words)):
        return _show(session, misspelt.recipe, portion, f"I read “{words}” as {misspelt.name}.")
    if wish is None and len(by_name) == 1:
        return _show(session, by_name[0].recipe, portion)
    by_content = classics_for(wish) if wish and wish != Wish() else []
    found = list({each.name: each for each in by_content + by_name}.values())
    if not found:
        near = [each.name for each in book.similar_names(words)] if wish is None else []
        hint = f"Did you mean {listed(near, 'or')}?" if near else "Try a name, an ingredient or a flavour."
        choices = {name: f"/recipe {name} {portion.words}".strip() for name in near}
        raise Refusal(
            f"No classic fits “{words}”. {hint}", {"Invent one": f"/make {words}"} if wish else choices
        )
    return _listing(session, found, portion, corrections)


def _listing(session: Session, found: list[Classic], portion: Portion, corrections: list[str]) -> Reply:
    allowed = [
        each
        for each in found
        if session.in_group or all(pour.optional for pour, _ in session.exclusions.conflicts(each.recipe))
    ]
    items = [
        Item(
            each.name,
            f"{each.name}: {', '.join(pour.name for pour in each.recipe.pours if not pour.optional)}",
            command=f"/recipe {each.name} {portion.words}".strip(),
            kind=Kind.COCKTAIL,
        )
        for each in allowed
    ]
    hidden = len(found) - len(allowed)
    return Reply(
        [
            *(Line(note, Style.NOTE) for note in corrections),
            Line(counted(len(items), "classic"), Style.TITLE),
        ],
        items=items,
        footer=[Line(f"Left out: {hidden} with something that you avoid.", Style.NOTE)] if hidden else [],
    )


def _working_title(typed: Recipe) -> str:
    largest = sorted(typed.pours, key=lambda pour: (-pour.ml * pour.ingredient.abv, -pour.ml))[:2]
    title = listed([pour.name for pour in largest])
    return title[0].upper() + title[1:]


def _offering(reply: Reply, action: Action) -> Reply:
    return replace(reply, actions=[*reply.actions, action]) if reply.serving else reply
