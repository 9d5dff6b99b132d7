"""Untappd, Vivino and CellarTracker."""

import csv
import io
import json

import pytest

from tests.transfer.files import UNTAPPD, archive, check_in, scan, table, tasting_note

OLDEST_UNTAPPD = {
    "Beer": "beer_name",
    "Brewery": "brewery_name",
    "Style": "beer_type",
    "ABV": "beer_abv",
    "Comments": "comment",
    "Venue": "venue_name",
    "Score": "rating_score",
    "Date": "created_at",
    "Checkin URL": "checkin_url",
    "Beer Country": "brewery_country",
}


def first_columns(count):
    return lambda rows: table([{key: row[key] for key in UNTAPPD.split(",")[:count]} for row in rows])


def wrapped_by_a_spreadsheet(rows):
    header, *lines = table(rows).decode().splitlines()
    text = io.StringIO()
    csv.writer(text).writerows([line] for line in lines)
    return f"\ufeff{header}\n{text.getvalue()}"


UNTAPPD_LAYOUTS = {
    "32 columns": lambda rows: table(rows, encoding="utf-8-sig"),
    "27 columns": first_columns(27),
    "20 columns": first_columns(20),
    "oldest": lambda rows: table([{old: row[new] for old, new in OLDEST_UNTAPPD.items()} for row in rows]),
    "reordered": lambda rows: table([dict(reversed(row.items())) for row in rows], ";"),
    "wrapped": wrapped_by_a_spreadsheet,
    "json": json.dumps,
    "json of strings": lambda rows: json.dumps([{k: str(v) or None for k, v in row.items()} for row in rows]),
    "zipped": lambda rows: archive({"beers.csv": table(rows), "__MACOSX/._beers.csv": b"\0"}),
}


@pytest.mark.parametrize("write", UNTAPPD_LAYOUTS.values(), ids=UNTAPPD_LAYOUTS)
def test_every_untappd_layout_gives_the_same_check_ins(send, stored, write):
    rows = [check_in(1, comment="Like tar, good"), check_in(2, rating_score=""), check_in(3, rating_score=0)]
    reply = send(write(rows))
    assert (reply.added, [each.reason for each in reply.skipped]) == (1, ["no rating"] * 2)
    (rating,) = stored()
    assert (rating.score, rating.note) == (7.5, "Like tar, good")
    assert f"{rating.rated_at.astimezone():%F %R}" == "2023-05-06 21:15"
    drink = rating.drink
    assert (drink.name, drink.style, drink.abv) == ("Quay Brewing Lantern 1", "Imperial Stout", 9.5)
    assert send(table(rows)).already_there == 1


def test_the_crowd_score_describes_the_drink_and_is_never_a_rating(send, stored):
    send(table([check_in(1), check_in(2, rating_score=""), check_in(3, global_rating_score=0)]))
    assert [(rating.score, rating.drink.crowd) for rating in stored()] == [(7.5, 8.2), (7.5, None)]


def test_venues_coordinates_and_friends_are_never_stored(send, home):
    for rows in ([check_in(1)], [scan("Muga", "Reserva", 4)], [tasting_note(1)]):
        assert send(table(rows)).added == 1
    kept = (home / "tipple.db").read_bytes()
    assert b"Lantern" in kept and b"Secret" not in kept and b"51.43" not in kept


def test_repeat_tastings_are_kept_and_a_later_export_adds_only_what_is_new(send, stored):
    again = [check_in(number, beer_name="Lantern", rating_score=number / 4) for number in (1, 12, 16)]
    assert send(table(again[:2])).added == 2
    later = send(table([row | {"brewery_name": "Quay Brewing Co."} for row in again]))
    assert (later.added, later.already_there) == (1, 2)
    assert [rating.score for rating in stored()] == [1, 6, 8]


def test_a_reused_id_does_not_cost_another_beer_its_rating(send):
    other = table([check_in(1, beer_name="Fog", brewery_name="Hill")])
    assert [send(file).added for file in (table([check_in(1)]), other, other)] == [1, 1, 0]


def test_a_changed_score_is_taken_only_on_request(send, ask, stored):
    send(table([check_in(1)]))
    changed = table([check_in(1, rating_score=2)])
    reply = send(changed)
    assert (reply.added, stored()[0].score, reply.actions[0].command) == (0, 7.5, "/import update")
    send(changed, "update")
    assert [rating.score for rating in stored()] == [4]
    ask("/undo")
    assert [rating.score for rating in stored()] == [7.5]


def test_untappd_without_a_header_says_so(send):
    reply = send(table([check_in(1), check_in(2)]).split(b"\n", 1)[1])
    assert not reply.ok and "no header row" in reply.text


def test_a_beer_of_unknown_style_keeps_its_rating(send, scores):
    reply = send(table([check_in(1, beer_type="Specialty Grain")]))
    assert scores() == {"Quay Brewing Lantern 1": 7.5} and "no style" in reply.text


def test_vivino_infers_the_grape_and_keeps_a_review_of_several_lines(send, stored):
    rated = scan("Muga", "Reserva", 4.2) | {"Your review": "Cedar.\nLong.", "Personal Note": "Buy more"}
    reply = send(table([scan("Unrated", "Tinto", ""), rated]))
    assert [each.row for each in reply.skipped] == [2]
    (rating,) = stored()
    assert (rating.drink.name, rating.drink.style) == ("Muga Reserva 2019", "Tempranillo")
    assert (rating.score, rating.drink.crowd, rating.note) == (8.4, 7.8, "Cedar.\nLong.\nBuy more")


def test_a_later_vivino_export_lists_new_scans_first(send, stored):
    earlier = [scan("Muga", "Reserva", 3, "2024-03-02 13:00:00"), scan("Roda", "Reserva", 4, date="")]
    send(table(earlier))
    reply = send(table([scan("Muga", "Reserva", 4.5, "2024-03-02 21:00:00"), *earlier]))
    assert (reply.added, reply.already_there) == (1, 2)
    assert [rating.score for rating in stored()] == [6, 9, 8]


def test_of_vivinos_download_only_the_wine_list_is_read(send, scores):
    send(
        archive({"logins.csv": "name,rating\nme,9", "a/full_wine_list.csv": table([scan("Muga", "Red", 4)])})
    )
    assert scores() == {"Muga Red 2019": 8}


def cellar(*scores):
    return [
        {"iWine": 450_381 + place, "Quantity": 6, "Vintage": 2008 + place, "Wine": "Pétrus", "Type": "Red"}
        | {"Varietal": "Merlot", "JR": "18-19+", "WA": 99, "CT": 96.625, "MY": score}
        for place, score in enumerate(scores)
    ]


def test_three_wines_are_three_ratings_and_no_id_or_year_is_a_score(send, scores):
    assert send(table(cellar(80, 90, 96), "\t")).added == 3
    assert scores() == {"Pétrus 2008": 5, "Pétrus 2009": 7.5, "Pétrus 2010": 9}


def test_an_inventory_counts_a_wine_once_however_many_bottles_it_has(send):
    assert send(table(cellar(94) * 6, "\t")).added == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_list_and_the_notes_behind_it_do_not_both_count(send, order):
    files = [table(cellar(94)), table([tasting_note(1)])][::order]
    assert [send(file).added for file in files] == [1, 0]


def test_a_cellar_without_scores_says_so(send):
    reply = send(table(cellar("", ""), "\t"))
    assert reply.added == 0 and "no scores of your own" in reply.text


def test_cellartrackers_encoding_placeholders_and_faulty_bottles(send, stored):
    rows = [
        tasting_note(1, Vintage=1001, TastingNotes="Plums &amp; truffle"),
        tasting_note(2, Defective="True", Rating=60),
        tasting_note(3, Vintage=9999, Wine="Ardbeg 10", Producer="Unknown", Type="Spirits", Varietal="Malt"),
    ]
    reply = send(table(rows, encoding="cp1252"))
    assert [(each.row, each.reason) for each in reply.skipped] == [(3, "a faulty bottle")]
    wine, spirit = stored()
    assert (wine.drink.name, wine.note, wine.rated_at.month) == ("Pétrus NV", "Plums & truffle", 5)
    assert (spirit.drink.name, spirit.drink.kind) == ("Ardbeg 10", "whisky")
