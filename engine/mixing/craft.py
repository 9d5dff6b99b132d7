"""What was learned from real recipes: the arrays of the mixing model, by name."""

from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.drinks.ingredient import Ingredient
from engine.files import Arrays, load_model
from engine.mixing.families import FAMILIES
from engine.mixing.physics import Floats

MODEL = "mixing"

Ints = NDArray[np.int64]


class Norms(Struct, frozen=True, array_like=True):
    """What a family's finished drinks are like."""

    sugar_low: float
    sugar_high: float
    acid_low: float
    acid_high: float
    sugar: float  # the usual level, at the usual acid
    sugar_per_acid: float
    sugar_spread: float
    acid: float
    acid_spread: float
    abv_low: float
    abv_high: float
    abv: float
    abv_spread: float  # of its logarithm
    melt: float  # per ml that meets ice


class Craft(Struct, frozen=True):
    """Ingredient axes follow `rows`, where row 0 stands for anything unknown; family axes follow FAMILIES."""

    rows: dict[str, int]
    uses: Floats  # recipes that call for it by its own name
    uses_of_kind: Floats  # and for any kind of it
    fame: Floats  # classics that call for it, the famous ones counting more
    fit: Floats  # (family, ingredient): log chance that it is the one chosen for its part
    pours: Floats  # (family, ingredient): the usual ml
    affinity: Floats  # (ingredient, ingredient): log of how much more often they meet than chance has it
    shapes: Ints  # (shape, 3): its parts as bits, whether hot, whether alcohol-free
    shape_uses: Floats
    norms: dict[str, Norms]
    layers: list[tuple[Floats, Floats]]  # weights and biases of the network that weighs amounts
    known: Ints  # the rows that it knows by name
    steps: Floats  # the amounts that it weighs, in ml

    def row(self, ingredient: Ingredient) -> int:
        """An alcohol-free gin mixes as gin does, and a person's own bottle as its kind does."""
        name = ingredient.name.removeprefix("alcohol-free ")
        return self.rows.get(name) or self.rows.get(ingredient.parent or "", 0)


def unpack(arrays: Arrays) -> Craft:
    plain = (
        "uses",
        "uses_of_kind",
        "fame",
        "fit",
        "pours",
        "affinity",
        "shapes",
        "shape_uses",
        "known",
        "steps",
    )
    depth = sum(name.startswith("weights") for name in arrays)
    return Craft(
        rows={name: row for row, name in enumerate(arrays["names"].tolist())},
        norms={family: Norms(*row) for family, row in zip(FAMILIES, arrays["norms"].tolist(), strict=True)},
        layers=[(arrays[f"weights_{layer}"], arrays[f"biases_{layer}"]) for layer in range(depth)],
        **{name: arrays[name] for name in plain},
    )


@cache
def load_craft() -> Craft:
    return unpack(load_model(MODEL))
