"""`/rate`."""

import re
from datetime import UTC, datetime
from uuid import uuid4

from msgspec.structs import replace

from engine.commands.mix.order import order_of
from engine.commands.rate.naming import find_drink, near_names
from engine.commands.rate.rating_doubts import command_for, names_a_drink, the_reading
from engine.commands.rate.score_words import Reading, read_score, readings, split_ratings
from engine.commands.reply import Action, Line, Reply, say
from engine.commands.session import Session
from engine.commands.stored import Serving
from engine.drinks.drink import Drink, Kind, Rating
from engine.errors import Refusal
from engine.mixing.tweak_words import parse_tweaks
from engine.text import fold, listed

MAX_NAME = 200
MAX_AT_ONCE = 100

_KIND = re.compile(rf"({'|'.join(Kind)}|whiskey)\s*:\s*(.+)", re.IGNORECASE | re.DOTALL)


def rate(session: Session, words: str) -> Reply:
    if re.match(r"#\d+\b", words):
        serving, rest = session.serving_in(words)
        return _rate_serving(session, serving, *read_score(rest))
    if several := _several(session, words):
        with session.change(f"rating {len(several)} drinks") as change:
            change.add_ratings(several)
        return _confirmed(session, "\n".join(map(_filed, several)))
    reading = the_reading(session, words)
    if reading.name:
        return _rate_named(session, reading)
    return _rate_serving(session, session.serving(), reading.score(), reading.note)


def store_rating(session: Session, serving: Serving, score: float, note: str = "") -> str:
    """Rate a served drink, and say so. A second score for the same serving corrects the first."""
    name = serving.drink.name
    before = session.me.rating(serving.source)
    if before is None:
        _add(session, Rating(serving.drink, score, datetime.now(UTC), note, serving.source))
        return f"{_rated(name, score)}."
    if (score, note or before.note) == (before.score, before.note):
        return f"You have rated {name} {score:g}."
    with session.change(f"changing {name} from {before.score:g} to {score:g}") as change:
        change.edit_rating(before.id, score, note or before.note)
    return _rated(name, score) + (f" (it was {before.score:g})." if score != before.score else ".")


def _add(session: Session, rating: Rating) -> None:
    with session.change(f"rating {rating.drink.name} {rating.score:g}") as change:
        change.add_ratings([rating])


def _rate_serving(session: Session, serving: Serving | None, score: float, note: str) -> Reply:
    if serving is None:
        raise Refusal(
            f"There is no last drink to rate. Name one, as in /rate negroni {score:g}, or /make one."
        )
    stored = store_rating(session, serving, score, note)
    recipe = serving.drink.recipe
    if recipe is None or not parse_tweaks(note, session.pantry):
        return _confirmed(session, stored)

    from engine.commands.mix.making import adjust

    try:
        better = adjust(session, recipe, order_of(serving), note)
    except Refusal as refusal:
        return _confirmed(session, f"{stored} {refusal}")
    return replace(better, lines=[Line(f"{stored} Next time, try it like this."), Line(), *better.lines])


def _rate_named(session: Session, reading: Reading) -> Reply:
    last = session.serving()
    if last and fold(last.drink.name) == fold(reading.name) and not session.me.rating(last.source):
        return _rate_serving(session, last, reading.score(), reading.note)
    rating = _rating_of(session, reading)
    _add(session, rating)
    return _confirmed(session, _filed(rating))


def _several(session: Session, words: str) -> list[Rating]:
    """The ratings of a message that lists two or more drinks. All are understood, or none is stored."""
    parts = split_ratings(words)
    if len(parts) < 2:
        return []
    if len(parts) > MAX_AT_ONCE:
        raise Refusal(f"Rate at most {MAX_AT_ONCE} drinks in a message. For more, use /import.")
    named = sum(any(names_a_drink(session, reading.name) for reading in readings(part)) for part in parts)
    if named < 2 and not (named and re.search("[;\n]", words)):
        return []
    ratings = []
    for part in parts:
        try:
            ratings.append(_rating_of(session, the_reading(session, part)))
        except Refusal:
            raise Refusal(
                f"I can't be sure of “{part}”, so none of these is stored. Rate it by itself, "
                "or spell it out, as in “beer: Shed Brew = 7”."
            ) from None
    return ratings


def _rating_of(session: Session, reading: Reading) -> Rating:
    score = reading.score()
    stated = _KIND.fullmatch(reading.name)
    kind = Kind(stated[1].lower().replace("whiskey", "whisky")) if stated else None
    name = " ".join((stated[2] if stated else reading.name).split())
    if len(name) > MAX_NAME or not fold(name):
        raise Refusal(f"A drink's name needs a letter or a digit, and holds at most {MAX_NAME} characters.")
    drink = (
        find_drink(session, name, kind) or _neat(session, name, kind) or (Drink(kind, name) if kind else None)
    )
    if drink is None:
        raise _unknown(reading, session.serving())
    return Rating(drink, score, datetime.now(UTC), reading.note, f"tipple:{uuid4().hex}")


def _neat(session: Session, name: str, kind: Kind | None) -> Drink | None:
    """A rum, mezcal or amaro, which the pantry knows."""
    match = session.pantry.find(name, whole=not kind) if kind in (None, Kind.OTHER) else None
    if match is None or match.correction or not match.ingredient.abv:
        return None
    bottle = match.ingredient
    return Drink(Kind.OTHER, name, style=bottle.name, abv=bottle.abv, flavours=bottle.flavours)


def _unknown(reading: Reading, last: Serving | None) -> Refusal:
    name, score = reading.name, reading.score()
    near = near_names(name)
    question = f"Did you mean {listed(near, 'or')}? If not, what" if near else "What"
    choices = {other: command_for(replace(reading, name=other)) for other in near}
    choices |= {each.capitalize(): command_for(replace(reading, name=f"{each}: {name}")) for each in Kind}
    if last:
        choices[f"A note on {last.drink.name}"] = f"/rate #{last.id} {score:g} {name} {reading.note}".strip()
    return Refusal(
        f"I don't know “{name}”. {question} kind of drink is it? Choose, and I'll keep the {score:g}.",
        choices,
    )


def _rated(name: str, score: float) -> str:
    return f"Rated “{name}” {score:g}" if name[-1].isdigit() else f"Rated {name} {score:g}"


def _filed(rating: Rating) -> str:
    """All that was understood, so that a slip shows."""
    drink = rating.drink
    kind = "" if drink.kind is Kind.OTHER and drink.style else drink.kind
    facts = ", ".join(filter(None, [kind, drink.style, drink.region or drink.country]))
    filed = "" if drink.recipe else f" Filed as: {facts}."
    return f"{_rated(drink.name, rating.score)}.{filed}" + f" Noted: “{rating.note}”" * bool(rating.note)


def _confirmed(session: Session, text: str) -> Reply:
    if session.in_group:
        return say(text)
    return say(text, Action("What next?", "/suggest"), session.undo_action())
