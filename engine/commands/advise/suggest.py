"""`/suggest`: what to try next, and why."""

import re
from itertools import islice

from msgspec.structs import replace

from engine.commands.advise.rows import item_for
from engine.commands.advise.suggest_words import read_craving
from engine.commands.bar.home_bar import shelf_of
from engine.commands.mix.requests import MAX_REQUEST
from engine.commands.reply import Action, Line, Reply, Style
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.drink import Kind
from engine.errors import Refusal
from engine.mixing.shopping import needs_of_classics
from engine.taste.known import KINDS
from engine.taste.quiz import QUESTIONS
from engine.taste.reasons import PLURALS
from engine.taste.suggestions import PAGE, Craving, suggestions
from engine.text import counted, listed

_PAGE_NUMBER = re.compile(r"(?:^|\s)(?:page\s+([1-9]\d?)|more)$", re.IGNORECASE)


def suggest(session: Session, words: str) -> Reply:
    if len(words) > MAX_REQUEST:
        raise Refusal(
            f"A request holds at most {MAX_REQUEST} characters. To rank a list of drinks, use /pick."
        )
    paged = _PAGE_NUMBER.search(words)
    page, words = (int(paged[1] or 2), words[: paged.start()]) if paged else (1, words)
    craving, corrections = read_craving(session, words)
    if Kind.COCKTAIL in craving.kinds and session.entries(Topic.SHELF):
        craving = replace(craving, at_home=frozenset(shelf_of(session).makes(needs_of_classics())))
    palate = session.palate
    chosen = list(islice(suggestions(palate, craving), (page - 1) * PAGE, page * PAGE))
    notes = [Line(correction, Style.NOTE) for correction in corrections]
    if not chosen:
        return Reply(
            [*notes, Line(_nothing_left(craving, words))],
            items=[],
            actions=[Action("Suggest anything", "/suggest"), Action("Invent a drink", "/make")],
        )

    rows = zip(chosen, palate.predictions([each.drink for each in chosen]), strict=True)
    items = [
        item_for(
            each.drink,
            prediction,
            remark=", ".join(["long shot"] * each.is_long_shot + ["from your shelf"] * each.at_home),
        )
        for each, prediction in sorted(rows, key=lambda row: (row[0].is_long_shot, -row[1].mean))
    ]
    title = f"If you like {craving.like.name}" if craving.like else "To try next"
    footer = "First comes the rating that you would probably give, then its likely range."
    actions = [Action("More", f"/suggest {words} page {page + 1}".replace("  ", " "))] * (len(chosen) == PAGE)
    if palate.count < QUESTIONS:
        known = f"only {counted(palate.count, 'rating')}" if palate.count else "no ratings yet"
        footer += f" With {known}, I start from well-known drinks."
        actions.insert(0, Action("Take the quiz", "/quiz"))
    if not words and not craving.exclusions.alcohol:
        actions += [Action(PLURALS[kind].capitalize(), f"/suggest {kind}") for kind in KINDS]
    return Reply(
        [*notes, Line(title, Style.TITLE)], items=items, footer=[Line(footer, Style.NOTE)], actions=actions
    )


def _nothing_left(craving: Craving, words: str) -> str:
    asked = f" for “{words}”" if words else ""
    avoided = (
        f" and that has no {listed(sorted(craving.exclusions.names), 'or')}" if craving.exclusions else ""
    )
    return (
        f"I know nothing{asked} that you haven't rated{avoided}. Try fewer words, or another kind of drink."
    )
