"""A message that first says something about a person, then goes on: "I don't drink, any ideas?"."""

import re
from itertools import islice

from engine.commands.mix.requests import MAX_REQUEST, read_request
from engine.commands.profile.avoiding import is_avoidable
from engine.commands.reply import Reply, say
from engine.commands.session import Session
from engine.commands.talk.phrases import stock_answer, without_courtesy
from engine.commands.talk.plain import as_command, is_request
from engine.errors import Refusal

_BREAK = re.compile(r"(?:[,.;!]| -| so| but| and)(?= )", re.IGNORECASE)
_MOST_BREAKS = 20
_LONGEST_ORDER = 12  # words, which spares reading a long list of bottles again at every comma
_NEW_SENTENCE = re.compile(
    r"(?:i|im|ive|we|he|she|they|you|can|could|what|whats|how|is|are|does|any|something|anything|make|give)\b",
    re.IGNORECASE,
)
_LASTING = ("/avoid ", "/shelf add ")
_FOR_ONE_DRINK = ("/make without ", "/make 0%")
_STORING_NOTHING = ("/make", "/recipe", "/canmake", "/suggest", "/buy", "/help", "/check", "/ingredient")


def as_commands(session: Session, text: str) -> list[str | Reply]:
    """In order."""
    breaks = islice(_BREAK.finditer(text), _MOST_BREAKS) if len(text) <= MAX_REQUEST else ()
    for found in breaks:
        rest = without_courtesy(text[found.end() :].strip())
        fact = stock_answer(session, without_courtesy(text[: found.start()]))
        if isinstance(fact, str) and fact.startswith(_LASTING + _FOR_ONE_DRINK) and _moves_on(session, rest):
            return _together(fact, _read_on(session, rest), rest)
    return [as_command(session, text)]


def _moves_on(session: Session, rest: str) -> bool:
    """False of more of a list, as after "I'm allergic to nuts, "."""
    if _NEW_SENTENCE.match(rest) or stock_answer(session, rest):
        return True
    if len(rest.split()) > _LONGEST_ORDER or not is_request(session, rest) or is_avoidable(session, rest):
        return False
    request = read_request(rest, session.pantry)
    return bool(request.classic or not request.wish.asked)


def _read_on(session: Session, rest: str) -> list[str | Reply]:
    try:
        return as_commands(session, rest)
    except Refusal:
        return [""]


def _together(fact: str, later: list[str | Reply], words: str) -> list[str | Reply]:
    following, *others = later
    if isinstance(following, Reply):
        return [fact, following]
    if fact.startswith(_FOR_ONE_DRINK):
        # A guest's needs shape this drink alone.
        if following.startswith("/help "):
            return [following]
        wish = re.match(r"/(?:make|recipe) (.*)", following)
        return [f"{fact}, {wish[1]}" if wish else fact]
    for verb in _LASTING:
        if fact.startswith(verb) and following.startswith(verb):
            return [f"{fact}, {following.removeprefix(verb)}", *others]
    if following.startswith(_LASTING + _STORING_NOTHING):
        return [fact, *later]
    return [fact, say(f"I did nothing about “{words}”. Send that by itself.")]
