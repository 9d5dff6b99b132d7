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


STATING = [*WORDS, "a", "red", "goosbery", "pinot", "noir", "St.", "emilion", "oak-free", "like"]
phrases = st.lists(st.sampled_from(STATING), max_size=8).map(" ".join)


@given(st.lists(phrases, min_size=2, max_size=12))
def test_a_note_is_read_and_scored_the_same_alone_as_among_others(texts):
    reader = note_reader(Kind.WINE)
    together, each = reader.read_all(texts), [reader.read(text) for text in texts]
    assert [(note.words, note.statements) for note in together] == [
        (note.words, note.statements) for note in each
    ]
    alone = np.vstack([reader.odds([note]) for note in each])
    assert reader.odds(together) == pytest.approx(alone, abs=1e-4)
    assert alone.sum(axis=1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (Kind.WINE, "pale, sour cherry, tar and roses, very drying"),
        (Kind.WHISKY, "peat smoke, iodine, seaweed"),
    ],
)
def test_a_few_typical_words_give_high_odds_but_no_certainty(kind, text):
    reader = note_reader(kind)
    assert 0.5 < reader.odds([reader.read(text)]).max() < 0.99


def test_only_a_note_unlike_a_critics_leans_towards_what_people_drink():
    reader = note_reader(Kind.WINE)
    malbec, zinfandel = map(reader.labels.names.index, ("Malbec", "Zinfandel"))

    def lean(text):
        note = reader.read(text)
        ours, plain = reader.tasted([note])[0], reader.model.odds([note.words])[0]
        return ours[malbec] / ours[zinfandel] / (plain[malbec] / plain[zinfandel])

    assert lean("tasty") > 1.2
    prose = (
        "Aromas of black cherry and plum lead to a full-bodied palate with firm tannins and a long finish."
    )
    assert lean(f"{prose} Drink now.") == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("text", "is_note"),
    [
        ("My husband brought it home last night and we both thought it was too sweet", True),
        ("I don't know much but this was fruity and I would buy it again", True),
        ("She is such a sweet girl, we went to school together", False),
        ("I bought a leather jacket yesterday for my brother", False),
    ],
)
def test_one_flavour_amid_chatter_is_a_note_unless_it_describes_something_else(text, is_note):
    assert note_reader(Kind.WINE).read(text).describes_a_drink == is_note


def test_every_pair_of_the_vocabulary_is_found_and_none_with_an_unknown_word():
    vocabulary = note_reader(Kind.WINE).model.vocabulary
    size = len(vocabulary.words)
    pairs = [[vocabulary.words[number] for number in divmod(code, size)] for code in vocabulary.pairs]
    found = vocabulary.terms(pairs).term
    assert found[found >= size].tolist() == list(range(size, size + len(pairs)))
    assert vocabulary.terms([[word, "qqq", word] for word in vocabulary.words]).term.max() < size
