"""What a shelf yields with a little work: limes give lime juice, and sugar gives syrup."""

from functools import cache

from msgspec import Struct

from engine.files import read_table, split_cell


class Preparation(Struct, frozen=True):
    makes: str
    needs: tuple[str, ...]  # all of them, each met by any ingredient of that kind
    step: str  # a sentence, or "" where it goes without saying


@cache
def load_preparations() -> tuple[Preparation, ...]:
    """In an order where what a preparation needs is made before it."""
    rows = read_table("preparations")
    return tuple(Preparation(row["makes"], split_cell(row["needs"]), row["step"]) for row in rows)
