"""Minibatch training of the network that `NoteModel` runs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.classify.network import softmax
from engine.classify.words import Floats, Ints, Terms
from engine.files import Arrays
from engine.training.note_linear import as_inputs
from engine.training.note_settings import Settings
from engine.training.results import SEED

_FRAGMENT_WORDS = (4, 30)


def fit_network(
    terms: Terms,
    parts: sparse.csr_array,
    classes: Ints,
    label_of_class: Ints,
    settings: Settings,
    on_epoch: Callable[[int], None],
) -> Arrays:
    """`classes` holds each note's finer class, and `parts` comes from `parts_of_terms`."""
    random = np.random.default_rng(SEED)
    network = _Network(parts.shape[1], np.bincount(classes, minlength=len(label_of_class)), settings, random)
    siblings = label_of_class[:, None] == label_of_class
    batches = -(-terms.notes // settings.batch)
    for epoch in range(settings.epochs):
        on_epoch(epoch + 1)
        inputs = _thinned(terms, parts.shape[0], settings, random)
        for step, rows in enumerate(np.array_split(random.permutation(terms.notes), batches)):
            left = 1 - (epoch + step / batches) / settings.epochs
            network.learn(inputs[rows] @ parts, classes[rows], siblings[classes[rows]], pace=min(1, 2 * left))
    return network.arrays(parts)


def _thinned(terms: Terms, size: int, settings: Settings, random: np.random.Generator) -> sparse.csr_array:
    """The notes for one epoch: some cut to their opening or to a passage, and all with terms dropped."""
    count, note = terms.notes, terms.note
    ends = np.zeros(count, np.int64)
    np.maximum.at(ends, note, terms.place + 1)
    is_long = ends > _FRAGMENT_WORDS[1] // 2
    is_cut = is_long & (random.random(count) < settings.fragments)
    spans = np.where(is_cut, random.integers(*_FRAGMENT_WORDS, count), ends)
    starts = random.integers(np.maximum(ends - spans, 0) + 1) * random.integers(2, size=count)
    dropout = np.where(is_long & ~is_cut, settings.term_dropout, settings.term_dropout / 3)

    inside = (terms.place >= starts[note]) & (terms.place < (starts + spans)[note])
    kept = inside & (random.random(len(note), np.float32) > dropout[note])
    return as_inputs(Terms(count, note[kept], terms.term[kept], terms.place[kept], terms.weight[kept]), size)


class _Network:
    """Members learn side by side, each from its own mistakes. Every layer's first axis is the member."""

    def __init__(
        self, parts: int, class_counts: Ints, settings: Settings, random: np.random.Generator
    ) -> None:
        self._settings, self._random = settings, random
        members, width, hidden, classes = settings.members, settings.width, settings.hidden, len(class_counts)

        def drawn(inputs: int, outputs: int) -> Floats:
            return random.standard_normal((members, inputs, outputs), np.float32) * inputs**-0.5

        self._vectors = np.zeros((parts, members * width), np.float32)
        self._squares = np.full(parts, 1e-3, np.float32)  # Adagrad, with one sum for each vector
        self._layers: list[NDArray[Any]] = [
            drawn(width, hidden),
            np.zeros((members, 1, hidden), np.float32),
            drawn(hidden, classes) / 2,
            drawn(width, classes),
            np.tile(np.log1p(class_counts, dtype=np.float32), (members, 1, 1)),
        ]
        self._moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in self._layers]
        self._steps = 0

    def learn(
        self, inputs: sparse.csr_array, classes: Ints, same_label: NDArray[np.bool_], pace: float
    ) -> None:
        settings, count = self._settings, len(classes)
        hidden, hidden_bias, output, direct, output_bias = self._layers
        used = np.bincount(inputs.indices, minlength=len(self._vectors)).nonzero()[0]
        inputs, vectors = inputs[:, used], self._vectors[used]

        summed = (inputs @ vectors).reshape(count, settings.members, settings.width).swapaxes(0, 1)
        active = summed @ hidden + hidden_bias
        kept = self._random.random(active.shape, np.float32) > settings.hidden_dropout
        gate = (kept & (active > 0)) / np.float32(1 - settings.hidden_dropout)
        active *= gate
        odds = softmax(active @ output + summed @ direct + output_bias)

        # Half of the loss is for the finer class, and half for any class with the right label.
        wanted = (odds + 1e-12) * same_label
        wanted /= 2 * wanted.sum(axis=2, keepdims=True)
        wanted[:, np.arange(count), classes] += 0.5
        error = odds - wanted
        active_error = error @ output.mT * gate
        summed_error = active_error @ hidden.mT + error @ direct.mT

        slope = inputs.T @ summed_error.swapaxes(0, 1).reshape(count, -1)
        self._squares[used] += np.einsum("ij,ij->i", slope, slope) / slope.shape[1]
        slope *= (settings.vector_rate * pace / np.sqrt(self._squares[used]))[:, None]
        vectors -= slope
        self._vectors[used] = vectors
        slopes = [
            summed.mT @ active_error,
            active_error.sum(axis=1, keepdims=True),
            active.mT @ error,
            summed.mT @ error,
            error.sum(axis=1, keepdims=True),
        ]
        self._adam(slopes, settings.layer_rate * pace)

    def _adam(self, slopes: list[Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5
        for layer, slope, (mean, square) in zip(self._layers, slopes, self._moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-6)

    def arrays(self, parts: sparse.csr_array) -> Arrays:
        """With each term's parts summed, and the members' logits averaged."""
        hidden, hidden_bias, output, direct, output_bias = self._layers
        return {
            "vectors": parts @ self._vectors,
            "hidden": hidden,
            "hidden_bias": hidden_bias,
            "output": np.concatenate(output) / len(output),
            "direct": np.concatenate(direct) / len(direct),
            "output_bias": output_bias.mean(axis=(0, 1)),
        }
