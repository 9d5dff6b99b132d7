"""`tipple copy-database`: from SQLite to PostgreSQL."""

from contextlib import closing

from db.copying import copy_all
from db.errors import StorageError
from engine.commands.tipple import Tipple
from engine.errors import Refusal
from engine.text import counted


def copy_database(target_url: str) -> str:
    """Copy the SQLite database in use into an empty PostgreSQL one, and say what was copied."""
    if not target_url.startswith("postgresql"):
        raise Refusal("Name the database to copy into, such as postgresql://tipple@localhost/tipple.")
    try:
        with closing(Tipple()) as source, closing(Tipple(target_url)) as target:
            if not source.database.is_sqlite:
                raise Refusal("This copies from SQLite. Unset TIPPLE_DATABASE_URL until the copy is made.")
            counts = copy_all(source.database, target.database)
    except StorageError as error:
        raise Refusal(str(error)) from error
    return (
        f"Copied {counted(counts['profiles'], 'profile')} and {counted(counts['ratings'], 'rating')}. "
        f"Set TIPPLE_DATABASE_URL to use the copy. Then delete {source.database.file}, "
        "which /forget no longer reaches."
    )
