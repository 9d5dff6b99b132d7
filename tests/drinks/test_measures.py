import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.drinks.measures import Unit, display, lines, pourable_steps, scaled
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Pour
from engine.drinks.recipe_lines import bare_unit, read_line, to_pour
from engine.drinks.recipe_text import parse_recipe
from engine.errors import Refusal

PANTRY = load_pantry()
GIN = PANTRY["gin"]
VOLUMES = st.sampled_from([Unit.ML, Unit.CL, Unit.OZ])


def pour(text):
    line = read_line(text, PANTRY)
    return to_pour(line, bare_unit([line]))


@pytest.mark.parametrize(
    ("text", "ml"),
    [
        ("1/8 oz absinthe", 3.75),
        ("3/4 tsp absinthe", 3.75),
        ("1 drop absinthe", 0.05),
        ("2 ds Angostura", 1.6),
        ("1 twist orange", 0),
        ("1½oz gin", 45),
        ("1-1/2 fl. oz. gin", 45),
        (".75 ounces of gin", 22.5),
        ("4,5 cl gin", 45),
        ("1,000 ml gin", 1000),
        ("gin: 50ml", 50),
        ("2 oz (60 ml) gin", 60),
        ("2 oz plus 1 tsp gin", 65),
        ("about half an ounce of gin", 15),
        ("1 T lemon juice", 15),
        ("1 t lemon juice", 5),
        ("juice of half a lime", 15),
        ("1 shot espresso", 30),
        ("1 oz Licor 43", 30),
    ],
)
def test_amounts(text, ml):
    assert pour(text).ml == pytest.approx(ml)


@pytest.mark.parametrize(
    ("text", "unit", "shown"),
    [
        ("1/8 oz absinthe", Unit.OZ, "1/8 oz"),
        ("1-2 oz gin", Unit.ML, "30-60 ml"),
        ("30-60 ml gin", Unit.OZ, "1-2 oz"),
        ("45 ml gin", Unit.OZ, "1 1/2 oz"),
        ("22.5 ml gin", Unit.OZ, "3/4 oz"),
        ("20 ml gin", Unit.OZ, "2/3 oz"),
        ("2 ds Angostura", Unit.CL, "2 dashes"),
        ("1 drop absinthe", Unit.CL, "1 drop"),
    ],
)
def test_display(text, unit, shown):
    assert display(pour(text), unit).amount == shown


@pytest.mark.parametrize("unit", Unit)
@pytest.mark.parametrize("text", ["2 sprigs mint", "1/2 lime", "5 g sugar", "3/4 tsp honey"])
def test_counted_things_keep_their_units(text, unit):
    assert display(pour(text), unit).text == text


def test_parts_need_no_jigger():
    pours = parse_recipe("40 gin + 120 tonic", PANTRY).pours
    assert [line.amount for line in lines(pours, Unit.PARTS)] == ["1 part", "3 parts"]


def test_a_batch_of_dashes_is_measured():
    assert display(scaled(pour("2 dashes Angostura"), 25), Unit.ML).amount == "40 ml"


@pytest.mark.parametrize("ratio", ["2:1", "2 to 1"])
def test_less_of_a_rich_syrup_holds_the_same_sugar(ratio):
    plain, rich = pour("22.5 ml 1:1 simple syrup"), pour(f"15 ml simple syrup ({ratio})")
    assert rich.ml * rich.ingredient.sugar == pytest.approx(plain.ml * plain.ingredient.sugar, rel=0.05)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0 oz gin", "more than 0"),
        ("1/0 oz gin", "not an amount"),
        ("3-1 oz gin", "backwards"),
        ("50 litres gin", "too much"),
        ("2 sprigs gin", "does not come in"),
        ("2 oz", "names no ingredient"),
    ],
)
def test_an_impossible_amount_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        pour(text)


@given(st.floats(0.05, 15_000), VOLUMES)
def test_what_is_shown_reads_back_as_the_same_amount(ml, unit):
    line = display(Pour(GIN, ml), unit)
    assert pour(line.text).ml == pytest.approx(line.pour.ml)
    assert line.pour.ml == pytest.approx(ml, rel=0.03, abs=2)


@given(st.floats(1, 200), st.floats(1.5, 3), VOLUMES)
def test_a_range_reads_back_with_both_ends(ml, factor, unit):
    line = display(Pour(GIN, ml, ml_max=ml * factor), unit)
    read = pour(line.text)
    assert (read.ml, read.ml_max or read.ml) == pytest.approx((line.pour.ml, line.pour.ml_max))


@pytest.mark.parametrize("unit", [Unit.ML, Unit.CL, Unit.OZ])
def test_every_step_of_a_jigger_is_shown_exactly(unit):
    steps = pourable_steps(unit)
    assert tuple(display(Pour(GIN, ml), unit).pour.ml for ml in steps) == steps
