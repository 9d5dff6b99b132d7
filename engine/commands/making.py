"""`/make`, `/another` and `/tweak`."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.commands.cards import recipe_reply
from engine.commands.home_bar import shelf_of
from engine.commands.order import Order, order_of, served_recipe
from engine.commands.portion import split_portion
from engine.commands.recipes import show
from engine.commands.reply import Line, Reply, Style
from engine.commands.requests import Request, read_request, request_words
from engine.commands.session import Session
from engine.commands.strength_words import NONE_AT_ALL
from engine.commands.table import Table, table_for
from engine.drinks.drink import Drink, Kind
from engine.drinks.exclusions import Exclusions
from engine.drinks.recipe import Pour, Recipe
from engine.errors import Refusal
from engine.mixing import tweaks
from engine.mixing.invent import Invention, invent
from engine.mixing.parts import playing
from engine.mixing.tweak_words import parse_tweaks
from engine.mixing.wish import Impossible, Wish

REMEMBERED_ANSWERS = 12  # that `/another` keeps away from
ROUND_CANDIDATES = 4


def make(session: Session, words: str) -> Reply:
    request = read_request(words, session.pantry)
    if request.classic and request.wish == Wish():
        return show(session, request.classic.recipe, request.portion)
    return fill(session, Order(_wish_of(request), request.portion), request.corrections)


def another(session: Session, words: str) -> Reply:
    serving, recipe, rest = served_recipe(session, words)
    if rest:
        raise Refusal(
            "/another repeats the last request. To ask for something new:", {"Make": f"/make {rest}"}
        )
    order = order_of(serving)
    # After a classic or a typed recipe, another drink on the same base.
    base = max(playing(recipe.pours) or recipe.pours, key=lambda pour: pour.ml * pour.ingredient.abv)
    is_sober = not base.ingredient.abv
    wish = order.wish or (
        Wish(strength=NONE_AT_ALL) if is_sober else Wish((Pour(base.ingredient, 0, base.label),))
    )
    return fill(
        session, replace(order, wish=wish, earlier=(*order.earlier, serving.id)[-REMEMBERED_ANSWERS:])
    )


def tweak(session: Session, words: str) -> Reply:
    serving, recipe, rest = served_recipe(session, words)
    order = order_of(serving)
    portion, rest = split_portion(rest, order.portion)
    if not rest and portion != order.portion:
        return recipe_reply(session, recipe, order.with_portion(portion))
    if not parse_tweaks(rest, session.pantry):
        examples = ("less sweet", "sweeter", "more sour", "stronger", "lighter")
        raise Refusal(
            "Say how to change it, such as less sweet, stronger, more lime or for 4.",
            {example.capitalize(): f"/tweak #{serving.id} {example}" for example in examples},
        )
    return adjust(session, recipe, order.with_portion(portion), rest)


def adjust(session: Session, recipe: Recipe, order: Order, note: str, notes: Sequence[str] = ()) -> Reply:
    """Serve the same drink, changed as a note such as "too sweet" asks."""
    wish = table_for(session, order).complete(order.wish or Wish())
    adjusted = tweaks.tweak(recipe, parse_tweaks(note, session.pantry), wish, session.pantry)
    return _serve(session, adjusted, order, notes)


def fill(session: Session, order: Order, notes: Sequence[str] = ()) -> Reply:
    """Invent a drink for an order."""
    table = table_for(session, order)
    said = order.wish or Wish()
    earlier = [session.serving(serving_id) for serving_id in order.earlier]
    unlike = [serving.drink.recipe for serving in earlier if serving and serving.drink.recipe]
    try:
        invention = _invent_for(table, table.complete(said), unlike)
    except Impossible as impossible:
        if impossible.nearest is None or order.for_round:
            raise
        # Lasting exclusions go without saying.
        exclusions = Exclusions(said.exclusions.names & impossible.nearest.exclusions.names)
        nearest = replace(impossible.nearest, exclusions=exclusions)
        command = f"/make {request_words(nearest, order.portion)}".strip()
        raise Refusal(str(impossible), {"Make the nearest": command}) from impossible
    return _serve(session, invention, order, notes)


def _invent_for(table: Table, wish: Wish, unlike: list[Recipe]) -> Invention:
    """For several people, the one of a few candidates that the least pleased of them likes best."""
    preferences = table.preferences()
    candidates = [invent(wish, preferences, table.pantry, unlike=tuple(unlike), seed=len(unlike))]
    if len(table.people) == 1:
        return candidates[0]
    while len(candidates) < ROUND_CANDIDATES:
        seen = (*unlike, *(candidate.recipe for candidate in candidates))
        try:
            candidates.append(invent(wish, preferences, table.pantry, unlike=seen, seed=len(seen)))
        except Impossible:
            break
    return max(candidates, key=lambda each: table.lowest_rating(Drink(Kind.COCKTAIL, "", recipe=each.recipe)))


def _serve(session: Session, invention: Invention, order: Order, notes: Sequence[str]) -> Reply:
    remarks = list(invention.notes)
    if (shelf := shelf_of(session)).bottles:
        remarks += shelf.adapt(invention.recipe).steps
    if invention.better_with:
        remarks.append(f"With {invention.better_with} on your shelf, I could make a clearly better drink.")
    aside = invention.near_classic and f"close to the {invention.near_classic}"
    lines = [Line(remark, Style.NOTE) for remark in remarks]
    return recipe_reply(session, invention.recipe, order, aside=aside, notes=notes, remarks=lines)


def _wish_of(request: Request) -> Wish:
    """A classic with conditions, such as "mojito 0%", asks for those of its parts that can stay."""
    wish = request.wish
    if request.classic is None:
        return wish
    asked = [
        Pour(pour.ingredient, 0)
        for pour in request.classic.recipe.pours
        if not pour.optional
        and not wish.exclusions.forbids(pour.ingredient)
        and not (pour.ingredient.abv and wish.strength == NONE_AT_ALL)
    ]
    return replace(wish, asked=tuple(asked))
