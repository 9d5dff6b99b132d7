"""What the beer and whisky models share: odds from flavour scores, and the reasons for them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from engine.classify.fields import Matrix, Scores, as_matrix, fields
from engine.classify.network import Network, softmax, with_gaps_marked
from engine.files import Arrays

_MOST_EVIDENCE = 4
_LEAST_LIFT = 1.05  # A figure counts as evidence if it multiplies the odds by this much.


def flavour_names(kind: str) -> list[str]:
    return [name for name, field in fields(kind).items() if field.is_flavour]


def flavour_inputs(flavours: Matrix) -> Matrix:
    """Each score as it stands, and against the others, since some people score everything high."""
    roots = 1.5 * (np.sqrt(flavours) - 1.8)
    given = ~np.isnan(roots)
    level = np.nansum(roots, axis=1, keepdims=True) / np.maximum(given.sum(axis=1, keepdims=True), 1)
    return np.hstack([with_gaps_marked(roots), np.where(given, roots - level, 0)], dtype=np.float32)


class FlavourModel(ABC):
    """Works on matrices whose columns are the fields of its `kind`, in the table's order."""

    kind: str

    def __init__(self, arrays: Arrays) -> None:
        self.labels: list[str] = arrays["labels"].tolist()
        self._arrays = arrays
        self._network = Network(arrays)
        self._names = list(fields(self.kind))
        self._flavours = flavour_names(self.kind)

    @abstractmethod
    def _plain_odds(self, values: Matrix) -> Matrix:
        """Each label's odds, if labels are as common as they were in training."""

    def odds(self, rows: Sequence[Scores]) -> Matrix:
        """Calibrated odds, with a column for each of `labels`."""
        return self.odds_of(as_matrix(rows, self._names))

    def odds_of(self, values: Matrix) -> Matrix:
        # A full profile can tell a rare style from a common one, so rarity is mostly forgiven.
        # With a score or two, the common style is still the better bet.
        given = 1 - np.isnan(values[:, : len(self._flavours)]).mean(axis=1, keepdims=True)
        forgiven = self._arrays["evenness"] * given * np.log(self._arrays["shares"])
        logits = np.log(self._plain_odds(values) + 1e-9) - forgiven
        with_none, with_all = self._arrays["temperatures"]
        return softmax(logits / (with_none + given * (with_all - with_none)))

    def evidence(self, scores: Scores, label: str) -> list[str]:
        """The figures that speak most for `label`, strongest first."""
        names = list(scores)
        without = [{other: scores[other] for other in names if other != name} for name in names]
        alone = [{name: scores[name]} for name in names]
        odds = self._plain_odds(as_matrix([scores, {}, *without, *alone], self._names))
        whole, nothing, *parts = odds[:, self.labels.index(label)] + 1e-9
        # Two scores that say the same would each seem needless, so each is also tried alone.
        lifts = np.sqrt(whole / np.array(parts[: len(names)]) * np.array(parts[len(names) :]) / nothing)
        best = [index for index in np.argsort(-lifts)[:_MOST_EVIDENCE] if lifts[index] >= _LEAST_LIFT]
        return [fields(self.kind)[names[index]].show(scores[names[index]]) for index in best]

    def most_telling(self, scores: Scores) -> str | None:
        """The missing flavour on which the likely labels differ most."""
        odds = self.odds([scores])[0]
        profiles = self._arrays["profiles"]
        contrast = odds @ (profiles - odds @ profiles) ** 2 / (odds @ self._arrays["variances"] + 0.5)
        ranked = (self._flavours[index] for index in np.argsort(-contrast))
        return next((name for name in ranked if name not in scores), None)

    def profile(self, label: str) -> Scores:
        """The label's mean score for each flavour."""
        means = self._arrays["profiles"][self.labels.index(label)]
        return {name: round(float(mean), 1) for name, mean in zip(self._flavours, means, strict=True)}
