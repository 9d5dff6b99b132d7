"""The generator against the paper's plain loop, on the same factors: python -m benchmarks.mixing"""

import tempfile
from random import Random

import numpy as np

from benchmarks.timing import report, side_by_side
from engine.commands.caller import Caller
from engine.commands.mix.requests import read_request
from engine.commands.tipple import Tipple
from engine.drinks.pantry import load_pantry
from engine.mixing.brief import read_wish
from engine.mixing.craft import load_craft
from engine.mixing.csp import icm, random_starts
from engine.mixing.factors import pose
from engine.mixing.invent import RESTARTS
from engine.mixing.preferences import Preferences
from engine.training.mixing_paper import plain_icm, plain_weight

REQUESTS = ("gin lime 12%", "bourbon 24%", "rum pineapple", "bitter 8%", "mezcal grapefruit honey 15%", "")


def seconds(request: str, tipple: Tipple) -> list[float]:
    """For one restart of ours, one plain restart from the same start, and the whole command."""
    pantry, craft = load_pantry(), load_craft()
    brief = read_wish(read_request(request, pantry).wish, pantry, craft)
    problem = pose(brief, Preferences(), pantry, craft).problem
    starts = random_starts(problem, RESTARTS, Random(0))
    weight, domains = plain_weight(problem), [values.tolist() for values in problem.slots]
    ours, plain, whole = side_by_side(
        lambda: icm(problem, starts),
        lambda: [plain_icm(weight, domains, start) for start in starts.tolist()],
        lambda: tipple.answer(f"/make {request}", Caller()),
        rounds=7,
    )
    return [ours / RESTARTS, plain / RESTARTS, whole]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tipple = Tipple(f"sqlite:///{folder}/tipple.db")
        ours, plain, whole = np.mean([seconds(request, tipple) for request in REQUESTS], axis=0)
        tipple.close()
    met = [
        report("An ICM restart, against the plain loop", ours, plain, at_most=1 / 20),
        report("A whole /make, against one plain restart", whole, plain, at_most=3),
    ]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
