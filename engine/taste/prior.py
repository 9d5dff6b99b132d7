"""What is known of a person before their first rating: the crowd's taste, and how people differ from it."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.drinks.drink import Kind
from engine.files import MODELS, Arrays, load_model, save_model
from engine.taste.features import ANY, STEERING, facet_of

Floats = NDArray[np.float64]

MODEL_NAME = "taste"

# Some people's likes and dislikes are far stronger than most reviewers'. A person's conviction multiplies
# the spreads of their tastes; these are its values, with their log odds before any rating.
CONVICTIONS = {0.5: 0.0, 2.0: -2.0, 4.0: -3.5}
_WIDEST = 0.45  # points, for any one taste
_LEAST_PAIR = 0.02  # points
_NOT_TASTES = ("|level", "|crowd", "|maker", "|word")


class Habits(Struct, frozen=True):
    """How one kind of drink gets rated, in points out of 10."""

    centre: float  # the crowd's score for an average drink
    noise: float  # the variance of a rating that no feature explains
    discord: float  # how fast its logarithm rises as the crowd's score falls: people agree on good drinks
    unscored: float  # added to it when the crowd's score of the drink is not known
    reach: float  # standard deviations from the middle to the end of an 80% range


def noise_factors(discord: float | Floats, leads: Floats) -> Floats:
    """What the noise is multiplied by, for drinks that the crowd puts `leads` points above the centre."""
    return np.exp(-discord * leads.clip(-2.5, 1))


class Prior(Struct, frozen=True, dict=True):
    """A person's weights are the crowd's, plus `loadings` times a few factors, plus a part of their own."""

    rows: dict[str, int]  # of each feature in the two arrays, whose last row is zeros, for any other feature
    crowd: NDArray[np.float32]
    loadings: NDArray[np.float32]  # features by factors: which tastes vary together
    spreads: dict[str, float]  # by "scope|facet" or by feature: the standard deviation of the own part
    habits: dict[Kind, Habits]
    checksum: int = 0  # of its file, which tells whether a stored palate started from it

    def rows_of(self, features: Iterable[str]) -> NDArray[np.intp]:
        rows = self.rows
        return np.array([rows.get(feature, -1) for feature in features], dtype=np.intp)

    def spreads_of(self, features: Iterable[str], conviction: float) -> Floats:
        spreads = self._scaled_spreads[conviction]
        return np.array([spreads.get(feature) or spreads.get(facet_of(feature), 0.0) for feature in features])

    @cached_property
    def steering(self) -> dict[str, None]:
        """The features by which the crowd sways the generator. Most of its pairs weigh next to nothing."""
        is_weighty = (np.abs(self.crowd) >= _LEAST_PAIR).tolist()
        return dict.fromkeys(
            name
            for name, row in self.rows.items()
            if name.startswith(STEERING) and (is_weighty[row] or "|pair|" not in name)
        )

    @cached_property
    def _scaled_spreads(self) -> dict[float, dict[str, float]]:
        tastes = [name for name in self.spreads if not (name.startswith(ANY) or name.endswith(_NOT_TASTES))]
        return {
            conviction: self.spreads
            | {name: min(self.spreads[name] * conviction, _WIDEST) for name in tastes}
            for conviction in CONVICTIONS
        }


def save_prior(prior: Prior, about: dict[str, Any], folder: Path) -> None:
    tables = msgspec.json.encode((list(prior.rows), prior.spreads, prior.habits))
    arrays: Arrays = {
        "tables": np.frombuffer(tables, np.uint8),
        "crowd": prior.crowd,
        "loadings": prior.loadings,
    }
    save_model(MODEL_NAME, arrays, about, folder)


@cache
def load_prior(folder: Path = MODELS) -> Prior:
    arrays = load_model(MODEL_NAME, folder)
    features, spreads, habits = msgspec.json.decode(
        arrays["tables"].data, type=tuple[list[str], dict[str, float], dict[Kind, Habits]]
    )
    rows = {feature: row for row, feature in enumerate(features)}
    checksum = crc32(b"".join([array.tobytes() for array in arrays.values()]))
    return Prior(rows, arrays["crowd"], arrays["loadings"], spreads, habits, checksum)
