"""Which command a message without a slash stands for."""

import re

from engine.commands.catalog import COMMANDS
from engine.commands.naming import find_cocktail, find_drink
from engine.commands.phrases import stock_answer, without_courtesy
from engine.commands.portion import split_portion
from engine.commands.quiz import is_answer
from engine.commands.reply import Reply
from engine.commands.requests import MAX_REQUEST, read_request
from engine.commands.score_words import readings
from engine.commands.session import Session
from engine.drinks.units import measures
from engine.errors import Refusal
from engine.mixing.tweak_words import parse_tweaks
from engine.mixing.wish import Wish
from engine.text import fold

_AMOUNT = re.compile(r"[\d½¼¾⅓⅔⅛]\s*([^\W\d]+)")
_CHANGE = re.compile(r"(?:make it|add|swap|replace)\b|use .* instead", re.IGNORECASE)
_DESCRIBED = ("wine", "beer", "whisky")


def as_command(session: Session, text: str) -> str | Reply:
    """A reply, where the words ask for nothing to be done."""
    if not fold(text):
        return "/help"
    if is_answer(session, text):
        return f"/quiz {text}"
    text = without_courtesy(text) or text
    _, name = split_portion(text)
    if name and find_cocktail(session, name):
        return f"/recipe {text}"
    if len(text) <= MAX_REQUEST and (answer := stock_answer(text)):
        return answer
    if _starts_with_command(session, text):
        return f"/{text}"
    if any(word.lower() in measures() for word in _AMOUNT.findall(name)) and _lists_more(session, name):
        return f"/check {text}"
    if _is_rating(session, text):
        return f"/rate {text}"
    if _is_change(session, text):
        return f"/tweak {text}"
    if _is_request(session, text):
        return f"/make {text}"
    if drink := find_drink(session, text):
        raise Refusal(
            f"What shall I do with {drink.name}? To rate it, add a score: /rate {text} 8.",
            {"Suggest similar drinks": f"/suggest like {text}", "Would I like it?": f"/pick {text}"},
        )
    # A short phrase, or one with a bottle in it, is a request with a slip, which /make can name.
    matches, _ = session.pantry.scan(text)
    if not (rating := readings(text)) and (len(text.split()) <= 2 or any(m.ingredient.abv for m in matches)):
        return f"/make {text}"
    choices = {"A drink to make": f"/make {text}"}
    if rating:
        choices["A rating"] = f"/rate {text}"
    else:
        choices |= {f"How a {kind} tastes": f"/{kind} {text}" for kind in _DESCRIBED}
    raise Refusal("I didn't follow that, so nothing is stored. /help lists what I can do. Or is it:", choices)


def _starts_with_command(session: Session, text: str) -> bool:
    first, _, rest = text.lower().partition(" ")
    if first in _DESCRIBED:  # "Whisky and lemon" is a request, and "whisky smoky and salty" a description.
        return not (_is_request(session, text) and _lists_more(session, rest))
    if first in ("make", "swap") and _is_change(session, text):  # "make it stronger"
        return False
    return first in COMMANDS


def _is_change(session: Session, text: str) -> bool:
    """Whether the words adjust the drink on show, and do not ask for a new one."""
    _, rest = split_portion(text)
    serving = session.serving()
    if serving is None or serving.drink.recipe is None:
        return False
    if fold(rest) in ("", "make it"):
        return True
    return bool(parse_tweaks(rest, session.pantry)) and bool(
        _CHANGE.match(rest) or not _names_a_drink(session, rest)
    )


def _names_a_drink(session: Session, text: str) -> bool:
    """As "rum, no egg" and "daiquiri but sweeter" do, and "no egg" does not."""
    try:
        request = read_request(text, session.pantry)
    except Refusal:
        return False
    return bool(request.classic or (request.wish.asked and _lists_more(session, text)))


def _is_rating(session: Session, text: str) -> bool:
    """As "8, lovely", "6 too sweet" and "Ardbeg 10 9" are. "2 limes" and "3 friends coming" are not."""
    for reading in readings(text):
        name, note = reading.name, reading.note
        if reading.is_marked or reading.is_framed:
            return True
        if (
            not (name and note)
            and parse_tweaks(name or note, session.pantry)
            and not _is_request(session, text)
        ):
            return True
        if name and find_drink(session, name) and not _is_request(session, f"{name}, {note}", classics=False):
            return True
    return False


def _is_request(session: Session, text: str, *, classics: bool = True) -> bool:
    try:
        request = read_request(text, session.pantry)
    except Refusal:
        return False
    return (classics and bool(request.classic)) or request.wish != Wish()


def _lists_more(session: Session, text: str) -> bool:
    """Whether the words name ingredients, other than as "more lime" does."""
    matches, _ = session.pantry.scan(text)
    is_comparison = bool({"more", "less", "too", "extra"} & set(fold(text).split())) and len(matches) < 2
    return any(not match.correction for match in matches) and not is_comparison
