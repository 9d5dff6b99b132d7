import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.commands.caller import Caller
from engine.commands.rate.score_words import read_score
from engine.commands.tipple import Tipple


def rated(ask, **caller):
    return [(item.name, item.score) for item in ask("/history", **caller).items]


def test_a_rating_survives_a_restart_and_changes_the_next_answer(ask):
    first = ask("/make gin lime 12%").recipe
    ask("/rate 2")
    restarted = Tipple()
    assert [(item.name, item.score) for item in restarted.answer("/history", Caller()).items] == [
        (first.name, 2)
    ]
    assert restarted.answer("/make gin lime 12%", Caller()).recipe.predicted < first.predicted - 0.5


@pytest.mark.parametrize(
    ("words", "name", "score", "note"),
    [
        ("negroni 8", "Negroni", 8, ""),
        ("NEGRONI 7,5/10 lovely", "Negroni", 7.5, "lovely"),
        ("negroni: seven and a half", "Negroni", 7.5, ""),
        ("Ardbeg 10 9", "Ardbeg 10", 9, ""),
        ("Ardbeg 10 years 9", "Ardbeg 10 years", 9, ""),
        ("2019 Rioja reserva 7½", "2019 Rioja reserva", 7.5, ""),
        ("French 75 6 too fizzy", "French 75", 6, "too fizzy"),
        ("beer: Shed Brew = 4", "Shed Brew", 4, ""),
        ("I'd give Springbank 10 a 9", "Springbank 10", 9, ""),
        ("I loved the Kilchoman, 9", "Kilchoman", 9, ""),
        ("had a glass of Barolo last night, 8ish", "Barolo", 8, "last night"),
        ("Ardbeg was too smoky 5", "Ardbeg", 5, "too smoky"),
        ("Talisker is a 10", "Talisker", 10, ""),
        ("Glenfarclas 15 7, better than the 10", "Glenfarclas 15", 7, "better than the 10"),
        ("Oban 14 £60, 2 drams, 7+", "Oban 14", 7, "£60, 2 drams"),
        ("Smith & Cross 9", "Smith & Cross", 9, ""),
        ("Last Word 9", "Last Word", 9, ""),
    ],
)
def test_rating_by_name(ask, words, name, score, note):
    assert ask(f"/rate {words}").ok
    assert [(item.name, item.score, item.note) for item in ask("/history").items] == [(name, score, note)]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("11", "from 1 to 10"),
        ("0", "from 1 to 10"),
        ("-3", "from 1 to 10"),
        ("4/5", "that is 8"),
        ("Ardbeg 10 11", "from 1 to 10"),
        ("great", "Add a score"),
        ("Corpse Reviver 2", "Add a score"),
        ("Talisker 10", "score, or part of the name"),
        ("Lagavulin 16", "part of the name"),
        ("8 margarita", "Which do you mean"),
        ("negorni 8", "Did you mean Negroni"),
        ("Talisker 10 was lovely", "score, or part of the name"),
        ("change my Orval to 9", "I don't know"),
        ("Caol Ila 12 8 or 9", "Which score"),
        ("Lagavulin 16 was better than Lagavulin 8", "part of the name"),
        ("negroni with 2 cherries at 8", "Add a score"),
        ("Lagavulin is number 1", "Is 1 your score"),
        ("Negroni is 3 ingredients", "Is 3 your score"),
        ("Orval 4.25", "that is 8.5"),
        ("negroni 9; blorp 7", "“blorp 7”"),
        ("#999 8", "no drink #999"),
    ],
)
def test_nothing_is_stored_on_a_guess(ask, words, reason):
    ask("/recipe daiquiri")
    reply = ask(f"/rate {words}")
    assert not reply.ok
    assert reason in reply.text
    assert rated(ask) == []


@pytest.mark.parametrize(
    ("words", "label", "stored"),
    [
        ("Talisker 10", "Rate Talisker 10", ("Talisker", 10)),
        ("Shed Brew 6", "Beer", ("Shed Brew", 6)),
        ("Sancerre 17/20", "Rate it 8.5", ("Sancerre", 8.5)),
        ("Barolo 2016 92 points", "Rate it 8", ("Barolo 2016", 8)),
        ("Oban 14 7-8", "7.5", ("Oban 14", 7.5)),
    ],
)
def test_answering_the_question_keeps_the_rating(ask, words, label, stored):
    choices = {action.label: action.command for action in ask(f"/rate {words}").actions}
    assert ask(choices[label]).ok
    assert rated(ask) == [stored]


@pytest.mark.parametrize("separator", [", ", "; ", "\n", " and ", ", and "])
def test_several_drinks_are_rated_and_undone_together(ask, separator):
    assert ask("/rate " + separator.join(["negroni 9", "Oban 14 7,5", "gin and tonic 4"])).ok
    assert rated(ask) == [("Gin and Tonic", 4), ("Oban 14", 7.5), ("Negroni", 9)]
    ask("/undo")
    assert rated(ask) == []


def test_a_rating_is_edited_by_name_where_that_is_clear(ask):
    ask("/rate Orval 7; Rochefort 8 6; Rochefort 10 9")
    assert ask("/history edit orval 8").ok
    assert len(ask("/history delete Rochefort").actions) == 2
    assert ask("/history delete Rochefort 8").ok
    assert rated(ask) == [("Rochefort 10", 9), ("Orval", 8)]


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("change my Orval to 9", "Orval is now 9"),
        ("what did I give Orval?", "7/10 Orval"),
        ("what are my top beers", "best first"),
        ("Ardbeg too smoky 5", "Rated Ardbeg 5"),
        ("Chianti 8 nice and oaky", "Rated Chianti 8"),
        ("Chianti 4 stars", "that is 8"),
        ("Clynelish 14", "Highlands"),
        ("Talisker or Oban?", "best bet"),
        ("what does Nebbiolo taste like?", "tannic"),
        ("what wine goes with oysters", "white wine"),
    ],
)
def test_an_enthusiasts_plain_words(ask, said, answer):
    ask("/rate Orval 7")
    assert answer in ask(said).text


def test_history_is_sorted_by_score_within_a_kind(ask):
    ask("/rate Oban 14 7; Ardbeg 10 9; Whiskey Sour 10; Jameson 4")
    assert [item.score for item in ask("/history top whiskies").items] == [9, 7, 4]
    assert ask("/history worst").items[0].name == "Jameson"


def test_a_button_rates_its_own_drink_once(ask):
    eight = ask("/recipe negroni").actions[7].command
    ask("/recipe daiquiri")
    ask(eight)
    ask(eight)
    assert rated(ask) == [("Negroni", 8)]
    assert not ask(eight, who="someone else").ok


def test_a_replayed_request_stores_nothing_twice(ask):
    for _ in range(2):
        assert ask("/rate negroni 8", request_id="update 1").ok
    assert rated(ask) == [("Negroni", 8)]


def test_undo_walks_back_through_every_kind_of_change(ask):
    ask("/rate negroni 8 bracing")
    number = ask("/history").items[0].id
    ask(f"/history edit {number} 6")
    ask(f"/history delete {number}")
    states = [rated(ask)]
    while ask("/undo").ok:
        states.append(rated(ask))
    assert states == [[], [("Negroni", 6)], [("Negroni", 8)], []]


def test_a_late_undo_button_leaves_newer_changes_alone(ask):
    undo = ask("/rate negroni 8").actions[-1].command
    ask("/rate daiquiri 9")
    assert not ask(undo).ok
    assert len(rated(ask)) == 2


def test_nobody_edits_another_persons_rating(ask):
    ask("/rate negroni 8")
    assert not ask(f"/history delete {ask('/history').items[0].id}", who=7).ok
    assert rated(ask) == [("Negroni", 8)]


def test_history_is_searched_by_name_note_and_ingredient(ask):
    ask("/rate negroni 8 by the lake")
    ask("/rate daiquiri 9")
    assert [[item.name for item in ask(f"/history {words}").items] for words in ("LAKE", "rum", "daiq")] == [
        ["Negroni"],
        ["Daiquiri"],
        ["Daiquiri"],
    ]


@given(st.integers(2, 20), st.sampled_from(["{}", "{}/10", "{} out of 10"]), st.sampled_from(".,"))
def test_every_half_step_is_read(halves, form, point):
    assert read_score(form.format(f"{halves / 2:g}".replace(".", point)) + " nice") == (halves / 2, "nice")
