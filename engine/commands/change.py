"""What a command is about to write."""

from collections.abc import Iterable

from db.changes import Edits
from engine.commands.stored import SHARED_IN_GROUPS, Topic, encode, row_from
from engine.drinks.drink import Rating


class Change:
    """Gathers edits in memory, so that no transaction is open while a command thinks."""

    def __init__(self) -> None:
        self.edits = Edits()
        self.added = 0  # once stored: how many of the ratings were not there already

    def add_ratings(self, ratings: Iterable[Rating]) -> None:
        """Each needs a `source`. One whose source the person already has is passed over."""
        self.edits.new_ratings.extend(row_from(rating) for rating in ratings)

    def edit_rating(self, rating_id: int, score: float, note: str) -> None:
        self.edits.edited_ratings[rating_id] = {"score": score, "note": note}

    def delete_rating(self, rating_id: int) -> None:
        self.edits.edited_ratings[rating_id] = None

    def put(self, topic: Topic, key: str, value: object = True) -> None:
        self.edits.entries[topic, key] = encode(value)

    def remove(self, topic: Topic, key: str) -> None:
        self.edits.entries[topic, key] = None

    @property
    def is_shared_in_groups(self) -> bool:
        return any(topic in SHARED_IN_GROUPS for topic, _ in self.edits.entries)
