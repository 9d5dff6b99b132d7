"""The records that are kept for a person, and their form in the database."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from db.ratings import RatingRow
from engine.drinks.drink import Drink, Rating

_DRINKS = msgspec.json.Decoder(Drink)


class Topic(StrEnum):
    """What a person keeps besides ratings. Each is a mapping from a name to plain JSON data."""

    SHELF = "shelf"
    SWAP = "swap"
    AVOID = "avoid"
    OWN = "own"  # ingredients of their own
    SAVED = "saved"  # recipes
    SETTING = "setting"
    QUIZ = "quiz"  # drinks that they have never had


SHARED_IN_GROUPS = (Topic.SHELF, Topic.SWAP)


class Serving(Struct, frozen=True):
    """A drink that has been shown."""

    id: int
    drink: Drink
    origin: str  # JSON that tells the command which served it how it came about
    served_at: datetime

    @property
    def source(self) -> str:
        """Rating one serving again corrects the score, so both ratings need the same source."""
        return f"tipple:{self.served_at:%Y%m%dT%H%M%S.%f}:{self.id}"


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decode_drink(text: str) -> Drink:
    return _DRINKS.decode(text)


def rating_from(row: RatingRow) -> Rating:
    drink, score, rated_at, note, source, rating_id = row
    return Rating(decode_drink(drink), score, rated_at.replace(tzinfo=UTC), note, source, rating_id)


def row_from(rating: Rating) -> dict[str, Any]:
    moment = rating.rated_at.astimezone(UTC) if rating.rated_at.tzinfo else rating.rated_at
    return {
        "drink": encode(rating.drink),
        "score": rating.score,
        "rated_at": moment.replace(tzinfo=None),
        "note": rating.note,
        "source": rating.source,
    }
