"""Storage failures, in words that a person can act on."""

_ADVICE = {
    "SQLITE_FULL": "The disk is full, so that was not saved. Free some space and try again.",
    "SQLITE_IOERR": "The disk could not be read or written, so that was not saved. Check its free space.",
    "SQLITE_BUSY": "Another program is holding the database, so that was not saved. Try again shortly.",
    "SQLITE_READONLY": "The database is read-only, so that was not saved. Check its folder's permissions.",
    "SQLITE_CANTOPEN": "The database cannot be opened. Check its folder's permissions, or set TIPPLE_HOME.",
    "SQLITE_CORRUPT": "The database is damaged. It is left as it is: restore a backup, or move it away.",
    "SQLITE_NOTADB": "The database is damaged, or is another kind of file. Restore a backup, or move it.",
}


class StorageError(Exception):
    """The database cannot be used. Nothing was half stored."""


class AlreadyHandled(Exception):
    """This request's change was stored before, and is now being replayed."""


def explain(error: BaseException | None) -> StorageError:
    code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    cause = str(error).partition("\n")[0]
    return StorageError(_ADVICE.get(code, f"The database failed, so nothing was saved: {cause}"))
