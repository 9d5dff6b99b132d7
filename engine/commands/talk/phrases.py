"""The everyday sentences of `phrases.tsv`."""

import re
from collections.abc import Callable
from functools import cache

from engine.commands.bar.shelf_words import read_list
from engine.commands.profile.avoiding import is_avoidable
from engine.commands.rate.naming import find_drink, is_bottle
from engine.commands.reply import Action, Reply, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.ingredient import Role
from engine.drinks.preparations import load_preparations
from engine.files import read_table, split_cell
from engine.text import fold

_SLOT = re.compile(r"(\.\.\.|<(?!guest)\w+>)")
_COURTESY = re.compile(
    r"^(?:(?:hey|hi|hello|ok|okay|so|oh|um|hmm|well|actually|also|and|sorry|btw|please"
    r"|hiya|evening|(?:can|could|would) you)[,.!]? )+"
    r"|[, ]+(?:please|pls|thanks|thank you|then|though|by the way|btw)$",
    re.IGNORECASE,
)
_AS_REGEX = str.maketrans({"(": "(?:", "[": "(?:", "]": ")?", ".": r"\.", "*": ".*?"})
_GUEST = (
    "(?:he|she|they|someone|(?:(?:one|some) of )?(?:my|our|a|one|the) (?:friend|guest|mate|flatmate|roommate"
    "|wife|husband|partner|girlfriend|boyfriend|mum|mom|mother|dad|father|sister|brother|son|daughter)s?)"
)
_BOTTLES = ("wine", "red", "white", "beer", "whisky", "whiskey")
_MOST_FOR_ONE_DRINK = 3  # ingredients


def without_courtesy(text: str) -> str:
    return _COURTESY.sub("", text.rstrip("?.! "))


def stock_answer(session: Session, text: str) -> str | Reply | None:
    """The command that a sentence stands for, or what to say to it."""
    for pattern, slots, answer in _phrases():
        found = pattern.fullmatch(text)
        filled = [each for each in zip(slots, found.groups(), strict=True) if each[1]] if found else []
        if found and all(_SLOT_CHECKS[slot](session, words) for slot, words in filled):
            return _filled_in(answer, [words for _, words in filled])
    return None


def _filled_in(answer: str, said: list[str]) -> str | Reply:
    def fill(command: str) -> str:
        words = iter(said)
        return _SLOT.sub(lambda _: next(words, ""), command).strip(" ,")

    if answer.startswith("/"):
        return fill(answer)
    remark, *choices = split_cell(answer)
    pairs = (choice.split(" = ") for choice in choices)
    return say(remark, *(Action(label, fill(command)) for label, command in pairs))


def _are_ingredients(session: Session, words: str) -> bool:
    """All but the odd one in a long list, and one at least without a guess."""
    found = read_list(words, session.pantry)
    is_sure = any(not match.correction for match in found.matches)
    return is_sure and len(found.unknown) * 2 < len(found.matches)


def _is_stock(session: Session, words: str) -> bool:
    """What is at home, as "vodka, gin, rum" is. With no shelf yet, "gin and lime" is what to mix now."""
    if not _are_ingredients(session, words):
        return False
    roles = [match.ingredient.role for match in read_list(words, session.pantry).matches]
    is_too_much = len(roles) > _MOST_FOR_ONE_DRINK or roles.count(Role.SPIRIT) > 1
    return is_too_much or bool(session.entries(Topic.SHELF))


def _is_homemade(session: Session, words: str) -> bool:
    match = session.pantry.find(words)
    return any(match and each.step and each.makes == match.ingredient.name for each in load_preparations())


_SLOT_CHECKS: dict[str, Callable[[Session, str], bool]] = {
    "...": lambda _session, _words: True,
    "<ingredients>": _are_ingredients,
    "<homemade>": _is_homemade,
    "<drink>": lambda session, words: bool(find_drink(session, words)),
    "<bottle>": is_bottle,
    "<bottles>": lambda _session, words: fold(words).rpartition(" ")[2] in _BOTTLES,
    "<stock>": _is_stock,
    "<avoidable>": is_avoidable,
}


@cache
def _phrases() -> list[tuple[re.Pattern[str], list[str], str]]:
    return [
        (_pattern(split_cell(row["phrases"])), _SLOT.findall(row["phrases"]), row["answer"])
        for row in read_table("phrases")
    ]


def _pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    either = "|".join(
        "(.+?)".join(part.translate(_AS_REGEX) for part in _SLOT.split(each)[::2]) for each in phrases
    ).replace("<guest>", _GUEST)
    # The table spells "don't" and "what's" without an apostrophe, as many people do.
    apostrophes = re.sub(r"(?<=[a-z])(?=(?:[stmd]|ve|ll|re)\b)", "['’]?", either)
    return re.compile(apostrophes, re.IGNORECASE | re.DOTALL)
