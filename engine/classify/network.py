"""A small neural network, run with numpy alone."""

import numpy as np

from engine.classify.fields import Matrix
from engine.files import Arrays

_ROWS_AT_ONCE = 2048


def softmax(logits: Matrix) -> Matrix:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def with_gaps_marked(values: Matrix) -> Matrix:
    """Centred values as a network takes them: zero where one is missing, and a flag that says so."""
    missing = np.isnan(values)
    return np.hstack([np.where(missing, 0, values), missing], dtype=np.float32)


def ramps(values: Matrix, knots: Matrix) -> Matrix:
    """A soft step at each knot, for each column. Thresholds are easier to learn from these."""
    steps = np.clip((values[:, :, None] - knots) / (knots[1] - knots[0]), -0.5, 0.5)
    return np.where(np.isnan(steps), 0, steps).reshape(len(values), values.shape[1] * len(knots))


class Network:
    """Several perceptrons of one shape, whose odds are averaged. Each array's first axis is the member."""

    def __init__(self, arrays: Arrays) -> None:
        depth = sum(name.startswith("weights_") for name in arrays)
        self._layers = [(arrays[f"weights_{n}"], arrays[f"biases_{n}"]) for n in range(depth)]

    def odds(self, inputs: Matrix) -> Matrix:
        parts = np.split(inputs, range(_ROWS_AT_ONCE, len(inputs), _ROWS_AT_ONCE))
        return np.vstack([self._forward(part) for part in parts])

    def _forward(self, signal: Matrix) -> Matrix:
        *hidden, (last_weights, last_biases) = self._layers
        for weights, biases in hidden:
            signal = np.maximum(signal @ weights + biases, 0)
        return softmax(signal @ last_weights + last_biases).mean(axis=0)
