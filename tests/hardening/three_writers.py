"""The bot, the app and a script rate drinks in one database, and each is killed at random moments."""

import os
import pty
import random
import select
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import count

from engine.commands.caller import Caller
from engine.commands.tipple import Tipple
from tests.bot.people import Person
from tests.bot.process import BotProcess
from tests.bot.standin import PATIENCE
from tests.bot.stored import drain, eventually

_numbers = count(1000)


@dataclass
class Outcome:
    confirmed: int
    lost: int
    doubled: int
    integrity: str


def new_name():
    return "brew" + "".join("bcdfghjkmp"[int(digit)] for digit in str(next(_numbers)))


def rating(name):
    return f"/rate beer: {name} = 7"


def wait_to_see(terminal, text):
    shown, deadline = b"", time.monotonic() + PATIENCE
    while text.encode() not in shown:
        assert select.select([terminal], [], [], max(0, deadline - time.monotonic()))[0], shown[-2000:]
        shown += os.read(terminal, 65536)


def terminal_life(home, arguments, greeting, chance):
    """Returns the ratings that were confirmed on the screen. The kill comes while one more is under way."""
    terminal, inner = pty.openpty()
    environment = {
        **os.environ,
        "TIPPLE_HOME": str(home),
        "TIPPLE_DATABASE_URL": "",
        "TERM": "xterm-256color",
    }
    command = [sys.executable, "-m", "cli", *arguments]
    process = subprocess.Popen(command, stdin=inner, stdout=inner, stderr=inner, env=environment)
    names = [new_name() for _ in range(chance.randint(1, 5))]
    try:
        wait_to_see(terminal, greeting)
        for name in names:
            os.write(terminal, f"{rating(name)}\r".encode())
            wait_to_see(terminal, f"Rated {name}")
        os.write(terminal, f"{rating(new_name())}\r".encode())
        time.sleep(chance.uniform(0, 0.05))
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
        os.close(inner)
    return names


def bot_life(home, person, chance):
    """Telegram keeps what the bot has not confirmed, so every rating sent must be stored in the end."""
    names = [new_name() for _ in range(20)]
    with BotProcess(person.telegram, home):
        person.say("/help")
        for name in names:
            person.send(rating(name))
            time.sleep(chance.uniform(0, 0.01))
    return names


def survive_together(telegram, home, lives):
    person = Person(telegram)
    writers = (
        lambda chance: bot_life(home, person, chance),
        lambda chance: terminal_life(home, [], "standard drink", chance),
        lambda chance: terminal_life(home, ["chat"], "/help", chance),
    )

    def live_and_die(seed):
        chance = random.Random(seed)
        return [name for _ in range(lives) for name in writers[seed](chance)]

    with ThreadPoolExecutor(len(writers)) as threads:
        confirmed = [name for names in threads.map(live_and_die, range(len(writers))) for name in names]
    with BotProcess(telegram, home), closing(Tipple(f"sqlite:///{home}/tipple.db")) as tipple:
        eventually(lambda: not telegram.pending)
        drain(tipple)
        histories = (tipple.answer("/history", caller).items for caller in (Caller(), Caller(who=person.id)))
        stored = Counter(item.name for items in histories for item in items)
        with tipple.database.read() as connection:
            integrity = connection.exec_driver_sql("PRAGMA integrity_check").scalar()
    return Outcome(len(confirmed), len(set(confirmed) - set(stored)), stored.total() - len(stored), integrity)
