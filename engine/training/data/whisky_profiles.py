"""Whiskies with flavour scores."""

from pathlib import Path

import pandas as pd

from engine.classify.flavour_model import flavour_names
from engine.classify.scores import score_columns
from engine.training.results import find_file

FLAVOURS = flavour_names("whisky")

_COUNTRIES = ("Scotland", "USA", "Canada", "Ireland", "Japan")


def distiller_bottles(data: Path) -> pd.DataFrame:
    """The bottles from a single country, with their scores put on the scale of 0 to 10."""
    path = find_file(data, "whisky/distiller.csv.gz", "whisky/distiller.csv", published="distiller.com")
    bottles = pd.read_csv(path).dropna(subset="label").reset_index(drop=True)
    named = score_columns(list(bottles.columns), "whisky")
    bottles.columns = [named.get(index, title) for index, title in enumerate(bottles)]
    bottles[FLAVOURS] /= 10
    return bottles.assign(abv=bottles["abv"].where(bottles["abv"] > 0))


def wishart_distilleries(data: Path) -> pd.DataFrame:
    """David Wishart's twelve flavours, from 0 to 4, for each Scottish distillery."""
    published = "mathstat.strath.ac.uk/outreach/nessie/nessie_whisky.html"
    path = find_file(data, "whisky/wishart_86_distilleries.csv", "whiskies.txt", published=published)
    return pd.read_csv(path, index_col="Distillery").loc[:, "Body":"Floral"].rename(columns=str.lower)


def meta_critic_whiskies(data: Path) -> pd.DataFrame:
    """The whisky write-up's table: critics' scores, cost and flavour cluster, labelled as Distiller's are."""
    path = find_file(data, "whisky/whiskyanalysis.csv", published="whiskyanalysis.com")
    whiskies = pd.read_csv(path, index_col="Whisky")
    country = whiskies.pop("Country").replace("Irish", "Ireland")
    whiskies = whiskies.fillna(dict.fromkeys(["Cost", "Super Cluster", "Cluster"], "none"))
    return whiskies.assign(label=country.where(country.isin(_COUNTRIES), "Other")).dropna()
