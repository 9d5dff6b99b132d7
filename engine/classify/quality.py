"""The grade that a tasting panel would give a red or white wine, from its lab figures."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec import Struct

from engine.classify.fields import Matrix, Scores, as_matrix, fields
from engine.classify.network import Network, ramps, softmax, with_gaps_marked
from engine.files import Arrays, load_model
from engine.text import fold

MODEL = "wine_quality"
COLOURS = ("red", "white")
RANGE_ODDS = 0.8

_KNOTS = np.linspace(-1.5, 1.5, 5, dtype=np.float32)
_LEAST_EFFECT = 0.03  # grades


def colour_in(text: str) -> str | None:
    stated = set(fold(text).split()) & set(COLOURS)
    return stated.pop() if len(stated) == 1 else None


class Effect(Struct, frozen=True):
    name: str
    value: float
    points: float  # how far the figure moves the expected grade


class Assessment(Struct, frozen=True):
    candidates: list[tuple[int, float]]  # grade and odds, best first
    expected: float
    low: int
    high: int
    effects: list[Effect]  # largest first
    warnings: list[str]


def lab_features(values: Matrix, medians: Matrix) -> Matrix:
    """The figures on a log scale, and three that a winemaker would work out from them."""
    column = dict(zip(fields("quality"), values.T, strict=True))
    free, total = column["free SO2"], column["total SO2"]
    free_share = free / np.maximum(total, free + 1)
    bound = np.log1p(np.maximum(total - free, 0))
    # What density is left once sugar and alcohol are accounted for: acids, minerals and tannin.
    extract = column["density"] - 0.00038 * column["residual sugar"] + 0.0011 * column["alcohol"]
    return np.column_stack([np.log(values / medians + 0.1), free_share, bound, extract])


def standard_features(values: Matrix, colour: int, scales: Arrays) -> Matrix:
    """`lab_features` in standard deviations from the colour's mean, with the colour as a last column."""
    seen = np.clip(values, scales["lowest"][colour], scales["highest"][colour])
    features = lab_features(seen, scales["medians"][colour])
    standard = np.clip((features - scales["means"][colour]) / scales["deviations"][colour], -4, 4)
    return np.column_stack([standard, np.full(len(values), 2 * colour - 1)]).astype(np.float32)


def quality_inputs(features: Matrix) -> Matrix:
    return np.hstack([with_gaps_marked(features), 1.5 * ramps(features[:, :-1], _KNOTS)], dtype=np.float32)


def likely_range(odds: Matrix) -> tuple[int, int]:
    """The first and last column of a run, grown from the likeliest grade, that holds `RANGE_ODDS`."""
    low = high = int(odds.argmax())
    while odds[low : high + 1].sum() < RANGE_ODDS:
        if high == len(odds) - 1 or (low > 0 and odds[low - 1] > odds[high + 1]):
            low -= 1
        else:
            high += 1
    return low, high


class QualityModel:
    def __init__(self, arrays: Arrays) -> None:
        self.grades: list[int] = arrays["grades"].tolist()
        self._arrays = arrays
        self._network = Network(arrays)
        self._fields = fields("quality")
        self._seen = {
            colour: dict(zip(self._fields, zip(lows, highs, strict=True), strict=True))
            for colour, lows, highs in zip(
                COLOURS, arrays["lowest"].tolist(), arrays["highest"].tolist(), strict=True
            )
        }

    def odds(self, colour: str, rows: Sequence[Scores]) -> Matrix:
        """Calibrated odds, with a column for each of `grades`."""
        return self.odds_of(colour, as_matrix(rows, list(self._fields)))

    def odds_of(self, colour: str, values: Matrix) -> Matrix:
        features = standard_features(values, COLOURS.index(colour), self._arrays)
        odds = self._network.odds(quality_inputs(features))
        return softmax(np.log(odds + 1e-9) / self._arrays["temperature"])

    def assess(self, colour: str, scores: Scores) -> Assessment:
        without = [{other: scores[other] for other in scores if other != name} for name in scores]
        alone = [{name: value} for name, value in scores.items()]
        odds = self.odds(colour, [scores, {}, *without, *alone])
        expected, unknown, *parts = (odds @ self.grades).tolist()
        # Density repeats what alcohol says, so each figure is both taken away from the rest and tried alone.
        effects = [
            Effect(name, scores[name], (expected - rest + single - unknown) / 2)
            for name, rest, single in zip(scores, parts[: len(scores)], parts[len(scores) :], strict=True)
        ]
        effects.sort(key=lambda effect: -abs(effect.points))
        low, high = likely_range(odds[0])
        return Assessment(
            candidates=sorted(zip(self.grades, odds[0].tolist(), strict=True), key=lambda pair: -pair[1]),
            expected=expected,
            low=self.grades[low],
            high=self.grades[high],
            effects=[effect for effect in effects if abs(effect.points) >= _LEAST_EFFECT],
            warnings=self.warnings(colour, scores),
        )

    def warnings(self, colour: str, scores: Scores) -> list[str]:
        """A sentence for each figure beyond anything in the training data."""
        sentences = []
        for name, value in scores.items():
            low, high = self._seen[colour][name]
            if not low <= value <= high:
                field = self._fields[name]
                sentences.append(
                    f"{field.show(value)} is outside the range of the {colour} Vinho Verde wines that I "
                    f"learned from ({low:g} to {field.amount(high)}), so treat this as a guess."
                )
        return sentences


@cache
def load_quality_model() -> QualityModel:
    return QualityModel(load_model(MODEL))
