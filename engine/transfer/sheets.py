"""CSV, TSV and xlsx tables as people really save them, read a row at a time."""

import csv
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, islice
from typing import IO, Any, TextIO

from msgspec import Struct

from engine.errors import Refusal
from engine.transfer.contents import Contents, contents_of, open_archive, open_text
from engine.transfer.limits import check_size

Row = tuple[int, list[str]]
"""The row's number as a spreadsheet shows it, and its cells."""

IsKnown = Callable[[str], object]
"""Whether a cell is the name of a column that the caller can use."""

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30  # rows
_LONGEST_LINE = 1_000_000
_LAST_EXCEL_ROW = 1_048_576
_LAST_EXCEL_COLUMN = 16_384
_END = "\x04"  # Read after the last line: if it is swallowed, a quote was left open.


class Sheet(Struct, frozen=True):
    """Empty rows are left out, and short ones padded. A row longer than the header has shifted cells."""

    header: list[str]
    rows: Iterator[Row]
    title: str = ""  # of a workbook's tab


@contextmanager
def open_sheet(file: IO[bytes], is_known: IsKnown) -> Iterator[Sheet]:
    """The table in `file`. The header is the early row with most known names, so titles are passed over."""
    with open_sheets(file, is_known) as sheets:
        yield sheets[0]


@contextmanager
def open_sheets(file: IO[bytes], is_known: IsKnown) -> Iterator[list[Sheet]]:
    """Each tab of a workbook, or the one table of a text file. Those with most known names come first."""
    contents = contents_of(file)
    if contents not in (Contents.TABLE, Contents.WORKBOOK):
        what = "JSON" if contents is Contents.JSON else "a ZIP archive"
        raise Refusal(f"That seems to be {what}, not a table. Save it as CSV or xlsx.")
    with ExitStack() as opened:
        if contents is Contents.WORKBOOK:
            tabs = opened.enter_context(closing(_open_workbook(file))).worksheets
            tables = {tab.title: _numbered(_cells(tab)) for tab in tabs if tab.sheet_state == "visible"}
        else:
            tables = {"": _delimited(opened.enter_context(open_text(file)), is_known)}
        sheets = [sheet for title, rows in tables.items() if (sheet := _sheet(title, rows, is_known))]
        if not sheets:
            raise Refusal("That sheet is empty. Export or save it again.")
        yield sorted(sheets, key=lambda sheet: -_count_known(sheet.header, is_known))


def _sheet(title: str, rows: Iterator[Row], is_known: IsKnown) -> Sheet | None:
    early = list(islice(rows, _HEADER_WITHIN))
    if not early:
        return None
    _, position = _find_header(early, is_known)
    cells = early[position][1]
    header = _trimmed(cells)
    if len(header) == 1:
        header = cells = max([header, *_splits(header[0])], key=lambda names: _count_known(names, is_known))
    # A workbook's cells cannot shift, so whatever lies beyond its header is a column without a name.
    columns = _LAST_EXCEL_COLUMN if title else len(cells)
    return Sheet(header, _body(chain(early[position + 1 :], rows), header, columns), title)


def _count_known(cells: list[str], is_known: IsKnown) -> int:
    return len({cell for cell in cells if cell and is_known(cell)})


def _find_header(early: list[Row], is_known: IsKnown) -> tuple[tuple[int, int], int]:
    """How well the likeliest header fits, and its position. Failing known names, it is the widest row."""
    known = [_count_known(cells, is_known) for _, cells in early]
    if not any(known):
        widths = [sum(map(bool, cells)) for _, cells in early]
        usual = max(widths, key=lambda width: (widths.count(width), width), default=0)
        position = next((index for index, width in enumerate(widths) if width >= usual), 0)
        return (0, widths[position] if widths else 0), position
    position = known.index(max(known))
    return (known[position], sum(map(bool, early[position][1]))), position


def _body(rows: Iterable[Row], header: list[str], columns: int) -> Iterator[Row]:
    width = len(header)
    for number, cells in rows:
        if width > 1 and not any(cells[1:]):
            cells = next((inner for inner in _splits(cells[0]) if len(inner) == width), cells)
        if len(cells) != width:
            cells = _trimmed(cells)
            if len(cells) <= columns:
                cells = cells[:width] + [""] * (width - len(cells))
        if cells != header:  # Exports pasted together repeat it.
            yield number, cells


def _splits(cell: str) -> Iterator[list[str]]:
    """A spreadsheet that expects another delimiter saves each whole row as one cell."""
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            yield [inner.strip() for inner in next(_reader([cell], delimiter))]


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def _numbered(records: Iterable[Iterable[str]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        cells = list(map(str.strip, record))
        if any(cells):
            yield number, cells


def _delimited(text: TextIO, is_known: IsKnown) -> Iterator[Row]:
    lines = _lines(text)
    opening = list(islice(lines, _HEADER_WITHIN))

    def fit(delimiter: str) -> tuple[int, int]:
        try:
            return _find_header(list(_numbered(_reader(opening, delimiter))), is_known)[0]
        except csv.Error:
            return 0, 0

    return _numbered(_records(chain(opening, lines), max(_DELIMITERS, key=fit)))


def _lines(text: TextIO) -> Iterator[str]:
    while line := text.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise Refusal(f"That has a line of over {_LONGEST_LINE:,} characters, so it is not a table.")
        yield line


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _records(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    count = 0
    with suppress(csv.Error):  # A cell past the module's size limit has the same cause.
        for record in _reader(chain(lines, [_END]), delimiter):
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                break
            count += 1
            yield record
    raise Refusal(
        f'Row {count + 1} opens a quote (") that is never closed, or has a huge cell. '
        "Mend that row, or download the file again if it was cut short."
    )


def _open_workbook(file: IO[bytes]) -> Any:
    from openpyxl import load_workbook

    with open_archive(file) as archive:
        check_size(sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename))
    with _workbook_faults(), warnings.catch_warnings(action="ignore"):  # They are about styles.
        return load_workbook(file, read_only=True, data_only=True, keep_links=False)


@contextmanager
def _workbook_faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl lets its XML, ZIP and look-up errors through as they are.
        raise Refusal("That workbook is damaged. Open it and save it again, or save it as CSV.") from error


def _cells(worksheet: Any) -> Iterator[list[str]]:
    worksheet.reset_dimensions()  # Some programs write a wrong size, which would cut the table short.
    with _workbook_faults():
        for values in islice(worksheet.iter_rows(values_only=True), _LAST_EXCEL_ROW):
            yield ["" if value is None else str(value) for value in values]
