import pytest

from engine.drinks.classics import load_book
from engine.drinks.drink import Kind
from engine.mixing.physics import finish
from engine.taste.known import known_entries
from tests.taste.people import CAMPS, drink, names, partisan, rate


def suggested(ask, words):
    reply = ask(f"/suggest {words}")
    assert reply.ok
    assert reply.items
    return [drink(name) for name in names(reply)]


def ingredients(cocktail):
    return " ".join(pour.name for pour in cocktail.recipe.pours)


def test_a_newcomer_is_offered_every_kind_and_the_quiz(ask):
    reply = ask("/suggest")
    assert {item.kind for item in reply.items} == {"cocktail", "wine", "beer", "whisky"}
    assert all(item.low < item.predicted < item.high and item.reasons for item in reply.items)
    assert ["long shot" in item.text for item in reply.items] == [False] * 4 + [True]
    assert reply.actions[0].command == "/quiz"


def test_a_newcomer_starts_from_staples_and_common_bottles(ask):
    staples = {classic.name for classic in load_book() if "staple" in classic.tags}
    ask("/shelf add gin, vodka, Campari, sweet vermouth, limes, sugar, ginger ale, grenadine, orange juice")
    assert {*names(ask("/canmake"))[:2]} <= staples
    assert {*names(ask("/suggest cocktail", who="no shelf"))} <= staples
    for kind in (Kind.WINE, Kind.BEER, Kind.WHISKY):
        common = {entry.drink.name for entry in known_entries(kind) if entry.fame > 1}
        assert {*names(ask(f"/suggest {kind}"))} <= common


def test_a_card_gives_only_reasons_from_ones_own_ratings(ask):
    assert " rate " not in ask("/recipe Negroni").text
    rate(ask, [("Boulevardier", 10), ("Americano", 10), ("Mojito", 2)])
    card = ask("/recipe Negroni").text
    assert "you rate" in card
    assert "other people" not in card


def test_taste_keeps_to_a_kind_and_is_never_sure_from_one_rating(ask):
    rate(ask, [*partisan(*CAMPS[Kind.WHISKY]), ("Piña Colada", 1), ("Negroni", 10), ("Manhattan", 9)])
    assert {item.kind for item in ask("/taste whisky").items} == {"whisky"}
    assert {item.note for item in ask("/taste").items if "from 1 rating" in item.text} <= {"a hunch"}


def test_every_row_and_button_works(ask):
    reply = ask("/suggest")
    assert all(ask(each.command).ok for each in [*reply.items, *reply.actions])


def test_the_next_page_repeats_nothing(ask):
    first = ask("/suggest wine")
    more = next(action for action in first.actions if action.label == "More")
    assert len({*names(first), *names(ask(more.command))}) == 10


def test_a_beer_drinker_gets_mostly_beer(ask):
    rate(ask, [(name, 8) for camp in CAMPS[Kind.BEER] for name in camp])
    assert [item.kind for item in ask("/suggest").items].count("beer") >= 3


def test_a_drink_rated_under_another_name_is_not_suggested(ask):
    rate(ask, [("2016 Barolo riserva", 10), ("Lagavulin", 10)])
    assert not {"Barolo", "Nebbiolo"} & {*names(ask("/suggest like barbaresco"))}
    assert "Lagavulin 16" not in names(ask("/suggest like laphroaig"))


@pytest.mark.parametrize(
    ("words", "holds"),
    [
        ("smoky whiskey", lambda each: each.kind is Kind.WHISKY and each.flavours["smoky"] > 0.5),
        ("me an Italian red", lambda each: (each.country, each.group) == ("Italy", "red")),
        ("dark beers", lambda each: each.flavours["roasty"] > 0.5),
        ("beer under 5%", lambda each: each.abv <= 5),
        ("low alcohol", lambda each: (finish(each.recipe).abv if each.recipe else each.abv) <= 11.5),
        ("gin no lemon", lambda each: "gin" in ingredients(each) and "lemon juice" not in ingredients(each)),
        ("whisky cocktail", lambda each: each.kind is Kind.COCKTAIL),
        ("like negroni", lambda each: each.name != "Negroni" and finish(each.recipe).acid < 0.4),
        ("like Ardbeg 10 but lighter", lambda each: each.abv < 46 and each.flavours["smoky"] > 0.3),
        ("beer like espresso martini", lambda each: each.kind is Kind.BEER and each.flavours["roasty"] > 0.3),
        ("whisky not smoky", lambda each: "smoky" not in each.flavours),
        ("unoaked new world white", lambda each: "oaky" not in each.flavours and each.country != "France"),
        ("sherried scotch", lambda each: each.country == "Scotland" and each.flavours["fruity"] > 0.5),
        ("bourbon", lambda each: each.kind is Kind.WHISKY),
        ("wine for oysters", lambda each: each.group not in ("red", "dessert")),
        ("a light red", lambda each: each.group == "red" and each.abv <= 13),
        ("cask strength bourbon", lambda each: each.kind is Kind.WHISKY and each.abv > 50),
        ("like Lagavulin but cheaper", lambda each: each.flavours["smoky"] > 0.3),
        ("I'd like a wine", lambda each: each.kind is Kind.WINE),
    ],
)
def test_words_narrow_it(ask, words, holds):
    assert all(map(holds, suggested(ask, words)))


@pytest.mark.parametrize(
    ("words", "cause"),
    [("blorp", "blorp"), ("like negorni", "Negroni"), ("shaken wine", "shaken"), ("like", "Like what")],
)
def test_words_that_make_no_sense_are_refused(ask, words, cause):
    reply = ask(f"/suggest {words}")
    assert not reply.ok
    assert cause in reply.text


def test_avoiding_alcohol_holds_whatever_is_asked(ask):
    ask("/avoid alcohol")
    for words in ("", "like negroni", "beer", "page 3"):
        assert all(
            (finish(each.recipe).abv if each.recipe else each.abv) == 0 for each in suggested(ask, words)
        )
    assert ask("/suggest wine").items == []


@pytest.mark.parametrize(
    ("avoided", "kind"), [("sulphites", "wine"), ("whiskey", "whisky"), ("gluten", "stout")]
)
def test_what_is_avoided_rules_out_wine_beer_and_whisky_too(ask, avoided, kind):
    assert ask(f"/suggest {kind}").items
    ask(f"/avoid {avoided}")
    assert ask(f"/suggest {kind}").items == []


def test_cocktails_that_the_shelf_makes_come_first(ask):
    ask("/shelf add gin, Campari, sweet vermouth, dry vermouth, limes, lemons, sugar, soda water")
    assert {*names(ask("/suggest cocktail"))} <= {*names(ask("/canmake"))}


def test_opposite_people_get_different_drinks_from_make(ask):
    made = []
    for who, side in (("bitter", 1), ("sweet", -1)):
        rate(ask, partisan(*CAMPS[Kind.COCKTAIL][::side]), who=who)
        made.append({line.name for line in ask("/make", who=who).recipe.ingredients})
    assert len(made[0] & made[1]) <= 1


def test_one_low_rating_changes_the_next_drink(ask):
    first = ask("/make gin").recipe
    ask("/rate 2")
    assert ask("/make gin").recipe.ingredients != first.ingredients
