import pytest

from engine.drinks.drink import Kind
from tests.taste.people import CAMPS, names, partisan, rate

MENU = """COCKTAILS
Negroni – gin, Campari, vermouth £12
Garden Party: gin, elderflower liqueur, lime, soda 11.50
Espresso Martini ..... 13

Wines:
Sancerre 2021 14/52
- Guinness 4.2% 6,20 €
3. Lagavulin 16
Olives"""


def test_it_ranks_by_the_persons_taste(ask):
    for who, side, best in (("dark", 1, "stout"), ("hoppy", -1, "session IPA")):
        rate(ask, partisan(*CAMPS[Kind.BEER][::side]), who=who)
        reply = ask("/pick session IPA; stout", who=who)
        assert names(reply)[0] == best
        assert reply.items[0].predicted > reply.items[1].predicted


def test_a_pasted_menu_is_read_past_its_headings_and_prices(ask):
    reply = ask(f"/pick {MENU}")
    assert {item.name: item.kind for item in reply.items} == {
        "Negroni": "cocktail",
        "Garden Party": "cocktail",
        "Espresso Martini": "cocktail",
        "Sancerre 2021": "wine",
        "Guinness": "beer",
        "Lagavulin 16": "whisky",
    }
    assert "I did not recognise “Olives”" in reply.text
    assert all(ask(item.command).ok for item in reply.items)


@pytest.mark.parametrize(
    "menu", ["Saison; Chablis", "Saison, Chablis", "Saison\r\nChablis\r\n", "Saison or Chablis?"]
)
def test_drinks_may_be_parted_in_any_usual_way(ask, menu):
    assert sorted(names(ask(f"/pick {menu}"))) == ["Chablis", "Saison"]


@pytest.mark.parametrize("line", ["Muscadet £28", "Muscadet 7.50/29", "Muscadet - very dry, but lovely"])
def test_a_name_is_shown_without_its_price_or_praise(ask, line):
    assert sorted(names(ask(f"/pick {line}; Gavi 2021 £30"))) == ["Gavi 2021", "Muscadet"]


def test_a_single_drink_is_described(ask):
    ask("/rate Nebbiolo 9")
    text = ask("/pick Nebbiolo").text
    assert "tannic" in text
    assert "You gave it 9" in text


def test_a_typo_is_mended_out_loud(ask):
    assert "for “negorni”" in ask("/pick negorni; stout").text


@pytest.mark.parametrize(
    ("avoided", "line"),
    [
        ("alcohol", "Heineken"),
        ("dairy", "Milk Stout"),
        ("egg", "Whiskey Sour"),
        ("nuts", "Daiquiri - rum, lime, orgeat"),
    ],
)
def test_what_is_avoided_is_left_out_with_a_warning(ask, avoided, line):
    ask(f"/avoid {avoided}")
    reply = ask(f"/pick {line}; Shirley Temple")
    assert names(reply) == ["Shirley Temple"]
    assert f"you avoid {avoided}" in reply.text


def test_a_single_drink_can_be_rated_at_once(ask):
    ask(ask("/pick Chablis").actions[7].command)
    assert [(item.name, item.score) for item in ask("/history").items] == [("Chablis", 8)]


@pytest.mark.parametrize(
    ("menu", "cause"), [("", "Paste a menu"), ("blorp; zzz", "blorp"), ("ipa;" * 301, "300")]
)
def test_a_menu_that_cannot_be_ranked_is_refused(ask, menu, cause):
    reply = ask(f"/pick {menu}")
    assert not reply.ok
    assert cause in reply.text
