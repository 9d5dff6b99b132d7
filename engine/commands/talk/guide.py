"""`/start` and `/help`."""

from engine.commands.catalog import COMMANDS, SECTIONS
from engine.commands.reply import Action, Line, Reply, Style, say
from engine.commands.session import Session
from engine.errors import Refusal
from engine.text import fold

MAX_QUESTION = 200  # characters

FIRST_DRINKS = {
    "Gin": "gin",
    "Rum": "rum",
    "Whiskey": "whiskey",
    "Tequila": "tequila",
    "Vodka": "vodka",
    "No alcohol": "0%",
}
FIRST_SOFT_DRINKS = {"Fruity": "fruity", "Refreshing": "refreshing", "Not sweet": "dry", "Hot": "hot"}


def start(session: Session, _words: str) -> Reply:
    is_sober = not session.in_group and session.exclusions.alcohol
    actions = [
        Action(label, f"/make {wish}")
        for label, wish in (FIRST_SOFT_DRINKS if is_sober else FIRST_DRINKS).items()
        if session.in_group or wish not in session.exclusions.names
    ]
    actions.append(
        Action("Start a round", "/round") if session.in_group else Action("Learn my taste", "/quiz")
    )
    return say(
        "I'm Tipple. I invent drinks at the strength you ask for, name a wine, beer or whisky from its "
        "taste, and learn what you like from your ratings. /help lists it all.\n\nWhat shall we start with?",
        *actions,
    )


def help_with(session: Session, words: str) -> Reply:
    name = words.lower().lstrip("/")
    if not name:
        return _overview()
    if name not in COMMANDS:
        return _explained(session, words)
    command = COMMANDS[name]
    return Reply([Line(command.summary, Style.TITLE), *(Line(example) for example in command.usage)])


def _explained(session: Session, words: str) -> Reply:
    from engine.commands.talk.questions import (
        answer,  # It loads the models, which /help alone can do without.
    )

    if len(words) <= MAX_QUESTION and (reply := answer(session, words)):
        return reply
    if command := next((word for word in fold(words).split()[::-1] if word in COMMANDS), None):
        return help_with(session, command)
    raise Refusal(
        "I can't answer that. Ask me about a command, a bar word, an ingredient or a classic, "
        "as in /help muddle. /help lists the commands."
    )


def _overview() -> Reply:
    lines = []
    for title, commands in SECTIONS.items():
        lines += [Line(title, Style.TITLE), *(Line(f"/{c.name} – {c.summary}") for c in commands), Line()]
    tip = (
        "/help make shows examples, and /help muddle explains a bar word. "
        "Plain words work too: “gin and lime, not too strong”, then “8”."
    )
    return Reply([*lines, Line(tip, Style.NOTE)])
