"""What a file holds, whatever its name says."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import IO, TextIO
from zipfile import BadZipFile, ZipFile

from engine.errors import Refusal

_BLOCK = 1 << 16
_NOT_ASCII = bytes(range(128, 256))
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Among more, a few accents are too little to choose by.

_SIGNATURES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an old Excel (.xls) or password-protected Office file",
    b"\x1f\x8b": "a gzip archive, which needs unpacking",
    b"Rar!\x1a": "a RAR archive, which needs unpacking",
    b"7z\xbc\xaf": "a 7z archive, which needs unpacking",
    b"SQLite format 3": "a database",
    b"{\\rtf": "a word processor's document",
}
_MEMBERS = {
    "word/document.xml": "a Word document",
    "content.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Numbers or Pages document",
}


class Contents(Enum):
    TABLE = auto()
    WORKBOOK = auto()
    JSON = auto()
    ARCHIVE = auto()


def contents_of(file: IO[bytes]) -> Contents:
    """Refuses what cannot be data, saying what it seems to be."""
    file.seek(0)
    start = file.read(_BLOCK)
    if start.startswith(b"PK\x03\x04"):
        with open_archive(file) as archive:
            members = set(archive.namelist())
        for member, what in _MEMBERS.items():
            if member in members:
                raise _seems(what)
        return Contents.WORKBOOK if "xl/workbook.xml" in members else Contents.ARCHIVE
    for signature, what in _SIGNATURES.items():
        if start.startswith(signature):
            raise _seems(what)
    with open_text(file) as text:
        opening = text.read(2000).lstrip().lower()
    if not opening:
        raise Refusal("That file is empty. Export or save it again.")
    if opening.count("\0") > len(opening) / 100:
        raise _seems("a binary file")
    if opening.startswith(("<!doctype html", "<!--")) or (opening[0] == "<" and "<html" in opening):
        raise Refusal(
            "That seems to be a web page (HTML), such as a login page saved in place of the data. "
            "Sign in and download the export again."
        )
    if opening[0] == "<" and ">" in opening:
        raise _seems("an XML or HTML document")
    is_json = "".join(opening.split()).startswith(('{"', "{}", "[{", "[]", "[["))
    return Contents.JSON if is_json else Contents.TABLE


def _seems(what: str) -> Refusal:
    return Refusal(f"That seems to be {what}. Send the data as CSV or xlsx, or as the app's own export.")


@contextmanager
def open_text(file: IO[bytes]) -> Iterator[TextIO]:
    from charset_normalizer import from_bytes

    # Plain ASCII says nothing of the encoding, so the sample is the first block with anything else.
    file.seek(0)
    sample = next((block for block in iter(lambda: file.read(_BLOCK), b"") if not block.isascii()), b"")
    whole_characters = sample.rstrip(_NOT_ASCII) if len(sample) == _BLOCK else sample
    matches = from_bytes(whole_characters, cp_isolation=_ENCODINGS, threshold=1.0)
    # Text is not valid UTF-8 by accident, however odd its words look.
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None:
        raise _seems("a binary file, or text in an unusual encoding")
    file.seek(0)
    text = io.TextIOWrapper(file, "utf_8_sig" if match.encoding == "utf_8" else match.encoding, newline=None)
    try:
        yield text
    except UnicodeError as error:
        raise Refusal("That file mixes text encodings. Save it again as CSV UTF-8.") from error
    finally:
        text.detach()


@contextmanager
def open_archive(file: IO[bytes]) -> Iterator[ZipFile]:
    try:
        with ZipFile(file) as archive:
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise Refusal("That archive needs a password. Unpack it, and send the file inside.")
            yield archive
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError) as error:
        raise Refusal("That file is damaged or was cut short. Download or save it again.") from error
