"""A person's taste, in the form that the generator can optimise."""

from msgspec import Struct


class Preferences(Struct, frozen=True):
    """How far each thing moves this person's rating of a drink, in points out of 10. Absent means 0."""

    ingredients: dict[str, float] = {}  # a kind's weight also counts for everything under it in the tree
    pairs: dict[tuple[str, str], float] = {}  # the two names in sorted order
    families: dict[str, float] = {}
    flavours: dict[str, float] = {}  # for a drink that has the axis in full
