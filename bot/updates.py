"""Reading Telegram's updates: which are meant for us, and what they ask."""

import hashlib
import json
import logging
import re
from typing import Any

import msgspec
from telegram import CallbackQuery, Message, MessageEntity, Update, User

from bot.buttons import Keyboard, serving_of
from bot.events import Declined, Event, File, Moved, Place, Said, Searched, Tapped, decode_event
from engine.commands.catalog import COMMANDS
from engine.commands.inbox import Arrival
from engine.text import printable

KINDS = [Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY]
# Anonymous admins, channels and Telegram itself: each id stands for many people.
SHARED_USERS = (1087968824, 136817688, 777000)
MAX_ID = 2**53

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?")

log = logging.getLogger(__name__)


class UpdateReader:
    def __init__(self, me: User, allowed_users: frozenset[int] | None) -> None:
        self._me = me
        self._allowed_users = allowed_users

    def read(self, raw: Any) -> Arrival | None:
        """What to store for an update. None if it is not for us, or is malformed."""
        try:
            update = Update.de_json(raw)
            event = self._event(update)
            return (
                _arrival(update.update_id, event, _digest(json.dumps(raw, sort_keys=True))) if event else None
            )
        except Exception as error:  # The library checks no types, so anything may go wrong.
            log.warning("Skipped a malformed update (%s).", type(error).__name__)
            return None

    def _event(self, update: Update) -> Event | None:
        if update.message:
            return self._message(update.message)
        if update.callback_query:
            return self._tap(update.callback_query)
        if (query := update.inline_query) and self._is_allowed(query.from_user.id):
            return Searched(query.from_user.id, query.id, printable(query.query))
        return None  # An edited message in particular would log its drink twice.

    def _message(self, message: Message) -> Event | None:
        if message.migrate_to_chat_id:
            return Moved(message.chat_id, message.migrate_to_chat_id)
        if message.migrate_from_chat_id:
            return Moved(message.migrate_from_chat_id, message.chat_id)
        if message.from_user is None or message.via_bot:
            return None
        place = Place(message.from_user.id, message.chat_id, message.id)
        answered = message.reply_to_message
        is_ours = answered and answered.from_user and answered.from_user.id == self._me.id
        said = self._said(message, place, serving_of(_keyboard(answered)) if is_ours else None)
        if isinstance(said, Said) and (message.sender_chat or place.user in SHARED_USERS):
            return Declined(
                place, "I can't tell who you are while you post anonymously. Send it as yourself."
            )
        if said and not self._is_allowed(place.user):
            return None if place.group else _not_allowed(place)
        return said

    def _said(self, message: Message, place: Place, serving: int | None) -> Said | Declined | None:
        text = printable(message.text or message.caption or "").strip()
        command = _COMMAND.match(text)
        if command:
            if command[2] and command[2].lower() != (self._me.username or "").lower():
                return None
            text = f"/{command[1]}{text[command.end() :]}"
        if place.group:
            is_marked = any(each.type == MessageEntity.BOT_COMMAND for each in message.entities[:1])
            is_command = command and is_marked and (command[2] or command[1].lower() in COMMANDS)
            is_score = serving is not None and text[:1].isdigit()
            return Said(place, text, serving) if is_command or is_score else None
        is_import = command is not None and command[1].lower() == "import"
        replied = message.reply_to_message
        if document := message.document or (replied.document if replied and is_import else None):
            file = File(document.file_id, printable(document.file_name or "file"), document.file_size or 0)
            return Said(place, text if is_import else "/import", file=file)
        if message.text:
            return Said(place, text, serving)
        if message.effective_attachment:
            return Declined(place, "I read words, and files of ratings to import. /help lists what I can do.")
        return None

    def _tap(self, query: CallbackQuery) -> Event:
        user, message = query.from_user.id, query.message
        if message is None:
            return Declined(Place(user, user, 0), "That button no longer works.", query.id)
        place = Place(user, message.chat.id, message.message_id)
        if not self._is_allowed(user):
            return _not_allowed(place, query.id)
        shown = message if isinstance(message, Message) else None
        is_editable = bool(shown and shown.text)
        return Tapped(place, query.id, printable(query.data or ""), _keyboard(shown), is_editable)

    def _is_allowed(self, user_id: int) -> bool:
        return self._allowed_users is None or user_id in self._allowed_users


def _not_allowed(place: Place, query_id: str = "") -> Declined:
    return Declined(
        place, f"This bot is private. To be let in, give its owner your id: {place.user}", query_id
    )


def _keyboard(message: Message | None) -> Keyboard:
    rows = message.reply_markup.inline_keyboard if message and message.reply_markup else ()
    return [[(button.text, str(button.callback_data)) for button in row] for row in rows]


def _arrival(update_id: int, event: Event, fingerprint: str) -> Arrival:
    stored = msgspec.json.encode(event).decode()
    decode_event(stored)  # raises if a field has the wrong type
    if isinstance(event, Moved):
        sender = event.new_chat
    else:
        sender = event.user if isinstance(event, Searched) else event.place.user
    if not (isinstance(update_id, int) and abs(update_id) < MAX_ID and abs(sender) < MAX_ID):
        raise ValueError("An id is out of range.")
    button = _digest(f"{event.place} {event.data}") if isinstance(event, Tapped) else None
    return Arrival(update_id, sender, stored, fingerprint, button)


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=16).hexdigest()
