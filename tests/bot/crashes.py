"""Killing a busy bot again and again, and then counting its ratings."""

import random
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import count

from engine.commands.tipple import Tipple
from tests.bot.people import Person
from tests.bot.process import BotProcess
from tests.bot.stored import drain, eventually, history

PEOPLE = 12
DRINKS = ("Negroni", "Daiquiri", "Margarita", "Manhattan")


@dataclass
class Outcome:
    sent: int
    lost: int
    doubled: int
    out_of_order: int  # people whose ratings were stored in another order than they were sent
    replayed: int  # ratings that a kill caught between their commit and their leaving the inbox


def survive_kills(telegram, home, kills, seed=0):
    """Each life of the bot gets new ratings, and ends at a random moment with work still to do."""
    chance = random.Random(seed)
    people = [Person(telegram) for _ in range(PEOPLE)]
    sent = {person: [] for person in people}
    notes = ("no " + "".join("bcdfghjkmp"[int(digit)] for digit in str(n)) for n in count(1000))

    def rate():
        person, drink, score = chance.choice(people), chance.choice(DRINKS), chance.randint(1, 10)
        note = next(notes)
        if chance.random() < 0.5:
            person.send(f"/rate {drink} {score} {note}")
        else:  # right only if the two stay in order
            person.send(f"/recipe {drink}")
            person.send(f"/rate {score} {note}")
        sent[person].append((drink, score, note))

    def answers():
        return sum(len(person.seen) for person in people)

    for _ in range(kills):
        with BotProcess(telegram, home):  # Leaving the block sends SIGKILL.
            before = answers()
            for _ in range(PEOPLE):
                rate()
            telegram.wait(lambda before=before: answers() > before)
            for _ in range(chance.randint(1, 40)):
                rate()
                time.sleep(chance.uniform(0, 0.02))
    with BotProcess(telegram, home), closing(Tipple(f"sqlite:///{home}/tipple.db")) as tipple:
        eventually(lambda: not telegram.pending)
        drain(tipple)
        stored = {person: [(i.name, i.score, i.note) for i in history(tipple, person)] for person in people}
    return Outcome(
        sent=sum(map(len, sent.values())),
        lost=sum((Counter(sent[person]) - Counter(stored[person])).total() for person in people),
        doubled=sum((Counter(stored[person]) - Counter(sent[person])).total() for person in people),
        out_of_order=sum(stored[person] != sent[person] for person in people),
        replayed=sum("already done" in call.text for person in people for call in person.seen),
    )
