"""A person's own CSV or xlsx."""

from datetime import date

import pytest

from tests.transfer.files import workbook

CLEAN = "Drink,Rating,Notes\nNegroni,8.5,bitter\nChâteau Musar,7,\nGuinness,6,crème\n"
SAVED_AS = {
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": CLEAN.replace(",", ";").replace("8.5", "8,5"),
    "a title and gaps": "My drinks,,\n,,\n" + CLEAN.replace("\n", "\n\n"),
    "a separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "other headings": CLEAN.replace("Drink,Rating,Notes", " NAME , My score (out of 10) , comment"),
    "French": CLEAN.replace("Drink,Rating,Notes", "Boisson,Note,Commentaire"),
    "separate accents": CLEAN.replace("â", "a\u0302"),
    "lines in one cell": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "an average": CLEAN + "Average,7.2,\n",
    "an unnamed column": CLEAN.replace("Notes", "Notes,").replace("bitter", "bitter,x"),
    "a workbook": workbook(Log=[["Mine"], [], *(line.split(",") for line in CLEAN.splitlines())]),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_sheet_reads_the_same_however_it_is_saved(send, stored, content):
    send(content)
    assert [(each.drink.name, each.drink.kind, each.score, each.note) for each in stored()] == [
        ("Negroni", "cocktail", 8.5, "bitter"),
        ("Château Musar", "wine", 7, ""),
        ("Guinness", "beer", 6, "crème"),
    ]
    assert send(CLEAN).added == 0


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("Rating", ["3.75/5", "8 out of 10", "★★★½", "90/100", "60%"], [7.5, 8, 7, 7.5, 6]),
        ("Rating", ["80", "90", "100"], [5, 7.5, 10]),
        ("Rating", ["8", "3", "11", "0", "good"], [8, 3]),
        ("Rating (1-5)", ["4", "2"], [8, 4]),
        ("rating_out_of_10", ["4", "2"], [4, 2]),
        ("Stars", ["4", "2"], [8, 4]),
        ("Score /20", ["16", "9"], [8, 4.5]),
    ],
)
def test_scales_that_are_clear(send, stored, heading, cells, expected):
    reply = send(f"Drink,{heading}\n" + "".join(f"Punch {row},{cell}\n" for row, cell in enumerate(cells)))
    assert [rating.score for rating in stored()] == expected
    assert len(reply.skipped) == len(cells) - len(expected)


@pytest.mark.parametrize(
    ("cells", "answer", "first"),
    [
        ([4, 3], "scale=5", 8),
        ([4, 3], "scale=10", 4),
        ([4] * 9 + [7], "scale=5", 8),
        ([15, 12, 9], "scale=20", 7.5),
        ([70, 35, 90], "scale=percent", 7),
    ],
)
def test_an_unclear_scale_is_asked_about_before_anything_is_stored(send, stored, cells, answer, first):
    sheet = "Drink,Rating\n" + "".join(f"Punch {row},{cell}\n" for row, cell in enumerate(cells))
    question = send(sheet)
    assert not question.ok and not stored()
    assert f"/import {answer}" in [action.command for action in question.actions]
    send(sheet, answer)
    assert stored()[0].score == first


def test_answers_add_up(send, stored):
    sheet = "Drink,Anna's score,Bob's score,Date\nNegroni,9,4,03/04/2024\n"
    reply = send(sheet)
    for label in ("3. Bob's score", "Out of 5", "Day first"):
        command = next(action.command for action in reply.actions if action.label == label)
        reply = send(sheet, command.removeprefix("/import"))
    assert [(rating.score, rating.rated_at.month) for rating in stored()] == [(8, 4)]


def test_ids_years_prices_and_other_peoples_scores_are_not_ratings(send, scores):
    columns = "id,Wine,Year,Price,Average rating"
    assert not send(f"{columns}\n7,Barolo,2016,9,8.2\n").ok
    send(f"{columns},Rating\n7,Barolo,2016,9,8.2,6\n")
    assert scores() == {"Barolo 2016": 6}


def test_a_bare_comma_is_kept_in_a_note_but_never_splits_a_score(send, stored):
    reply = send("drink,rating,notes\nNegroni,8,bitter, lovely\nMojito,7,5,fine\n")
    assert [rating.note for rating in stored()] == ["bitter, lovely"]
    assert [each.row for each in reply.skipped] == [3]


def test_each_tab_of_a_workbook_is_read_on_its_own_scale(send, stored):
    book = workbook(
        Budget=[["Month", "Spent"], ["May", 40]],
        Wines=[["Name", "Score", "Date"], ["Old Barn", 90, date(2024, 3, 5)]],
        Beers=[["Name", "Score", "ABV"], ["Lantern", 4, 0.052]],
    )
    assert "Budget" in send(book, "scale=5").text
    wine, beer = stored()
    assert (wine.drink.kind, wine.score, wine.rated_at.astimezone().day) == ("wine", 7.5, 5)
    assert (beer.drink.kind, beer.score, beer.drink.abv) == ("beer", 8, None)


def test_other_columns_help_to_place_a_drink(send, stored):
    send(
        "Name,Type,Brewery,Score\nNegroni,Gin,,8\nLantern,Stout,,8\nFog,,Hill,8\nOld Barn,Red,,8\n"
        "Nana's Sour,Sour,,8\nRosé,,,8\nBlue Moon,cocktail,,8\n"
    )
    kinds = [rating.drink.kind for rating in stored()]
    assert kinds == ["cocktail", "beer", "beer", "wine", "other", "wine", "cocktail"]


def test_a_saved_recipe_is_known_by_its_name(send, ask, stored):
    ask("/check 60 ml gin, 20 ml lime, 20 ml honey syrup, shaken")
    ask("/save Orchard Gate")
    send("drink,rating\norchard gate,8\n")
    assert stored()[0].drink.recipe.pours[0].ingredient.name == "gin"


def test_a_sheet_that_has_grown_and_been_sorted_adds_only_its_new_rows(send):
    send("drink,rating\nNegroni,8\nMojito,6\n")
    reply = send("drink,rating\nMojito,6\nNegroni,8\nNegroni,8\nNegroni,9\n")
    assert (reply.added, reply.already_there) == (2, 2)


@pytest.mark.parametrize("name", ["Пиво", "€5 special"])
def test_a_short_utf_8_file_is_not_taken_for_windows_text(send, scores, name):
    send(f"drink,rating\n{name},8\n")
    assert scores() == {name: 8}


def test_sources_never_change_since_old_imports_are_known_by_them(send, stored):
    send("drink,rating,date\nNegroni,8,2024-03-05\nNegroni,7.5,\n")
    assert [rating.source for rating in stored()] == [
        "own:645df27883b64734:2024-03-05:1",
        "own:645df27883b64734:7.5:1",
    ]


def test_an_unreadable_date_costs_no_rating(send):
    reply = send("drink,rating,date\nNegroni,8,last summer\n")
    assert reply.added == 1 and "last summer" in reply.text
