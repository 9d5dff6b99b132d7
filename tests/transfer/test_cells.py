"""Scores and dates, a cell at a time."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.transfer.dates import YEARS, in_utc, read_dates
from engine.transfer.haul import Question
from engine.transfer.scales import PERCENT, POINTS, STARS, TEN, TWENTY, read_score

DAYS = st.dates(date(1970, 1, 1), date(2060, 1, 1))


@given(st.sampled_from([STARS, TEN, TWENTY, PERCENT, POINTS]), st.floats(0, 1), st.floats(0, 1))
def test_a_scale_keeps_order_and_ends_at_ten(scale, one, other):
    low, high = (scale.to_ten(share * scale.top) for share in sorted([one, other]))
    assert 1 <= low <= high <= scale.to_ten(scale.top) == 10


@given(
    st.integers(1, 20), st.sampled_from(["{}/5", "{} / 5", "{} out of 5", "{} Stars"]), st.sampled_from(".,")
)
def test_quarter_stars_are_not_rounded(quarters, form, point):
    score = read_score(form.format(str(quarters / 4).replace(".", point)))
    assert score.scale.to_ten(score.number) == max(1, quarters / 2)


@pytest.mark.parametrize("cell", ["2019", "450381", "8-10", "-3", "nan", "1e2", "4/0", "2024-03-05", "A+"])
def test_what_is_no_score(cell):
    assert read_score(cell) is None


@given(st.text("0123456789.,/-+ ★☆½%of", max_size=10))
def test_any_cell_is_no_score_or_lands_on_our_scale(cell):
    score = read_score(cell)
    if score and (scale := score.scale or TEN).holds(score.number):
        assert 1 <= scale.to_ten(score.number) <= 10


@given(
    DAYS, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%Y-%m-%dT09:30Z"])
)
def test_dates_that_need_no_question(day, form):
    cell = day.strftime(form)
    assert read_dates([cell], "")[cell].date() == day


@given(DAYS, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y 8:15 PM", "%d-%m-%Y 20:15:01"]))
def test_one_telling_date_settles_its_column(day, form):
    cell = day.strftime(form)
    assert read_dates([cell, date(2024, 12, 25).strftime(form)], "")[cell].date() == day


def test_a_column_with_no_telling_date_is_asked_about():
    with pytest.raises(Question, match="03/04/2024"):
        read_dates(["05/05/2024", "03/04/2024"], "")


def test_a_spreadsheets_day_number():
    assert read_dates(["45356"], "")["45356"].date() == date(2024, 3, 5)


@given(st.text("0123456789/.-:+ TZMarchpm", max_size=22))
def test_any_cell_is_no_date_or_a_storable_one(cell):
    with suppress(Refusal):
        assert all(in_utc(moment).year in YEARS for moment in read_dates([cell], "").values())
