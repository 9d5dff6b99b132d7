"""One person's taste in every kind of drink: a Bayesian linear model that starts from the crowd's."""

from collections import Counter
from collections.abc import Iterable, Iterator
from sys import intern

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from engine.drinks.drink import Drink, Rating
from engine.mixing.preferences import Preferences
from engine.taste.features import ANY, facet_of, preferences_from
from engine.taste.menu import Menu, identity_of
from engine.taste.posterior import Posterior, solve
from engine.taste.prior import Floats, Prior, load_prior
from engine.taste.reasons import Term, reasons_from

LOWEST, HIGHEST = 1.0, 10.0
NEWER_SHARE = 2 / 3  # of a drink's score, when it is rated again
REPEAT_SHARE = 0.5  # of what the features miss in a drink's score, that the next tasting will show again
SCALE_RATINGS = 8  # how many ratings it takes for a person's own scatter to count as much as the crowd's
MOST_PER_FACET = 150  # pairs, makers and so on that get a personal weight; this bounds time and memory
_BLOCK = 2048  # rows held densely at a time


class Prediction(Struct, frozen=True):
    mean: float
    low: float  # four ratings in five fall from `low` to `high`
    high: float
    reasons: list[str]


class Tasted(Struct, frozen=True, gc=False):
    """A rated drink, with its ratings blended into one score."""

    build: int  # from `identity_of`
    score: float


class Palate(Struct, frozen=True):
    prior: Prior
    places: dict[str, int]  # of each tasted feature among the weights, which start with the prior's factors
    posterior: Posterior
    tasted: dict[str, Tasted]  # by `Drink.key`
    count: int  # different drinks rated

    @classmethod
    def fit(cls, ratings: Iterable[Rating], prior: Prior | None = None) -> "Palate":
        prior = prior or load_prior()
        tasted: dict[str, Tasted] = {}
        latest: dict[str, int] = {}
        drinks: list[Drink] = []
        scores: list[float] = []
        for rating in sorted(ratings, key=lambda rating: rating.rated_at):
            key, build = identity_of(rating.drink)
            if key in tasted and tasted[key].build == build:
                scores[latest[key]] += NEWER_SHARE * (rating.score - scores[latest[key]])
            else:
                latest[key] = len(drinks)
                drinks.append(rating.drink)
                scores.append(rating.score)
            tasted[key] = Tasted(build, scores[latest[key]])

        menu = Menu(drinks, prior)
        factors = prior.loadings.shape[1]
        places = {intern(feature): place for place, feature in enumerate(_commonest(menu), factors)}
        width = factors + len(places)
        posterior = solve(_blocks(menu, np.array(scores), _located(menu, places), width), width)
        return cls(prior, places, posterior, tasted, len(drinks))

    def with_rating(self, rating: Rating) -> "Palate":
        """The palate that fitting afresh would give, at a cost that hardly grows with the history."""
        menu = Menu([rating.drink], self.prior)
        places = dict(self.places)
        factors = self.prior.loadings.shape[1]
        for feature in _commonest(menu):
            places.setdefault(intern(feature), factors + len(places))
        posterior = self.posterior.widened(factors + len(places))
        deviation, consensus = np.sqrt(menu.noise[0]), menu.consensus[0]
        row = menu.design(_located(menu, places), len(posterior.mean))[0] / deviation

        key, build = menu.identities[0]
        before = self._score_given((key, build))
        if before is None:
            score = rating.score
            posterior = posterior.observed(row, (score - consensus) / deviation)
        else:
            score = before + NEWER_SHARE * (rating.score - before)
            posterior = posterior.corrected(
                row, (before - consensus) / deviation, (score - before) / deviation
            )
        tasted = self.tasted | {key: Tasted(build, score)}
        return replace(
            self, places=places, posterior=posterior, tasted=tasted, count=self.count + (before is None)
        )

    def score_of(self, drink: Drink) -> float | None:
        """What the person gave a drink of this name, newer ratings counting more."""
        tasted = self.tasted.get(drink.key)
        return tasted.score if tasted else None

    def means(self, menu: Menu) -> Floats:
        """The predicted rating of each drink."""
        means = self._from_features(menu)
        for place, identity in enumerate(menu.identities if self.tasted else ()):
            if (score := self._score_given(identity)) is not None:
                means[place] += REPEAT_SHARE * (score - means[place])
        return means.clip(LOWEST, HIGHEST)

    def ranges(self, menu: Menu) -> tuple[Floats, Floats]:
        """The low and high ends of each drink's 80% range."""
        means, reach = self.means(menu), menu.reach * self.deviations(menu)
        return (means - reach).clip(LOWEST, HIGHEST), (means + reach).clip(LOWEST, HIGHEST)

    def predict(self, drink: Drink) -> Prediction:
        menu = Menu([drink], self.prior)
        mean, (low, high) = self.means(menu), self.ranges(menu)
        return Prediction(float(mean[0]), float(low[0]), float(high[0]), reasons_from(self.terms(menu)))

    def deviations(self, menu: Menu) -> Floats:
        """The standard deviation of each prediction's error, scaled to how widely this person's ratings stray."""
        scatter = (SCALE_RATINGS + self.posterior.misfit) / (SCALE_RATINGS + self.count)
        return np.sqrt(scatter * (self.doubt(menu) + menu.noise))

    def doubt(self, menu: Menu) -> Floats:
        """The variance of each prediction that more ratings could remove."""
        return np.maximum(menu.prior_variance() - (self._explained(menu) ** 2).sum(axis=1), 0)

    def covariance(self, menu: Menu) -> Floats:
        """How the doubts about every two drinks go together."""
        explained = self._explained(menu)
        return menu.prior_covariance() - explained @ explained.T

    def weights(self, features: list[str]) -> Floats:
        """How far the person's weight for each feature lies from the crowd's, in points."""
        mean = self.posterior.mean
        own = np.append(mean, 0.0)[[self.places.get(feature, -1) for feature in features]]
        loadings = self.prior.loadings[self.prior.rows_of(features)]
        return own * self.prior.spreads_of(features) + loadings @ mean[: loadings.shape[1]]

    def terms(self, menu: Menu) -> list[Term]:
        """What sets the prediction for a menu's only drink apart from the person's level for its kind."""
        features = list(menu.features)
        personal = self.weights(features)
        following, personal[-1] = 1 + personal[-1], 0  # the last feature is the crowd's view
        crowd = following * self.prior.crowd[self.prior.rows_of(features)]
        if menu.drinks[0].crowd is not None:
            crowd[:-1], crowd[-1] = 0, following
        terms = [
            Term(feature, amount, amount * own, amount * shared, feature in self.places)
            for feature, amount, own, shared in zip(features, menu.values, personal, crowd, strict=True)
            if not feature.endswith("|level|")
        ]
        if (score := self._score_given(menu.identities[0])) is not None:
            pull = REPEAT_SHARE * (score - self._from_features(menu)[0])
            terms.append(Term(f"{ANY}|repeat|{round(score, 1):g}", 1, pull, 0, tasted=True))
        return terms

    def preferences(self) -> Preferences:
        """The weights for cocktails, in the form that the generator optimises."""
        features = [name for name in self.prior.rows | self.places if name.startswith(("cocktail|", ANY))]
        following = 1 + self.weights(["cocktail|crowd|"])[0]
        weights = self.weights(features) + following * self.prior.crowd[self.prior.rows_of(features)]
        return preferences_from(zip(features, weights.tolist(), strict=True))

    def _from_features(self, menu: Menu) -> Floats:
        mean = self.posterior.mean
        own = np.append(mean, 0.0)[_located(menu, self.places)] * menu.spreads
        return menu.consensus + menu.dot(own) + menu.factors @ mean[: menu.factors.shape[1]]

    def _explained(self, menu: Menu) -> Floats:
        return self.posterior.explain(menu.design(_located(menu, self.places), len(self.posterior.mean)))

    def _score_given(self, identity: tuple[str, int]) -> float | None:
        tasted = self.tasted.get(identity[0])
        return tasted.score if tasted and tasted.build == identity[1] else None


def _located(menu: Menu, places: dict[str, int]) -> NDArray[np.intp]:
    return np.array([places.get(feature, -1) for feature in menu.features], dtype=np.intp)


def _commonest(menu: Menu) -> Iterator[str]:
    """The features that get a personal weight: of each facet the most tasted, and among equals the newest."""
    features = list(menu.features)
    taken: Counter[str] = Counter()
    for column in np.argsort(np.bincount(menu.columns), kind="stable")[::-1].tolist():
        facet = facet_of(features[column])
        taken[facet] += 1
        if taken[facet] <= MOST_PER_FACET:
            yield features[column]


def _blocks(menu: Menu, scores: Floats, places: NDArray[np.intp], width: int) -> Iterator[Floats]:
    for start in range(0, len(scores), _BLOCK):
        block = slice(start, start + _BLOCK)
        rows = np.column_stack(
            [menu.design(places, width, start, block.stop), (scores - menu.consensus)[block]]
        )
        yield rows / np.sqrt(menu.noise[block, None])
