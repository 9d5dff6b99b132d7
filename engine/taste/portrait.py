"""A palate in a few facts: what the person leans towards, and how well they have been predicted."""

from collections.abc import Iterator, Sequence
from statistics import NormalDist

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.drinks.drink import Kind, Rating
from engine.taste.features import split_feature
from engine.taste.known import KINDS, MARKED, known_drinks
from engine.taste.menu import Menu
from engine.taste.palate import HIGHEST, LOWEST, Palate
from engine.taste.reasons import subject

RECENT = 300  # ratings that are looked through
MOST_EACH_WAY = 5
FEWEST_FOR_RECORD, MOST_FOR_RECORD = 5, 50

_FACETS = ("ingredient", "family", "style", "group", "region", "country", "flavour", "strength")
_SMALLEST = 0.15  # points
_LEAST_CERTAINTY = 0.7
_SAME_DRINKS = 0.6  # the overlap from which two sets of drinks count as one
_MOST_TWINS = 3  # leanings that rest on the same ratings

Mask = NDArray[np.bool_]


class Leaning(Struct, frozen=True):
    """How far a person's ratings of some drinks lie from the crowd's, beyond their level for the kind."""

    kind: Kind
    subject: str
    points: float
    low: float  # the ends of an 80% range
    high: float
    certainty: float  # that the sign is right
    ratings: int  # of such drinks


class Record(Struct, frozen=True):
    count: int
    miss: float  # the mean absolute error
    plain_miss: float  # of the mean of the other ratings
    in_range: int


class _Candidate(Struct, frozen=True):
    leaning: Leaning
    rated: Mask  # which of the person's drinks have its subject
    examples: Mask  # and which of the known ones


def leanings(palate: Palate, recent: Sequence[Rating]) -> list[Leaning]:
    """The clearest likes, then the clearest dislikes."""
    found = [each for kind in KINDS for each in _distinct(list(_candidates(palate, recent, kind)))]
    found.sort(key=_clarity, reverse=True)
    likes = [each for each in found if each.points > 0][:MOST_EACH_WAY]
    dislikes = [each for each in found if each.points < 0][:MOST_EACH_WAY]
    return [each for side in (likes, dislikes) for each in sorted(side, key=lambda each: -abs(each.points))]


def record_of(palate: Palate, recent: Sequence[Rating]) -> Record | None:
    """Each drink is predicted from all the other ratings, which a linear model can do without refitting."""
    drinks = list({rating.drink.key: rating.drink for rating in recent}.values())
    menu = Menu([drink for drink in drinks if drink.key in palate.tasted][-MOST_FOR_RECORD:], palate.prior)
    if len(menu.drinks) < FEWEST_FOR_RECORD:
        return None
    scores = np.array([palate.tasted[key].score for key in menu.keys])
    doubt = (palate.design(menu).values ** 2).sum(axis=1) - (palate.explained(menu) ** 2).sum(axis=1)
    kept = 1 - doubt / menu.noise  # the share of an error that is left once the rating has been learned
    guesses = (scores - (scores - palate.first_impressions(menu)) / kept).clip(LOWEST, HIGHEST)
    reach = menu.reach * np.sqrt(palate.scatter * menu.noise / kept)
    others = (scores.sum() - scores) / (len(scores) - 1)
    misses = abs(scores - guesses)
    return Record(len(scores), misses.mean(), abs(scores - others).mean(), int((misses <= reach).sum()))


def _candidates(palate: Palate, recent: Sequence[Rating], kind: Kind) -> Iterator[_Candidate]:
    """A leaning for each thing that the person has tasted.

    Features come in clusters, such as Islay, peated and smoky, so no one weight means much. What does is
    the mean prediction for the known drinks that have a feature, against that for all of their kind.
    """
    drinks = [rating.drink for rating in recent if rating.drink.kind is kind]
    if not drinks:
        return
    rated, known = Menu(drinks, palate.prior), known_drinks(kind)
    features = [name for name in rated.features if name in known.features and _is_subject(name, kind)]
    topics = [(name, sign) for name in features for sign in ((1, -1) if "|strength|" in name else (1,))]
    had, having = _having(rated, topics), _having(known, topics)
    contrasts = having / np.maximum(having.sum(axis=1, keepdims=True), 1) - 1 / len(known.drinks)
    points = contrasts @ (palate.first_impressions(known) - known.consensus)
    variances = ((contrasts @ known.prior_rows(palate.conviction)) ** 2).sum(axis=1)
    variances -= ((contrasts @ palate.explained(known)) ** 2).sum(axis=1)
    for topic, mean, variance, ratings, examples in zip(
        topics, points.tolist(), variances, had, having, strict=True
    ):
        if ratings.any() and examples.any() and abs(mean) >= _SMALLEST:
            belief = NormalDist(mean, (palate.scatter * max(variance, 1e-6)) ** 0.5)
            certainty = max(belief.cdf(0), 1 - belief.cdf(0))
            ends = belief.inv_cdf(0.1), belief.inv_cdf(0.9)
            if certainty >= _LEAST_CERTAINTY:
                leaning = Leaning(kind, subject(*topic), mean, *ends, certainty, int(ratings.sum()))
                yield _Candidate(leaning, ratings, examples)


def _is_subject(feature: str, kind: Kind) -> bool:
    scope, facet, _ = split_feature(feature)
    return scope == kind and facet in _FACETS


def _having(menu: Menu, topics: list[tuple[str, int]]) -> Mask:
    amounts = np.zeros((len(menu.features), len(menu.drinks)), dtype=np.float32)
    amounts[menu.columns, menu.owners] = menu.values
    signs = np.array([sign for _, sign in topics])
    return amounts[[menu.features[name] for name, _ in topics]] * signs[:, None] >= MARKED


def _distinct(candidates: list[_Candidate]) -> list[Leaning]:
    """Without those that say the same as a clearer one, or only repeat what a single rating says."""
    kept: list[_Candidate] = []
    for each in sorted(candidates, key=lambda each: _clarity(each.leaning), reverse=True):
        is_repeat = any(_overlap(each.examples, other.examples) >= _SAME_DRINKS for other in kept)
        is_echo = each.leaning.ratings == 1 and any((each.rated & other.rated).any() for other in kept)
        is_repeat |= any(_is_nested(each, other) for other in kept)
        twins = sum(_overlap(each.rated, other.rated) >= _SAME_DRINKS for other in kept)
        if not (is_repeat or is_echo) and twins < _MOST_TWINS:
            kept.append(each)
    return [each.leaning for each in kept]


def _is_nested(one: _Candidate, other: _Candidate) -> bool:
    """As rum and white rum are, for someone who has rated no other rum."""
    shared = np.count_nonzero(one.examples & other.examples)
    return np.array_equal(one.rated, other.rated) and shared in (one.examples.sum(), other.examples.sum())


def _overlap(one: Mask, other: Mask) -> float:
    return np.count_nonzero(one & other) / np.count_nonzero(one | other)


def _clarity(leaning: Leaning) -> float:
    """Large for a leaning that is large, sure, and borne out by several ratings."""
    least = leaning.low if leaning.points > 0 else -leaning.high
    return (least + abs(leaning.points) / 2) * min(leaning.ratings, 3)
