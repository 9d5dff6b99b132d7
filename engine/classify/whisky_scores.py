"""A whisky's country, flavour family and nearest distilleries, from flavour scores."""

from functools import cache

import numpy as np

from engine.classify.fields import Matrix, Scores, as_matrix
from engine.classify.flavour_model import FlavourModel, flavour_inputs
from engine.classify.network import ramps, with_gaps_marked
from engine.files import load_model

MODEL = "whisky_scores"

_SCORE_KNOTS = np.arange(0.25, 9, dtype=np.float32)
_ABV_KNOTS = np.arange(41, 58, 2, dtype=np.float32)
_STANDS_OUT = 0.5  # points above the usual score
_UNMENTIONED_WEIGHT = 0.1


def with_one_smoke(values: Matrix) -> Matrix:
    """The tasters' table holds one figure under both smoky and peaty, so the larger stands for both."""
    merged = values.copy()
    merged[:, :2] = np.fmax(values[:, :1], values[:, 1:2])
    return merged


def whisky_inputs(values: Matrix) -> Matrix:
    flavours, abv = with_one_smoke(values)[:, 1:-1], values[:, -1:]
    strength = with_gaps_marked((np.clip(abv, 40, 70) - 47) / 6)
    parts = [flavour_inputs(flavours), ramps(flavours, _SCORE_KNOTS), strength, ramps(abv, _ABV_KNOTS)]
    return np.hstack(parts, dtype=np.float32)


class WhiskyModel(FlavourModel):
    kind = "whisky"

    def _plain_odds(self, values: Matrix) -> Matrix:
        return self._network.odds(whisky_inputs(values))

    def odds_of(self, values: Matrix) -> Matrix:
        return super().odds_of(with_one_smoke(values))

    def most_telling(self, scores: Scores) -> str | None:
        smoke = [scores[name] for name in ("smoky", "peaty") if name in scores]
        return super().most_telling({**scores, "smoky": max(smoke), "peaty": max(smoke)} if smoke else scores)

    def family(self, scores: Scores) -> str:
        """The nearest flavour family, such as "smoky and briny". Empty if no flavour stands out."""
        flavours = with_one_smoke(as_matrix([scores], self._flavours))
        # A family is named only for what was tasted: "smoky 0" alone is not "floral and tart".
        tasted = (self._arrays["families_leading"] & (flavours > self._usual() + _STANDS_OUT)).any(axis=1)
        distances = np.where(tasted, self._distances(flavours, "families"), np.inf)
        return str(self._arrays["families"][distances.argmin()]) if tasted.any() else ""

    def nearest(self, scores: Scores, count: int = 3) -> list[str]:
        """The distilleries whose bottles, on average, score most like this."""
        flavours = with_one_smoke(as_matrix([scores], self._flavours))
        if np.isnan(flavours).all():
            return []
        return self._arrays["distilleries"][
            self._distances(flavours, "distilleries").argsort()[:count]
        ].tolist()

    def _usual(self) -> Matrix:
        return self._arrays["shares"] @ self._arrays["profiles"]

    def _distances(self, flavours: Matrix, group: str) -> Matrix:
        """A flavour that went unmentioned was probably not striking, so it counts a little as the usual."""
        missing = np.isnan(flavours)
        gaps = self._arrays[f"{group}_profiles"] - np.where(missing, self._usual(), flavours)
        return (np.where(missing, _UNMENTIONED_WEIGHT, 1) * gaps**2).sum(axis=1)


@cache
def load_whisky_model() -> WhiskyModel:
    return WhiskyModel(load_model(MODEL))
