"""Fits the networks that read scores and lab figures.

scikit-learn's perceptron takes one fixed table of hard labels. These learn from a teacher's odds, and from
examples drawn afresh for every step, with figures blurred and left out as people blur and omit them.
"""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise

import numpy as np
from msgspec import Struct

from engine.classify.fields import Matrix
from engine.classify.network import softmax
from engine.files import Arrays
from engine.training.results import SEED

Draw = Callable[[np.random.Generator, int], tuple[Matrix, Matrix]]
"""Gives so many examples: their inputs, and the odds that the network should answer with."""

_BATCH = 256
_BATCHES_PER_DRAW = 20
_LEARNING_RATE = 6e-3
_WARM_UP_STEPS = 100


class Schedule(Struct, frozen=True):
    hidden: tuple[int, ...]
    members: int
    passes: int  # examples drawn for each real drink
    weight_decay: float


def fit_network(draw: Draw, drinks: int, schedule: Schedule) -> Arrays:
    """The arrays that `Network` runs."""
    rng = np.random.default_rng(SEED)
    steps = schedule.passes * drinks // _BATCH
    members = [_fit_member(draw, steps, schedule, rng) for _ in range(schedule.members)]
    return {name: np.stack([member[name] for member in members]) for name in members[0]}


def leave_out(values: Matrix, rng: np.random.Generator, share: float) -> Matrix:
    """Blank out anything from none to all of the figures in a `share` of the rows."""
    rate = rng.random((len(values), 1)) * (rng.random((len(values), 1)) < share)
    return np.where(rng.random(values.shape) < rate, np.nan, values).astype(np.float32)


def _fit_member(draw: Draw, steps: int, schedule: Schedule, rng: np.random.Generator) -> Arrays:
    """AdamW on cross-entropy, with a learning rate that falls to zero."""
    inputs, wanted = draw(rng, 1)
    shapes = list(pairwise([inputs.shape[1], *schedule.hidden, wanted.shape[1]]))
    weights = [rng.standard_normal(shape, dtype=np.float32) / shape[0] ** 0.5 for shape in shapes]
    biases = [np.zeros((1, width), dtype=np.float32) for _, width in shapes]
    parameters = weights + biases
    decays = [schedule.weight_decay] * len(weights) + [0] * len(biases)
    means = [np.zeros_like(parameter) for parameter in parameters]
    squares = [np.zeros_like(parameter) for parameter in parameters]

    for step, batch in enumerate(islice(_batches(draw, rng), steps), start=1):
        rate = _LEARNING_RATE * min(step / _WARM_UP_STEPS, 1) * (1 - step / steps)
        gradients = _gradients(weights, biases, *batch)
        for parameter, gradient, mean, square, decay in zip(
            parameters, gradients, means, squares, decays, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            parameter -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-7) + decay * parameter)

    return {
        **{f"weights_{n}": layer for n, layer in enumerate(weights)},
        **{f"biases_{n}": layer for n, layer in enumerate(biases)},
    }


def _batches(draw: Draw, rng: np.random.Generator) -> Iterator[tuple[Matrix, Matrix]]:
    while True:
        inputs, wanted = draw(rng, _BATCH * _BATCHES_PER_DRAW)
        yield from zip(np.split(inputs, _BATCHES_PER_DRAW), np.split(wanted, _BATCHES_PER_DRAW), strict=True)


def _gradients(weights: list[Matrix], biases: list[Matrix], inputs: Matrix, wanted: Matrix) -> list[Matrix]:
    """Backpropagation: the gradients of the weights, then those of the biases."""
    signals = [inputs]
    for layer, bias in zip(weights[:-1], biases, strict=False):
        signals.append(np.maximum(signals[-1] @ layer + bias, 0))
    errors = [(softmax(signals[-1] @ weights[-1] + biases[-1]) - wanted) / len(inputs)]
    for layer, signal in zip(weights[:0:-1], signals[:0:-1], strict=True):
        errors.insert(0, (errors[0] @ layer.T) * (signal > 0))
    return [
        *(signal.T @ error for signal, error in zip(signals, errors, strict=True)),
        *(error.sum(axis=0, keepdims=True) for error in errors),
    ]
