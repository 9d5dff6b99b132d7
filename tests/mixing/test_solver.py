"""The vectorised solver, against the same factors in plain Python."""

from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.mixing.brief import read_wish
from engine.mixing.craft import load_craft
from engine.mixing.csp import FORBIDDEN, best_drinks, icm, random_starts, weigh
from engine.mixing.factors import pose
from engine.mixing.invent import RESTARTS
from engine.mixing.preferences import Preferences
from engine.training.mixing_paper import PaperMixer, plain_icm, plain_weight
from engine.training.mixing_trials import every_drink
from tests.mixing.drinks import PANTRY, amounts, wish

BOTTLES = [
    "white rum", "bourbon", "tequila", "Campari", "sweet vermouth", "dry vermouth", "triple sec", "prosecco",
    "coffee liqueur", "lemon juice", "pineapple juice", "grenadine", "cream", "egg white", "mint",
    "Angostura bitters", "soda water", "tonic water",
]  # fmt: skip


@st.composite
def problems(draw):
    shelf = [
        "gin",
        "lime juice",
        "simple syrup",
        *draw(st.lists(st.sampled_from(BOTTLES), max_size=9, unique=True)),
    ]
    words = draw(st.sampled_from(["", "12%", "22%", "mezcal", "bitter", "tiki", "orange juice 8-10%"]))
    brief = read_wish(wish(words, ", ".join(shelf)), PANTRY, load_craft())
    return pose(brief, Preferences(), PANTRY, load_craft()).problem


@settings(max_examples=25)
@given(problems(), st.integers(0, 99))
def test_both_weigh_a_drink_alike(problem, seed):
    rng, weight = Random(seed), plain_weight(problem)
    anyhow = [[rng.choice(values.tolist()) for values in problem.slots] for _ in range(20)]
    drinks = np.vstack([random_starts(problem, 20, rng), anyhow])
    assert weigh(problem, drinks) == pytest.approx([weight(drink) for drink in drinks.tolist()], abs=1e-4)


@settings(max_examples=25)
@given(problems(), st.integers(0, 99))
def test_icm_climbs_to_where_no_one_change_helps(problem, seed):
    starts = random_starts(problem, 4, Random(seed))
    ends, weight = icm(problem, starts), plain_weight(problem)
    assert (weigh(problem, ends) >= weigh(problem, starts)).all()
    for drink in ends.tolist():
        further = plain_icm(weight, [values.tolist() for values in problem.slots], drink)
        assert weight(further) == pytest.approx(weight(drink), abs=1e-4)


@settings(max_examples=25)
@given(problems())
def test_restarts_find_the_optimum_of_a_small_shelf(problem):
    optimum = weigh(problem, every_drink(problem)).max()
    assume(optimum > FORBIDDEN / 2)
    assert best_drinks(problem, 4 * RESTARTS, Random(0))[0][0] == pytest.approx(optimum)


def test_the_papers_generator_follows_its_pair_weights():
    stock = [PANTRY[name] for name in ("gin", "vodka", "bourbon", "tonic water", "cola", "milk")]
    mixer = PaperMixer(stock, {("gin", "tonic water"): 5.0})
    assert any(set(amounts(mixer.solve(12, Random(seed)))) == {"gin", "tonic water"} for seed in range(10))
