"""The figures that a person can give about a drink: their names, units and limits."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.errors import Refusal
from engine.files import read_table, split_cell
from engine.text import fold

Scores = dict[str, float]
"""Figures by field name. What the person left out is absent."""

Matrix = NDArray[Any]

TOP_SCORE = 10


class Field(Struct, frozen=True):
    name: str
    unit: str  # empty for a flavour score and for pH
    low: float
    high: float
    also: tuple[str, ...]

    @property
    def is_flavour(self) -> bool:
        return (self.unit, self.high) == ("", TOP_SCORE)

    def amount(self, value: float) -> str:
        """The value with its unit: "12.5%", "30 mg/l"."""
        return f"{value:g} {self.unit}".replace(" %", "%").strip()

    def show(self, value: float) -> str:
        """As a person would say it: "hoppy 8", "6.5% ABV", "60 IBU"."""
        if self.name == "abv":
            return f"{value:g}% ABV"
        return self.amount(value) if self.name == "ibu" else f"{self.name} {self.amount(value)}"

    def checked(self, value: float) -> float:
        if self.low <= value <= self.high:
            return value
        if self.is_flavour:
            raise Refusal(f"Flavour scores run from 0 to {TOP_SCORE}, and {self.name} is {value:g}.")
        raise Refusal(f"{self.show(value)} is not possible: give {self.low:g} to {self.amount(self.high)}.")


@cache
def fields(kind: str) -> dict[str, Field]:
    """The fields of "beer", "whisky" or "quality", by name."""
    return {
        row["name"]: Field(
            row["name"], row["unit"], float(row["low"]), float(row["high"]), split_cell(row["also"])
        )
        for row in read_table("scores")
        if row["kind"] == kind
    }


def spelling(name: str) -> str:
    """Equal for "Volatile Acidity", "volatile_acidity" and "volatileacidity"."""
    return fold(name).replace(" ", "")


@cache
def spellings(kind: str) -> dict[str, Field]:
    return {spelling(name): field for field in fields(kind).values() for name in (field.name, *field.also)}


def check_together(scores: Scores) -> Scores:
    """Refuse figures that are each possible, but not in the same wine."""
    if scores.get("free SO2", 0) > scores.get("total SO2", np.inf):
        raise Refusal("Free SO2 is part of total SO2, so it cannot be the larger. Are the two swapped?")
    return scores


def as_matrix(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> Matrix:
    """A row for each drink and a column for each name, with NaN for what is missing."""
    cells = [[row.get(name, np.nan) for name in names] for row in rows]
    return np.array(cells, dtype=np.float32).reshape(len(rows), len(names))
