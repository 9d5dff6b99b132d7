"""A blind comparison of our drinks with real ones from Difford's Guide.

python -m benchmarks.blind deal --data DIR --seed N SHEET KEY
python -m benchmarks.blind score KEY VERDICTS
"""

import argparse
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from msgspec.structs import replace

from engine.commands.caller import Caller
from engine.commands.mix.portion import Portion
from engine.commands.mix.requests import request_words
from engine.commands.session import Session
from engine.commands.tipple import Tipple
from engine.drinks.measures import Unit, lines
from engine.drinks.recipe import Recipe
from engine.mixing.parts import part_of
from engine.mixing.physics import is_top
from engine.training.data.cocktails import collection
from engine.training.mixing_requests import draw_wish

EACH = 60
OURS, REAL = "ours", "Difford's"
INSTRUCTIONS = """\
Judge each drink as a demanding bartender would: is it worth serving to a guest, exactly as written?
Write one line for each: its number, yes or no, then a few words on why.
"""


def real_recipes(data: Path) -> list[Recipe]:
    """Those that we can show in full. One that read as "flavoured liqueur" would be judged unfairly."""
    return [
        each.recipe
        for each in collection(data, "diffords")
        if each.complete
        and each.has_method
        and not any(pour.ingredient.name.startswith(("flavoured ", "fruit ")) for pour in each.recipe.pours)
    ]


def our_drinks(recipes: list[Recipe], rng: Random) -> Iterator[tuple[str, Recipe | None]]:
    """What a new user gets for a request drawn from each recipe. None is a refusal."""
    with tempfile.TemporaryDirectory() as folder:
        tipple = Tipple(f"sqlite:///{folder}/tipple.db")
        tipple.answer("/units oz", Caller())
        for recipe in recipes:
            request = f"/make {request_words(draw_wish(recipe, rng), Portion())}"
            serving = tipple.answer(request, Caller()).ok and Session(tipple.database, Caller()).serving()
            yield request, serving.drink.recipe if serving else None
        tipple.close()


def layout(recipe: Recipe | None) -> str:
    """Our own names for the ingredients, in one order and in ounces, so that no brand or habit tells."""
    if recipe is None:
        return "(no drink)"
    pours = sorted(recipe.pours, key=lambda pour: (is_top(pour), part_of(pour.ingredient), -pour.ml))
    shown = lines([replace(pour, label="") for pour in pours], Unit.OZ)
    rows = [f"{line.text}{' (on top)' * is_top(line.pour)}" for line in shown]
    return f"{', '.join(rows)}. {recipe.method.capitalize()}."


def deal(data: Path, seed: int, sheet: Path, key: Path) -> None:
    rng = Random(seed)
    drawn = rng.sample(real_recipes(data), 2 * EACH)
    entries = [(REAL, recipe.name, layout(recipe)) for recipe in drawn[:EACH]]
    entries += [(OURS, request, layout(recipe)) for request, recipe in our_drinks(drawn[EACH:], rng)]
    rng.shuffle(entries)
    numbered = dict(enumerate(entries, 1))
    drinks = "".join(f"{number}. {text}\n" for number, (_, _, text) in numbered.items())
    sheet.write_text(f"{INSTRUCTIONS}\n{drinks}", encoding="utf-8")
    key.write_text(json.dumps(numbered, indent=1, ensure_ascii=False), encoding="utf-8")


def score(key: Path, verdicts: Path) -> bool:
    entries = json.loads(key.read_text(encoding="utf-8"))
    found = re.findall(r"(?im)^\W*(\d+)\W+(yes|no)\b(.*)", verdicts.read_text(encoding="utf-8"))
    said = {number: (verdict.lower() == "yes", why) for number, verdict, why in found}
    if missing := [number for number in entries if number not in said]:
        raise SystemExit(f"There is no verdict on {', '.join(missing)}.")
    served = dict.fromkeys((OURS, REAL), 0)
    for number, (source, origin, text) in entries.items():
        is_served, why = said[number]
        served[source] += is_served
        if source == OURS and not is_served:
            print(f"{origin}\n  {text}\n  {why.strip()}")
    print("Worth serving:", ", ".join(f"{source} {count} of {EACH}" for source, count in served.items()))
    return served[OURS] >= served[REAL]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    jobs = parser.add_subparsers(dest="job", required=True)
    dealing, scoring = jobs.add_parser("deal"), jobs.add_parser("score")
    dealing.add_argument("--data", type=Path, required=True)
    dealing.add_argument("--seed", type=int, required=True)
    for job, names in ((dealing, ("sheet", "key")), (scoring, ("key", "verdicts"))):
        for name in names:
            job.add_argument(name, type=Path)
    given = parser.parse_args()
    if given.job == "deal":
        deal(given.data, given.seed, given.sheet, given.key)
    else:
        raise SystemExit(not score(given.key, given.verdicts))


if __name__ == "__main__":
    main()
