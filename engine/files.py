"""The knowledge tables and model files that ship in `engine/assets`."""

import json
import zlib
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.errors import Refusal

ASSETS = Path(__file__).parent / "assets"
MODELS = ASSETS / "models"

Arrays = dict[str, NDArray[Any]]


def read_table(name: str) -> list[dict[str, str]]:
    """The rows of a tab-separated table. Blank lines and lines that start with # are for its editors."""
    lines = (ASSETS / f"{name}.tsv").read_text(encoding="utf-8").split("\n")
    header, *rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return [dict(zip_longest(header, row, fillvalue="")) for row in rows]


def split_cell(cell: str) -> tuple[str, ...]:
    """The values of a cell that lists several: "gin; dry gin"."""
    return tuple(value.strip() for value in cell.split(";") if value.strip())


def load_model(name: str, folder: Path = MODELS) -> Arrays:
    path = folder / f"{name}.npz"
    try:
        with np.load(path, allow_pickle=False) as arrays:
            return dict(arrays)
    except (OSError, ValueError, EOFError, BadZipFile, zlib.error) as error:
        raise Refusal(
            f"The model file {path.name} is missing or damaged. Reinstall Tipple; your data is not affected."
        ) from error


def save_model(name: str, arrays: Mapping[str, ArrayLike], about: Mapping[str, Any], folder: Path) -> None:
    """Write plain arrays, with `about` naming the data and settings that made them."""
    folder.mkdir(parents=True, exist_ok=True)
    contents: dict[str, Any] = {**arrays, "about": json.dumps(about, sort_keys=True).encode()}
    # Uncompressed, since inflating a model would take longer than answering with it.
    np.savez(folder / f"{name}.npz", allow_pickle=False, **contents)
