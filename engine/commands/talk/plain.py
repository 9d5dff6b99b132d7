"""Which command a message without a slash stands for."""

import re

from engine.commands.advise.pick import is_menu
from engine.commands.advise.quiz import is_answer
from engine.commands.catalog import COMMANDS
from engine.commands.mix.portion import Portion, split_portion
from engine.commands.mix.requests import MAX_REQUEST, read_request
from engine.commands.mix.saved import saved_recipe
from engine.commands.profile.avoiding import offer_to_avoid
from engine.commands.rate.naming import find_cocktail, is_bottle
from engine.commands.rate.rating_doubts import names_a_drink
from engine.commands.rate.score_words import is_opinion, readings
from engine.commands.reply import Reply
from engine.commands.session import Session
from engine.commands.talk.phrases import stock_answer, without_courtesy
from engine.drinks.units import measures
from engine.errors import Refusal
from engine.mixing.tweak_words import parse_tweaks
from engine.mixing.wish import Wish
from engine.text import fold

_AMOUNT = re.compile(r"[\d½¼¾⅓⅔⅛]\s*([^\W\d]+)")
_CHANGE = re.compile(r"(?:make it|add|swap|replace)\b|use .* instead", re.IGNORECASE)
_COMPARING = re.compile(r"(?:(?:a|bit|little|way|far|not|needs|with) )*(?:more|less|too|extra)\b")
_HARM = re.compile(
    r"\b(?:allerg|intoleran|anaphyla|epipen|reaction|rash\b|hives|(?:me|him|her|them) (?:ill|sick)|bad for)",
    re.IGNORECASE,
)
_DESCRIBED = ("wine", "beer", "whisky")
_A_NEW_ONE = re.compile(r"(?:something|an?(?! (?:bit|little|touch|tad|lot|double|half)\b)) ", re.IGNORECASE)
_A_DRINK = re.compile(r"\b(?:drinks?|cocktails?|mocktails?|something|anything)\b", re.IGNORECASE)
_ABOUT_ONESELF = re.compile(r"(?:i|im|ive|we|my|you|can|what|who|where|when|which)\b", re.IGNORECASE)
_ENQUIRY = re.compile(
    r"(?:is|are|does|do(?! me| a)|why|what(?:['’]?s| is| are| does| do)"
    r"|how (?!about)\w+|tell me|explain|define)\b",
    re.IGNORECASE,
)


def as_command(session: Session, text: str) -> str | Reply:
    """A reply, where the words ask for nothing to be done."""
    if not fold(text):
        return "/help"
    if is_answer(session, text):
        return f"/quiz {text}"
    text = without_courtesy(text) or text
    _, name = split_portion(text)
    if name and (named := find_cocktail(session, name)):
        is_avoided = (
            named.recipe and session.exclusions.conflicts(named.recipe) and not saved_recipe(session, name)
        )
        return f"/make {text}" if is_avoided else f"/recipe {text}"
    if len(text) <= MAX_REQUEST and (answer := stock_answer(session, text)):
        return answer
    if _starts_with_command(session, text):
        return f"/{text}"
    # "What's a nice rum drink" asks for one, and "is rum sweet" does not.
    if _ENQUIRY.match(text) and not (_A_DRINK.search(text) and is_request(session, text)):
        return f"/help {text}"
    verb, _, rest = text.partition(" ")
    if verb.lower() in ("delete", "remove") and saved_recipe(session, rest):
        return f"/saved delete {rest}"
    if any(word.lower() in measures() for word in _AMOUNT.findall(name)) and _lists_more(session, name):
        return f"/check {text}"
    if _only_names_drinks(session, text):
        return f"/pick {text}"
    if _is_rating(session, text):
        return f"/rate {text}"
    if _HARM.search(text) and not _rules_something_out(session, text):
        raise offer_to_avoid(session, text)  # "Nuts make me ill" is no request for nuts.
    if _is_change(session, text):
        return f"/tweak {text}"
    if is_request(session, text):
        return f"/make {text}"
    if verb.lower() == "add" and not session.pantry.scan(rest, skip=("and",))[1]:
        return f"/shelf add {rest}"  # There is no drink to add it to.
    # A short phrase, or one with a bottle in it, is a request with a slip, which /make can name.
    matches, _ = session.pantry.scan(text)
    is_short = len(text.split()) <= 2 and not _ABOUT_ONESELF.match(text)
    if not (rating := readings(text)) and (
        is_short or _A_DRINK.search(text) or any(m.ingredient.abv for m in matches)
    ):
        return f"/make {text}"
    if not rating and _ABOUT_ONESELF.match(text):
        raise Refusal(
            "I didn't follow that, so nothing is stored. Name a drink, an ingredient or a taste.",
            {"Surprise me": "/make", "What I can do": "/help"},
        )
    choices = {"A drink to make": f"/make {text}"}
    if rating:
        choices["A rating"] = f"/rate {text}"
    else:
        choices |= {f"How a {kind} tastes": f"/{kind} {text}" for kind in _DESCRIBED}
    raise Refusal("I didn't follow that, so nothing is stored. /help lists what I can do. Or is it:", choices)


def _starts_with_command(session: Session, text: str) -> bool:
    first, _, rest = text.lower().partition(" ")
    if first in _DESCRIBED:  # "Whisky and lemon" is a request, and "whisky smoky and salty" a description.
        return not (is_request(session, text) and _lists_more(session, rest))
    if first in ("make", "swap") and _is_change(session, text):  # "make it stronger"
        return False
    return first in COMMANDS


def _is_change(session: Session, text: str) -> bool:
    """Whether the words adjust the drink on show, and do not ask for a new one."""
    _, rest = split_portion(text)
    serving = session.serving()
    if serving is None or serving.drink.recipe is None or _A_NEW_ONE.match(text):
        return False
    if fold(rest) in ("", "make", "make it") or fold(rest).startswith("make it "):
        return True
    return bool(parse_tweaks(rest, session.pantry)) and bool(
        _CHANGE.match(rest) or not _asks_anew(session, rest)
    )


def _asks_anew(session: Session, text: str) -> bool:
    """As "rum, no egg" and "daiquiri but sweeter" do, and "no egg" does not."""
    try:
        request = read_request(text, session.pantry)
    except Refusal:
        return False
    return bool(request.classic or (request.wish.asked and _lists_more(session, text)))


def _only_names_drinks(session: Session, text: str) -> bool:
    """As "Clynelish 14" and "Talisker or Oban" do. "Bourbon" asks for a drink made with it."""
    if any(reading.is_score or reading.converted for reading in readings(text)):
        return False
    return is_menu(session, text) and not is_request(session, text) and not _is_change(session, text)


def _is_rating(session: Session, text: str) -> bool:
    """As "8, lovely", "6 too sweet" and "Ardbeg 10 9" are. "2 limes" and "3 friends coming" are not."""
    for reading in readings(text):
        name, note = reading.name, reading.note
        if reading.is_marked or reading.is_framed:
            return True
        if name and (not note or is_opinion(note.split()[0])) and is_bottle(session, name):
            return True
        if (
            not (name and note)
            and parse_tweaks(name or note, session.pantry)
            and not is_request(session, text)
        ):
            return True
        if (
            name
            and names_a_drink(session, name)
            and not is_request(session, f"{name}, {note}", classics=False)
        ):
            return True
    return False


def is_request(session: Session, text: str, *, classics: bool = True) -> bool:
    try:
        request = read_request(text, session.pantry)
    except Refusal:
        return False
    return (classics and bool(request.classic)) or request.wish != Wish() or request.portion != Portion()


def _rules_something_out(session: Session, text: str) -> bool:
    return is_request(session, text) and bool(read_request(text, session.pantry).wish.exclusions)


def _lists_more(session: Session, text: str) -> bool:
    """Whether the words name ingredients, other than as "more lime" does."""
    matches, _ = session.pantry.scan(text)
    is_comparison = len(matches) < 2 and bool(_COMPARING.match(fold(text)))
    return any(not match.correction for match in matches) and not is_comparison
