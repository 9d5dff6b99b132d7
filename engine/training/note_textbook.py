"""Short notes in the terms that guides and drinkers use, which reviewers leave out."""

import numpy as np
import pandas as pd

from engine.files import read_table, split_cell
from engine.training.results import SEED

_PHRASES = (2, 8)  # in one note
_UNTYPICAL = 0.15  # the share of drinks that taste like a neighbour, without which the model grows too sure


def textbook_notes(table: str, reviews: pd.DataFrame, share: float) -> pd.DataFrame:
    """`share` as many as there are reviews. Each borrows the class and group of a real one."""
    random = np.random.default_rng(SEED)
    rows = read_table(table)
    phrases = [split_cell(row["phrases"]) for row in rows]
    each = share * len(reviews) / sum(int(row["weight"]) for row in rows)
    drawn = [reviews[:0]]
    for own, row in enumerate(rows):
        real = reviews[reviews["label"] == row["label"]]
        if row["detail"]:
            real = real[real["detail"] == row["detail"]]
        if len(real):
            sample = real.sample(round(each * int(row["weight"])), replace=True, random_state=random)
            sources = random.choice(len(rows), len(sample), p=_tastes_like(own, phrases))
            texts = [
                ", ".join(random.permutation(phrases[at])[: random.integers(*_PHRASES)]) for at in sources
            ]
            drawn.append(sample.assign(text=texts))
    return pd.concat(drawn, ignore_index=True)


def _tastes_like(own: int, phrases: list[tuple[str, ...]]) -> np.ndarray:
    """The odds that a drink of one row tastes like each row. Neighbours are those that share phrases."""
    odds = np.array([len(set(phrases[own]) & set(other)) ** 2 for other in phrases], float)
    odds[own] = 0
    odds *= _UNTYPICAL / max(odds.sum(), 1)
    odds[own] = 1 - odds.sum()
    return odds
