from collections import Counter

import pytest

from engine.drinks.catalogue import KINDS, entries, identify, lookup
from engine.drinks.drink import Kind
from engine.drinks.entry import Category
from engine.drinks.flavours import AXES
from engine.drinks.names import words_of


@pytest.mark.parametrize(
    ("kind", "category", "least"),
    [
        (Kind.WINE, Category.STYLE, 100),
        (Kind.WINE, Category.PLACE, 100),
        (Kind.BEER, Category.STYLE, 100),
        (Kind.WHISKY, Category.BRAND, 150),
    ],
)
def test_enough_rows_have_examples(kind, category, least):
    rows = [entry for entry in entries(kind) if entry.category == category]
    assert sum(bool(entry.examples) for entry in rows) >= least
    assert [entry.name for entry in rows if entry.fame and not entry.examples] == []


@pytest.mark.parametrize("kind", KINDS)
def test_every_row_has_flavours_and_a_strength(kind):
    for entry in entries(kind):
        flavours = entry.drink.flavours
        assert flavours and flavours.keys() <= set(AXES) and max(flavours.values()) <= 1, entry.name
        assert 0 <= entry.drink.abv < 75, entry.name


@pytest.mark.parametrize("kind", KINDS)
def test_no_name_belongs_to_two_rows(kind):
    spellings = ({words_of(name) for name in (entry.name, *entry.aliases)} for entry in entries(kind))
    names = Counter(name for each in spellings for name in each)
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize("kind", KINDS)
def test_whatever_is_suggested_can_be_rated_under_that_name(kind):
    for entry in entries(kind):
        assert lookup(entry.name.upper(), kind) is entry
        if entry.fame:
            found = identify(entry.drink.name)
            assert found and (found.kind, found.style) == (kind, entry.drink.style), entry.name
