"""A linear model beside the network. It errs in other ways, so the two together beat either."""

import warnings

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from engine.classify.note_model import lengths_of
from engine.classify.words import Floats, Terms

_STRENGTH, _STEPS = 8, 60  # Further steps gain nothing on validation notes.
_SMOOTHING = 1.5
_BAYES_SCALE = 5  # brings its log odds to the size of the network's


def as_inputs(terms: Terms, size: int) -> sparse.csr_array:
    """A row for each note and a column for each term, weighted as `NoteModel` weighs them."""
    offsets = np.searchsorted(terms.note, np.arange(terms.notes + 1))
    values = terms.weight / lengths_of(terms)[terms.note]
    return sparse.csr_array((values, np.int32(terms.term), np.int32(offsets)), (terms.notes, size))


def logistic(inputs: sparse.csr_array, notes: pd.DataFrame) -> tuple[Floats, Floats]:
    """A row of weights for each term, and the biases, with a column for each label."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = LogisticRegression(C=_STRENGTH, max_iter=_STEPS).fit(inputs, notes["label"])
    return model.coef_.T.astype(np.float32), model.intercept_.astype(np.float32)


def naive_bayes(inputs: sparse.csr_array, notes: pd.DataFrame) -> tuple[Floats, Floats]:
    """As `logistic`, and better where a label has only a hundred notes. Each note has a `weight`."""
    model = MultinomialNB(alpha=_SMOOTHING).fit(inputs.maximum(0), notes["label"], notes["weight"])
    weights = _BAYES_SCALE * (model.feature_log_prob_ - model.feature_log_prob_.mean(axis=0))
    return weights.T.astype(np.float32), np.log(notes.groupby("label").size().to_numpy(), dtype=np.float32)
