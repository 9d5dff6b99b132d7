"""The model behind `/whisky`: a country from a description."""


import pandas as pd

from engine.text import fold
from engine.training.note_fitting import Enrich
from engine.training.note_network import Settings

SETTINGS = Settings(
    words=6000, pairs=4000, members=2, width=24, hidden=32, epochs=8, batch=64, lift=0.7, trials=3
)

_MAKERS_SHARING_A_WORD = 3  # "Old" and "Glen" begin many makers' names, so they name none


def with_advocate(bottles: pd.DataFrame, advocate: pd.DataFrame) -> Enrich:
    """Adds Whisky Advocate's reviews, except of the makers in `bottles` that are being held out."""
    brands = bottles["name"].map(_plain).str.split()
    sharing = bottles["group"].groupby(brands.str[0]).transform("nunique")
    brands = brands.str[0].where(sharing < _MAKERS_SHARING_A_WORD, brands.str[:2].str.join(" "))
    names = " " + advocate["name"].map(_plain) + " "

    def enrich(notes: pd.DataFrame) -> pd.DataFrame:
        held = ~bottles["group"].isin(notes["group"])
        makers = {f" {maker} " for maker in (*bottles["group"][held].map(_plain), *brands[held])}
        overlaps = names.map(lambda name: any(maker in name for maker in makers))
        return pd.concat([notes, advocate[~overlaps]], ignore_index=True)

    return enrich


def _plain(name: str) -> str:
    return fold(name).removeprefix("the ")
