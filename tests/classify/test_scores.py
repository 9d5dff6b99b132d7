import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.classify.fields import fields, spellings
from engine.classify.scores import parse_scores, read_scores, score_columns
from engine.errors import Refusal

KINDS = ("beer", "whisky", "quality")


@pytest.mark.parametrize(
    "text",
    [
        "hoppy=8 bitter=7.5 abv=6.5 ibu=60",
        "Hops: 8, bitterness: 7,5, ABV: 6,5 %, IBUs: 60",
        "hoppy 8/10; bitter 7-8; 6.5% abv; 60 IBU",
        "hoppy 8 bitter 7.5 6.5% 60 ibu",
        "abv 6.5 ibu 60 hoppy 4 out of 5 bitter is 7.5",
        "hoppy=8,bitter=7,5,alcohol=6.5%,ibu=60",
        "8 hoppy, 7.5 bitter, 60 IBU, 6.5 percent",
        "hoppy - 8\nbitter - 7.5\nalcohol 6.5%\nibu - 60",
    ],
)
def test_every_way_of_typing_gives_the_same_scores(text):
    reading = parse_scores(text, "beer")
    assert reading.scores == {"hoppy": 8, "bitter": 7.5, "abv": 6.5, "ibu": 60}
    assert (reading.rest, reading.corrections) == ("", [])


def test_lab_figures_take_long_names_and_other_units():
    text = "red ph: 3,3 Volatile_Acidity=.5 free SO₂ 30, total sulfur dioxide 0.1 g/L, chlorides 80 mg/l 13%"
    reading = parse_scores(text, "quality")
    assert reading.rest == "red"
    assert reading.scores == {
        "pH": 3.3,
        "volatile acidity": 0.5,
        "free SO2": 30,
        "total SO2": 100,
        "chlorides": 0.08,
        "alcohol": 13,
    }


@pytest.mark.parametrize(
    "text", ["Ardbeg 10, smoky", "Ardbeg 10 smoky", "smoky 10 year old", "51% corn", "Body: medium", ""]
)
def test_prose_is_left_alone(text):
    reading = parse_scores(text, "whisky")
    assert (reading.scores, reading.rest, reading.corrections) == ({}, text, [])


def test_a_strength_in_prose_is_not_a_score():
    reading = parse_scores("very sweet 9% stout", "beer")
    assert (reading.scores, reading.rest) == ({"abv": 9}, "very sweet stout")


def test_guesses_and_leftovers_are_said_out_loud():
    reading = parse_scores("hopy 8 alcohol 6 nutty 5", "beer")
    assert reading.scores == {"hoppy": 8, "boozy": 6}
    for word, correction in zip(("hopy", "boozy", "nutty 5"), reading.corrections, strict=True):
        assert word in correction


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("hoppy=11", "beer", "0 to 10"),
        ("hoppy=-3", "beer", "0 to 10"),
        ("hoppy=high", "beer", "needs a number"),
        ("hoppy=nan", "beer", "needs a number"),
        ("hoppy=1e5", "beer", "needs a number"),
        ("hoppy=80%", "beer", "plain number"),
        ("hoppy=8 hops=3", "beer", "twice"),
        ("crunchy=3", "beer", "I can use"),
        ("ph=9", "quality", "not possible"),
        ("density=997", "quality", "not possible"),
        ("free so2=50 total so2=20", "quality", "swapped"),
    ],
)
def test_bad_figures_are_refused_with_the_cause(text, kind, cause):
    with pytest.raises(Refusal, match=cause):
        parse_scores(text, kind)


def test_table_columns_are_found_and_a_styles_ibu_range_is_not():
    header = ["Name", "ABV (%)", "Min IBU", "Max IBU", "Fruits", "Alcohol"]
    assert score_columns(header, "beer") == {1: "abv", 4: "fruity", 5: "boozy"}


def test_table_cells_may_be_blank_but_not_wrong():
    assert read_scores({"pH": " 3,3 ", "alcohol": "12%", "density": "NA"}, "quality") == {
        "pH": 3.3,
        "alcohol": 12,
    }
    with pytest.raises(Refusal, match="should be a number"):
        read_scores({"pH": "low"}, "quality")


@pytest.mark.parametrize("kind", KINDS)
def test_no_two_fields_share_a_name(kind):
    assert len(spellings(kind)) == sum(1 + len(field.also) for field in fields(kind).values())


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.data(), st.sampled_from(KINDS), st.sampled_from(["=", ": ", " "]), st.sampled_from([" ", ", ", "\n"])
)
def test_scores_survive_being_written_down(data, kind, sign, separator):
    known = {name: field for name, field in fields(kind).items() if name != "total SO2"}
    names = data.draw(st.lists(st.sampled_from(list(known)), min_size=1, unique=True))
    scores = {name: round(data.draw(st.floats(known[name].low, known[name].high)), 2) for name in names}
    text = separator.join(f"{name}{sign}{value}" for name, value in scores.items())
    assert parse_scores(text, kind).scores == scores


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"0189 .,=:-/%(", "hoppy", "abv", "ibu", "g/l", "é", "٣"])).map("".join))
def test_any_text_gives_possible_scores_or_a_refusal(text):
    try:
        scores = parse_scores(text, "beer").scores
    except Refusal:
        return
    assert all(
        fields("beer")[name].low <= value <= fields("beer")[name].high for name, value in scores.items()
    )
