"""The JSON export: everything about one person.

Every later Tipple must read every earlier version. Any change to these records, or to those that they hold,
raises VERSION and adds a filled export of the new version to tests/transfer/exports.
"""

from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from engine.drinks.drink import Drink, Rating
from engine.errors import Refusal
from engine.text import printable
from engine.transfer.backup_checks import check_belongings, check_rating
from engine.transfer.haul import Belongings, Haul
from engine.transfer.limits import check_rows

FORMAT = "tipple"
VERSION = 1


class Tasting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    source: str
    rated_at: datetime
    score: float
    drink: Drink
    note: str = ""


class Backup(Belongings, kw_only=True):
    format: str
    version: int
    exported_at: datetime | None = None
    ratings: tuple[Tasting, ...] = ()


class _Version(Struct):
    version: int


def write_backup(ratings: Iterable[Rating], belongings: Belongings) -> bytes:
    """One line for each rating, bottle and recipe, so that the file can be read, searched and compared."""
    parts = {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": datetime.now(UTC).replace(microsecond=0),
        **asdict(belongings),
        "ratings": [
            Tasting(each.source, each.rated_at, each.score, each.drink, each.note) for each in ratings
        ],
    }
    return b"{\n%s\n}\n" % b",\n".join(
        b'"%s": %s' % (key.encode(), _lines(part)) for key, part in parts.items()
    )


def _lines(part: object) -> bytes:
    if part and isinstance(part, list):
        return b"[\n  %s\n]" % b",\n  ".join(map(msgspec.json.encode, part))
    return msgspec.json.encode(part)


def read_backup(data: bytes | bytearray) -> Haul:
    """Checked whole, since whatever is stored here is trusted by every later command."""
    try:
        if msgspec.json.decode(data, type=_Version).version > VERSION:
            raise Refusal("That export is from a newer Tipple. Upgrade Tipple, then import it again.")
        backup = msgspec.json.decode(data, type=Backup)
        check_rows(len(backup.ratings))
        belongings = Belongings(*(getattr(backup, name) for name in Belongings.__struct_fields__))
        check_belongings(belongings)
        ratings = [_rating(tasting, place) for place, tasting in enumerate(backup.ratings)]
    except msgspec.ValidationError as error:
        raise Refusal(
            f"That Tipple export has a fault: {printable(str(error))[:300]}. Mend it, or export it again."
        ) from error
    return Haul("a Tipple export", ratings, belongings, is_backup=True)


def _rating(tasting: Tasting, place: int) -> Rating:
    moment = tasting.rated_at if tasting.rated_at.tzinfo else tasting.rated_at.replace(tzinfo=UTC)
    rating = Rating(tasting.drink, tasting.score, moment, tasting.note, tasting.source)
    check_rating(rating, f"$.ratings[{place}]")
    return rating
