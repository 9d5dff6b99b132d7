"""`/canmake` and `/buy 3` against `/make`, with 10 and 150 bottles: python -m benchmarks.home_bar"""

import sys
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.timing import report, side_by_side
from engine.commands.caller import Caller
from engine.commands.tipple import Tipple
from engine.drinks.classics import load_book
from engine.mixing.shopping import times_called_for

STARTERS = ["gin", "lime", "sugar"]
RATINGS = 20


def shelf_of_size(size: int) -> list[str]:
    """A seeded draw from the ingredients that the book calls for most, so a large shelf still has gaps."""
    common = [name for name, _ in times_called_for().most_common(size + 30) if "water" not in name]
    return STARTERS + Random(size).sample(
        [name for name in common if name not in STARTERS], size - len(STARTERS)
    )


def run(tipple: Tipple, caller: Caller, command: str) -> None:
    reply = tipple.answer(command, caller)
    if not reply.ok:
        sys.exit(f"{command}: {reply.text}")


def compare(tipple: Tipple, size: int) -> bool:
    ask, random = partial(run, tipple, Caller(who=size)), Random(0)
    ask(f"/shelf add {', '.join(shelf_of_size(size))}")
    for classic in random.sample([each for each in load_book() if each.name.isalpha()], RATINGS):
        ask(f"/rate {classic.name} {random.randint(3, 10)}/10")
    commands = ("/make gin lime 12%", "/canmake", "/buy 3")
    make, canmake, buy = side_by_side(*(partial(ask, command) for command in commands), rounds=41)
    listing_met = report(f"/canmake, {size} bottles", canmake, make, at_most=1)
    return report(f"/buy 3, {size} bottles", buy, make, at_most=20) and listing_met


def main() -> None:
    with TemporaryDirectory() as folder:
        tipple = Tipple(f"sqlite:///{folder}/tipple.db")
        met = [compare(tipple, size) for size in (10, 150)]
        tipple.close()
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
