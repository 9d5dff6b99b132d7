"""What the parts of `tipple train` and `tipple eval` share."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from engine.errors import Refusal

SEED = 0

Progress = Callable[[str], None]
"""Told what is starting now, such as "wine notes: fold 2 of 5"."""


class Result(Struct, frozen=True):
    """One measured figure."""

    task: str
    metric: str
    value: float
    baseline: float | None = None
    target: float | None = None
    lower_is_better: bool = False
    note: str = ""

    @property
    def met(self) -> bool | None:
        if self.target is None:
            return None
        return self.value <= self.target if self.lower_is_better else self.value >= self.target


def find_file(data: Path, *names: str, published: str) -> Path:
    """The first of `names` that the data folder holds. `published` says where to get it."""
    for name in names:
        if (data / name).is_file():
            return data / name
    raise Refusal(f"{data} has no {' or '.join(names[:2])}. It is published at {published}.")
