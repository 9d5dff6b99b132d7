"""From a name to a drink of any kind."""

from engine.commands.mix.saved import saved_recipe
from engine.commands.session import Session
from engine.drinks import catalogue
from engine.drinks.classics import load_book
from engine.drinks.drink import Drink, Kind, Rating
from engine.text import fold


def find_cocktail(session: Session, name: str, kind: Kind | None = None) -> Drink | None:
    """One of the person's saved recipes, or a classic."""
    if recipe := saved_recipe(session, name):
        return Drink(Kind.COCKTAIL, recipe.name, recipe=recipe)
    classic = load_book().find(name, typos=False)
    return classic.drink if classic and (kind or not catalogue.outshines(name, classic.fame)) else None


def find_drink(session: Session, name: str, kind: Kind | None = None) -> Drink | None:
    """A cocktail, then anything that the person has rated under this name, then a wine, beer or whisky."""
    if kind in (None, Kind.COCKTAIL) and (cocktail := find_cocktail(session, name, kind)):
        return cocktail
    for each in [kind] if kind else Kind:
        if rating := last_rating(session, Drink(each, name)):
            return rating.drink
    # A sentence may mention a drink, but is not its name.
    return catalogue.identify(name, kind) if kind or not catalogue.split_talk(name)[1] else None


def is_bottle(session: Session, words: str) -> bool:
    """A wine, beer or whisky, other than a plain ingredient such as bourbon."""
    drink, match = find_drink(session, words), session.pantry.find(words, whole=True)
    return bool(drink and not drink.recipe) and not (match and fold(match.ingredient.name) == fold(words))


def near_names(name: str, kind: Kind | None = None) -> list[str]:
    """What a name that `find_drink` does not know may have been meant for."""
    classics = load_book().similar_names(name) if kind in (None, Kind.COCKTAIL) else []
    others = catalogue.did_you_mean(name, kind) if kind in (None, *catalogue.KINDS) else []
    return [*(classic.name for classic in classics[:2]), *others[:2]]


def last_rating(session: Session, drink: Drink) -> Rating | None:
    # The palate knows at once whether there is one, which spares reading a long history.
    if session.palate.score_of(drink) is None:
        return None
    key = drink.key
    return next((rating for rating in reversed(session.ratings) if rating.drink.key == key), None)
