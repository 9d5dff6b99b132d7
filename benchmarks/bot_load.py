"""The bot's throughput against a bare echo bot's, with 1,000 people at once on the same stand-in."""

import sys
import time
from contextlib import closing
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.bot_crowd import play, visits
from benchmarks.timing import report
from tests.bot.process import BOT, BotProcess
from tests.bot.standin import StandIn

PEOPLE = 1000
ROUNDS = 3
ECHO = ("-m", "benchmarks.bot_echo")


def seconds_each(name: str, program: tuple[str, ...]) -> float:
    with (
        TemporaryDirectory() as home,
        closing(StandIn()) as telegram,
        BotProcess(telegram, home, program=program),
    ):
        play(telegram, visits(30, seed=0), at_once=1)  # loads the tables and models
        alone = play(telegram, visits(50, seed=1), at_once=1)
        start = time.perf_counter()
        crowded = play(telegram, visits(PEOPLE, seed=2), at_once=PEOPLE)
        seconds = (time.perf_counter() - start) / len(crowded)
    print(
        f"{name}: {1 / seconds:.0f} updates a second. In the crowd {spread(crowded)}; alone {spread(alone)}"
    )
    return seconds


def spread(waits: list[float]) -> str:
    percentiles = quantiles(waits, n=100)
    return f"p50 {percentiles[49] * 1000:,.0f} ms, p99 {percentiles[98] * 1000:,.0f} ms"


if __name__ == "__main__":
    rounds = [(seconds_each("Tipple", BOT), seconds_each("Echo", ECHO)) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    sys.exit(not report("Time for an update", ours, theirs, at_most=3))
