"""Bayesian linear regression in closed form, with standard normal weights and rows of unit noise."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.taste.prior import Floats


class Posterior(Struct, frozen=True):
    """The covariance is `I - explained.T @ explained`, which stays small while there are few observations."""

    mean: Floats
    explained: NDArray[np.float32]
    misfit: float  # the sum of squared standardised errors: about 1 for each typical observation

    def explain(self, rows: Floats) -> Floats:
        """Vectors whose products are the prior covariance between rows that the observations have removed."""
        return rows.astype(np.float32) @ self.explained.T

    def covariance_with(self, row: Floats) -> Floats:
        return row - self.explain(row) @ self.explained

    def widened(self, width: int) -> "Posterior":
        """With further weights, of which nothing is known yet."""
        extra = (0, width - len(self.mean))
        return Posterior(np.pad(self.mean, extra), np.pad(self.explained, ((0, 0), extra)), self.misfit)

    def observed(self, row: Floats, target: float) -> "Posterior":
        """After one more observation."""
        direction = self.covariance_with(row)
        variance = 1 + row @ direction
        error = target - row @ self.mean
        explained = np.vstack([self.explained, direction / np.sqrt(variance)], dtype=np.float32)
        return Posterior(
            self.mean + direction * error / variance, explained, self.misfit + error**2 / variance
        )

    def corrected(self, row: Floats, target: float, change: float) -> "Posterior":
        """As if an earlier observation of `target` had been `target + change`."""
        direction = self.covariance_with(row)
        misfit = self.misfit + 2 * change * (target - row @ self.mean) + change**2 * (1 - row @ direction)
        return Posterior(self.mean + direction * change, self.explained, misfit)


def solve(blocks: Iterable[Floats], width: int) -> Posterior:
    """Fit blocks of rows that have their target as a last column, in time linear in the number of rows."""
    rows = np.zeros((0, width + 1))
    for block in blocks:
        rows = np.vstack([rows, block])
        if len(rows) > width + 1:
            # Any rows with the same products give the same posterior, and this many are enough.
            rows = np.linalg.cholesky(rows.T @ rows + 1e-8 * np.eye(width + 1), upper=True)
    root = np.linalg.cholesky(rows[:, :-1] @ rows[:, :-1].T + np.eye(len(rows)))
    whitened = np.linalg.solve(root, rows)
    explained, errors = whitened[:, :-1], whitened[:, -1]
    return Posterior(errors @ explained, explained.astype(np.float32), float(errors @ errors))
