"""Real people's ratings, on Tipple's scale of 1 to 10, of drinks as Tipple would describe them."""

from ast import literal_eval
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import pandas as pd
from msgspec import Struct
from msgspec.structs import asdict, replace
from numpy.typing import NDArray

from engine.drinks.beers import describe_beer
from engine.drinks.drink import Drink, Kind
from engine.drinks.whiskies import describe_whisky
from engine.drinks.wines import describe_wine
from engine.text import fold
from engine.training.data.cocktails import (
    Collected,
    UserRating,
    barspoon_ratings,
    collection,
    foodcom_ratings,
    rated_recipes,
)
from engine.training.results import find_file

BEER_SOURCE = "https://www.kaggle.com/datasets/stephenpolozoff/top-beer-information"
WINE_SOURCE = "https://github.com/rogerioxavier/X-Wines"
WHISKY_SOURCE = "the Reddit Whisky Network Review Archive, as cleaned by Nelson Siegel"


class Panel(Struct, frozen=True):
    """The four arrays have an entry for each rating."""

    drinks: list[Drink]
    drink: NDArray[np.intp]
    person: NDArray[np.intp]
    score: NDArray[np.float64]
    fold: NDArray[np.intp]  # of the person, from 0 to 4

    def only(self, kept: NDArray[np.bool_]) -> "Panel":
        return Panel(self.drinks, self.drink[kept], self.person[kept], self.score[kept], self.fold[kept])

    def histories(self, fewest: int) -> list[NDArray[np.intp]]:
        """The places of each person's ratings, for the people who gave at least `fewest`."""
        order = np.argsort(self.person, kind="stable")
        everyone = np.split(order, np.flatnonzero(np.diff(self.person[order])) + 1)
        return [ratings for ratings in everyone if len(ratings) >= fewest]

    def split(self, fold: int = 0) -> tuple["Panel", "Panel"]:
        """The crowd, and the test people: those of the fold who gave 20 ratings or more."""
        held_out = (self.fold == fold) & (np.bincount(self.person)[self.person] >= 20)
        return self.only(~held_out), self.only(held_out)


def beer_panel(data: Path) -> Panel:
    beers = pd.read_csv(find_file(data, "beer/beeradvocate_beers.csv.gz", published=BEER_SOURCE))
    reviews = pd.read_csv(
        find_file(data, "beer/reviews.csv.gz", published=BEER_SOURCE), usecols=["key", "user_id", "rating"]
    )
    drinks = {}
    for beer in beers.to_dict("records"):
        drink = describe_beer(f"{beer['brewery']} {beer['name']}", style=beer["style"])
        drinks[beer["key"]] = replace(drink, maker=beer["brewery"], abv=beer["abv"] or drink.abv)
    return _panel(drinks, reviews.key, reviews.user_id, 2 * reviews.rating)


def wine_panel(data: Path) -> Panel:
    wines = pd.read_csv(find_file(data, "wine/XWines_Slim_1K_wines.csv", published=WINE_SOURCE))
    ratings = pd.read_csv(
        find_file(data, "wine/XWines_Slim_150K_ratings.csv.gz", published=WINE_SOURCE),
        usecols=["UserID", "WineID", "Rating"],
    )
    drinks = {}
    for wine in wines.itertuples():
        drink = describe_wine(
            f"{wine.WineryName} {wine.WineName}",
            grapes=", ".join(literal_eval(wine.Grapes)),
            place=wine.RegionName,
            colour=wine.Type,
            country=wine.Country,
        )
        drinks[wine.WineID] = replace(drink, maker=wine.WineryName, abv=wine.ABV)
    return _panel(drinks, ratings.WineID, ratings.UserID, 2 * ratings.Rating)


def whisky_panel(data: Path) -> Panel:
    ratings = pd.read_csv(find_file(data, "whisky/reddit_ratings.csv.gz", published=WHISKY_SOURCE))
    ratings = ratings[ratings.is_community == 0].fillna({"style": ""}).dropna(subset="whisky")
    ratings["key"] = ratings.whisky.map(fold)
    bottles = ratings.drop_duplicates("key").to_dict("records")
    drinks = {bottle["key"]: describe_whisky(bottle["whisky"], style=bottle["style"]) for bottle in bottles}
    # A second review of one bottle would be predicted from the first, which is no test of taste.
    ratings = ratings.drop_duplicates(["user_id", "key"], keep="last")
    # Marks out of 100 crowd into the 70s and 80s. This spreads them as people spread marks out of ten.
    return _panel(drinks, ratings.key, ratings.user_id, ((ratings.rating - 40) / 6).clip(1, 10))


def foodcom_panel(data: Path) -> Panel:
    return _cocktail_panel(collection(data, "foodcom"), foodcom_ratings(data))


def barspoon_panel(data: Path) -> Panel:
    return _cocktail_panel(collection(data, "barspoon"), barspoon_ratings(data))


def cocktail_crowd(data: Path) -> tuple[list[Drink], NDArray[np.float64], NDArray[np.float64]]:
    """The 1001cocktails recipes, with their mean scores and numbers of votes."""
    rated = [each for each in rated_recipes(data) if each.votes]
    stars, votes = np.array([(each.rating, each.votes) for each in rated], dtype=float).T
    return [_cocktail(each) for each in rated], 2 * stars, votes


PANELS = {Kind.BEER: beer_panel, Kind.WINE: wine_panel, Kind.WHISKY: whisky_panel}


def _cocktail(collected: Collected) -> Drink:
    return Drink(Kind.COCKTAIL, f"{collected.recipe.name} {collected.key}", recipe=collected.recipe)


def _cocktail_panel(recipes: Iterable[Collected], ratings: list[UserRating]) -> Panel:
    table = pd.DataFrame(map(asdict, ratings))
    return _panel({each.key: _cocktail(each) for each in recipes}, table.key, table.user, 2 * table.stars)


def _panel(drinks: Mapping[Any, Drink], items: pd.Series, people: pd.Series, scores: pd.Series) -> Panel:
    drink = pd.Index(drinks).get_indexer(items)
    person, names = pd.factorize(people)
    folds = np.array([crc32(str(name).encode()) % 5 for name in names])
    return Panel(list(drinks.values()), drink, person, scores.to_numpy(float), folds[person]).only(
        (drink >= 0) & (person >= 0)
    )
