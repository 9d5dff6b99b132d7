"""`/make`, `/another` and `/tweak`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from engine.commands.bar.home_bar import shelf_of
from engine.commands.mix.cards import recipe_reply
from engine.commands.mix.order import Order, order_of, served_recipe
from engine.commands.mix.portion import split_portion
from engine.commands.mix.recipes import show, version_for
from engine.commands.mix.requests import Request, read_request, request_words
from engine.commands.mix.second_time import for_same_drink, for_same_request
from engine.commands.mix.table import Table, table_for
from engine.commands.reply import Line, Reply, Style
from engine.commands.session import Session
from engine.drinks.classics import Classic
from engine.drinks.drink import Drink, Kind
from engine.drinks.exclusions import Exclusions
from engine.drinks.ingredient import Role
from engine.drinks.ingredient_names import alcohol_free
from engine.drinks.ingredient_tree import load_tree
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.errors import Refusal
from engine.mixing import tweaks
from engine.mixing.invent import MOST_ASKED, Invention, invent
from engine.mixing.parts import playing
from engine.mixing.search import fits
from engine.mixing.shelf import Bottle
from engine.mixing.tweak_words import parse_tweaks
from engine.mixing.wish import NONE_AT_ALL, Impossible, Wish
from engine.text import fold, listed

REMEMBERED_ANSWERS = 12  # that `/another` keeps away from
CANDIDATES = 4

_PLANT_MILKS = ("oat milk", "coconut milk")


def make(session: Session, words: str) -> Reply:
    return _make(session, read_request(words, session.pantry))


def _make(session: Session, request: Request) -> Reply:
    classic, wish = request.classic, request.wish
    lasting = Exclusions() if session.in_group else session.exclusions
    notes = [*request.corrections, *_this_time_only(wish.exclusions.names - lasting.names, session)]
    if classic is None:
        return fill(session, Order(wish, request.portion), notes)
    reasons = sorted({reason for _, reason in lasting.conflicts(classic.recipe)})
    if request.change and not reasons:
        return adjust(session, classic.recipe, Order(portion=request.portion), request.change)
    if reasons and wish.strength != NONE_AT_ALL:
        notes.append(
            f"You avoid {listed(reasons)}, so try this instead. The original: /recipe {classic.name}"
        )
    if lasting.alcohol:
        wish = replace(wish, strength=wish.strength or NONE_AT_ALL)
    ruled_out = wish.exclusions | lasting
    if _only_leaves_out(wish) and (version := version_for(classic, replace(wish, exclusions=ruled_out))):
        return show(session, version, request.portion, " ".join(notes))
    return fill(session, Order(_along_lines_of(classic, wish, ruled_out), request.portion), notes)


def _this_time_only(names: frozenset[str], session: Session) -> list[str]:
    """A host must not think that a guest's allergy is remembered."""
    held = {allergen for each in session.pantry for allergen in each.allergens} if names else set()
    if not (allergens := sorted(names & held)):
        return []
    return [f"No {listed(allergens, 'or')} in this one. For every drink: /avoid {', '.join(allergens)}"]


def another(session: Session, words: str) -> Reply:
    serving, recipe, rest = served_recipe(session, words)
    if rest:
        raise Refusal(
            "/another repeats the last request. To ask for something new:", {"Make": f"/make {rest}"}
        )
    order = order_of(serving)
    # After a classic or a typed recipe, another drink on the same base.
    base = max(playing(recipe.pours) or recipe.pours, key=lambda pour: pour.ml * pour.ingredient.abv)
    asked = () if session.exclusions.forbids(base.ingredient) else (Pour(base.ingredient, 0, base.label),)
    wish = order.wish or (Wish(asked) if base.ingredient.abv else Wish(strength=NONE_AT_ALL))
    return fill(
        session, replace(order, wish=wish, earlier=(*order.earlier, serving.id)[-REMEMBERED_ANSWERS:])
    )


def tweak(session: Session, words: str) -> Reply:
    serving, recipe, rest = served_recipe(session, words)
    order = order_of(serving)
    portion, rest = split_portion(rest, order.portion)
    if fold(rest) in ("", "make", "make it") and portion != order.portion:
        return recipe_reply(session, recipe, order.with_portion(portion))
    if remade := _remade_without(session, recipe, order.with_portion(portion), rest):
        return remade
    if not parse_tweaks(rest, session.pantry):
        examples = ("less sweet", "sweeter", "more sour", "stronger", "lighter")
        raise Refusal(
            "Say how to change it, such as less sweet, stronger, more lime or for 4.",
            {example.capitalize(): f"/tweak #{serving.id} {example}" for example in examples},
        )
    return adjust(session, recipe, order.with_portion(portion), rest)


def _remade_without(session: Session, recipe: Recipe, order: Order, words: str) -> Reply | None:
    """For "make it vegan" or "no alcohol": with those things left out, or else along the same lines."""
    try:
        request = read_request(words, session.pantry)
    except Refusal:
        return None
    wish = request.wish
    if request.classic or not _only_leaves_out(wish) or wish == Wish():
        return None
    if not (wish.strength or wish.exclusions.conflicts(recipe)):
        return recipe_reply(session, recipe, order, notes=["It has none as it is."])
    with suppress(Refusal):
        if changes := parse_tweaks(words, session.pantry):
            complete = table_for(session, order).complete(order.wish or Wish())
            adjusted = tweaks.tweak(recipe, changes, complete, session.pantry)
            if fits(adjusted.recipe, wish) and not wish.exclusions.conflicts(adjusted.recipe):
                return _serve(session, adjusted, order, request.corrections)
    return _make(session, replace(request, classic=Classic(recipe, 0, (), ()), portion=order.portion))


def _only_leaves_out(wish: Wish) -> bool:
    return not (wish.asked or wish.moods) and wish.strength in (None, NONE_AT_ALL)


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
    wish = _from_own_bottles(session, table.complete(said))
    try:
        # Bare words ask for a surprise, and others must not read a person's notes.
        is_repeat = said != Wish() and not unlike and not session.in_group
        invention = for_same_request(session, said, wish) if is_repeat else None
        invention = invention or _invent_for(table, wish, unlike)
    except Impossible as impossible:
        if impossible.nearest is None and wish.shelf is not None:
            ways = {"Add to the shelf": "/shelf browse", "What to buy": "/buy 3"}
            raise Refusal(str(impossible), ways) from impossible
        if impossible.nearest is None or order.for_round:
            raise
        # Lasting exclusions go without saying.
        exclusions = Exclusions(said.exclusions.names & impossible.nearest.exclusions.names)
        as_said = {own.ingredient.name: pour for own, pour in zip(wish.asked, said.asked, strict=True)}
        asked = tuple(as_said.get(pour.ingredient.name, pour) for pour in impossible.nearest.asked)
        nearest = replace(impossible.nearest, asked=asked, exclusions=exclusions)
        command = f"/make {request_words(nearest, order.portion)}".strip()
        raise Refusal(str(impossible), {"Make the nearest": command}) from impossible
    return _serve(session, invention, order, notes)


def _invent_for(table: Table, wish: Wish, unlike: list[Recipe]) -> Invention:
    """For one person, the first that they have not disliked. For several, the best for the least pleased."""
    session, candidates = table.session, []
    for candidate in islice(_inventions(table, wish, unlike), CANDIDATES):
        welcome = candidate if session.in_group else for_same_drink(session, candidate, wish)
        if welcome and len(table.people) == 1:
            return welcome
        candidates.append(candidate)
    return max(candidates, key=lambda each: table.lowest_rating(Drink(Kind.COCKTAIL, "", recipe=each.recipe)))


def _inventions(table: Table, wish: Wish, unlike: list[Recipe]) -> Iterator[Invention]:
    """Each really differs from those before. Only the first can be impossible: after that they run out."""
    preferences, seen = table.preferences(), list(unlike)
    while True:
        try:
            invention = invent(wish, preferences, table.pantry, unlike=tuple(seen), seed=len(seen))
        except Impossible:
            if len(seen) == len(unlike):
                raise
            return
        yield invention
        seen.append(invention.recipe)


def _from_own_bottles(session: Session, wish: Wish) -> Wish:
    """Asked for by its kind, an ingredient comes from the shelf's bottle, at that bottle's strength."""
    if wish.shelf is None:
        return wish
    shelf, asked = shelf_of(session), []
    for pour in wish.asked:
        supply = None if pour.label else shelf.supply(pour.ingredient.name)
        if supply and not supply.swap and not wish.exclusions.forbids(supply.bottle.ingredient):
            pour = Pour(supply.bottle.ingredient, 0, _label(supply.bottle, pour.name))
        asked.append(pour)
    return replace(wish, asked=tuple(asked))


def _label(bottle: Bottle, asked: str) -> str:
    """It keeps the name that was asked for: "Tanqueray gin (47%)", "whiskey (bourbon)"."""
    if fold(asked) in fold(bottle.name):
        return bottle.label
    brand, bracket, strength = bottle.label.partition(" (")
    return f"{brand} {asked}{bracket}{strength}" if bottle.label else f"{asked} ({bottle.name})"


def _serve(session: Session, invention: Invention, order: Order, notes: Sequence[str]) -> Reply:
    recipe, remarks = invention.recipe, list(invention.notes)
    if (shelf := shelf_of(session)).bottles:
        remarks += shelf.adapt(recipe).steps
        labels = {(bottle.ingredient.name, bottle.ingredient.abv): bottle.label for bottle in shelf.bottles}
        pours = (
            replace(pour, label=pour.label or labels.get((pour.ingredient.name, pour.ingredient.abv), ""))
            for pour in recipe.pours
        )
        recipe = replace(recipe, pours=tuple(pours))
    lines = [Line(remark, Style.NOTE) for remark in remarks]
    return recipe_reply(session, recipe, order, aside=invention.near_classic, notes=notes, remarks=lines)


def _along_lines_of(classic: Classic, wish: Wish, ruled_out: Exclusions) -> Wish:
    """A classic with conditions, such as "mojito 0%", asks for those of its parts that can stay."""
    needed = [pour.ingredient for pour in classic.recipe.pours if not pour.optional]
    if wish.strength == NONE_AT_ALL:
        soft = [each for each in needed if not each.abv]
        # A Negroni has nothing soft in it, so it takes alcohol-free bottles.
        stand_ins = (alcohol_free(each, load_tree()) for each in needed if each.abv and len(soft) < 2)
        needed = [*(each for each in stand_ins if each.name.startswith("alcohol-free ")), *soft]
    # In "daiquiri with mezcal" the mezcal takes the rum's place.
    added = [pour.ingredient for pour in wish.asked]
    has_base = any(each.role is Role.SPIRIT for each in added)
    kept = [each for each in needed if each not in added and not (has_base and each.role is Role.SPIRIT)]
    if any(each.role is Role.DAIRY and ruled_out.forbids(each) for each in kept):
        kept += [milk for name in _PLANT_MILKS if not ruled_out.forbids(milk := load_pantry()[name])][:1]
    allowed = [Pour(each, 0) for each in kept if not ruled_out.forbids(each)]
    asked = (*allowed[: max(MOST_ASKED - len(added), 0)], *wish.asked)  # Dashes come last in a recipe.
    # Without its lemon a sour still needs an acid, or else a word on why it has none.
    lost = ["sour" for each in kept if each.role is Role.SOUR and ruled_out.forbids(each)]
    heat = ["hot"] * (classic.recipe.method is Method.HOT)
    return replace(wish, asked=asked, moods=tuple(dict.fromkeys([*heat, *wish.moods, *lost])))
