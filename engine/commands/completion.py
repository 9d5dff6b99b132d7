"""What a half-typed command could become."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

from msgspec import Struct

from db.database import Database
from db.profiles import Profile
from engine.commands.catalog import COMMANDS, Command
from engine.commands.person import Person
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks import catalogue
from engine.drinks.classics import load_book
from engine.drinks.pantry import Pantry
from engine.mixing.shopping import times_called_for
from engine.mixing.wish import load_moods
from engine.text import fold, printable

MOST_OFFERED = 40

_LONGEST_NAME = 4  # words
_SHORTEST_START = 2  # letters

Names = dict[str, tuple[str, str]]
"""A name and what it is, by the name folded and with a space in front, so that " li" finds a word's start."""


class Completion(Struct, frozen=True):
    line: str  # the whole line, completed
    label: str
    hint: str = ""


def complete(session: Session, line: str) -> list[Completion]:
    """Best first. Nothing is offered once the line ends in a whole name and no longer one begins so."""
    first, space, words = line.lstrip().partition(" ")
    command = COMMANDS.get(first.removeprefix("/").lower())
    if first.startswith("/") and not space:
        found: Iterable[Completion] = _commands(first[1:].lower())
    elif command is None or not space:
        found = [] if first.startswith("/") else _names(session, "", line, (_ingredients, _cocktails, _moods))
    elif command.takes_file:
        found = _files(f"{first} ", words)
    else:
        named = _names(session, line.removesuffix(words), words, _SOURCES.get(command.name, ()))
        found = named or _examples(command, words)
    offered = list(islice(found, MOST_OFFERED))
    return [] if [each.line.strip() for each in offered] == [line.strip()] else offered


def _commands(start: str) -> list[Completion]:
    names = sorted((name for name in COMMANDS if name.startswith(start)), key=lambda name: name != start)
    return [Completion(f"/{name} ", f"/{name}", COMMANDS[name].summary) for name in names]


def _examples(command: Command, words: str) -> list[Completion]:
    fitting = [example for example in command.examples if example and example.startswith(words.lower())]
    return [Completion(f"/{command.name} {example}", example, "for example") for example in fitting]


def _names(
    session: Session, opening: str, words: str, sources: Iterable[Callable[[Session], Names]]
) -> list[Completion]:
    """Completes as many of the last words as begin a name, so "sweet ver" is not read as "ver"."""
    last_words = words.replace(";", ",").rpartition(",")[2].lstrip().split(" ")[-_LONGEST_NAME:]
    if not fold(last_words[-1]):
        return []
    names = [source(session) for source in sources]
    for skipped in range(len(last_words)):
        typed = " ".join(last_words[skipped:])
        start = f" {fold(typed)}"
        found = {key: named for each in names for key, named in each.items() if start in key}
        if found and sum(map(str.isalpha, start)) >= _SHORTEST_START:
            kept = opening + words.removesuffix(typed)
            best = sorted(found, key=lambda key: (key != start, not key.startswith(start)))[:MOST_OFFERED]
            return [Completion(f"{kept}{found[key][0]} ", *found[key]) for key in best]
    return []


def _files(opening: str, words: str) -> Iterator[Completion]:
    folder, slash, start = words.replace("'", "").rpartition("/")
    try:
        paths = sorted(Path(folder + slash).expanduser().iterdir())
    except (OSError, RuntimeError, ValueError):
        return
    for path in paths:
        is_hidden = path.name.startswith(".") and not start
        if path.name.lower().startswith(start.lower()) and not is_hidden:
            name = printable(path.name) + "/" * path.is_dir()
            yield Completion(opening + shlex.quote(folder + slash + name), name)


def _keyed(named: Iterable[tuple[str, str]]) -> Names:
    return {f" {fold(name)}": (name, hint) for name, hint in named}


def _ingredients(session: Session) -> Names:
    return _pantry_names(session.pantry)


@lru_cache(1)
def _pantry_names(pantry: Pantry) -> Names:
    by_use = sorted(pantry, key=lambda each: -times_called_for()[each.name])
    return _keyed((each.name, each.role) for each in by_use)


def _moods(_session: Session) -> Names:
    return _keyed((name, "mood") for name in load_moods())


def _cocktails(session: Session) -> Names:
    saved = _keyed((recipe["name"], "saved") for recipe in session.entries(Topic.SAVED).values())
    return saved | _classics()


@cache
def _classics() -> Names:
    return _keyed((classic.name, "classic") for classic in load_book())


@cache
def _bottles() -> Names:
    return _keyed((entry.name, kind) for kind in catalogue.KINDS for entry in catalogue.entries(kind))


def _rated(session: Session) -> Names:
    return _rated_names(session.database, session.me.profile)


@lru_cache(1)
def _rated_names(database: Database, profile: Profile) -> Names:
    ratings = Person(database, profile).ratings
    return _keyed((rating.drink.name, rating.drink.kind) for rating in reversed(ratings))


def _drinks(session: Session) -> Names:
    return _rated(session) | _cocktails(session) | _bottles()


_SOURCES: dict[str, tuple[Callable[[Session], Names], ...]] = {
    **dict.fromkeys(("make", "canmake"), (_ingredients, _moods, _cocktails)),
    **dict.fromkeys(("tweak", "check", "shelf", "swap", "ingredient", "avoid", "allow"), (_ingredients,)),
    **dict.fromkeys(("recipe", "buy", "saved"), (_cocktails, _ingredients)),
    **dict.fromkeys(("rate", "suggest", "pick"), (_drinks,)),
    "history": (_rated,),
}
