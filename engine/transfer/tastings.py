"""The ratings in a table, whichever app it is from."""

import html
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import astuple, replace

from engine.drinks.drink import Drink, Rating
from engine.text import counted, printable
from engine.transfer import labels
from engine.transfer.dates import in_utc, read_dates
from engine.transfer.haul import Haul, Importer
from engine.transfer.layouts import (
    CELLARTRACKER,
    OWN,
    OWN_SHEET,
    TIPPLE,
    UNTAPPD,
    VIVINO,
    Cells,
    Layout,
    layout_of,
)
from engine.transfer.limits import MAX_NAME, MAX_NOTE, check_rows
from engine.transfer.ratings_csv import unguarded
from engine.transfer.scales import POINTS, STARS, TEN, Scale, choose_scale, read_score
from engine.transfer.sheets import Sheet

UNRATED = "no rating"

_SCALES = {UNTAPPD: STARS, VIVINO: STARS, CELLARTRACKER: POINTS, TIPPLE: TEN}
_DESCRIBERS = {UNTAPPD: labels.beer_of, VIVINO: labels.wine_of, CELLARTRACKER: labels.cellared}
_DRINK_FIELDS = Cells.__struct_fields__.index("score")  # Those before it describe the drink.
_SUMMARIES = frozenset({"total", "totals", "grand total", "sum", "average", "avg", "mean", "median"})
_PROGRESS_EVERY = 2000  # rows

Rows = list[tuple[int, Cells]]


def read_tables(sheets: Iterable[Sheet], importer: Importer) -> Haul:
    """Every row is read before any is interpreted, so that too long a file is refused early."""
    haul, tables, count = Haul(""), [], 0
    for sheet in sheets:
        layout = layout_of(sheet.header, importer.answers)
        pick, width, rows = layout.picker(), len(sheet.header), []
        for number, row in sheet.rows:
            count += 1
            check_rows(count)
            if count % _PROGRESS_EVERY == 0:
                importer.progress(count // 2)
            if len(row) > width and not _mend_last_note(row, layout):
                haul.skipped.append((number, "more cells than the header has, as from an unquoted comma"))
                continue
            row.append("")
            cells = Cells(*pick(row))
            if (cells.name or row[0]).lower().rstrip(":") in _SUMMARIES:
                haul.skipped.append((number, "a total or an average"))
            else:
                rows.append((number, cells))
        tables.append((layout, sheet.title, rows))

    for layout, title, rows in tables:
        table = _Table(layout, title, rows, importer)
        haul.origin = OWN_SHEET if layout.app == OWN else layout.app
        for start in range(0, len(rows), _PROGRESS_EVERY):
            table.read(rows[start : start + _PROGRESS_EVERY])
            importer.progress((count + len(haul.ratings) + start) // 2)
        where = f" (tab {labels.tidy(title)})" if len(tables) > 1 else ""
        haul.ratings += table.ratings
        haul.skipped += [(number, reason + where) for number, reason in table.skipped]
        haul.notes += table.notes
    importer.progress(count)
    return haul


def _mend_last_note(row: list[str], layout: Layout) -> bool:
    """A typed note may hold bare commas. If it opens with a digit, the comma may be that of "7,5"."""
    last = len(layout.header) - 1
    if layout.app != OWN or layout.columns.get("note") != last or row[last][:1].isdigit():
        return False
    row[last:] = [", ".join(row[last:])]
    return True


class _Table:
    """Scales and dates are judged by their whole column, and each distinct cell is read once."""

    def __init__(self, layout: Layout, title: str, rows: Rows, importer: Importer) -> None:
        self.ratings: list[Rating] = []
        self.skipped: list[tuple[int, str]] = []
        self.notes: list[str] = []
        self._app = layout.app
        self._undated = "", datetime.now(UTC)
        counts = Counter(cells.score for _, cells in rows)
        self._numbers = {cell: score.number for cell in counts if (score := read_score(cell))}
        self._scores = self._read_scores(layout, counts, importer)
        dates = [
            cells.date for _, cells in rows if cells.date and isinstance(self._scores[cells.score], float)
        ]
        usual_order = "mdy" if self._app == CELLARTRACKER else ""
        moments = read_dates(dict.fromkeys(dates), importer.answers.dates, usual_order)
        self._dates = {cell: (each.date().isoformat(), in_utc(each)) for cell, each in moments.items()}
        if unread := [date for date in dates if date not in self._dates]:
            self.notes.append(
                f"I could not read {counted(len(unread), 'date')}, such as “{labels.tidy(unread[0])}”, "
                "so those ratings are dated today."
            )
        self._describe: Callable[[Cells], Drink] = _DESCRIBERS.get(self._app) or partial(
            labels.any_drink, kinds=labels.kinds_by_column(layout, title), theirs=importer.drinks()
        )
        self._drinks: dict[object, Drink] = {}
        self._crowds: dict[str, float | None] = {"": None}
        self._times_seen: dict[str, int] = {}
        if (
            self._app == VIVINO
        ):  # It lists the newest first, and a day's tastings are numbered from its oldest.
            rows.reverse()

    def read(self, rows: Sequence[tuple[int, Cells]]) -> None:
        for number, cells in rows:
            score = self._scores[cells.score]
            if isinstance(score, str):
                self.skipped.append((number, score))
            elif cells.faulty and cells.faulty.lower() in ("true", "1", "yes"):
                self.skipped.append((number, "a faulty bottle"))
            elif not labels.tidy(cells.name or cells.maker):
                self.skipped.append((number, "no name"))
            else:
                self.ratings.append(self._rating(self._as_written(cells), score))

    def _read_scores(self, layout: Layout, cells: Counter[str], importer: Importer) -> dict[str, float | str]:
        """Each cell's score out of 10, or the reason why it has none."""
        scores = {cell: read_score(cell) for cell in cells}
        bare = [
            score.number
            for cell, score in scores.items()
            if score and score.number and not score.scale
            for _ in range(cells[cell])
        ]
        usual = _SCALES.get(self._app, TEN)
        if self._app == OWN and bare:
            usual = choose_scale(layout.heading("score"), bare, importer.answers.scale)
            example = max(filter(usual.holds, bare), default=usual.top)
            becomes = "" if usual == TEN else f", so {example:g} becomes {usual.to_ten(example):g}"
            self.notes.append(f"I read “{layout.heading('score')}” as {usual.label}{becomes}.")
        read: dict[str, float | str] = {}
        for cell, score in scores.items():
            if not labels.tidy(cell) or (score and not score.number and not score.scale):
                read[cell] = UNRATED
            elif score is None:
                read[cell] = f"“{labels.tidy(cell)[:40]}” is not a score"
            elif (scale := score.scale or usual).holds(score.number):
                read[cell] = scale.to_ten(score.number)
            else:
                read[cell] = f"{score.number:g} is off the scale ({scale.label})"
        return read

    def _as_written(self, cells: Cells) -> Cells:
        """Without the escapes that the app added."""
        if self._app == TIPPLE:
            return Cells(*map(unguarded, astuple(cells)))
        if self._app == CELLARTRACKER and "&" in cells.name + cells.maker + cells.note:
            return Cells(*map(html.unescape, astuple(cells)))
        return cells

    def _rating(self, cells: Cells, score: float) -> Rating:
        key = astuple(cells)[:_DRINK_FIELDS]
        drink = self._drinks.get(key)
        if drink is None:
            drink = self._drinks[key] = self._with_crowd(self._describe(cells), cells.crowd)
        day, moment = self._dates.get(cells.date, self._undated)
        note = f"{cells.note}\n{cells.remark}".strip() if cells.remark else cells.note
        return Rating(drink, score, moment, note and printable(note)[:MAX_NOTE], self._source(cells, day))

    def _with_crowd(self, drink: Drink, cell: str) -> Drink:
        if cell not in self._crowds:
            self._crowds[cell] = _crowd_score(cell, _SCALES[self._app])
        crowd = self._crowds[cell]
        return drink if crowd is None else replace(drink, crowd=crowd)

    def _source(self, cells: Cells, day: str) -> str:
        """A name for the tasting that any later export will give it too. Stored, so its form is fixed."""
        if self._app == TIPPLE and cells.id:
            return labels.tidy(cells.id)
        app = self._app.lower()
        if (cells.id or cells.link) and (number := _id_of(cells)):
            return f"{app}:{number}"
        drink = labels.fingerprint(cells.maker, cells.name, cells.vintage, cells.age)
        # Without a day, only its score tells a second tasting from the first.
        tasting = f"{drink}:{day or self._numbers[cells.score]}"
        if self._app == CELLARTRACKER and not day:  # An inventory repeats a wine's score for each bottle.
            return f"{app}:wine:{tasting}"
        times = self._times_seen[tasting] = self._times_seen.get(tasting, 0) + 1
        return f"{app}:{tasting}:{times}"


def _id_of(cells: Cells) -> str:
    for number in (cells.id.removesuffix(".0"), cells.link.rpartition("/")[2]):
        if number.isdecimal() and number != "0":
            return number[:MAX_NAME]
    return ""


def _crowd_score(cell: str, scale: Scale) -> float | None:
    score = read_score(cell)
    return scale.to_ten(score.number) if score and score.number and scale.holds(score.number) else None
