"""`/quiz`: ten well-known drinks, each chosen for what its rating would teach."""

import re
from datetime import UTC, datetime
from uuid import uuid4

import msgspec
from msgspec import Struct

from engine.commands.advise.rows import KIND_WORDS, poured_in, what_it_is
from engine.commands.rate.score_words import read_score, readings
from engine.commands.reply import Action, Line, Reply, Style
from engine.commands.session import Session
from engine.commands.stored import Serving, Topic
from engine.drinks.drink import Drink, Kind, Rating
from engine.errors import Refusal
from engine.taste.known import KINDS
from engine.taste.quiz import QUESTIONS, askable, next_question
from engine.text import counted, fold, listed

NEVER = "never"  # kept for a drink that was passed over; one that was rated keeps its rating's source

_PASSES = re.compile(
    r"(i |ive |i have )?(never|not|havent|have not)( had| tried)?( it| one| that)?|no|n|skip|pass"
)
_STOPS = ("stop", "done", "enough")
_WORDS = re.compile(rf"(?:({'|'.join(KIND_WORDS)})\s*(?::|$))?(?:(.+)=)?(.*)", re.IGNORECASE | re.DOTALL)


class Question(Struct, frozen=True):
    """The origin of a drink that the quiz served."""

    quiz: str = ""  # the kind that it keeps to, or "any"


def quiz(session: Session, words: str) -> Reply:
    """The words are `[KIND:] [NAME =] [ANSWER]`. Buttons name the drink, so an old one stays right."""
    _, kind_word, name, answer, _ = _WORDS.split(words, maxsplit=1)
    only, answer = KIND_WORDS.get((kind_word or "").lower()), answer.strip()
    if fold(answer) in _STOPS:
        return _finished(session, [])
    if not answer and not name:
        return _ask(session, only, [])
    if name:
        drink = _named(session, name)
    elif (serving := session.serving()) and (asked := _question_of(serving)):
        drink, only = serving.drink, KIND_WORDS.get(asked.quiz)
    else:
        raise Refusal("No question is waiting for an answer. Start with /quiz.", {"Start the quiz": "/quiz"})

    if _PASSES.fullmatch(fold(answer)):
        if session.palate.score_of(drink) is None:
            with session.change(f"passing over {drink.name}") as change:
                change.put(Topic.QUIZ, drink.key, NEVER)
        return _ask(session, only, [])
    if not readings(answer):
        raise Refusal(f"Give {drink.name} a score from 1 to 10, or say “never” if you haven't had it.")
    score, note = read_score(answer)
    _store(session, drink, score, note)
    stored = [Line(f"Rated {drink.name} {score:g}.", Style.NOTE)]
    return _ask(session, only, stored) if _rated(session) % QUESTIONS else _finished(session, stored)


def is_answer(session: Session, text: str) -> bool:
    """Whether plain words, such as "7" or "never had it", answer a question that is waiting."""
    said = fold(text)
    is_score = any(not (reading.name or reading.note) for reading in readings(text))
    if not (is_score or said in _STOPS or _PASSES.fullmatch(said)) or session.in_group:
        return False
    serving = session.serving()
    return bool(serving and _question_of(serving))


def _ask(session: Session, only: Kind | None, lines: list[Line]) -> Reply:
    passed = {key for key, answer in session.entries(Topic.QUIZ).items() if answer == NEVER}
    drink = next_question(session.palate, [only] if only else KINDS, session.exclusions, passed)
    if drink is None:
        return _finished(session, [*lines, Line("I have nothing more to ask.")])
    session.serve(drink, Question(only or "any"))
    command = f"/quiz {f'{only}: ' if only else ''}{drink.name} ="
    return Reply(
        [
            *lines,
            Line(f"{_rated(session) % QUESTIONS + 1} of {QUESTIONS}: {drink.name}", Style.TITLE),
            Line(_reminder(drink)),
            Line("How much do you like it? Give a score from 1 to 10, or “never” if you haven't had it."),
        ],
        actions=[
            *(Action(str(score), f"{command} {score}", is_score=True) for score in range(1, 11)),
            Action("Never had it", f"{command} {NEVER}"),
            Action("Stop", "/quiz stop"),
        ],
    )


def _finished(session: Session, lines: list[Line]) -> Reply:
    done = (
        f"That's the quiz. I have {counted(session.palate.count, 'rating')} to go on, and each new one helps."
    )
    actions = {
        "What to try": "/suggest",
        "My taste": "/taste",
        "Invent a drink": "/make",
        "More questions": "/quiz",
    }
    return Reply([*lines, Line(done)], actions=[Action(*action) for action in actions.items()])


def _store(session: Session, drink: Drink, score: float, note: str) -> None:
    """A second answer to one question corrects the first."""
    before = session.me.rating(session.entries(Topic.QUIZ).get(drink.key, NEVER))
    with session.change(f"rating {drink.name} {score:g}") as change:
        if before:
            change.edit_rating(before.id, score, note or before.note)
        else:
            source = f"tipple:{uuid4().hex}"
            change.add_ratings([Rating(drink, score, datetime.now(UTC), note, source)])
            change.put(Topic.QUIZ, drink.key, source)


def _rated(session: Session) -> int:
    return sum(answer != NEVER for answer in session.entries(Topic.QUIZ).values())


def _named(session: Session, name: str) -> Drink:
    drinks = (drink for kind in KINDS for drink in askable(kind, session.exclusions).drinks)
    drink = next((drink for drink in drinks if fold(drink.name) == fold(name)), None)
    if drink is None:
        raise Refusal(f"The quiz does not ask about “{name.strip()}”. Use /rate for it.", {"Go on": "/quiz"})
    return drink


def _question_of(serving: Serving) -> Question | None:
    question = msgspec.json.decode(serving.origin, type=Question | None)
    return question if question and question.quiz else None


def _reminder(drink: Drink) -> str:
    about = listed(poured_in(drink)) or " from ".join(filter(None, [what_it_is(drink), drink.country]))
    return f"{about[0].upper()}{about[1:]}."
