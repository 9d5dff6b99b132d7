import random

import pandas as pd
import pytest

from engine.classify.note_model import NoteModel
from engine.classify.note_reader import NoteReader
from engine.drinks.drink import Kind
from engine.errors import Refusal
from engine.files import load_model
from engine.training import wine_notes
from engine.training.data import notes as data
from engine.training.note_scoring import results, scored
from engine.training.whisky_notes import with_advocate

# Planted against all that is known of these grapes, so only the file can have taught it.
PLANTED = {"Shiraz": "quince walnut", "Riesling": "mango fig", "Malbec": "kiwi nutmeg"}
FILLER = ("fresh", "long", "ripe", "soft", "with", "finish", "fruit", "and")


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A folder with generated reviews, laid out as winemag-data-130k-v2.csv is."""
    chance, folder = random.Random(0), tmp_path_factory.mktemp("published")
    rows = [
        {
            "country": "Chile",
            "description": f"This {variety} is {' '.join(chance.choices(FILLER, k=8))}, {words}.",
            "province": "Maule",
            "region_1": None,
            "variety": variety,
            "winery": f"Winery {number % 70}",
        }
        for variety, words in PLANTED.items()
        for number in range(210)
    ]
    pd.DataFrame([*rows, rows[0], rows[0] | {"variety": None}]).to_csv(folder / "winemag-data-130k-v2.csv")
    return folder


def test_the_published_file_is_labelled_masked_and_split_by_winery(published):
    notes = data.wine_notes(published)
    assert set(notes["label"]) == {"Syrah", "Riesling", "Malbec"}
    assert not notes["description"].duplicated().any()
    assert not notes["text"].str.contains("shiraz|riesling|malbec").any()
    assert notes.groupby("group")["split"].nunique().max() == 1


def test_training_learns_what_was_planted(published, tmp_path):
    wine_notes.train(published, tmp_path, lambda step: None)
    reader = NoteReader(Kind.WINE, NoteModel(load_model("wine_notes", tmp_path)))
    notes = data.wine_notes(published).query("split == 'test'")
    declined = notes[:1].assign(text="what time is it")
    top_1, top_3, *_ = results("", *scored(reader, pd.concat([notes, declined])), {})
    assert top_1.value == top_3.value == len(notes) / (len(notes) + 1)


def test_a_missing_file_says_where_it_is_published(tmp_path):
    with pytest.raises(Refusal, match="kaggle"):
        wine_notes.train(tmp_path, tmp_path, lambda step: None)


def test_a_held_out_distillery_is_kept_out_of_the_other_reviews_too():
    bottles = pd.DataFrame(
        {"name": ["The Balvenie 12", "Ardbeg 10"], "group": ["The Balvenie", "Ardbeg"], "label": "Scotland"}
    ).assign(text="malt", detail="")
    advocate = bottles.assign(name=["Balvenie DoubleWood", "Ardbeg Uigeadail"])
    names = set(with_advocate(bottles, advocate)(bottles[1:])["name"])
    assert names == {"Ardbeg 10", "Ardbeg Uigeadail"}
