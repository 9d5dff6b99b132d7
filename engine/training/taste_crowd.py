"""The crowd's taste: a weight for each feature, and a score for each drink."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy import linalg, sparse
from sklearn.feature_extraction import DictVectorizer

from engine.drinks.drink import Drink
from engine.taste.features import ANY, facet_of, features_of
from engine.taste.prior import Floats
from engine.training.data.raters import Panel

FEWEST_DRINKS = 3  # that must share a feature before it gets a weight, so that none stands for a single drink
ROUNDS = 8
VOTE_VARIANCE = 8.0  # a cocktail's mean of n votes is trusted as if its variance were this over n


class CrowdWeights(Struct, frozen=True):
    centre: float
    weights: dict[str, float]
    guesses: Floats  # each drink's score from its features, by weights fitted without it
    unexplained: float  # the variance of true scores around the guesses


class Crowd(Struct, frozen=True):
    fit: CrowdWeights
    scores: Floats  # each drink's mean rating, with raters' levels taken out, shrunk towards its guess
    others: Floats  # for each rating, its drink's score had that rating not been given


def feature_matrix(drinks: Sequence[Drink]) -> tuple[sparse.csr_array, list[str]]:
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform([features_of(drink) for drink in drinks])
    return sparse.csr_array(matrix), vectoriser.feature_names_


def fit_weights(drinks: Sequence[Drink], means: Floats, errors: Floats) -> CrowdWeights:
    """Ridge regression on drinks' mean scores, each known to within the variance in `errors`.

    Each facet has its own penalty, which maximises the evidence (MacKay's updates), so nothing is tuned.
    """
    matrix, names = feature_matrix(drinks)
    rated = np.isfinite(errors)
    shared = (matrix[rated] != 0).sum(axis=0) >= FEWEST_DRINKS
    kept = [column for column in np.flatnonzero(shared) if not names[column].startswith(ANY)]
    matrix, names = matrix[:, kept], [names[column] for column in kept]
    _, facets = np.unique([facet_of(name) for name in names], return_inverse=True)

    centre = float(np.average(means, weights=1 / (errors + means[rated].var())))
    variances, unexplained = np.full(facets.max() + 1, 0.02), means[rated].var() / 2
    for _ in range(ROUNDS):
        trust = 1 / (unexplained + errors)
        weighted = matrix.T * trust
        covariance = linalg.inv(
            (weighted @ matrix).toarray() + np.diag(1 / variances[facets]), assume_a="pos"
        )
        weights = covariance @ (weighted @ (means - centre))
        leverage = trust * (matrix * (matrix @ covariance)).sum(axis=1)
        misses = means - centre - matrix @ weights
        determined = np.bincount(facets, 1 - covariance.diagonal() / variances[facets])
        variances = np.maximum(np.bincount(facets, weights**2) / determined, 1e-6)
        unexplained *= ((trust * misses) ** 2).sum() / (trust * (1 - leverage)).sum()
    guesses = means - misses / (1 - leverage)
    return CrowdWeights(centre, dict(zip(names, weights.tolist(), strict=True)), guesses, float(unexplained))


def fit_crowd(panel: Panel) -> Crowd:
    counts = np.bincount(panel.drink, minlength=len(panel.drinks))
    totals, noise = _totals_without_levels(panel)
    with np.errstate(divide="ignore"):
        fit = fit_weights(panel.drinks, totals / np.maximum(counts, 1), noise / counts)
    pull = noise / fit.unexplained  # how many ratings a guess is worth
    pulled = totals + pull * fit.guesses
    own = panel.score - _levels(panel, (pulled / (counts + pull))[panel.drink])
    others = (pulled[panel.drink] - own) / (counts[panel.drink] - 1 + pull)
    return Crowd(fit, pulled / (counts + pull), others)


def _totals_without_levels(panel: Panel) -> tuple[Floats, float]:
    """Each drink's sum of ratings as an average rater would have given them, and the variance of one."""
    counts = np.bincount(panel.drink, minlength=len(panel.drinks))
    adjusted, mean = panel.score, panel.score.mean()
    for _ in range(2 * ROUNDS):
        totals = np.bincount(panel.drink, adjusted, len(counts))
        expected = ((totals + mean) / (counts + 1))[panel.drink]
        adjusted = panel.score - _levels(panel, expected)
    freedom = len(adjusted) - (counts / (counts + 1)).sum()
    noise = float(((adjusted - expected) ** 2).sum() / freedom)
    return np.bincount(panel.drink, adjusted, len(counts)).astype(float), noise


def _levels(panel: Panel, expected: Floats) -> Floats:
    """For each rating, how generous its giver is."""
    levels = (np.bincount(panel.person, panel.score - expected) / (np.bincount(panel.person) + 2))[
        panel.person
    ]
    return levels - levels.mean()
