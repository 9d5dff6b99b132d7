"""What training and measuring the beer and whisky score models have in common."""

import numpy as np
import pandas as pd

from engine.classify.fields import TOP_SCORE, Matrix
from engine.files import Arrays
from engine.training.results import SEED


def label_arrays(flavours: Matrix, labels: pd.Series) -> Arrays:
    """Each label's share of the drinks, and the mean and variance of its scores."""
    groups = pd.DataFrame(flavours).groupby(labels.to_numpy())
    return {
        "labels": groups.size().index.to_numpy(dtype=str),
        "shares": (groups.size() / len(labels)).to_numpy(np.float32),
        "profiles": groups.mean().to_numpy(np.float32),
        "variances": groups.var(ddof=0).to_numpy(np.float32),
    }


def in_other_hands(flavours: Matrix, rng: np.random.Generator, share: float, blur: float) -> Matrix:
    """Redo a `share` of the rows as someone else might score them: more or less freely, and less exactly."""
    habit = np.exp(0.25 * rng.standard_normal((len(flavours), 1)))
    theirs = TOP_SCORE * (flavours / TOP_SCORE) ** habit + blur * rng.standard_normal(flavours.shape)
    redone = rng.random((len(flavours), 1)) < share
    return np.where(redone, np.clip(theirs, 0, TOP_SCORE).round(), flavours).astype(np.float32)


def half_missing(values: Matrix, columns: int, seed: int) -> Matrix:
    """Blank out a random half of the first `columns` in every row, rounding up."""
    order = np.random.default_rng([SEED, seed]).random((len(values), columns)).argsort(axis=1)
    blanked = values.copy()
    blanked[:, :columns][order >= columns // 2] = np.nan
    return blanked
