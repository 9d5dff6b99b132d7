"""From a file of any kind to what it holds."""

import io
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZipFile, ZipInfo, is_zipfile

import msgspec
from msgspec import Raw, Struct

from engine.errors import Refusal
from engine.text import listed
from engine.transfer.backup import FORMAT, read_backup
from engine.transfer.contents import Contents, contents_of, open_archive, open_text
from engine.transfer.haul import Haul, Importer
from engine.transfer.labels import tidy
from engine.transfer.layouts import is_column, is_table_of_ratings
from engine.transfer.limits import MAX_ROWS, check_rows, check_size
from engine.transfer.sheets import Row, Sheet, open_sheets
from engine.transfer.tastings import read_tables

_VIVINO_RATINGS = "full_wine_list.csv"  # The files beside it hold logins and locations.
_DATA_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".xlsx")
_MOST_JSON_VALUES = 50 * MAX_ROWS
_KEYS_WITHIN = 200  # records


class _Outline(Struct):
    """Just enough of a JSON object to tell whose it is."""

    format: Raw = Raw()
    ingredients: Raw = Raw()


def read_file(file: IO[bytes], importer: Importer, *, may_be_archive: bool = True) -> Haul:
    """Recognised by what is in it, never by its name."""
    if not is_zipfile(file):  # An archive may be larger, for the sake of pictures that are never read.
        check_size(file.seek(0, io.SEEK_END))
    contents = contents_of(file)
    if contents is Contents.JSON:
        return _read_json(file, importer)
    if contents is Contents.ARCHIVE and may_be_archive:
        with open_archive(file) as archive:
            return _read_archive(archive, importer)
    with open_sheets(file, is_column) as sheets:
        rated = [sheet for sheet in sheets if is_table_of_ratings(sheet.header)] or sheets[:1]
        haul = read_tables(rated, importer)
    if others := [f"“{tidy(sheet.title)}”" for sheet in sheets if sheet not in rated]:
        haul.notes.append(f"I passed over {listed(others)}, where I found no drink and rating columns.")
    return haul


def _read_archive(archive: ZipFile, importer: Importer) -> Haul:
    from engine.transfer import bar_assistant

    if bar_assistant.is_pack(archive.namelist()):
        return bar_assistant.read_pack(archive, importer)
    member = _the_data_file(archive)
    check_size(member.file_size)
    with archive.open(member) as packed:
        unpacked = io.BytesIO(packed.read(member.file_size))
    return read_file(unpacked, importer, may_be_archive=False)


def _the_data_file(archive: ZipFile) -> ZipInfo:
    paths = {member: PurePosixPath(member.filename.lower()) for member in archive.infolist()}
    if any("cocktails" in path.parts[:-2] for path in paths.values()):
        raise Refusal(
            "That seems to be from Bar Assistant. Export it again as a datapack, or as JSON schema."
        )
    files = [each for each, path in paths.items() if path.suffix in _DATA_SUFFIXES and path.name[0] != "."]
    files = [each for each in files if paths[each].name == _VIVINO_RATINGS] or files
    if len(files) != 1:
        holds = "several data files. Unpack it, and import the one with your ratings"
        raise Refusal(f"That ZIP archive holds {holds if files else 'no CSV, JSON or xlsx file'}.")
    return files[0]


def _read_json(file: IO[bytes], importer: Importer) -> Haul:
    data = bytearray()
    with open_text(file) as text:
        while block := text.read(1 << 20):
            data += block.encode()
    # Each value takes far more room in memory than in the file.
    if data.count(b",") > _MOST_JSON_VALUES:
        check_rows(MAX_ROWS + 1)
    try:
        return _read_document(data, importer)
    except msgspec.ValidationError as error:
        raise _unknown_json() from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That JSON is damaged or was cut short ({error}). Export it again.") from error


def _read_document(data: bytearray, importer: Importer) -> Haul:
    top = msgspec.json.decode(data, type=list[Raw] | _Outline)
    if isinstance(top, _Outline) and bytes(top.format) == msgspec.json.encode(FORMAT):
        return read_backup(data)
    records = top if isinstance(top, list) else [Raw(data)]
    check_rows(len(records))
    if not records:
        raise Refusal("That file holds an empty list, so there is nothing to import.")
    keys = (
        key for record in records[:_KEYS_WITHIN] for key in msgspec.json.decode(record, type=dict[str, Raw])
    )
    header = list(dict.fromkeys(keys))
    if is_table_of_ratings(header):
        header = list(filter(is_column, header)) if len(header) > _KEYS_WITHIN else header
        return read_tables([Sheet(header, _rows(records, header))], importer)
    if "ingredients" in header and ("instructions" in header or "recipe" in header):
        from engine.transfer.bar_assistant import read_recipes

        return read_recipes(records, importer)
    raise _unknown_json()


def _rows(records: list[Raw], header: list[str]) -> Iterator[Row]:
    decode = msgspec.json.Decoder(dict[str, Any]).decode
    for number, record in enumerate(records, 1):
        values = map(decode(record).get, header)
        yield number, ["" if value is None else str(value).strip() for value in values]


def _unknown_json() -> Refusal:
    return Refusal("That is JSON, but not an export from Untappd, Bar Assistant or Tipple.")
