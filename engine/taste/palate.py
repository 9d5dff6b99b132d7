"""One person's taste in every kind of drink: a Bayesian linear model that starts from the crowd's."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import repeat
from math import log
from sys import intern

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.drinks.drink import Drink, Kind, Rating
from engine.mixing.preferences import Preferences
from engine.taste.features import ANY, STEERING, facet_of, preferences_from
from engine.taste.menu import Menu, build_of
from engine.taste.posterior import Posterior, Rows, solve
from engine.taste.prior import CONVICTIONS, Floats, Prior, load_prior
from engine.taste.reasons import SCORED, Term, reasons_from

LOWEST, HIGHEST = 1.0, 10.0
NEWER_SHARE = 2 / 3  # of a drink's score, when it is rated again
REPEAT_SHARE = 0.5  # of what the features miss in a drink's score, that the next tasting will show again
SCALE_RATINGS = 8  # how many ratings it takes for a person's own scatter to count as much as the crowd's
MOST_PER_FACET = 150  # pairs, makers and so on that get a personal weight; this bounds time and memory
CROWD_SHARE = 0.25  # in inventing a drink, where craft recipes are far better evidence than crowd ratings
SETTLED_AFTER = 100  # drinks, whose ratings are enough to tell a person's conviction
_BLOCK = 2048  # rows held densely at a time


class Prediction(Struct, frozen=True):
    mean: float
    low: float  # four ratings in five fall from `low` to `high`
    high: float
    reasons: list[str]
    own_reasons: list[str]  # the crowd's view aside


class Tasted(Struct, frozen=True, gc=False, array_like=True):
    """A rated drink, with its ratings blended into one score."""

    build: int
    score: float


class Palate(Struct, frozen=True, dict=True):
    prior: Prior
    places: dict[str, int]  # of each tasted feature among the weights, which start with the prior's factors
    posteriors: dict[float, Posterior]  # for each conviction that is still in question
    tasted: dict[str, Tasted]  # by `Drink.key`
    counts: dict[Kind, int]  # different drinks rated

    @classmethod
    def fit(cls, ratings: Iterable[Rating], prior: Prior | None = None) -> "Palate":
        prior = prior or load_prior()
        tasted: dict[str, Tasted] = {}
        latest: dict[str, int] = {}
        drinks: list[Drink] = []
        scores: list[float] = []
        for rating in sorted(ratings, key=lambda rating: rating.rated_at):
            key, build = rating.drink.key, build_of(rating.drink)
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
        located = _located(menu, places)

        def solved(conviction: float, first: int) -> Posterior:
            return solve(_blocks(menu, np.array(scores), located, conviction, first), factors + len(places))

        posteriors = {each: solved(each, max(len(drinks) - SETTLED_AFTER, 0)) for each in CONVICTIONS}
        if len(drinks) > SETTLED_AFTER:
            conviction = _likeliest(posteriors, SETTLED_AFTER)
            posteriors = {conviction: solved(conviction, 0)}
        return cls(prior, places, posteriors, tasted, Counter(drink.kind for drink in drinks))

    def with_rating(self, rating: Rating) -> "Palate":
        """The palate that fitting afresh would give, at a cost that hardly grows with the history."""
        drink = rating.drink
        menu, before = Menu([drink], self.prior), self._score_given(drink, drink.key)
        places, counts = dict(self.places), Counter(self.counts)
        factors = self.prior.loadings.shape[1]
        score = rating.score if before is None else before + NEWER_SHARE * (rating.score - before)
        if before is None:
            counts[drink.kind] += 1
            for feature in _commonest(menu):
                places.setdefault(intern(feature), factors + len(places))

        def updated(conviction: float) -> Posterior:
            learned = np.array([score if before is None else before])
            row, (target,) = next(_blocks(menu, learned, _located(menu, places), conviction))
            if before is None:
                return self.posteriors[conviction].observed(row, target, factors + len(places))
            return self.posteriors[conviction].corrected(row, target, (score - before) / menu.noise[0] ** 0.5)

        in_question = list(self.posteriors) if self.count < SETTLED_AFTER else [self.conviction]
        posteriors = {conviction: updated(conviction) for conviction in in_question}
        tasted = self.tasted | {drink.key: Tasted(build_of(drink), score)}
        return Palate(self.prior, places, posteriors, tasted, counts)

    @cached_property
    def conviction(self) -> float:
        return _likeliest(self.posteriors, self.count)

    @property
    def posterior(self) -> Posterior:
        return self.posteriors[self.conviction]

    @property
    def count(self) -> int:
        return sum(self.counts.values())

    @property
    def scatter(self) -> float:
        """How widely this person's ratings stray, as a multiple of the usual variance."""
        return (SCALE_RATINGS + self.posterior.misfit) / (SCALE_RATINGS + self.count)

    @cached_property
    def names(self) -> dict[Kind, str]:
        """The folded names of the rated drinks of each kind, as one text in which to search for " words "."""
        return {
            kind: "".join([f" {key.partition(':')[2]} \n" for key in self.tasted if key.startswith(kind)])
            for kind in Kind
        }

    def score_of(self, drink: Drink) -> float | None:
        """What the person gave a drink of this name, newer ratings counting more."""
        tasted = self.tasted.get(drink.key)
        return tasted.score if tasted else None

    def has_tasted(self, feature: str) -> bool:
        return feature in self.places

    def untasted(self, menu: Menu) -> NDArray[np.bool_]:
        """Which of a menu's features were in nothing that the person has rated."""
        return _located(menu, self.places) < 0

    def weights(self, menu: Menu) -> Floats:
        """How far the person's weight for each of a menu's features lies from the crowd's, in points."""
        own = self._padded_mean[_located(menu, self.places)] * menu.spreads(self.conviction)
        return own + menu.loadings @ self.posterior.mean[: menu.loadings.shape[1]]

    def first_impressions(self, menu: Menu) -> Floats:
        """Each drink's rating from its features, leaving aside any score given to that very drink."""
        return menu.consensus + menu.dot(self.weights(menu))

    def means(self, menu: Menu) -> Floats:
        """The predicted rating of each drink."""
        means = self.first_impressions(menu)
        for place, key in enumerate(menu.keys if self.tasted else ()):
            if key in self.tasted and (score := self._score_given(menu.drinks[place], key)) is not None:
                means[place] += REPEAT_SHARE * (score - means[place])
        return means.clip(LOWEST, HIGHEST)

    def ranges(self, menu: Menu) -> tuple[Floats, Floats]:
        """The low and high ends of each drink's 80% range."""
        means, reach = self.means(menu), menu.reach * self.deviations(menu)
        return (means - reach).clip(LOWEST, HIGHEST), (means + reach).clip(LOWEST, HIGHEST)

    def deviations(self, menu: Menu) -> Floats:
        """The standard deviation of each prediction's error."""
        doubt = np.maximum(menu.prior_variance(self.conviction) - (self.explained(menu) ** 2).sum(axis=1), 0)
        return np.sqrt(self.scatter * (doubt + menu.noise))

    def design(self, menu: Menu) -> Rows:
        return menu.design(_located(menu, self.places), self.conviction)

    def explained(self, menu: Menu) -> Floats:
        """Vectors whose products are the part of `menu.prior_rows()`'s that the ratings have settled."""
        return self.posterior.explain(self.design(menu))

    def predict(self, drink: Drink) -> Prediction:
        return self.predictions([drink])[0]

    def predictions(self, drinks: list[Drink]) -> list[Prediction]:
        menu = Menu(drinks, self.prior)
        figures = np.column_stack([self.means(menu), *self.ranges(menu)]).tolist()
        return [
            Prediction(
                mean, low, high, reasons_from(terms), reasons_from([t for t in terms if t.is_personal])
            )
            for (mean, low, high), terms in zip(figures, self.terms(menu), strict=True)
        ]

    def terms(self, menu: Menu) -> Iterator[list[Term]]:
        """For each drink, what sets its prediction apart from the level of its kind, or of the classics.

        The crowd's view is one term: its weights for single features overlap, and mean little alone.
        """
        features, weights, firsts = list(menu.features), self.weights(menu), self.first_impressions(menu)
        for place, drink in enumerate(menu.drinks):
            columns, amounts = menu.columns[menu.entries(place)], menu.values[menu.entries(place)]
            *own, (crowd_column, crowd) = zip(columns.tolist(), amounts.tolist(), strict=True)
            terms = []
            for column, amount in own:
                name = features[column]
                if not name.endswith(("|level|", "|classic|")):
                    terms.append(Term(name, amount, amount * weights[column], name in self.places))
                elif drink.crowd is None and name.endswith("|classic|"):
                    crowd -= amount * menu.crowd_weights[column]
            name = features[crowd_column] + SCORED * (drink.crowd is not None)
            terms.append(Term(name, 1, (1 + weights[crowd_column]) * crowd))
            if (score := self._score_given(drink, menu.keys[place])) is not None:
                pull = REPEAT_SHARE * (score - firsts[place])
                terms.append(Term(f"{ANY}|repeat|{round(score, 1):g}", 1, pull))
            yield terms

    def preferences(self) -> Preferences:
        """The weights for cocktails, in the form that the generator optimises."""
        return self._preferences

    @cached_property
    def _preferences(self) -> Preferences:
        own = dict.fromkeys(name for name in self.places if name.startswith(STEERING))
        features = [*(self.prior.steering | own), "cocktail|crowd|"]
        rows, places = self.prior.rows_of(features), [self.places.get(name, -1) for name in features]
        loadings = self.prior.loadings[rows]
        weights = self._padded_mean[places] * self.prior.spreads_of(features, self.conviction)
        weights += loadings @ self.posterior.mean[: loadings.shape[1]]
        weights += CROWD_SHARE * (1 + weights[-1]) * self.prior.crowd[rows]
        return preferences_from(dict(zip(features, weights.tolist(), strict=True)))

    @cached_property
    def _padded_mean(self) -> Floats:
        """With a zero at the end, for any feature whose place is -1."""
        return np.append(self.posterior.mean, 0.0)

    def _score_given(self, drink: Drink, key: str) -> float | None:
        tasted = self.tasted.get(key)
        return tasted.score if tasted and tasted.build == build_of(drink) else None


def _located(menu: Menu, places: dict[str, int]) -> NDArray[np.intp]:
    return np.fromiter(map(places.get, menu.features, repeat(-1)), np.intp, len(menu.features))


def _likeliest(posteriors: dict[float, Posterior], count: int) -> float:
    """The conviction that best explains `count` ratings, whatever the person's scatter (Student's t)."""

    def log_odds(conviction: float) -> float:
        fit = posteriors[conviction]
        return (
            CONVICTIONS[conviction]
            - (fit.volume + (SCALE_RATINGS + count) * log(SCALE_RATINGS + fit.misfit)) / 2
        )

    return max(posteriors, key=log_odds)


def _commonest(menu: Menu) -> Iterator[str]:
    """The features that get a personal weight: of each facet the most tasted, and among equals the newest."""
    features = list(menu.features)
    taken: Counter[str] = Counter()
    spreads = menu.spreads(min(CONVICTIONS))
    for column in np.argsort(np.bincount(menu.columns), kind="stable")[::-1].tolist():
        facet = facet_of(features[column])
        taken[facet] += 1
        if taken[facet] <= MOST_PER_FACET and spreads[column]:
            yield features[column]


def _blocks(
    menu: Menu, scores: Floats, places: NDArray[np.intp], conviction: float, first: int = 0
) -> Iterator[tuple[Rows, Floats]]:
    """Rows and how far their scores lie from the crowd's, scaled to unit noise."""
    for start in range(first, len(scores), _BLOCK):
        block = slice(start, start + _BLOCK)
        rows, deviations = menu.design(places, conviction, start, block.stop), np.sqrt(menu.noise[block])
        yield (
            Rows(rows.values / deviations[:, None], rows.places),
            (scores - menu.consensus)[block] / deviations,
        )
