"""Which of a file's ratings a person already has."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.drink import Drink, Rating
from engine.text import fold
from engine.transfer.haul import Haul
from engine.transfer.layouts import OWN_SHEET, VIVINO
from engine.transfer.limits import MAX_NAME

_CELLAR, _CELLAR_LIST = "cellartracker:", "cellartracker:wine:"


class Overlap(Struct):
    new: list[Rating]
    rescored: dict[int, Rating]  # by the id of a stored rating, the file's version, where its score differs


def compare(haul: Haul, stored: Sequence[Rating]) -> Overlap:
    by_source = {rating.source: rating for rating in stored}
    # CellarTracker's lists repeat the score of a tasting note, without its id.
    cellar = {
        _cellar_key(rating) for rating in stored if rating.source.startswith(_CELLAR) and not haul.is_backup
    }
    overlap = Overlap([], {})
    has_ids = haul.origin not in (VIVINO, OWN_SHEET)
    for rating in haul.ratings:
        known = by_source.get(rating.source)
        if known and has_ids and not _is_same(known.drink, rating.drink):
            # An id that was copied along with its row must not cost the other drink its rating.
            rating = replace(rating, source=f"{rating.source}:{fold(rating.drink.name)}"[:MAX_NAME])
            known = by_source.get(rating.source)
        if known:
            if known.id and known.score != rating.score:
                overlap.rescored[known.id] = rating
        elif not (cellar and rating.source.startswith(_CELLAR) and _cellar_key(rating, other=True) in cellar):
            by_source[rating.source] = rating
            overlap.new.append(rating)
    return overlap


def _is_same(one: Drink, other: Drink) -> bool:
    """Apps rename drinks and makers, but seldom both at once."""
    if one.name == other.name or (one.maker and one.maker == other.maker):
        return True
    first, second = (fold(drink.name.removeprefix(drink.maker)) for drink in (one, other))
    return first == second or one.key == other.key


def _cellar_key(rating: Rating, *, other: bool = False) -> tuple[str, float, bool]:
    return rating.drink.key, rating.score, rating.source.startswith(_CELLAR_LIST) != other
