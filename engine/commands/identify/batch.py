"""`tipple classify`: an answer for every row of a table."""

import csv
import io
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from msgspec import Struct

from engine.commands.identify.batch_rows import GradedRows, NamedRows, Rows, is_known_column
from engine.commands.identify.batch_workers import in_parallel
from engine.commands.reply import Line, Reply, Skipped, Style
from engine.drinks.catalogue import KINDS
from engine.drinks.drink import Kind
from engine.errors import Refusal
from engine.text import counted, fold, listed, printable
from engine.transfer.ratings_csv import guarded
from engine.transfer.sheets import Row, open_sheet

if TYPE_CHECKING:  # Each worker would pay for importing the database.
    from engine.commands.session import RowProgress

_ROWS_AT_ONCE = 1000
_FAILURES_SHOWN = 5
_SHIFTED = "It has more cells than the header. Put quotes around any text that holds the separator."


class _Job(Struct, frozen=True):
    """All that another process needs, to answer some of the rows."""

    kind: str
    header: tuple[str, ...]
    column: str | None
    colour: str | None


def classify_file(
    kind: str, file: Path, out: TextIO, column: str | None, colour: str | None, progress: "RowProgress"
) -> Reply:
    """Write the table to `out` as CSV, with the answers as further columns, and return a summary."""
    kind = kind.lower().replace("whiskey", "whisky")
    if kind not in (*KINDS, "quality"):
        raise Refusal(f"I can classify {listed([*KINDS, 'quality'], 'or')}, but not “{kind[:30]}”.")
    if colour if kind != "quality" else column:
        raise Refusal("--colour is only for quality, and --column only for wine, beer and whisky.")

    def is_known(title: str) -> bool:
        return fold(title) == fold(column) if column else is_known_column(title, kind)

    try:
        source = file.open("rb")
    except OSError as error:
        raise Refusal(f"I can't read {file}: {error.strerror}.") from error
    with source, open_sheet(source, is_known) as sheet:
        job = _Job(kind, tuple(sheet.header), column, colour)
        rows = _rows(job)
        out.write(_as_csv([[*map(safe_cell, job.header), *rows.columns, "problem"]]))
        total = failed = 0
        shown: list[Skipped] = []
        chunks = iter(lambda: list(islice(sheet.rows, _ROWS_AT_ONCE)), [])
        for text, count, failures in in_parallel(partial(_answer, job), chunks):
            out.write(text)
            total, failed = total + count, failed + len(failures)
            shown = (shown + failures)[:_FAILURES_SHOWN]
            progress(total)
    return _summary(total, failed, shown, rows.source)


@lru_cache(maxsize=1)
def _rows(job: _Job) -> Rows:
    header = list(job.header)
    if job.kind == "quality":
        return GradedRows(header, job.colour)
    return NamedRows(Kind(job.kind), header, job.column)


def _answer(job: _Job, chunk: list[Row]) -> tuple[str, int, list[Skipped]]:
    """The rows as CSV with their answers, how many they are, and those that failed."""
    rows, width = _rows(job), len(job.header)
    answers = iter(rows.answers([cells for _, cells in chunk if len(cells) == width]))
    blanks = [""] * len(rows.columns)
    written, failures = [], []
    for number, cells in chunk:
        if len(cells) == width:
            answer = next(answers)
        else:
            answer, cells = _SHIFTED, [*cells[: width - 1], ", ".join(cells[width - 1 :])]
        if isinstance(answer, str):
            failures.append(Skipped(number, safe_cell(answer)))
            written.append([*map(safe_cell, cells), *blanks, safe_cell(answer)])
        else:
            written.append([*map(safe_cell, cells), *answer, ""])
    return _as_csv(written), len(chunk), failures


def safe_cell(cell: str) -> str:
    """Without what a terminal would obey, and with an apostrophe before what a spreadsheet would run."""
    if not cell.isprintable():
        cell = printable(cell)
    if cell[:1].isalnum() or cell.lstrip("+-").replace(",", "").replace(".", "").isdigit():
        return cell
    return guarded(cell)


def _as_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _summary(total: int, failed: int, shown: list[Skipped], source: str) -> Reply:
    if not total:
        raise Refusal("That table has a header but no rows.")
    reasons = [f"Row {failure.row}: {failure.reason}" for failure in shown]
    if failed > len(shown):
        reasons.append(f"And {failed - len(shown):,} more. The problem column has each reason.")
    done = printable(f"Labelled {total - failed:,} of {counted(total, 'row')}, from {source}.")
    if failed == total:
        raise Refusal("\n".join([done, *reasons]))
    return Reply([Line(done), *(Line(reason, Style.WARNING) for reason in reasons)], skipped=shown)
