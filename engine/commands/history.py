"""`/history` and `/undo`."""

import re

from db import changes
from engine.commands.reply import Action, Item, Line, Reply, Style, say
from engine.commands.score_words import read_score
from engine.commands.session import Session
from engine.drinks.drink import Rating
from engine.errors import Refusal
from engine.text import counted, fold

_EDIT = re.compile(r"(edit|delete|remove)\b\s*#?(\d{1,9}\b)?\s*(.*)", re.IGNORECASE | re.DOTALL)


def history(session: Session, words: str) -> Reply:
    edit = _EDIT.fullmatch(words)
    if edit is None:
        return _list(session, words)
    rating = session.me.rating(int(edit[2])) if edit[2] else None
    if rating is None:
        raise Refusal(
            "Give the number that /history shows beside the rating: /history edit 3 7.5, or delete 3."
        )
    name = rating.drink.name
    if edit[1].lower() != "edit":
        if edit[3]:
            raise Refusal("Delete one rating at a time. To take back a whole import, use /undo.")
        with session.change(f"deleting your {rating.score:g} for {name}") as change:
            change.delete_rating(rating.id)
        return say(f"Deleted your {rating.score:g} for {name}.", session.undo_action())
    score, note = read_score(edit[3])
    with session.change(f"changing {name} from {rating.score:g} to {score:g}") as change:
        change.edit_rating(rating.id, score, "" if note == "-" else note or rating.note)
    return say(f"{name} is now {score:g} (it was {rating.score:g}).", session.undo_action())


def undo(session: Session, words: str) -> Reply:
    """An Undo button names its change, so that pressing it late cannot take back a different one."""
    if words and not (words.isdecimal() and len(words) < 10):
        raise Refusal("/undo takes back the last change. For an earlier rating, use /history edit or delete.")
    profile_id = session.host.profile.id
    with session.write() as connection:
        summary = changes.undo(connection, profile_id, int(words) if words else None)
        if summary is None and words:
            raise Refusal("That is no longer the last change. /undo by itself takes back whichever is.")
        if summary is None:
            raise Refusal("There is nothing to undo.")
    return say(f"Took back {summary}.")


def _list(session: Session, search: str) -> Reply:
    wanted = fold(search).split()
    ratings = [rating for rating in reversed(session.ratings) if not wanted or _matches(rating, wanted)]
    if ratings:
        title = counted(len(ratings), "rating") + (f" with “{search}”" if wanted else "")
        footer = "/history edit NUMBER SCORE changes one, and /history delete NUMBER removes it."
        return Reply(
            [Line(title, Style.TITLE)], items=[_item(r) for r in ratings], footer=[Line(footer, Style.NOTE)]
        )
    if wanted:
        return Reply([Line(f"None of your ratings has “{search}”.")], items=[])
    first_steps = [Action("Take the quiz", "/quiz"), Action("Make a drink", "/make")]
    return Reply([Line("No ratings yet. Try /rate negroni 8, or the /quiz.")], items=[], actions=first_steps)


def _matches(rating: Rating, wanted: list[str]) -> bool:
    drink = rating.drink
    pours = [pour.name for pour in drink.recipe.pours] if drink.recipe else []
    text = fold(
        " ".join([drink.name, drink.kind, drink.style, drink.maker, drink.region, rating.note, *pours])
    )
    return all(word in text for word in wanted)


def _item(rating: Rating) -> Item:
    drink, date = rating.drink, rating.rated_at.astimezone().date().isoformat()
    note = f" “{' '.join(rating.note.split())}”" if rating.note else ""
    text = f"{rating.score:g}/10 {drink.name} ({drink.kind}, {date}, no. {rating.id}){note}"
    return Item(
        drink.name, text, id=rating.id, kind=drink.kind, score=rating.score, date=date, note=rating.note
    )
