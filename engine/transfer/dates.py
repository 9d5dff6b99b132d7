"""A column of dates, in whichever way it is written."""

import re
from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from engine.errors import Refusal
from engine.transfer.haul import Question

YEARS = range(1900, 2200)

_DAY_AND_MONTH = re.compile(
    r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:,? +(\d\d?):(\d\d)(?::(\d\d))? ?([ap]m)?)?", re.I
)
_EXCEL_DAY = re.compile(r"[2-6]\d{4}(?:\.\d+)?")
_EXCEL_EPOCH = datetime(1899, 12, 30)
_ORDERS = {"dmy": True, "mdy": False}
_NOON = 12  # for a date without a time, so that it is the same day in any zone nearby


def read_dates(cells: Collection[str], answer: str, usual_order: str = "") -> dict[str, datetime]:
    """The moment that each readable cell names, without a zone unless it gives one."""
    numeric = [found for cell in cells if (found := _DAY_AND_MONTH.fullmatch(cell))]
    is_day_first = _is_day_first(numeric, answer, usual_order)
    moments = {}
    for cell in cells:
        try:
            moment = _read(cell, is_day_first)
        except (ValueError, OverflowError):
            continue
        if moment.year in YEARS:
            moments[cell] = moment
    return moments


def in_utc(moment: datetime) -> datetime:
    """A time without a zone is this machine's, so that /history shows the day that the file gave."""
    if moment.year <= 1970 and not moment.tzinfo:  # Windows knows no local time that early.
        return moment.replace(tzinfo=UTC)
    return moment.astimezone(UTC)


def _is_day_first(dates: list[re.Match[str]], answer: str, usual_order: str) -> bool:
    if answer:
        if answer.lower() not in _ORDERS:
            raise Refusal("Say dates=dmy if the day comes first, or dates=mdy if the month does.")
        return _ORDERS[answer.lower()]
    days_first = any(int(date[1]) > 12 >= int(date[3]) for date in dates)
    months_first = any(int(date[3]) > 12 >= int(date[1]) for date in dates)
    if days_first != months_first:
        return days_first
    if usual_order and not days_first:
        return _ORDERS[usual_order]
    # Nobody who puts the month first writes dots.
    doubtful = [date for date in dates if date[2] != "." and _could_be_either(int(date[1]), int(date[3]))]
    if not doubtful:
        return True
    raise Question(
        f"In the date {doubtful[0][0]}, does the day or the month come first?",
        {"Day first": "dates=dmy", "Month first": "dates=mdy"},
    )


def _could_be_either(first: int, second: int) -> bool:
    return first != second and max(first, second) <= 12


def _read(cell: str, is_day_first: bool) -> datetime:
    if found := _DAY_AND_MONTH.fullmatch(cell):
        return _numeric(found, is_day_first)
    if _EXCEL_DAY.fullmatch(cell):
        return _EXCEL_EPOCH + timedelta(days=float(cell), hours=0 if "." in cell else _NOON)
    try:
        moment = datetime.fromisoformat(cell)
    except ValueError:
        return _spelled(cell)
    # A workbook gives every date a time.
    return moment.replace(hour=_NOON) if len(cell) <= 10 or cell.endswith(" 00:00:00") else moment


def _numeric(found: re.Match[str], is_day_first: bool) -> datetime:
    first, _, second, year, hour, minute, seconds, half = found.groups("")
    day, month = (int(first), int(second)) if is_day_first else (int(second), int(first))
    if month > 12:
        day, month = month, day
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour or _NOON)
    return datetime(century + int(year), month, day, hours, int(minute or 0), int(seconds or 0))


def _spelled(cell: str) -> datetime:
    from dateutil.parser import parse

    if len(cell) > 60:
        raise ValueError(cell)
    # A cell that names no year gets the year 1, and so counts as unreadable.
    return parse(cell, default=datetime(1, 1, 1, _NOON), ignoretz=True)
