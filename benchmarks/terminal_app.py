"""The terminal app's speed, seen from outside: keys go into a pseudo-terminal, and its output is timed."""

import os
import pty
import select
import subprocess
import sys
import termios
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.timing import report
from engine.commands.caller import Caller
from engine.commands.tipple import Tipple

STARTS, OPENINGS = 9, 5
LONG_HISTORY, SHORT_HISTORY = 20_000, 200
STALL = 0.1  # seconds: the usual limit for a response to feel immediate
QUIET = 0.12  # seconds without output, after which a screen has finished changing
F2, F3, F5, F7 = "\x1bOQ", "\x1bOR", "\x1b[15~", "\x1b[18~"
RIGHT, LEFT, BACK_TAB, PAGE_DOWN, CLEAR_LINE = "\x1b[C", "\x1b[D", "\x1b[Z", "\x1b[6~", "\x15"
# The keys that lead there, the keys to time, and a sign in the output that more than the key was drawn.
LIVE_UPDATES = {
    "Completions at the prompt": ([], "/make sweet vermouth, lime juice, mezcal, campari, honey syrup", "▌"),
    "The odds in Identify": ([F3], "pale ruby, sour cherry, tar and roses, drying, leather and violets", "%"),
    "The list in Book": (
        [F5],
        f"margarita{CLEAR_LINE}old fashioned{CLEAR_LINE}boulevardier{CLEAR_LINE}sour",
        "▌",
    ),
    "A new recipe from the strength slider": (
        [F2, BACK_TAB, BACK_TAB],
        [RIGHT] * 8 + [LEFT] * 16,
        "standard",
    ),
}


class Terminal:
    """A program running in 80 by 24 cells."""

    def __init__(self, home, *module):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        settings = {name: value for name, value in os.environ.items() if not name.startswith("TIPPLE_")}
        settings |= {"TIPPLE_HOME": str(home), "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.started = perf_counter()
        self._process = subprocess.Popen(
            [sys.executable, "-m", *module], stdin=theirs, stdout=theirs, stderr=theirs, env=settings
        )
        os.close(theirs)

    def read(self, patience):
        return os.read(self._ours, 1 << 16) if select.select([self._ours], [], [], patience)[0] else b""

    def send(self, keys):
        sent = perf_counter()
        os.write(self._ours, keys.encode())
        return sent

    def wait_for(self, text):
        seen = b""
        while text.encode() not in seen:
            if not (more := self.read(30)):
                raise TimeoutError(f"The screen never showed {text!r}")
            seen += more
        return perf_counter()

    def press(self, keys):
        """The seconds until the last of the output that the keys cause, and that output."""
        sent = self.send(keys)
        seen, last = self.read(2), perf_counter()
        while more := self.read(QUIET):
            seen, last = seen + more, perf_counter()
        return last - sent, seen

    def settle(self):
        while self.read(1):
            pass

    def close(self):
        self._process.kill()
        self._process.wait()
        os.close(self._ours)


def home_with(folder, ratings):
    home = Path(folder) / str(ratings)
    home.mkdir()
    styles = ("IPA", "Stout", "Saison", "Pilsner", "Porter")
    rows = (f"Brew{n} {styles[n % 5]},beer,{n % 10 + 1},note {n}" for n in range(ratings))
    (home / "ratings.csv").write_text("\n".join(["name,kind,score,note", *rows]))
    with closing(Tipple(f"sqlite:///{home / 'tipple.db'}")) as tipple:
        reply = tipple.answer(f"/import {home / 'ratings.csv'}", Caller())
        assert reply.added == ratings, reply.text
    return home


def start(home):
    """Ours counts as usable once it has echoed a key. The empty app need only draw."""
    drawn, usable, recipe, empty = [], [], [], []
    for _ in range(STARTS):
        with closing(Terminal(home, "cli")) as app:
            drawn.append(app.wait_for("Ingredients") - app.started)
            app.send("§")
            usable.append(app.wait_for("§") - app.started)
            recipe.append(app.wait_for("standard drink") - app.started)
        with closing(Terminal(home, "benchmarks.terminal_bare", "empty")) as app:
            empty.append(app.wait_for("ready") - app.started)
    met = report("First usable screen", median(usable), median(empty), at_most=2)
    print(
        f"  It is drawn at {median(drawn) * 1000:.0f} ms, and has a recipe at {median(recipe) * 1000:.0f} ms."
    )
    return met


def keystrokes(home):
    """A key counts only if it changes what it should, such as the odds, and until all of that is redrawn."""
    met = []
    with (
        closing(Terminal(home, "cli")) as app,
        closing(Terminal(home, "benchmarks.terminal_bare", "echo")) as echo,
    ):
        app.wait_for("standard drink")
        for name, (way_there, keys, sign) in LIVE_UPDATES.items():
            for key in (*way_there, *keys[:6], CLEAR_LINE):
                app.press(key)
            app.settle()
            echo.settle()
            ours, bare = [], []
            for key in keys:
                taken, seen = app.press(key)
                ours += [taken] * (sign.encode() in seen)
                bare.append(echo.press("a")[0])
            app.press(CLEAR_LINE)
            echo.press(CLEAR_LINE)
            met.append(report(f"{name} ({len(ours)} keys)", median(ours), median(bare), at_most=2))
    return met


def open_history(app):
    """The longest that a key waits while the history opens, and the seconds until its rows are there."""
    app.wait_for("standard drink")
    app.settle()
    opened = app.send(F7)
    seen = b""
    while b"Your ratings" not in seen:
        seen += app.read(5)
    waits = [perf_counter() - opened]
    # Tab moves the focus, which must show at once although the ratings are still being read.
    while b"Brew" not in seen:
        sent = app.send("\t")
        seen = app.read(5)
        waits.append(perf_counter() - sent)
        while b"Brew" not in seen and (more := app.read(0.02)):
            seen += more
    return max(waits), perf_counter() - opened


def history(long_home, short_home):
    openings = {long_home: [], short_home: []}
    pages = {long_home: [], short_home: []}
    for home in [long_home, short_home] * OPENINGS:
        with closing(Terminal(home, "cli")) as app:
            openings[home].append(open_history(app))
            app.press(F7)
            app.settle()
            pages[home] += [app.press(PAGE_DOWN)[0] for _ in range(10)]
    (wait, filled), (short_wait, _) = (map(median, zip(*each, strict=True)) for each in openings.values())
    print(f"{LONG_HISTORY:,} ratings are on screen after {filled * 1000:.0f} ms.")
    print(f"  With {SHORT_HISTORY}, a key waits at most {short_wait * 1000:.0f} ms while they open.")
    against = f"against {SHORT_HISTORY} ratings"
    return [
        report("  Longest wait for a key while they open", wait, STALL, at_most=1),
        report(f"  A page down, {against}", median(pages[long_home]), median(pages[short_home]), at_most=1.5),
    ]


def main():
    with TemporaryDirectory() as folder:
        usual, short, long = (home_with(folder, count) for count in (50, SHORT_HISTORY, LONG_HISTORY))
        met = [start(usual), *keystrokes(usual), *history(long, short)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
