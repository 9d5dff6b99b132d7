"""The Vinho Verde wines of Cortez et al.: eleven lab figures and a tasting panel's grade."""

from pathlib import Path

import pandas as pd

from engine.classify.fields import fields
from engine.classify.scores import score_columns
from engine.training.results import find_file

FIGURES = list(fields("quality"))


def lab_wines(data: Path, colour: str) -> pd.DataFrame:
    """As published, with the rows that repeat another exactly."""
    name = f"winequality-{colour}.csv"
    path = find_file(data, f"wine/{name}", name, published="archive.ics.uci.edu/dataset/186/wine+quality")
    wines = pd.read_csv(path, sep=";")
    named = score_columns(list(wines.columns), "quality")
    wines.columns = [named.get(index, title) for index, title in enumerate(wines)]
    return wines
