"""Which command a message without a slash stands for."""

import re

from engine.commands.catalog import COMMANDS
from engine.commands.naming import find_cocktail, find_drink
from engine.commands.portion import split_portion
from engine.commands.quiz import is_answer
from engine.commands.requests import read_request
from engine.commands.score_words import readings
from engine.commands.session import Session
from engine.drinks.units import measures
from engine.errors import Refusal
from engine.files import read_table, split_cell
from engine.mixing.tweak_words import parse_tweaks
from engine.mixing.wish import Wish
from engine.text import fold

_AMOUNT = re.compile(r"[\d½¼¾⅓⅔⅛]\s*([^\W\d]+)")


def as_command(session: Session, text: str) -> str:
    said = fold(text)
    if is_answer(session, text):
        return f"/quiz {text}"
    if command := _stock_phrase(text, said):
        return command
    portion, name = split_portion(text)
    if name and find_cocktail(session, name):
        return f"/recipe {text}"
    first, _, rest = text.partition(" ")
    is_request = _is_request(session, text)
    # "Whisky and lemon" is a request, and "whisky smoky and salty" a description.
    if first.lower() in COMMANDS and not (
        is_request and first.lower() in ("wine", "beer", "whisky") and _lists_more(session, rest)
    ):
        return f"/{text}"
    if any(word.lower() in measures() for word in _AMOUNT.findall(name)):
        return f"/check {text}"
    if _is_rating(session, text):
        return f"/rate {text}"
    is_change = not name or (
        parse_tweaks(text, session.pantry) and not (is_request and _lists_more(session, text))
    )
    if is_change and (serving := session.serving()) and serving.drink.recipe and (name or portion.words):
        return f"/tweak {text}"
    if is_request or not (drink := find_drink(session, text)):
        return f"/make {text}"
    raise Refusal(
        f"What shall I do with {drink.name}? To rate it, add a score: /rate {text} 8.",
        {"Suggest similar drinks": f"/suggest like {text}", "Would I like it?": f"/pick {text}"},
    )


def _stock_phrase(text: str, said: str) -> str | None:
    if not said:
        return "/help"
    for row in read_table("phrases"):
        for phrase in split_cell(row["phrases"]):
            opening = phrase.removesuffix(" ...")
            if said == phrase:
                return row["command"]
            if opening != phrase and said.startswith(f"{opening} "):
                return f"{row['command']} {text.split(maxsplit=len(opening.split()))[-1].rstrip('?.!')}"
    return None


def _is_rating(session: Session, text: str) -> bool:
    """A score first, as in "8, lovely", or after a known drink. "2 limes" is neither."""
    for reading in readings(text):
        if reading.is_marked:
            return True
        if reading.name:
            if find_drink(session, reading.name) and not _is_request(
                session, f"{reading.name}, {reading.note}"
            ):
                return True
        elif (
            not reading.note
            or parse_tweaks(reading.note, session.pantry)
            or not _lists_more(session, reading.note)
        ):
            return True
    return False


def _is_request(session: Session, text: str) -> bool:
    try:
        return read_request(text, session.pantry).wish != Wish()
    except Refusal:
        return False


def _lists_more(session: Session, text: str) -> bool:
    """Whether the words name ingredients, other than as "more lime" does."""
    matches, _ = session.pantry.scan(text)
    is_comparison = bool({"more", "less", "too", "extra"} & set(fold(text).split())) and len(matches) < 2
    return any(not match.correction for match in matches) and not is_comparison
