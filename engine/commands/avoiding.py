"""`/avoid` and `/allow`.

What one word rules out is kept as one entry, so that allowing "vegan" leaves a dairy allergy in force.
"""

import re

from engine.commands.reply import Item, Line, Reply, Style
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.commands.swaps import swap
from engine.drinks.exclusions import parse_exclusion
from engine.drinks.ingredient_words import name_key
from engine.errors import Refusal
from engine.files import split_cell
from engine.text import fold, listed

Names = frozenset[str]

_JOINER = re.compile(r"\b(?:and|or)\b|&", re.IGNORECASE)


def avoid(session: Session, words: str) -> Reply:
    groups, notes = _read(session, words)
    if groups:
        with session.change(f"avoiding {_listed(groups)}") as change:
            for group in groups:
                change.put(Topic.AVOID, _key(group))
    return _avoided(session, notes)


def allow(session: Session, words: str) -> Reply:
    if " for " in words.lower():
        return swap(session, words)
    before = {frozenset(split_cell(key)): key for key in session.entries(Topic.AVOID)}
    allowed, notes = (list(before), []) if fold(words) in ("all", "everything") else _read(session, words)
    if not allowed:
        return _avoided(session, notes)
    after = set(before)
    for names in allowed:
        is_one_entry = len(names) > 1 and names in after
        after = after - {names} if is_one_entry else {group - names for group in after if group - names}
    if after == set(before):
        avoided = sorted(session.exclusions.names)
        current = f"You avoid {listed(avoided)}." if avoided else "You avoid nothing."
        raise Refusal(
            f"You have not listed {_listed(allowed, 'or')}. {current}",
            {f"Allow {name}": f"/allow {name}" for name in avoided},
        )
    with session.change(f"allowing {_listed(allowed)}") as change:
        for group in before.keys() - after:
            change.remove(Topic.AVOID, before[group])
        for group in after - before.keys():
            change.put(Topic.AVOID, _key(group))
    if kept := [names & session.exclusions.names for names in allowed if names & session.exclusions.names]:
        notes.append(f"You listed {_listed(kept)} separately, so that stays.")
    return _avoided(session, notes)


def _key(group: Names) -> str:
    return "; ".join(sorted(group))


def _listed(groups: list[Names], conjunction: str = "and") -> str:
    return listed(sorted({name for group in groups for name in group}), conjunction)


def _read(session: Session, words: str) -> tuple[list[Names], list[str]]:
    """What each thing in a list rules out, and the corrections to say out loud."""
    parts = []
    for clause in re.split(r"[,;\n]", words):
        is_one_name = name_key(clause) in session.pantry.tree.names  # such as half and half
        parts += [clause] if is_one_name else _JOINER.split(clause)
    read = [parse_exclusion(part, session.pantry) for part in parts if part.strip()]
    return [exclusions.names for exclusions, _ in read], [correction for _, correction in read if correction]


def _avoided(session: Session, notes: list[str]) -> Reply:
    names = sorted(session.exclusions.names)
    heading = (
        Line("You avoid", Style.TITLE)
        if names
        else Line("You avoid nothing. Try /avoid nuts or /avoid alcohol.")
    )
    caution = "Brands differ, so with an allergy, check the label too. /allow takes one off the list."
    return Reply(
        [*(Line(note, Style.NOTE) for note in notes), heading],
        items=[Item(name, name) for name in names],
        footer=[Line(caution, Style.NOTE)] if names else [],
    )
