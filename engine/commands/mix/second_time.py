"""What a person said holds the next time: "too sweet" gets less sugar, and a 3 gets another drink."""

from msgspec.structs import replace

from db.ratings import noted_ratings
from engine.commands.mix.order import order_of
from engine.commands.rate.naming import last_rating
from engine.commands.session import Session
from engine.commands.stored import rating_from
from engine.drinks.drink import Drink, Kind, Rating
from engine.drinks.recipe import Recipe
from engine.errors import Refusal
from engine.mixing.amounts import STRENGTH_TOLERANCE
from engine.mixing.brief import ALWAYS_AT_HAND
from engine.mixing.invent import Invention
from engine.mixing.physics import MAX_ALCOHOL_G, finish
from engine.mixing.tweak_words import parse_tweaks
from engine.mixing.tweaks import tweak
from engine.mixing.wish import Wish

DISLIKED = 4.0  # or lower
RECALLED_NOTES = 10


def for_same_request(session: Session, said: Wish, wish: Wish) -> Invention | None:
    """The last answer to these very words that was rated with a note, changed as the note asks."""
    with session.database.read() as connection:
        rows = noted_ratings(connection, session.me.profile.id, RECALLED_NOTES)
    for rating in map(rating_from, rows):
        if rating.drink.recipe and rating.score > DISLIKED and _wish_behind(session, rating) == said:
            return _as_noted(session, rating.drink.recipe, rating, wish)
    return None


def for_same_drink(session: Session, invention: Invention, wish: Wish) -> Invention | None:
    """The invention, changed as any note on a drink of its name asks. None if it was simply disliked."""
    rating = last_rating(session, _drink(invention))
    if rating is None:
        return invention
    adjusted = _as_noted(session, invention.recipe, rating, wish)
    if adjusted:
        return replace(adjusted, notes=tuple(dict.fromkeys((*adjusted.notes, *invention.notes))))
    return invention if rating.score > DISLIKED else None


def _drink(invention: Invention) -> Drink:
    return Drink(Kind.COCKTAIL, invention.recipe.name)


def _wish_behind(session: Session, rating: Rating) -> Wish | None:
    number = rating.source.rpartition(":")[2]
    try:
        serving = session.serving(int(number)) if number.isdecimal() and len(number) < 10 else None
    except Refusal:  # It was served in a group, or the rating was imported.
        return None
    return order_of(serving).wish if serving and serving.source == rating.source else None


def _as_noted(session: Session, recipe: Recipe, rating: Rating, wish: Wish) -> Invention | None:
    changes = parse_tweaks(rating.note, session.pantry)
    try:
        adjusted = tweak(recipe, changes, wish, session.pantry) if changes else None
    except Refusal:
        return None
    if adjusted is None or not _answers(adjusted.recipe, wish):
        return None
    if (score := session.palate.score_of(_drink(adjusted))) is not None and score <= DISLIKED:
        return None
    return replace(adjusted, notes=(f"Last time you said “{rating.note}”.", *adjusted.notes))


def _answers(recipe: Recipe, wish: Wish) -> bool:
    """Today's request and today's shelf outrank an old note."""
    finished, held = finish(recipe), {pour.ingredient.name for pour in recipe.pours}
    asked = {pour.ingredient.name for pour in wish.asked}
    low, high = wish.strength or (0, 100)
    at_hand = held if wish.shelf is None else {*asked, *ALWAYS_AT_HAND, *(each.name for each in wish.shelf)}
    is_as_strong = low - STRENGTH_TOLERANCE <= finished.abv <= high + STRENGTH_TOLERANCE
    return asked <= held <= at_hand and is_as_strong and finished.alcohol_g <= MAX_ALCOHOL_G
