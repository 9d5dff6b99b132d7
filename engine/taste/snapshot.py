"""A palate as bytes, with the ratings that it stands for."""

from collections.abc import Sequence
from hashlib import blake2b

import msgspec
import numpy as np
from msgspec import Struct

from engine.drinks.drink import Kind
from engine.taste.palate import Palate, Tasted
from engine.taste.posterior import Posterior
from engine.taste.prior import load_prior

Mark = tuple[int, float]
"""A rating's id and score. Nothing else that the model sees of a rating can change."""


class Snapshot(Struct, frozen=True):
    palate: Palate
    ratings: int  # how many it has learned from
    digest: bytes  # of their marks

    @classmethod
    def of(cls, palate: Palate, marks: Sequence[Mark]) -> "Snapshot":
        return cls(palate, len(marks), _digest(marks))

    def begins(self, marks: Sequence[Mark]) -> bool:
        """Whether a history is this one, or this one with more at its end."""
        return _digest(marks[: self.ratings]) == self.digest


class _Packed(Struct, array_like=True):
    prior: int  # its checksum
    ratings: int
    digest: bytes
    places: dict[str, int]
    tasted: dict[str, Tasted]
    counts: dict[Kind, int]
    conviction: float
    mean: memoryview
    explained: memoryview
    misfit: float
    volume: float


def pack(snapshot: Snapshot) -> bytes:
    palate, posterior = snapshot.palate, snapshot.palate.posterior
    learned = palate.places, palate.tasted, dict(palate.counts), palate.conviction
    arrays = posterior.mean.astype("<f8").data, posterior.explained.astype("<f4", order="C").data
    return msgspec.msgpack.encode(
        _Packed(
            palate.prior.checksum,
            snapshot.ratings,
            snapshot.digest,
            *learned,
            *arrays,
            posterior.misfit,
            posterior.volume,
        )
    )


def unpack(data: bytes) -> Snapshot | None:
    """None if another version of the model made it."""
    prior = load_prior()
    try:
        packed = msgspec.msgpack.decode(data, type=_Packed)
    except msgspec.DecodeError:
        return None
    if packed.prior != prior.checksum:
        return None
    mean = np.frombuffer(packed.mean, "<f8").copy()
    explained = np.frombuffer(packed.explained, "<f4").reshape(len(mean), -1).copy()
    posteriors = {packed.conviction: Posterior(mean, explained, packed.misfit, packed.volume)}
    palate = Palate(prior, packed.places, posteriors, packed.tasted, packed.counts)
    return Snapshot(palate, packed.ratings, packed.digest)


def _digest(marks: Sequence[Mark]) -> bytes:
    return blake2b(msgspec.msgpack.encode(marks), digest_size=16).digest()
