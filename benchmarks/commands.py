"""Every command through every front end, on a new profile and a large one, against each front end's floor."""

import os
import random
import subprocess
import sys
from collections.abc import Callable
from contextlib import chdir, closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.front_ends import Script, Times, in_a_shell, in_telegram, in_the_app, python
from benchmarks.profiles import add_crowd, add_enthusiast
from benchmarks.timing import report, side_by_side
from engine.commands.catalog import COMMANDS
from engine.commands.tipple import Tipple

ROUNDS = 3
LARGE_PROFILE, LARGE_USER = "large", 1
COLD_RATIO, COLD_MEGABYTES = 1.5, 120
MAIN_JOBS = ("make gin lime 12%", "wine grassy, gooseberry, very zesty")


def evening(sheet: Path) -> Script:
    """In an order that works, and leaves the profile much as it was."""
    script = [
        *("/start", "/help", "/make gin lime 12%", "/another", "/tweak less sweet", "/rate 8", "/undo"),
        *("/recipe negroni for 8 bottled", "/check 2 oz rum, 3/4 oz lime, 3/4 oz simple syrup, shaken"),
        *("/save House", "/saved", "/history", "/suggest", "/pick saison; imperial stout; Chablis"),
        *("/quiz", "/taste", "/wine pale, sour cherry, tar and roses", "/beer banana and clove, cloudy"),
        *("/whisky peat smoke and seaweed", "/quality red alcohol=12.5 ph=3.3"),
        *("/shelf add gin, limes, sugar", "/canmake", "/buy 3", "/swap dry curaçao for Cointreau"),
        *("/ingredient Campari", "/avoid nuts", "/allow nuts", "/units ml", "/round", "/link"),
        *(f"/import {sheet}", "/export overwrite", "/forget"),
    ]
    assert {command[1:].split()[0] for command in script} == set(COMMANDS)
    return script


def column(rounds: list[Callable[[], tuple[Times, Times]]]) -> tuple[Times, float]:
    """Each command's median, and the floor's."""
    ours, floors = zip(*(run() for run in rounds), strict=True)
    return [median(times) for times in zip(*ours, strict=True)], median(t for times in floors for t in times)


def print_table(script: Script, columns: dict[str, tuple[Times, float]]) -> None:
    print(f"{'ms (ratio to the floor)':<24}", *(f"{title:>15}" for title in columns))
    print(f"{'floor':<24}", *(f"{floor * 1000:>15.1f}" for _, floor in columns.values()))
    for row, command in enumerate(script):
        cells = (f"{times[row] * 1000:.0f} ({times[row] / floor:.1f})" for times, floor in columns.values())
        print(f"{command.split()[0]:<24}", *(f"{cell:>15}" for cell in cells))


def starts_quickly(job: str) -> bool:
    ours = ("-m", "cli", *job.split())
    floor = ("-c", "import numpy, sqlalchemy.orm")
    times = side_by_side(partial(python, *ours), partial(python, *floor), rounds=21)
    # Through a small parent, since a child's peak counts the memory of the process that forked it.
    peak = "import os, subprocess as s, sys; print(os.wait4(s.Popen(sys.argv[1:]).pid, 0)[2].ru_maxrss)"
    printed = subprocess.check_output([sys.executable, "-c", peak, sys.executable, *ours])
    megabytes = int(printed.split()[-1]) * 1024 / 1e6
    print(f"cold {job}: {megabytes:.0f} MB (target under {COLD_MEGABYTES})")
    return report(f"cold {job}", *times, at_most=COLD_RATIO) and megabytes < COLD_MEGABYTES


def main(home: Path) -> bool:
    os.environ.pop("TIPPLE_DATABASE_URL", None)
    os.environ |= {"TIPPLE_HOME": str(home), "PYTHONPATH": str(Path(__file__).parent.parent)}
    with closing(Tipple()) as tipple:
        add_crowd(tipple, people=10_000)
        for who in (LARGE_PROFILE, LARGE_USER):
            add_enthusiast(tipple, who, ratings=20_000, bottles=150)
    sheet = home / "ratings.csv"
    sheet.write_text("Drink,Rating (1-10)\n" + "".join(f"Sample {n} IPA,{1 + n % 10}\n" for n in range(100)))
    script, columns = evening(sheet), {}
    with in_telegram(home) as in_a_chat:
        for title, play, large, new in (
            ("shell", in_a_shell, LARGE_PROFILE, lambda: f"new {random.random()}"),
            ("app", in_the_app, LARGE_PROFILE, lambda: f"new {random.random()}"),
            ("bot", in_a_chat, LARGE_USER, lambda: random.randrange(2**40, 2**41)),
        ):
            columns[f"{title}, new"] = column([partial(play, script, new()) for _ in range(ROUNDS)])
            columns[f"{title}, large"] = column([partial(play, script, large)] * ROUNDS)
    print_table(script, columns)
    return all([starts_quickly(job) for job in MAIN_JOBS])  # noqa: C419 (each must print)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        sys.exit(not main(Path(folder)))
