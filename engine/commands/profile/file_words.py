"""The words after `/import` and `/export`: a file's name, and options."""

import os
import re
import shlex
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct

from engine.errors import Refusal


class FileWords(Struct, frozen=True):
    name: str
    options: dict[str, str]  # a flag's value is ""

    @property
    def path(self) -> Path:
        return Path(os.path.expanduser(self.name))  # noqa: PTH111  (Path's own raises for "~nobody")

    def command(self, verb: str, *more: str) -> str:
        """The same request with further options, as a button would send it."""
        given = [f"{key}={value}" if value else key for key, value in self.options.items()]
        return f"/{verb} {shlex.join(filter(None, [self.name, *given, *more]))}"


def read_words(text: str, settings: Collection[str], flags: Collection[str]) -> FileWords:
    """Options are written `scale=5` or `--scale 5`. A name with spaces may go without quotes."""
    name, options = [], {}
    words = iter(_split(text))
    for word in words:
        key, equals, value = word.removeprefix("--").partition("=")
        key = key.lower()
        if key in flags and not equals:
            options[key] = ""
        elif key in settings and (equals or word.startswith("--")):
            options[key] = value or next(words, "")
        elif word.startswith("-"):
            known = [*(f"{setting}=…" for setting in settings), *flags]
            raise Refusal(f"There is no option {word}. There are: {', '.join(known)}.")
        else:
            name.append(word)
    return FileWords(" ".join(name), options)


def _split(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if re.search(r"\\\w", text):  # A Windows path, where a shell would escape only spaces and signs.
        lexer.escape = ""
    try:
        return list(lexer)
    except ValueError:  # The apostrophe of "Dad's wines.csv" opens no quote.
        return text.split()
