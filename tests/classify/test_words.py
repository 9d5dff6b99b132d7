import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.classify.note_reader import note_reader
from engine.classify.words import MAX_WORDS, PAUSE, denied, words_of
from engine.drinks.drink import Kind

WORDS = ["no", "not", "or", "too", "of", PAUSE, "oak", "sweet", "cherry", "white", "pepper", "rioja", "zzz"]
notes = st.lists(st.sampled_from(WORDS), max_size=12)


def test_case_accents_and_punctuation_do_not_matter():
    assert words_of("Crème-Brûlée; isn’t SWEET!") == ["creme", "brulee", PAUSE, "isnt", "sweet", PAUSE]


def test_a_very_long_note_is_read_up_to_a_limit():
    assert len(words_of("oak " * 5000)) == MAX_WORDS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("no oak", ["oak"]),
        ("no oak or butter, just lemon", ["oak", "butter"]),
        ("doesn't taste of oak", ["oak"]),
        ("not too sweet cherry", ["sweet"]),
        ("low tannin", ["tannin"]),
        ("no, oak", []),
        ("oak or butter", []),
    ],
)
def test_a_negator_denies_only_what_follows_it(text, expected):
    words = words_of(text)
    assert [words[at] for at in denied(words)] == expected


@given(notes)
def test_a_denial_never_crosses_a_pause(words):
    for place, negator in denied(words).items():
        assert words[negator] in ("no", "not")
        assert PAUSE not in words[negator : place + 1]


@given(st.lists(notes, min_size=2, max_size=5))
def test_a_note_gets_the_same_odds_alone_as_among_others(many):
    reader = note_reader(Kind.WINE)
    read = [reader.read(" ".join(words)) for words in many]
    alone = np.vstack([reader.odds([note]) for note in read])
    assert reader.odds(read) == pytest.approx(alone, abs=1e-4)
    assert alone.sum(axis=1) == pytest.approx(1, abs=1e-4)
