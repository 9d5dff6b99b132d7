import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.commands.mix.portion import Portion
from engine.commands.mix.requests import read_request, request_words
from engine.drinks.pantry import load_pantry
from engine.errors import Refusal


def read(text):
    return read_request(text, load_pantry())


def names(request):
    return [pour.ingredient.name for pour in request.wish.asked]


@pytest.mark.parametrize(
    "text",
    [
        "gin lime 12%",
        "12% GIN, Limes",
        "gin and lime at 12 percent",
        "a drink with gin & lime, abv=12",
        "gin+lime 12,0 %",
    ],
)
def test_spelling_and_order_do_not_matter(text):
    request = read(text)
    assert (names(request), request.wish.strength) == (["gin", "lime juice"], (12, 12))


@pytest.mark.parametrize(
    ("text", "strength"),
    [
        ("10-14%", (10, 14)),
        ("between 14 and 10%", (10, 14)),
        ("10% to 14%", (10, 14)),
        ("under 10%", (5, 10)),
        ("7,5%", (7.5, 7.5)),
        ("alcohol-free", (0, 0)),
        ("no alcohol", (0, 0)),
        ("gin (47%)", None),
    ],
)
def test_strengths(text, strength):
    assert read(text).wish.strength == strength


def test_a_bottle_keeps_its_own_strength():
    request = read("gin (47%) lime 12%")
    assert (request.wish.asked[0].ingredient.abv, request.wish.strength) == (47, (12, 12))


@pytest.mark.parametrize(
    ("text", "excluded"),
    [
        ("no egg gin", {"egg"}),
        ("gin no sweet vermouth", {"sweet vermouth"}),
        ("gin without egg and mint", {"egg", "mint"}),
        ("gin, no egg or mint", {"egg", "mint"}),
        ("dairy-free gin", {"dairy"}),
    ],
)
def test_exclusions_take_only_their_own_words(text, excluded):
    request = read(text)
    assert (names(request), request.wish.exclusions.names) == (["gin"], excluded)


def test_a_mood_inside_a_name_belongs_to_the_name():
    request = read("sweet vermouth bitter, not too strong")
    assert (names(request), set(request.wish.moods)) == (["sweet vermouth"], {"bitter", "light"})


@pytest.mark.parametrize("text", ["gin for 6", "for six people gin", "gin x6", "6 servings of gin"])
def test_portions(text):
    assert read(text).portion == Portion(6)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("gin 12% 20%", "two strengths"),
        ("gin -5%", "between 0% and 100%"),
        ("gin for 0", "from 1 to 500"),
        ("gin lime 12", "strength, or the number of people"),
        ("gin bleach", "not safe"),
        ("ginseng", "don't know"),
    ],
)
def test_refusals_name_the_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


PARTS = ["gin", "Cointreau", "lime", "no egg", "no nuts", "bitter", "long", "10-14%", "for 4", "bottled"]


@given(st.lists(st.sampled_from(PARTS), unique=True), st.sampled_from([" ", ", "]))
def test_a_request_survives_being_put_back_into_words(parts, separator):
    request = read(separator.join(parts))
    again = read(request_words(request.wish, request.portion))
    assert (again.wish, again.portion) == (request.wish, request.portion)
