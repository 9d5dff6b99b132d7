"""The everyday sentences of `phrases.tsv`."""

import re
from functools import cache

from engine.commands.reply import Action, Reply, say
from engine.files import read_table, split_cell

SLOT = "..."

_COURTESY = re.compile(
    r"^(?:(?:hey|hi|ok|so|please|can you|could you|would you),? )+|[, ]+(?:please|pls)$", re.IGNORECASE
)
_AS_REGEX = str.maketrans({"(": "(?:", "[": "(?:", "]": ")?", ".": r"\."})


def without_courtesy(text: str) -> str:
    return _COURTESY.sub("", text.rstrip("?.! "))


def stock_answer(text: str) -> str | Reply | None:
    """The command that a sentence stands for, or what to say to it."""
    for pattern, answer in _phrases():
        if found := pattern.fullmatch(text):
            words = next(filter(None, found.groups()), "")
            if answer.startswith("/"):
                return answer.replace(SLOT, words)
            remark, *choices = split_cell(answer)
            pairs = (choice.split(" = ") for choice in choices)
            return say(remark, *(Action(label, command.replace(SLOT, words)) for label, command in pairs))
    return None


@cache
def _phrases() -> list[tuple[re.Pattern[str], str]]:
    return [(_pattern(split_cell(row["phrases"])), row["answer"]) for row in read_table("phrases")]


def _pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    either = "|".join(
        "(.+?)".join(part.translate(_AS_REGEX) for part in each.split(SLOT)) for each in phrases
    )
    # The table spells "don't" and "what's" without an apostrophe, as many people do.
    apostrophes = re.sub(r"(?<=[a-z])(?=(?:[stmd]|ve|ll)\b)", "['’]?", either)
    return re.compile(apostrophes, re.IGNORECASE | re.DOTALL)
