"""`/link` and `/forget`."""

import hashlib
import secrets
from datetime import timedelta

from db import changes, profiles, schema
from db.tables import utc_now
from engine.commands.person import Person, forget_cached
from engine.commands.reply import Reply, say
from engine.commands.session import Session
from engine.commands.stored import Topic, encode
from engine.errors import Refusal
from engine.text import counted, fold

CODE_MINUTES = 10
CODE_LENGTH = 16  # about 79 bits
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no letters that look like digits


def link(session: Session, words: str) -> Reply:
    profile = session.me.profile
    if profile.name is not None and profile.telegram_id is not None:
        raise Refusal(f"This Telegram account and the terminal profile “{profile.name}” are already one.")
    return _redeem(session, words) if words else _offer(session)


def forget(session: Session, words: str) -> Reply:
    profile = session.me.profile
    # The button names the profile, so that an old one cannot erase what was rated since.
    if words.lower() not in ("yes", f"yes {profile.id}.{profile.revision}"):
        raise Refusal(
            f"This erases your {counted(len(session.ratings), 'rating')}, shelf, recipes and settings "
            "for good. /export takes a copy first. To go ahead: /forget yes",
            {"Export first": "/export", "Erase everything": f"/forget yes {profile.id}.{profile.revision}"},
        )
    with session.write() as connection:
        profiles.erase(connection, profile.id)
    schema.discard_backup(session.database)
    forget_cached()
    return say("Everything about you is erased.")


def _offer(session: Session) -> Reply:
    code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
    expires_at = utc_now() + timedelta(minutes=CODE_MINUTES)
    with session.database.write() as connection:
        profiles.offer_link(connection, session.me.profile.id, _digest(code), expires_at)
    shown = "-".join(code[start : start + 4] for start in range(0, CODE_LENGTH, 4))
    step = "Send this to the bot: /link" if session.caller.is_local else "In the terminal, run: tipple link"
    return say(
        f"{step} {shown}\nIt works once, for {CODE_MINUTES} minutes. Whoever uses it shares your data."
    )


def _redeem(session: Session, code: str) -> Reply:
    mine = session.me.profile
    with session.write() as connection:
        theirs = profiles.take_link(connection, _digest(code))
        if theirs is None:
            raise Refusal("That code is wrong, used or out of date. /link on the other side gives a new one.")
        terminal, telegram = (mine, theirs) if session.caller.is_local else (theirs, mine)
        if terminal.telegram_id is not None or telegram.name is not None:
            raise Refusal(
                "A code joins one Telegram account to one terminal profile. Use it on the other side."
            )
        clashes = _clashing_recipes(Person(session.database, terminal), Person(session.database, telegram))
        changes.apply(connection, terminal.id, "linking", changes.Edits(entries=clashes))
        profiles.merge(connection, terminal, telegram)
    return say(f"Linked. Telegram and the terminal profile “{terminal.name}” now share all their ratings.")


def _clashing_recipes(terminal: Person, telegram: Person) -> dict[tuple[str, str], str | None]:
    """Telegram's recipes whose names the terminal uses for something else, renamed so that both survive."""
    kept = terminal.entries(Topic.SAVED)
    renamed: dict[tuple[str, str], str | None] = {}
    for key, recipe in telegram.entries(Topic.SAVED).items():
        if kept.get(key, recipe) != recipe:
            name = f"{recipe['name']} (Telegram)"
            renamed[Topic.SAVED, fold(name)] = encode({**recipe, "name": name})
    return renamed


def _digest(code: str) -> str:
    return hashlib.sha256(fold(code).replace(" ", "").encode()).hexdigest()
