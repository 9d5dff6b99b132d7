"""`/export`. Someone at the machine gets a file on it; in Telegram the file comes with the reply."""

import os
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile

from engine.commands.profile.belongings import belongings_of, described
from engine.commands.profile.file_words import FileWords, read_words
from engine.commands.reply import Attachment, Line, Reply, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.errors import Refusal
from engine.text import counted, listed
from engine.transfer.backup import write_backup
from engine.transfer.ratings_csv import write_csv

_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".tsv", ".pdf", ".zip", ".xml")


def export(session: Session, words: str) -> Reply:
    asked = read_words(words, [], ["csv", "json", "overwrite", "force"])
    suffix = _suffix(asked)
    holds = [counted(len(session.ratings), "rating")]
    if suffix == ".csv":
        content = write_csv(session.ratings)
        use = "For everything, in a form that can be restored, export JSON."
    else:
        content = write_backup(session.ratings, belongings_of(session.me))
        holds += described({topic: session.me.entries(topic) for topic in Topic})
        use = "Importing this file restores it all."
    usual_name = f"tipple-{date.today()}{suffix}"
    if not session.caller.is_local:
        lines = [Line(f"Here is your data: {listed(holds)}."), Line(use)]
        return Reply(lines, attachment=Attachment(usual_name, content))
    if session.caller.preview:
        raise Refusal("That would write a file, so it cannot be previewed.")
    try:
        path = _destination(session, asked, usual_name)
        _write(path, content)
    except OSError as error:
        raise Refusal(
            f"I cannot write {asked.name or usual_name}: {error.strerror}. Name another file."
        ) from error
    return say(f"Wrote {listed(holds)} to {path}\n{use}")


def _suffix(asked: FileWords) -> str:
    named = asked.path.suffix.lower()
    if named in _OTHER_FORMATS or f".{asked.name.lower()}" in _OTHER_FORMATS:
        raise Refusal("I export .json, which holds everything, and .csv, which any spreadsheet opens.")
    wanted = {f".{flag}" for flag in ("csv", "json") if flag in asked.options or named == f".{flag}"}
    if len(wanted) > 1:
        raise Refusal("That asks for both CSV and JSON. Choose one.")
    return wanted.pop() if wanted else ".json"


def _destination(session: Session, asked: FileWords, usual_name: str) -> Path:
    path = asked.path.absolute()
    if path.is_dir():  # With no name given, that is the current folder.
        usual = path / usual_name
        names = (usual.with_stem(f"{usual.stem}-{number}") if number > 1 else usual for number in count(1))
        return next(name for name in names if not os.path.lexists(name))
    if not path.exists():
        return path
    database = session.database.file
    if not path.is_file() or (database and path.samefile(database)):
        raise Refusal(f"{path} is not a file that an export may replace. Name another.")
    if not {"overwrite", "force"} & asked.options.keys():
        raise Refusal(
            f"{path} already exists. Name another file, or overwrite it.",
            {"Overwrite it": asked.command("export", "overwrite")},
        )
    return path.resolve()


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, so that a full disk cannot spoil the last export. Only its owner may read it."""
    with NamedTemporaryFile(dir=path.parent, prefix=".tipple-", delete=False) as file:
        draft = Path(file.name)
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
