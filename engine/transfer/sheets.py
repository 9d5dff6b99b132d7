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
_END = "\x04"  # Read after the last line: if it is swallowed, a quote was left open.


class Sheet(Struct, frozen=True):
    """Empty rows are left out, and short ones padded. A row longer than the header has shifted cells."""

    header: list[str]
    rows: Iterator[Row]


@contextmanager
def open_sheet(file: IO[bytes], is_known: IsKnown) -> Iterator[Sheet]:
    """The table in `file`. The header is the early row with most known names, so titles are passed over."""
    contents = contents_of(file)
    if contents not in (Contents.TABLE, Contents.WORKBOOK):
        what = "JSON" if contents is Contents.JSON else "a ZIP archive"
        raise Refusal(f"That seems to be {what}, not a table. Save it as CSV or xlsx.")
    with ExitStack() as opened:
        if contents is Contents.WORKBOOK:
            rows = _best_worksheet(opened.enter_context(closing(_open_workbook(file))), is_known)
        else:
            rows = _delimited(opened.enter_context(open_text(file)), is_known)
        early = list(islice(rows, _HEADER_WITHIN))
        if not early:
            raise Refusal("That sheet is empty. Export or save it again.")
        _, position = _find_header(early, is_known)
        header = early[position][1]
        yield Sheet(header, _body(chain(early[position + 1 :], rows), header))


def _find_header(early: list[Row], is_known: IsKnown) -> tuple[tuple[int, int], int]:
    """How well the likeliest header fits, and its position. Failing known names, it is the widest row."""
    known = [len({cell for cell in cells if is_known(cell)}) for _, cells in early]
    if not any(known):
        widths = [sum(map(bool, cells)) for _, cells in early]
        usual = max(widths, key=lambda width: (widths.count(width), width), default=0)
        position = next((index for index, width in enumerate(widths) if width >= usual), 0)
        return (0, widths[position] if widths else 0), position
    position = known.index(max(known))
    return (known[position], len(early[position][1])), position


def _body(rows: Iterable[Row], header: list[str]) -> Iterator[Row]:
    width = len(header)
    for number, cells in rows:
        if len(cells) == 1 and width > 1:
            cells = _unwrapped(cells, width)
        if cells != header:  # Exports pasted together repeat it.
            yield number, cells + [""] * (width - len(cells))


def _unwrapped(cells: list[str], width: int) -> list[str]:
    """A spreadsheet that expects another delimiter saves each whole row as one cell."""
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            inner = next(csv.reader(cells, delimiter=delimiter))
            if len(inner) == width:
                return [cell.strip() for cell in inner]
    return cells


def _numbered(records: Iterable[Iterable[str]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        cells = list(map(str.strip, record))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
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


def _best_worksheet(workbook: Any, is_known: IsKnown) -> Iterator[Row]:
    def fit(worksheet: Any) -> tuple[bool, tuple[int, int]]:
        early = list(islice(_numbered(_cells(worksheet)), _HEADER_WITHIN))
        known, width = _find_header(early, is_known)[0]
        # Among sheets with the same known columns, the first.
        return worksheet.sheet_state == "visible", (known, 0 if known else width)

    if not workbook.worksheets:
        return iter(())
    return _numbered(_cells(max(workbook.worksheets, key=fit)))


def _cells(worksheet: Any) -> Iterator[list[str]]:
    worksheet.reset_dimensions()  # Some programs write a wrong size, which would cut the table short.
    with _workbook_faults():
        for values in islice(worksheet.iter_rows(values_only=True), _LAST_EXCEL_ROW):
            yield ["" if value is None else str(value) for value in values]
