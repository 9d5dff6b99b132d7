"""`/avoid` and `/allow`.

What one word rules out is kept as one entry, so that allowing "vegan" leaves a dairy allergy in force.
"""

import re
from itertools import pairwise

from msgspec.structs import replace

from engine.commands.bar.swaps import swap
from engine.commands.reply import Action, Item, Line, Reply, Style
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.exclusions import is_named, parse_exclusion
from engine.drinks.ingredient_words import name_key
from engine.errors import Refusal
from engine.files import split_cell
from engine.text import fold, listed

Names = frozenset[str]

_JOINER = re.compile(r"\b(?:and|or)\b|&", re.IGNORECASE)
_MOST_EXPLAINED = 8


def avoid(session: Session, words: str) -> Reply:
    groups, notes, unknown = _read(session, words)
    if unknown and not groups:
        raise Refusal(" ".join([*unknown, "Nothing was stored."]))
    if groups:
        with session.change(f"avoiding {_listed(groups)}") as change:
            for group in groups:
                change.put(Topic.AVOID, _key(group))
    # One strange word must not leave the allergy beside it unheeded.
    reply = _avoided(session, notes)
    return replace(
        reply, lines=[*(Line(f"⚠ Not added. {why}", Style.WARNING) for why in unknown), *reply.lines]
    )


def allow(session: Session, words: str) -> Reply:
    if " for " in words.lower():
        return swap(session, words)
    before = {frozenset(split_cell(key)): key for key in session.entries(Topic.AVOID)}
    is_all = fold(words) in ("all", "everything")
    allowed, notes, unknown = (list(before), [], []) if is_all else _read(session, words)
    if unknown:
        raise Refusal(unknown[0])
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


def is_avoidable(session: Session, words: str) -> bool:
    """Whether every word is understood as it stands."""
    _, notes, unknown = _read(session, words)
    return not unknown and not any(note.startswith("I read") for note in notes)


def offer_to_avoid(session: Session, words: str) -> Refusal:
    """For a sentence about what does someone harm, whose meaning is not certain."""
    said = [word for word in fold(words).split() if len(word) > 2]
    pairs = [pair for pair in map(" ".join, pairwise(said)) if is_named(pair, session.pantry)]
    singles = [word for word in said if is_named(word, session.pantry) and word not in " ".join(pairs)]
    names = ", ".join(dict.fromkeys(pairs + singles))
    if not names:
        return Refusal("Nothing is stored yet. Name what to keep out, as in /avoid nuts.")
    return Refusal(
        f"Shall I leave out {names}? Nothing is stored yet.",
        {"Always": f"/avoid {names}", "This time": f"/make no {names.replace(', ', ', no ')}"},
    )


def _key(group: Names) -> str:
    return "; ".join(sorted(group))


def _listed(groups: list[Names], conjunction: str = "and") -> str:
    return listed(sorted({name for group in groups for name in group}), conjunction)


def _read(session: Session, words: str) -> tuple[list[Names], list[str], list[str]]:
    """What each thing in a list rules out, the corrections to say out loud, and why others are not known."""
    parts = []
    for clause in re.split(r"[,;\n]", words):
        is_one_name = name_key(clause) in session.pantry.tree.names  # such as half and half
        parts += [clause] if is_one_name else _JOINER.split(clause)
    groups, corrections, unknown = [], [], []
    for part in filter(str.strip, parts):
        try:
            exclusions, correction = parse_exclusion(part, session.pantry)
        except Refusal as refusal:
            unknown.append(str(refusal))
        else:
            groups.append(exclusions.names)
            corrections += [correction] * bool(correction)
    return groups, corrections, unknown[:_MOST_EXPLAINED]


def _avoided(session: Session, notes: list[str]) -> Reply:
    names = sorted(session.exclusions.names)
    heading = (
        Line("You avoid", Style.TITLE)
        if names
        else Line("You avoid nothing. Try /avoid nuts or /avoid alcohol.")
    )
    is_allergy = any(not session.exclusions.names.isdisjoint(each.allergens) for each in session.pantry)
    caution = "Brands differ, so with an allergy, check the label too. " * is_allergy
    return Reply(
        [*(Line(note, Style.NOTE) for note in notes), heading],
        items=[Item(name, name) for name in names],
        footer=[Line(f"{caution}/allow takes one off the list.", Style.NOTE)] if names else [],
        actions=[Action("Make a drink", "/make"), Action("Suggest some", "/suggest")],
    )
