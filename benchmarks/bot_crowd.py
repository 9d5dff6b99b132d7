"""Simulated people, for the bot's benchmarks."""

import random
import time
from collections import deque
from collections.abc import Sequence

from tests.bot.people import Person
from tests.bot.standin import Call, StandIn

SPIRITS = ("gin", "rum", "bourbon", "tequila", "vodka", "mezcal", "cognac", "rye")
WISHES = ("lime", "lemon 15%", "long", "bitter stirred", "no egg", "")
CLASSICS = ("negroni", "daiquiri", "margarita", "manhattan", "mojito", "paloma", "sidecar", "mai tai")
NOTES = (
    "/wine grassy, gooseberry, very zesty",
    "/wine pale, sour cherry, tar and roses",
    "/beer banana and clove, cloudy",
    "/whisky peat smoke and seaweed",
)


def visit(chance: random.Random) -> list[str]:
    """Six commands: an invented drink and a classic, one of them rated, and three of the rest."""
    rest = (
        chance.choice(NOTES),
        f"/shelf add {chance.choice(SPIRITS)}, limes, sugar",
        *("/canmake", "/history", "/suggest", "/taste", "/help"),
    )
    return [
        f"/recipe {chance.choice(CLASSICS)}",
        f"/rate {chance.randint(1, 10)}",
        f"/make {chance.choice(SPIRITS)} {chance.choice(WISHES)}",
        *chance.sample(rest, 3),
    ]


def visits(people: int, seed: int) -> list[list[str]]:
    chance = random.Random(seed)
    return [visit(chance) for _ in range(people)]


def play(telegram: StandIn, scripts: Sequence[list[str]], at_once: int) -> list[float]:
    """Each person sends their next command when the last is answered. Returns the seconds of every wait."""
    arriving = deque(scripts)
    waiting: dict[int, tuple[Person, deque[str], float]] = {}
    waits: list[float] = []
    failures: list[str] = []

    def send_next(person: Person, script: deque[str]) -> None:
        if not script and arriving:
            person, script = Person(telegram), deque(arriving.popleft())
        if script:
            waiting[person.id] = person, script, time.perf_counter()
            person.send(script.popleft())

    def on_call(call: Call) -> None:
        if call.message and call.text:  # A second picture of one reply has no words.
            person, script, sent_at = waiting.pop(call.fields["chat_id"])
            waits.append(time.perf_counter() - sent_at)
            if "went wrong" in call.text:
                failures.append(call.text)
            send_next(person, script)
        telegram.calls.clear()
        telegram.messages.clear()

    with telegram.changed:
        telegram.on_call = on_call
        for _ in range(at_once):
            send_next(Person(telegram), deque())
    while len(waits) < sum(map(len, scripts)):
        answered = len(waits)
        time.sleep(0.05)
        telegram.wait(lambda answered=answered: len(waits) > answered)
    if failures or telegram.broken_rules:
        raise SystemExit(f"{len(failures)} commands failed. Rules broken: {telegram.broken_rules}")
    return waits
