"""How a classifier's odds are scored, by `tipple eval` and the studies alike.

`odds` has a row per example and a column per class; `truth` holds each example's column.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.training.results import Result

Odds = NDArray[np.floating[Any]]
Classes = NDArray[np.integer[Any]]

CALIBRATION_BINS = 10
CALIBRATION_TARGET = 0.03


def top_k(odds: Odds, truth: Classes, k: int = 1) -> float:
    """The share of examples whose class is among the `k` likeliest. With `k` of 1, the accuracy."""
    best = np.argsort(-odds, axis=1, kind="stable")[:, :k]
    return float((best == truth[:, None]).any(axis=1).mean())


def balanced_accuracy(odds: Odds, truth: Classes) -> float:
    """The mean recall of the classes that occur in `truth`."""
    right = odds.argmax(axis=1) == truth
    return float(np.mean([right[truth == label].mean() for label in np.unique(truth)]))


def calibration_error(odds: Odds, truth: Classes) -> float:
    """The mean gap between the top answer's odds and how often it is right, over bins of equal count."""
    confidence = odds.max(axis=1)
    gaps = confidence - (odds.argmax(axis=1) == truth)
    bins = np.array_split(gaps[np.argsort(confidence, kind="stable")], CALIBRATION_BINS)
    return float(sum(abs(part.sum()) for part in bins) / len(truth))


def calibration_result(task: str, odds: Odds, truth: Classes) -> Result:
    error = calibration_error(odds, truth)
    return Result(task, "calibration error", error, target=CALIBRATION_TARGET, lower_is_better=True)
