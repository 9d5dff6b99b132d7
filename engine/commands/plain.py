"""Which command a message without a slash stands for."""

import re

from engine.commands.catalog import COMMANDS
from engine.commands.naming import find_cocktail, find_drink
from engine.commands.phrases import stock_answer, without_courtesy
from engine.commands.portion import Portion, split_portion
from engine.commands.quiz import is_answer
from engine.commands.reply import Reply
from engine.commands.requests import MAX_REQUEST, read_request
from engine.commands.saved import saved_recipe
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
_BREAK = re.compile(r"(?:[,.;!]| -| so| but| and)(?= )", re.IGNORECASE)
_MOST_BREAKS = 4
_A_NEW_ONE = re.compile(r"(?:something|an?(?! (?:bit|little|touch|tad|lot|double|half)\b)) ", re.IGNORECASE)
_A_DRINK = re.compile(r"\b(?:drinks?|cocktails?|mocktails?|something|anything)\b", re.IGNORECASE)
_ABOUT_ONESELF = re.compile(r"(?:i|im|ive|we|my|you|can|what|who|where|when|which)\b", re.IGNORECASE)
_FACTS = ("/avoid ", "/shelf add ", "/make without ", "/make 0%")
_QUESTIONS = ("/make", "/recipe", "/canmake", "/suggest", "/buy")
_ENQUIRY = re.compile(
    r"(?:is|are|does|do(?! me| a)|why|what(?:['’]?s| is| are| does| do)|how (?!about)\w+|tell me|explain|define)\b",
    re.IGNORECASE,
)


def as_commands(session: Session, text: str) -> list[str | Reply]:
    """Two, where a person says something about themselves and then asks: "I don't drink, any ideas?"."""
    breaks = list(_BREAK.finditer(text)) if len(text) <= MAX_REQUEST else []
    for found in reversed(breaks[-_MOST_BREAKS:]):
        fact = stock_answer(session, without_courtesy(text[: found.start()]))
        if isinstance(fact, str) and fact.startswith(_FACTS):
            question = _asked(session, without_courtesy(text[found.end() :].strip()))
            if question and fact.startswith("/make"):  # A guest's needs hold for this drink only.
                return [f"{fact}, {question.removeprefix('/make')}" if question.startswith("/make") else fact]
            if question:
                return [fact, question]
    return [as_command(session, text)]


def _asked(session: Session, text: str) -> str:
    """The command, if the words ask for a drink. More of a list, as in "nuts, egg", does not."""
    asked = stock_answer(session, text)
    if asked is None and _is_request(session, text):
        request = read_request(text, session.pantry)
        asked = f"/make {text}" if request.classic or not request.wish.asked else None
    return asked if isinstance(asked, str) and asked.startswith(_QUESTIONS) else ""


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
    if _ENQUIRY.match(text) and not (_A_DRINK.search(text) and _is_request(session, text)):
        return f"/help {text}"
    verb, _, rest = text.partition(" ")
    if verb.lower() in ("delete", "remove") and saved_recipe(session, rest):
        return f"/saved delete {rest}"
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
        return not (_is_request(session, text) and _lists_more(session, rest))
    if first in ("make", "swap") and _is_change(session, text):  # "make it stronger"
        return False
    return first in COMMANDS


def _is_change(session: Session, text: str) -> bool:
    """Whether the words adjust the drink on show, and do not ask for a new one."""
    _, rest = split_portion(text)
    serving = session.serving()
    if serving is None or serving.drink.recipe is None or _A_NEW_ONE.match(text):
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
    return (classics and bool(request.classic)) or request.wish != Wish() or request.portion != Portion()


def _lists_more(session: Session, text: str) -> bool:
    """Whether the words name ingredients, other than as "more lime" does."""
    matches, _ = session.pantry.scan(text)
    is_comparison = bool({"more", "less", "too", "extra"} & set(fold(text).split())) and len(matches) < 2
    return any(not match.correction for match in matches) and not is_comparison
