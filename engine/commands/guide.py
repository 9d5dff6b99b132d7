"""`/start` and `/help`."""

from engine.commands.catalog import COMMANDS, SECTIONS
from engine.commands.reply import Action, Line, Reply, Style, say
from engine.commands.session import Session
from engine.errors import Refusal

FIRST_DRINKS = {
    "Gin": "gin",
    "Rum": "rum",
    "Whiskey": "whiskey",
    "Tequila": "tequila",
    "Vodka": "vodka",
    "No alcohol": "0%",
}


def start(session: Session, _words: str) -> Reply:
    actions = [Action(label, f"/make {wish}") for label, wish in FIRST_DRINKS.items()]
    actions.append(
        Action("Start a round", "/round") if session.in_group else Action("Learn my taste", "/quiz")
    )
    return say(
        "I'm Tipple. I invent drinks at the strength you ask for, name a wine, beer or whisky from its "
        "taste, and learn what you like from your ratings. /help lists it all.\n\nWhat shall we start with?",
        *actions,
    )


def help_with(_session: Session, words: str) -> Reply:
    name = words.lower().lstrip("/")
    if not name:
        return _overview()
    if name not in COMMANDS:
        raise Refusal(f"There is no /{name}. /help lists the commands.")
    command = COMMANDS[name]
    return Reply([Line(command.summary, Style.TITLE), *(Line(example) for example in command.usage)])


def _overview() -> Reply:
    lines = []
    for title, commands in SECTIONS.items():
        lines += [Line(title, Style.TITLE), *(Line(f"/{c.name} – {c.summary}") for c in commands), Line()]
    tip = "/help make shows examples. Plain words work too: “gin and lime, not too strong”, then “8”."
    return Reply([*lines, Line(tip, Style.NOTE)])
