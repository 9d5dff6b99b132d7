"""How many rated rows of real exports get one of our styles or grapes."""

import argparse
import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.commands.caller import Caller
from engine.commands.session import Session
from engine.commands.tipple import Tipple

TARGET = 0.95
# These say no more than the export's own colour column did, so they do not count.
VAGUE = ("", "Beer", "Wine", "Red wine", "White wine", "Dessert wine", "Fortified wine")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    mapped = rated = 0
    with TemporaryDirectory() as folder:
        engine = Tipple(f"sqlite:///{folder}/tipple.db")
        for file in parser.parse_args().files:
            caller = Caller(who=str(file))
            engine.answer(f"/import {shlex.quote(str(file))}", caller)
            drinks = [rating.drink for rating in Session(engine.database, caller).ratings]
            missed = [drink.name for drink in drinks if drink.style in VAGUE]
            if drinks:
                print(f"{file.name}: {len(drinks) - len(missed)} of {len(drinks)}", *missed, sep="\n  not: ")
            mapped, rated = mapped + len(drinks) - len(missed), rated + len(drinks)
        engine.close()
    print(f"{mapped} of {rated} rated rows, {mapped / max(rated, 1):.1%} (target {TARGET:.0%} or more)")
    sys.exit(mapped < TARGET * max(rated, 1))


if __name__ == "__main__":
    main()
