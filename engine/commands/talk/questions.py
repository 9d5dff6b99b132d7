"""A question about a bar word, an ingredient, a classic or the drink on show."""

import re
from collections.abc import Iterator

from engine.commands.bar.ingredients import ingredient
from engine.commands.mix.checking import check
from engine.commands.rate.naming import find_cocktail
from engine.commands.reply import Reply, say
from engine.commands.session import Session
from engine.commands.talk.glossary import meaning_of
from engine.drinks.ingredient_words import name_key

_LONGEST_NAME = 5  # words
_THE_LAST_DRINK = ("it", "that", "this")


def answer(session: Session, question: str) -> Reply | None:
    """About the first thing that is named. None if nothing is."""
    # In "is there egg in a whiskey sour", the subject comes last.
    before, _, after = question.rpartition(" in ")
    names = [*_names_in(session, after), *_names_in(session, before)]
    terms = [meaning_of(name) for name in names]
    if len(names) > 1 and all(terms) and re.search(r"(?i)\b(?:difference|same|or|vs|versus)\b", question):
        return say("\n".join(dict.fromkeys(terms)))
    if not names:
        is_about_last = any(word in _THE_LAST_DRINK for word in re.findall(r"\w+", question.lower()))
        return check(session, "it") if is_about_last else None
    if terms[0] and not (_is_ingredient(session, names[0]) and session.pantry.find(names[0])):
        return say(terms[0])
    if re.match(rf"(?i)(?:is|does) (?:there .* in )?(?:{'|'.join(_THE_LAST_DRINK)})\b", question):
        return check(session, "it")
    is_cocktail = not _is_ingredient(session, names[0]) and find_cocktail(session, names[0])
    return check(session, names[0]) if is_cocktail else ingredient(session, names[0])


def _names_in(session: Session, text: str) -> Iterator[str]:
    """From left to right, the longest first. Spelling counts, or "safe" would be sake."""
    words = re.findall(r"[\w'’-]+", text)
    while words:
        starts = (" ".join(words[:size]) for size in range(min(len(words), _LONGEST_NAME), 0, -1))
        name = next((each for each in starts if _is_name(session, each)), "")
        words = words[len(name.split()) or 1 :]
        if name:
            yield name


def _is_name(session: Session, words: str) -> bool:
    return bool(meaning_of(words) or _is_ingredient(session, words) or find_cocktail(session, words))


def _is_ingredient(session: Session, words: str) -> bool:
    return name_key(words) in session.pantry.tree.names
