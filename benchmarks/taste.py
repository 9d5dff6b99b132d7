"""The personal model's speed. Run `python -m benchmarks.taste DATA`, with the benchmarks group installed."""

import os
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from surprise import SVD, Dataset, Reader

from benchmarks.profiles import add_enthusiast, history
from benchmarks.timing import report, side_by_side
from engine.commands.caller import Caller
from engine.commands.tipple import Tipple
from engine.taste.palate import Palate
from engine.training.data.raters import beer_panel

COMMANDS = ("make gin lime 12%", "suggest")


def ask(tipple: Tipple, who: str, command: str) -> None:
    reply = tipple.answer(f"/{command}", Caller(who=who))
    assert reply.ok, reply.text


def ask_cold(who: str, command: str) -> None:
    subprocess.run(
        [sys.executable, "-m", "cli", "--profile", who, *command.split()], check=True, capture_output=True
    )


def against_surprise(tipple: Tipple, data: Path) -> bool:
    panel = beer_panel(data)
    table = pd.DataFrame({"person": panel.person, "drink": panel.drink, "score": panel.score})
    ratings = Dataset.load_from_df(table, Reader(rating_scale=(1, 10))).build_full_trainset()
    numbers = count()

    def rate_and_suggest() -> None:
        ask(tipple, "30", f"rate beer: stout no{next(numbers)} = 8")
        ask(tipple, "30", "suggest beer")

    def refit() -> None:
        SVD(n_factors=20, n_epochs=30, reg_all=0.05, random_state=0).fit(ratings)

    times = side_by_side(rate_and_suggest, refit, rounds=7)
    return report("/rate and /suggest, against refitting Surprise SVD", *times, at_most=0.01)


def with_a_history(tipple: Tipple) -> list[bool]:
    met = []
    for command in COMMANDS:
        warm = side_by_side(*(partial(ask, tipple, who, command) for who in ("500", "0")), rounds=51)
        met.append(report(f"/{command}, 500 ratings against none", *warm, at_most=1.5))
        none, some, many = side_by_side(
            *(partial(ask_cold, who, command) for who in ("0", "500", "20000")), rounds=5
        )
        met.append(report(f"cold {command}, 500 ratings against none", some, none, at_most=1.5))
        met.append(report(f"cold {command}, 20,000 ratings against 500", many, some, at_most=40))
    return met


def growth() -> list[bool]:
    fits = [partial(Palate.fit, history(size)) for size in (20_000, 5_000)]
    in_time = report(
        "learning 20,000 ratings afresh, against 5,000", *side_by_side(*fits, rounds=3), at_most=4
    )
    many, fewer = map(peak_megabytes, fits)
    print(
        f"its peak memory: {many:.0f} MB against {fewer:.0f} MB, ratio {many / fewer:.2f} (target 4 or less)"
    )
    return [in_time, many <= 4 * fewer]


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def main(data: Path) -> bool:
    with TemporaryDirectory() as home:
        os.environ["TIPPLE_DATABASE_URL"] = f"sqlite:///{home}/tipple.db"
        tipple = Tipple()
        for size in (30, 500, 20_000):
            add_enthusiast(tipple, str(size), ratings=size)
        return all([against_surprise(tipple, data), *with_a_history(tipple), *growth()])


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
