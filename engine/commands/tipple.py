"""The engine's front door: text in, reply out."""

import os
import re
from collections.abc import Callable
from functools import cached_property
from importlib import import_module

from msgspec.structs import replace

from db import profiles, schema
from db.database import Database
from db.errors import AlreadyHandled, StorageError
from engine.commands.caller import Caller
from engine.commands.catalog import COMMANDS, Command
from engine.commands.folder import data_folder
from engine.commands.reply import Attachment, Line, Reply, refusal_reply, say
from engine.commands.session import RowProgress, Session
from engine.errors import Refusal
from engine.text import closest, listed, printable

MAX_COMMAND_LENGTH = 8000  # twice what Telegram allows
ALREADY_DONE = "That is already done."

_COMMAND = re.compile(r"/(\w*)(.*)", re.DOTALL)


def default_database_url() -> str:
    return os.environ.get("TIPPLE_DATABASE_URL") or f"sqlite:///{data_folder() / 'tipple.db'}"


class Tipple:
    """Answers commands for anyone, from any thread."""

    def __init__(self, database_url: str | None = None) -> None:
        self._database_url = database_url or default_database_url()

    @cached_property
    def database(self) -> Database:
        """Opened, and brought up to date, on first use."""
        database = Database(self._database_url)
        schema.upgrade(database)
        return database

    def answer(
        self,
        text: str,
        caller: Caller,
        upload: Attachment | None = None,
        progress: RowProgress | None = None,
    ) -> Reply:
        """Run a `/command`, or plain words. Bad input and storage faults come back with `ok` false."""
        try:
            return _run(Session(self.database, caller, upload, progress), text)
        except Refusal as refusal:
            return refusal_reply(refusal)
        except StorageError as error:
            return refusal_reply(Refusal(str(error)))
        except AlreadyHandled:
            return say(ALREADY_DONE)

    def revision(self, caller: Caller) -> tuple[int, int] | None:
        """Differs whenever this person's data has changed, in any process. None if it cannot be read."""
        try:
            profile = profiles.find_or_create(self.database, caller.who)
        except StorageError:
            return None
        return profile.id, profile.revision

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()


def _run(session: Session, text: str) -> Reply:
    if len(text) > MAX_COMMAND_LENGTH:
        raise Refusal(f"That is too long: a command holds at most {MAX_COMMAND_LENGTH:,} characters.")
    text = printable(text).strip()
    if not text.startswith("/"):
        return _run_plain(session, text)
    _, name, words, _ = _COMMAND.split(text, maxsplit=1)
    command = _find(name.lower(), words.strip())
    if command.private and session.in_group:
        raise Refusal(f"/{command.name} is personal. Send it to me in a private chat.")
    module, function = command.handler.rsplit(".", 1)
    handler: Callable[[Session, str], Reply] = getattr(import_module(f"engine.commands.{module}"), function)
    return handler(session, words.strip())


def _run_plain(session: Session, text: str) -> Reply:
    from engine.commands.talk.sentences import as_commands

    def run(meaning: str | Reply, step: int) -> Reply:
        if isinstance(meaning, Reply):
            return meaning
        # Each step may store something, so each needs a receipt of its own.
        request_id = session.caller.request_id and f"{session.caller.request_id}.{step}"
        try:
            return _run(Session(session.database, replace(session.caller, request_id=request_id)), meaning)
        except AlreadyHandled:
            return say(ALREADY_DONE)

    first, *rest = as_commands(session, text)
    reply = run(first, 0)
    for step, meaning in enumerate(rest, 1):
        try:
            then = run(meaning, step)
        except Refusal as refusal:  # What the first stored still has to be said.
            then = refusal_reply(refusal)
        reply = replace(then, lines=[*reply.page(), Line(), *then.lines], ok=True)
    return reply


def _find(name: str, words: str) -> Command:
    if name in COMMANDS:
        return COMMANDS[name]
    near = [f"/{match}" for match in closest(name, COMMANDS, cutoff=65, limit=2)]
    hint = f"Did you mean {listed(near, 'or')}?" if near else "/help lists the commands."
    raise Refusal(f"There is no /{name}. {hint}", {match: f"{match} {words}".strip() for match in near})
