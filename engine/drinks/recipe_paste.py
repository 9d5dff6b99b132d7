"""The rows of a pasted recipe, without what came along from the web page, the table or the chat."""

import re

from engine.drinks.amounts import plain_numbers, split_amount, split_unit
from engine.drinks.ingredient_words import name_key, words_of
from engine.drinks.instructions import is_instruction
from engine.text import fold, printable

_LINK = r"\(?(?:https?://|www\.)\S+"
_CHAT_STAMP = r"(?i)^\[?(?:[\d./-]{6,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?:\]| -) [^:]{1,40}: "
_BULLET = r"(?i)^(?:[^\w(.]|\d{1,2}[.)] |step \d+)+"


def tidy_rows(text: str) -> list[str]:
    rows = []
    for row in plain_numbers(re.sub(_LINK, "", printable(text))).replace("**", "").split("\n"):
        row = re.sub(_CHAT_STAMP, "", row.strip())
        if row.startswith("|"):
            row = " ".join(row.replace("|", " ").split())
        row = re.sub(_BULLET, "", row).strip("*_ ")
        if fold(row) and not _is_furniture(row):
            rows.append(row)
    return _rejoined(rows)


def _is_furniture(row: str) -> bool:
    """Such as "Prep time: 5 mins", "Jump to recipe", or a table's header."""
    label = name_key(re.split(r":| \d", row, maxsplit=1)[0])
    return label in words_of("page") or bool(re.fullmatch(r"(?:[\d/.]{1,4} ?[xX] ?){2,}", row))


def _rejoined(rows: list[str]) -> list[str]:
    """Copying a table can put each of its cells on a row of its own: "2", "oz", "gin"."""
    cells: list[str] = []
    for row in rows:
        unit, rest = split_unit(row)
        if cells and unit and not rest and _is_amount(cells[-1]):
            cells[-1] += f" {row}"
        else:
            cells.append(row)
    amounts_follow = _do_amounts_follow(cells)
    joined: list[str] = []
    for cell in cells:
        amount, name = (cell, "".join(joined[-1:])) if amounts_follow else ("".join(joined[-1:]), cell)
        if name and _is_amount(amount) and not split_amount(name)[0]:
            joined[-1] += f" {cell}"
        else:
            joined.append(cell)
    return joined


def _do_amounts_follow(cells: list[str]) -> bool:
    """Only the end can tell, since the first amount may follow either its name or the title."""
    last = max((index for index, cell in enumerate(cells) if _is_amount(cell)), default=0)
    after = cells[last + 1 : last + 2]
    return not after or is_instruction(after[0]) or ":" in after[0]


def _is_amount(row: str) -> bool:
    amount, rest = split_amount(row)
    return bool(amount and not rest)
