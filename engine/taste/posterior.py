"""Bayesian linear regression in closed form, with standard normal weights and rows of unit noise."""

from collections.abc import Iterable
from math import log

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from engine.taste.prior import Floats


class Rows(Struct, frozen=True):
    """Rows of the design, with only the columns that any of them uses."""

    values: Floats
    places: NDArray[np.intp]  # of each column's weight


class Posterior(Struct, frozen=True):
    """The covariance is `I - explained @ explained.T`, which stays small while there are few observations."""

    mean: Floats
    explained: NDArray[np.float32]  # weights by observations
    misfit: float  # the sum of squared standardised errors: about 1 for each typical observation
    volume: float  # the log determinant of the observations' covariance

    def explain(self, rows: Rows) -> Floats:
        """Vectors whose products are the prior covariance of the rows that observations have removed."""
        return (rows.values.astype(np.float32) @ self.explained[rows.places]).astype(float)

    def observed(self, row: Rows, target: float, width: int) -> "Posterior":
        """After one more observation, which may bring the number of weights up to `width`."""
        known, observations = self.explained.shape
        explained = np.zeros((width, observations + 1), dtype=np.float32)
        explained[:known, :-1] = self.explained
        wider = replace(self, mean=np.append(self.mean, np.zeros(width - known)), explained=explained)
        direction, doubt, error = wider._effect_of(row, target)
        explained[:, -1] = direction / np.sqrt(1 + doubt)
        mean = wider.mean + direction * error / (1 + doubt)
        return Posterior(mean, explained, self.misfit + error**2 / (1 + doubt), self.volume + log(1 + doubt))

    def corrected(self, row: Rows, target: float, change: float) -> "Posterior":
        """As if an earlier observation of `target` had been `target + change`."""
        direction, doubt, error = self._effect_of(row, target)
        misfit = self.misfit + 2 * change * error + change**2 * (1 - doubt)
        return replace(self, mean=self.mean + direction * change, misfit=misfit)

    def _effect_of(self, row: Rows, target: float) -> tuple[Floats, float, float]:
        """One row's covariance with each weight, its variance, and its error."""
        values = row.values[0]
        direction = -(self.explained @ self.explain(row)[0].astype(np.float32)).astype(float)
        direction[row.places] += values
        return (
            direction,
            float(values @ direction[row.places]),
            float(target - values @ self.mean[row.places]),
        )


def solve(blocks: Iterable[tuple[Rows, Floats]], width: int) -> Posterior:
    """Fit blocks of rows and their targets, in time linear in the number of rows."""
    rows: NDArray[np.floating] = np.zeros((0, width + 1))
    for block, targets in blocks:
        added = np.zeros((len(targets), width + 1))
        added[:, block.places], added[:, -1] = block.values, targets
        rows = np.vstack([rows, added])
        if len(rows) > width + 1:
            # Any rows with the same products give the same posterior, and this many are enough.
            rows = np.linalg.cholesky(rows.T @ rows + 1e-8 * np.eye(width + 1), upper=True)
    whitening = np.linalg.inv(np.linalg.cholesky(rows[:, :-1] @ rows[:, :-1].T + np.eye(len(rows))))
    explained, errors = rows[:, :-1].T @ whitening.T, whitening @ rows[:, -1]
    volume = -2 * np.log(whitening.diagonal()).sum()
    return Posterior(explained @ errors, explained.astype(np.float32), float(errors @ errors), float(volume))
