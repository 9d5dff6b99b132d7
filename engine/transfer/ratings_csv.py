"""Ratings as a table that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from engine.drinks.drink import Rating

_HEADER = ("date", "kind", "name", "score", "note", "style", "maker", "country", "region", "abv", "tipple_id")
# A spreadsheet would run such a cell as a formula. Any apostrophes before it count, so that ours can be told.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|[\t\r]")


def write_csv(ratings: Iterable[Rating]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADER)
    for rating in ratings:
        drink = rating.drink
        cells = (
            f"{rating.rated_at.astimezone():%Y-%m-%d %H:%M:%S}",
            drink.kind,
            drink.name,
            f"{rating.score:g}",
            rating.note,
            drink.style,
            drink.maker,
            drink.country,
            drink.region,
            "" if drink.abv is None else f"{drink.abv:g}",
            rating.source,
        )
        writer.writerow(map(guarded, cells))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
