"""BeerAdvocate beers with flavour profiles: counts of flavour words in each beer's reviews."""

from pathlib import Path

import pandas as pd
from sklearn.model_selection import StratifiedKFold

from engine.classify.flavour_model import flavour_names
from engine.classify.scores import score_columns
from engine.training.results import SEED, find_file

FLAVOURS = flavour_names("beer")
IBU_RANGE = ["min_ibu", "max_ibu"]

_HIGHEST_ABV = 30  # Stronger beers are stunts.
_FEWEST_BEERS = 19


def benchmark_beers(data: Path) -> pd.DataFrame:
    """The write-up's table, without the styles that are too small to split."""
    path = find_file(
        data,
        "beer/beer_profile_and_ratings.csv.gz",
        "beer/beer_profile_and_ratings.csv",
        "beer_profile_and_ratings.csv",
        published="kaggle.com/datasets/ruthgn/beer-profile-and-ratings-data-set",
    )
    beers = _read(path)
    return beers[beers.groupby("label")["label"].transform("size") >= _FEWEST_BEERS].reset_index(drop=True)


def all_beers(data: Path) -> pd.DataFrame:
    """The larger table that the write-up's was drawn from."""
    path = find_file(
        data,
        "beer/beeradvocate_beers.csv.gz",
        "beer/beer_data_set.csv",
        "beer_data_set.csv",
        published="kaggle.com/datasets/stephenpolozoff/top-beer-information",
    )
    beers = _read(path)
    return beers[beers[FLAVOURS].sum(axis=1) > 0].reset_index(drop=True)


def benchmark_folds(beers: pd.DataFrame) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    splits = StratifiedKFold(5, shuffle=True, random_state=SEED).split(beers, beers["label"])
    return [(beers.iloc[train], beers.iloc[test]) for train, test in splits]


def without(beers: pd.DataFrame, held_out: pd.DataFrame) -> pd.DataFrame:
    """The tables share no id, so a beer is dropped if its profile or its name and brewery is held out."""
    for key in (FLAVOURS, ["name", "brewery"]):
        beers = beers[~pd.MultiIndex.from_frame(beers[key]).isin(pd.MultiIndex.from_frame(held_out[key]))]
    return beers


def _read(path: Path) -> pd.DataFrame:
    beers = pd.read_csv(path)
    named = score_columns(list(beers.columns), "beer")
    beers.columns = [named.get(index, title.lower().replace(" ", "_")) for index, title in enumerate(beers)]
    beers = beers[beers["abv"] < _HIGHEST_ABV]
    return beers.assign(label=beers["style"].str.partition(" - ")[0])
