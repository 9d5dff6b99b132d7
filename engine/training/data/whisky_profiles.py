"""Whiskies with flavour scores."""

from pathlib import Path

import pandas as pd

from engine.classify.flavour_model import flavour_names
from engine.classify.scores import score_columns
from engine.training.results import find_file

FLAVOURS = flavour_names("whisky")


def distiller_bottles(data: Path) -> pd.DataFrame:
    """The bottles from a single country, with their scores put on the scale of 0 to 10."""
    path = find_file(data, "whisky/distiller.csv.gz", "whisky/distiller.csv", published="distiller.com")
    bottles = pd.read_csv(path).dropna(subset="label").reset_index(drop=True)
    named = score_columns(list(bottles.columns), "whisky")
    bottles.columns = [named.get(index, title) for index, title in enumerate(bottles)]
    bottles[FLAVOURS] /= 10
    return bottles.assign(abv=bottles["abv"].where(bottles["abv"] > 0))
