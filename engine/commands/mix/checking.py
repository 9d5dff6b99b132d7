"""`/check`: the strength and balance of a person's own recipe."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.commands.mix.cards import recipe_reply
from engine.commands.mix.order import order_of, served_recipe
from engine.commands.rate.naming import find_cocktail
from engine.commands.reply import Action, Line, Reply, Style
from engine.commands.session import Session
from engine.drinks.classics import load_book
from engine.drinks.recipe import Recipe
from engine.drinks.recipe_text import EXAMPLE, parse_recipe
from engine.errors import Refusal
from engine.mixing.balance import critique
from engine.mixing.physics import finish
from engine.mixing.serving import usual_method
from engine.text import fold, listed


def check(session: Session, words: str) -> Reply:
    if not words:
        raise Refusal(f"Type or paste a recipe after /check, like this: {EXAMPLE}")
    if fold(words) in ("it", "that", "this"):
        serving, shown, _ = served_recipe(session, "")
        return recipe_reply(session, shown, order_of(serving), remarks=_facts(shown))
    named = find_cocktail(session, words)
    checked, notes = (named.recipe, []) if named and named.recipe else _read(session, words)
    like = load_book().nearest(checked)
    aside = f"close to the {like.classic.name}" if like and not (like.is_same or named) else ""
    if not checked.name:
        checked = replace(
            checked, name=like.classic.name if like and like.is_same else _working_title(checked)
        )
    faults = [Line(f"⚠ {fault}", Style.WARNING) for fault in critique(checked)]
    remarks = [*_facts(checked), *(faults or [Line("It is in balance.")])]
    reply = recipe_reply(session, checked, aside=aside, notes=notes, remarks=remarks)
    saving = [Action("Save", f"/save #{reply.serving}")] if reply.serving else []
    return replace(reply, actions=[*reply.actions, *saving])


def _facts(checked: Recipe) -> list[Line]:
    """For one glass."""
    finished = finish(checked)
    figures = (
        f"Sugar {finished.sugar:.1f} g/100 ml · acid {finished.acid:.2f}% · "
        f"{finished.alcohol_g:.1f} g of alcohol · {finished.calories:.0f} kcal"
    )
    sources: dict[str, list[str]] = {}
    for pour in checked.pours:
        for allergen in pour.ingredient.allergens:
            sources.setdefault(allergen, []).append(pour.name)
    held = [f"{allergen} ({', '.join(names)})" for allergen, names in sources.items()]
    return [Line(figures), allergen_line(held)]


def allergen_line(held: Sequence[str]) -> Line:
    none = "No common allergen that I know of, but brands differ: check the label."
    return Line(f"May hold {listed(held)}." if held else none)


def _read(session: Session, words: str) -> tuple[Recipe, list[str]]:
    typed = parse_recipe(words, session.pantry, session.settings.unit)
    recipe = typed.recipe(usual_method(typed.pours))
    assumed = [] if typed.method else [f"No method was given, so I took it as {recipe.method}."]
    return recipe, [*typed.notes, *assumed]


def _working_title(typed: Recipe) -> str:
    largest = sorted(typed.pours, key=lambda pour: (-pour.ml * pour.ingredient.abv, -pour.ml))[:2]
    title = listed([pour.name for pour in largest])
    return title[0].upper() + title[1:]
