"""Each front end as a stopwatch: give it a command, and get the seconds until its answer is there."""

import asyncio
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import perf_counter

from textual.app import App, ComposeResult
from textual.widgets import Input, Label

from benchmarks.bot_load import ECHO
from tests.bot.people import Person
from tests.bot.process import BOT, BotProcess
from tests.bot.standin import StandIn
from tui.app import TippleApp

Script = list[str]
Times = list[float]


def seconds(job: Callable[[], object]) -> float:
    start = perf_counter()
    job()
    return perf_counter() - start


def python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], capture_output=True, check=False)


def in_a_shell(script: Script, profile: str) -> tuple[Times, Times]:
    """A new process for each command, and after each a process that only imports our two libraries."""
    ours, floor = [], []
    for command in script:
        words = shlex.split(command[1:])
        ours.append(seconds(lambda words=words: python("-m", "cli", "--profile", profile, *words)))
        floor.append(seconds(lambda: python("-c", "import numpy, sqlalchemy.orm")))
    return ours, floor


class BareApp(App[None]):
    def compose(self) -> ComposeResult:
        yield Input()
        yield Label()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.query_one(Label).update(event.value)


def in_the_app(script: Script, profile: str) -> tuple[Times, Times]:
    """From Enter until the answer is drawn, against an app that copies its input to a label."""
    return asyncio.run(_enter_each(TippleApp(profile), script)), asyncio.run(_enter_each(BareApp(), script))


async def _enter_each(app: App[None], script: Script) -> Times:
    times = []
    async with app.run_test(size=(120, 36)) as pilot:
        await pilot.pause()
        prompt = app.focused
        for command in script:
            prompt.focus()
            prompt.value = command
            await pilot.pause(0.1)
            await _settled(app)
            start = perf_counter()
            await prompt.action_submit()
            await _drawn(app)
            await _settled(app)
            await _drawn(app)
            times.append(perf_counter() - start)
    return times


async def _settled(app: App[None]) -> None:
    while any(not worker.is_finished for worker in app.workers):
        await asyncio.sleep(0.001)


async def _drawn(app: App[None]) -> None:
    drawn = asyncio.Event()
    app.screen.call_after_refresh(drawn.set)
    await drawn.wait()


@contextmanager
def in_telegram(home: Path) -> Iterator[Callable[[Script, int], tuple[Times, Times]]]:
    """From a message until its reply reaches the stand-in, against a bare echo bot."""
    with (
        closing(StandIn()) as ours,
        closing(StandIn()) as bare,
        BotProcess(ours, home, program=BOT),
        BotProcess(bare, home, program=ECHO),
    ):
        yield lambda script, user: (_say_each(ours, script, user), _say_each(bare, script, user, files=False))


def _say_each(telegram: StandIn, script: Script, user: int, *, files: bool = True) -> Times:
    person, times = Person(telegram, user=user), []
    for command in script:
        name, _, path = command.partition(" ")
        message: dict[str, object] = {"text": command}
        if name == "/import" and files:
            message = {"document": person.document(Path(path).name, Path(path).read_bytes())}
        before, start = len(person.seen), perf_counter()
        person.send(**message)
        telegram.wait(lambda before=before: any(call.text for call in person.seen[before:]))
        times.append(perf_counter() - start)
    return times
