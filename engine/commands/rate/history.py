"""`/history` and `/undo`."""

import re

from db import changes
from engine.commands.advise.rows import KIND_WORDS
from engine.commands.rate.rating_doubts import the_reading
from engine.commands.rate.score_words import read_score
from engine.commands.reply import Action, Item, Line, Reply, Style, say
from engine.commands.session import Session
from engine.drinks.drink import Rating
from engine.errors import Refusal
from engine.text import counted, fold

_EDIT = re.compile(r"(edit|delete|remove)\b\s*#?(\d{1,9}\b)?\s*(.*)", re.IGNORECASE | re.DOTALL)
_ORDERS = dict.fromkeys(["best", "top", "favourite", "favourites", "favorite", "favorites", "highest"], -1)
_ORDERS |= dict.fromkeys(["worst", "lowest"], 1)
_IDLE_WORDS = frozenset({"my", "the", "rated", "ratings", "drinks", "drink"})
_MOST_CHOICES = 5


def history(session: Session, words: str) -> Reply:
    edit = _EDIT.fullmatch(words)
    if edit is None:
        return _list(session, words)
    verb, number, rest = edit[1].lower(), edit[2], edit[3]
    rating = session.me.rating(int(number)) if number else None
    if rest and not number:
        rating, rest = _named(session, verb, rest)
    if rating is None:
        raise Refusal(
            "Give the number that /history shows beside the rating: /history edit 3 7.5, or delete 3."
        )
    name = rating.drink.name
    if verb != "edit":
        if rest:
            raise Refusal("Delete one rating at a time. To take back a whole import, use /undo.")
        with session.change(f"deleting your {rating.score:g} for {name}") as change:
            change.delete_rating(rating.id)
        return say(f"Deleted your {rating.score:g} for {name}.", session.undo_action())
    score, note = read_score(rest)
    with session.change(f"changing {name} from {rating.score:g} to {score:g}") as change:
        change.edit_rating(rating.id, score, "" if note == "-" else note or rating.note)
    was = f"is now {score:g} (it was {rating.score:g})" if score != rating.score else f"stays at {score:g}"
    return say(f"{name} {was}.", session.undo_action())


def _named(session: Session, verb: str, words: str) -> tuple[Rating, str]:
    """The one rating that "Orval" or "Orval 9" means, and the words after its name."""
    name, rest = words, ""
    if verb == "edit":
        reading = the_reading(session, words)
        name, rest = reading.name, f"{reading.score():g} {reading.note}".strip()
    wanted = set(fold(name).split())
    found = [each for each in reversed(session.ratings) if wanted <= set(fold(each.drink.name).split())]
    if not wanted or not found:
        raise Refusal(f"You have rated nothing called “{name}”. /history lists your ratings.")
    if len(found) > 1:
        choices = {_item(each).text: f"/history {verb} {each.id} {rest}" for each in found[:_MOST_CHOICES]}
        raise Refusal(f"Which rating of “{name}” shall I {verb}?", choices)
    return found[0], rest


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
    words = [KIND_WORDS.get(word, word) for word in fold(search).split() if word not in _IDLE_WORDS]
    wanted = [word for word in words if word not in _ORDERS]
    order = next((_ORDERS[word] for word in words if word in _ORDERS), 0)
    ratings = [rating for rating in reversed(session.ratings) if not wanted or _matches(rating, wanted)]
    if order:
        ratings.sort(key=lambda rating: order * rating.score)
    about = f"“{' '.join(wanted) if order else search}”"
    if ratings:
        title = counted(len(ratings), "rating") + (f" with {about}" if wanted else "")
        title += {-1: ", best first", 0: "", 1: ", worst first"}[order]
        footer = "/history edit NUMBER SCORE changes one, and /history delete NUMBER removes it."
        return Reply(
            [Line(title, Style.TITLE)], items=[_item(r) for r in ratings], footer=[Line(footer, Style.NOTE)]
        )
    if wanted:
        return Reply([Line(f"None of your ratings has {about}.")], items=[])
    first_steps = [Action("Take the quiz", "/quiz"), Action("Make a drink", "/make")]
    return Reply([Line("No ratings yet. Try /rate negroni 8, or the /quiz.")], items=[], actions=first_steps)


def _matches(rating: Rating, wanted: list[str]) -> bool:
    drink = rating.drink
    pours = [pour.name for pour in drink.recipe.pours] if drink.recipe else []
    facts = [drink.name, drink.style, drink.group, drink.maker, drink.region, drink.country]
    text = f" {fold(' '.join([*facts, drink.kind, rating.note, *pours]))}"
    # A kind means the kind: a Whiskey Sour is no whisky, nor a barley wine a wine.
    return all(
        word == drink.kind if word in KIND_WORDS else f" {word.removesuffix('s')}" in text for word in wanted
    )


def _item(rating: Rating) -> Item:
    drink, date = rating.drink, rating.rated_at.astimezone().date().isoformat()
    note = f" “{' '.join(rating.note.split())}”" if rating.note else ""
    text = f"{rating.score:g}/10 {drink.name} ({drink.kind}, {date}, no. {rating.id}){note}"
    return Item(
        drink.name, text, id=rating.id, kind=drink.kind, score=rating.score, date=date, note=rating.note
    )
