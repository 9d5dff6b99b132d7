"""Buttons: their layout, and their meaning packed into the 64 bytes that Telegram carries."""

import hashlib
import re
from collections.abc import Sequence
from enum import StrEnum

import msgspec
from msgspec import Struct

from bot.events import File
from bot.markup import page_count, page_items, shorten
from engine.commands.reply import Reply

MAX_DATA_BYTES = 64
MAX_BUTTONS = 100
MAX_LABEL = 40
ROW_CHARACTERS = 33  # what fits across a phone
SCORES_IN_ROW = 5
TICK = "✓ "
KEPT = "@"  # begins the data of a button whose meaning is in the database

Keyboard = list[list[tuple[str, str]]]
"""Rows of label and data."""

_DATA = re.compile(r"(?:(\d{1,6})([>*]))?(/.*)", re.DOTALL)
_SERVING = re.compile(r"/\w+ #(\d+) [\d.]+")


class Role(StrEnum):
    ACTION = ""
    TURN = ">"  # shows another page of what the command listed
    ROW = "*"  # belongs to one row of a list


class Button(Struct, frozen=True, omit_defaults=True):
    command: str
    role: Role = Role.ACTION
    page: int = 0
    file: File | None = None  # the upload that the command is about


def lay_out(reply: Reply, asked: Button) -> tuple[Keyboard, dict[str, str]]:
    """The keyboard for the reply to `asked`, and the meanings that must be kept for it, by their data."""
    page, pages = asked.page, page_count(reply)
    chosen = [
        (item.name, Button(item.command, Role.ROW, page)) for item in page_items(reply, page) if item.command
    ]
    turns = [
        (label, Button(asked.command, Role.TURN, target))
        for label, target in (("‹ Back", page - 1), ("More ›", page + 1))
        if 0 <= target < pages
    ]
    scores, others = [], []
    for action in reply.actions[: MAX_BUTTONS - len(chosen) - len(turns)]:
        if action.is_score:
            scores.append((action.label, Button(action.command)))
        else:
            file = asked.file if action.command.startswith("/import") else None
            others.append((action.label, Button(action.command, file=file)))
    score_rows = [scores[start : start + SCORES_IN_ROW] for start in range(0, len(scores), SCORES_IN_ROW)]
    rows = [*_rows(chosen), *_rows(turns), *score_rows, *_rows(others)]
    kept: dict[str, str] = {}
    return [[(shorten(label, MAX_LABEL), _pack(button, kept)) for label, button in row] for row in rows], kept


def unpack(data: str) -> Button | None:
    """The meaning of data that carries its own."""
    match = _DATA.fullmatch(data)
    return Button(match[3], Role(match[2] or ""), int(match[1] or 0)) if match else None


def restore(kept: str) -> Button:
    return msgspec.json.decode(kept, type=Button)


def serving_of(keyboard: Keyboard) -> int | None:
    """The drink that a message shows, which its score buttons name."""
    matches = (_SERVING.fullmatch(data) for row in keyboard for _, data in row)
    return next((int(match[1]) for match in matches if match), None)


def with_tick(keyboard: Keyboard, ticked: str) -> Keyboard:
    """The same keyboard, with a tick on the button whose data is `ticked` and on no other."""
    return [
        [((TICK if data == ticked else "") + label.removeprefix(TICK), data) for label, data in row]
        for row in keyboard
    ]


def _rows(buttons: Sequence[tuple[str, Button]]) -> list[list[tuple[str, Button]]]:
    """Buttons in a row share its width equally, so the longest label decides how many fit."""
    rows: list[list[tuple[str, Button]]] = []
    for button in buttons:
        row = [*rows[-1], button] if rows else []
        if 0 < len(row) <= 3 and len(row) * max(len(label) for label, _ in row) <= ROW_CHARACTERS:
            rows[-1] = row
        else:
            rows.append([button])
    return rows


def _pack(button: Button, kept: dict[str, str]) -> str:
    data = f"{button.page}{button.role}{button.command}" if button.role else button.command
    if len(data.encode()) <= MAX_DATA_BYTES and unpack(data) == button:
        return data
    meaning = msgspec.json.encode(button)
    data = KEPT + hashlib.blake2s(meaning, digest_size=12).hexdigest()
    kept[data] = meaning.decode()
    return data
