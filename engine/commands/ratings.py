"""`/rate`. Where two readings are likely it asks, since a guess would be stored."""

import re
from datetime import UTC, datetime
from uuid import uuid4

from msgspec.structs import replace

from engine.commands.naming import find_cocktail, find_drink, near_names
from engine.commands.order import order_of
from engine.commands.reply import Action, Line, Reply, say
from engine.commands.score_words import Reading, read_score, readings
from engine.commands.session import Session
from engine.commands.stored import Serving
from engine.drinks.catalogue import ends_in_age
from engine.drinks.drink import Drink, Kind, Rating
from engine.errors import Refusal
from engine.mixing.tweak_words import parse_tweaks
from engine.text import fold, listed

MAX_NAME = 200

_KIND = re.compile(rf"({'|'.join(Kind)}|whiskey)\s*:\s*(.+)", re.IGNORECASE | re.DOTALL)


def rate(session: Session, words: str) -> Reply:
    if re.match(r"#\d+\b", words):
        serving, rest = session.serving_in(words)
        return _rate_serving(session, serving, *read_score(rest))
    reading = _the_reading(session, words)
    if (
        not reading.note
        and parse_tweaks(reading.name, session.pantry)
        and not find_drink(session, reading.name)
    ):
        reading = replace(reading, name="", note=reading.name)  # "too sweet, 6"
    if reading.name:
        return _rate_named(session, reading)
    serving = session.serving()
    if _note_names_a_drink(session, reading.note, serving):
        raise _which([replace(reading, name=reading.note, note=""), *([reading] if serving else [])], serving)
    return _rate_serving(session, serving, reading.score(), reading.note)


def store_rating(session: Session, serving: Serving, score: float, note: str = "") -> str:
    """Rate a served drink, and say so. A second score for the same serving corrects the first."""
    name = serving.drink.name
    before = session.me.rating(serving.source)
    if before is None:
        return _add(session, Rating(serving.drink, score, datetime.now(UTC), note, serving.source))
    if (score, note or before.note) == (before.score, before.note):
        return f"You have rated {name} {score:g}."
    with session.change(f"changing {name} from {before.score:g} to {score:g}") as change:
        change.edit_rating(before.id, score, note or before.note)
    return f"Rated {name} {score:g}" + (f" (it was {before.score:g})." if score != before.score else ".")


def _add(session: Session, rating: Rating) -> str:
    with session.change(f"rating {rating.drink.name} {rating.score:g}") as change:
        change.add_ratings([rating])
    return f"Rated {rating.drink.name} {rating.score:g}."


def _rate_serving(session: Session, serving: Serving | None, score: float, note: str) -> Reply:
    if serving is None:
        raise Refusal(
            f"There is no last drink to rate. Name one, as in /rate negroni {score:g}, or /make one."
        )
    stored = store_rating(session, serving, score, note)
    recipe = serving.drink.recipe
    if recipe is None or not parse_tweaks(note, session.pantry):
        return _confirmed(session, stored)

    from engine.commands.making import adjust

    try:
        better = adjust(session, recipe, order_of(serving), note)
    except Refusal as refusal:
        return _confirmed(session, f"{stored} {refusal}")
    return replace(better, lines=[Line(f"{stored} Next time, try it like this."), Line(), *better.lines])


def _rate_named(session: Session, reading: Reading) -> Reply:
    score = reading.score()
    stated = _KIND.fullmatch(reading.name)
    kind = Kind(stated[1].lower().replace("whiskey", "whisky")) if stated else None
    name = " ".join((stated[2] if stated else reading.name).split())
    if len(name) > MAX_NAME or not fold(name):
        raise Refusal(f"A drink's name needs a letter or a digit, and holds at most {MAX_NAME} characters.")
    last = session.serving()
    if last and fold(last.drink.name) == fold(name) and not session.me.rating(last.source):
        return _rate_serving(session, last, score, reading.note)
    drink = find_drink(session, name, kind) or (Drink(kind, name) if kind else None)
    if drink is None:
        near = near_names(name)
        question = f"Did you mean {listed(near, 'or')}? If not, what" if near else "What"
        choices = {other: _command(replace(reading, name=other)) for other in near}
        choices |= {each.capitalize(): _command(replace(reading, name=f"{each}: {name}")) for each in Kind}
        if last:
            choices[f"A note on {last.drink.name}"] = (
                f"/rate #{last.id} {score:g} {name} {reading.note}".strip()
            )
        raise Refusal(
            f"I don't know “{name}”. {question} kind of drink is it? Choose, and I'll keep the {score:g}.",
            choices,
        )
    stored = _add(session, Rating(drink, score, datetime.now(UTC), reading.note, f"tipple:{uuid4().hex}"))
    understood = ", ".join(filter(None, [drink.kind, drink.style, drink.region or drink.country]))
    return _confirmed(session, stored if drink.recipe else f"{stored} Filed as: {understood}.")


def _confirmed(session: Session, text: str) -> Reply:
    if session.in_group:
        return say(text)
    return say(text, Action("What next?", "/suggest"), session.undo_action())


def _the_reading(session: Session, words: str) -> Reading:
    found = readings(words)
    if not found or find_cocktail(session, words):
        raise _score_missing(session, words)
    if len(found) == 1 and not found[0].note and not found[0].is_marked and ends_in_age(words):
        raise _age_or_score(words, found[0])
    scores = [reading for reading in found if reading.is_score] or found[-1:]
    if cocktails := [reading for reading in scores if reading.name and find_cocktail(session, reading.name)]:
        return cocktails[-1]
    # In "6 needs 2 more dashes" the later number is part of the note.
    if len(scores) == 1 or (not scores[0].name and scores[-1].note):
        return scores[0]
    raise _which(scores, session.serving())


def _note_names_a_drink(session: Session, note: str, serving: Serving | None) -> bool:
    """In "8 negroni", the word after the score is likely a name."""
    if not note or len(note.split()) > 4 or parse_tweaks(note, session.pantry):
        return False
    return not (serving and fold(serving.drink.name) == fold(note)) and bool(find_drink(session, note))


def _which(options: list[Reading], serving: Serving | None) -> Refusal:
    choices = {}
    for option in options[:4]:
        if option.name:
            choices[f"{option.name}: {option.score():g}"] = _command(option)
        elif serving:
            choices[f"{serving.drink.name}: {option.score():g}"] = (
                f"/rate #{serving.id} {option.number:g} {option.note}"
            )
    return Refusal("Which do you mean? Nothing is stored yet.", choices)


def _age_or_score(words: str, reading: Reading) -> Refusal:
    how = f"add a score, as in /rate {words} 8"
    if not reading.is_score:
        return Refusal(f"{reading.said} looks like part of the name, so {how}.")
    return Refusal(
        f"Is {reading.said} your score, or part of the name? If the name, {how}. Nothing is stored yet.",
        {f"Rate {reading.name} {reading.number:g}": _command(reading)},
    )


def _score_missing(session: Session, words: str) -> Refusal:
    example = f"/rate {words} 8" if words and find_drink(session, words) else "/rate 8, or /rate negroni 7.5"
    return Refusal(f"Add a score from 1 to 10: {example}.")


def _command(reading: Reading) -> str:
    """The spelling that leaves no doubt about which number is the score."""
    return f"/rate {reading.name} = {reading.number:g} {reading.note}".strip()
