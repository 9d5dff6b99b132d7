"""Tasting notes, as tables with the same columns for every drink.

`text` is masked as the benchmarks ask, `label` is the class, `detail` a finer class within it, and `group`
the winery, beer or distillery, which must never be on both sides of a split.
"""

import re
import unicodedata
import zlib
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from engine.drinks.catalogue import lookup
from engine.drinks.drink import Kind
from engine.text import fold
from engine.training.data.whisky_profiles import distiller_bottles
from engine.training.results import find_file

WINE_REVIEWS = "https://www.kaggle.com/datasets/zynicide/wine-reviews"
_PUBLISHED_WINE = ("winemag-data-130k-v2.csv", "winemag-data_first150k.csv")
_FEWEST_OF_A_GRAPE = 100
_FEWEST_OF_A_PROVINCE, _FEWEST_OF_A_COUNTRY = 100, 50
# In the names of wines, but too useful as plain words to mask.
_PLAIN_WORDS = {"red", "white", "rose", "melon", "sparkling", "style", "de", "d", "and"}

# Whisky Advocate's categories, by a word in their names. The first that fits counts, and else it is "Other".
_COUNTRY_OF_CATEGORY = {
    "Multinational|Miscellaneous|Unspecified|Flavored": "",
    "Scotch": "Scotland",
    "Irish|Poitín": "Ireland",
    "Japanese": "Japan",
    "Canadian": "Canada",
    "Whiskey|Bourbon": "USA",
}
_WHISKY_WORDS = {"whisky", "whiskey", "whiskies", "whiskeys", "bourbon", "bourbons", "scotch"}


def masked(texts: pd.Series, words: Collection[str]) -> pd.Series:
    """Lower case, without accents, and without `words`."""
    accents, pieces = re.compile("[\u0300-\u036f]"), re.compile(r"(\w+)")

    def mask(text: str) -> str:
        plain = accents.sub("", unicodedata.normalize("NFKD", text.lower()))
        return "".join([piece for piece in pieces.split(plain) if piece not in words])

    return texts.fillna("").map(mask)


def mask_words(data: Path, kind: str) -> set[str]:
    path = find_file(data, f"{kind}/mask_words.txt", published="the benchmark's data folder")
    return set(path.read_text(encoding="utf-8").split())


def part_of(groups: pd.Series, parts: int, salt: str = "") -> pd.Series:
    """Which of so many equal parts each row's group falls in."""
    return groups.map(lambda group: zlib.crc32(f"{salt}{group}".encode()) % parts)


def wine_notes(data: Path) -> pd.DataFrame:
    """Critics' reviews, with a `split`, and with the wine's `origin` in words."""
    published = [
        f"{folder}{name}{end}" for name in _PUBLISHED_WINE for folder in ("wine/", "") for end in ("", ".zip")
    ]
    reviews = pd.read_csv(
        find_file(data, "wine/reviews.csv.gz", *published, published=WINE_REVIEWS), dtype=str
    )
    reviews["group"] = reviews["winery"].fillna(reviews["description"])
    if "label" in reviews:
        reviews, names = reviews.dropna(subset="label"), mask_words(data, "wine")
    else:
        reviews = _labelled(reviews)
        names = set(fold(" ".join(reviews["variety"].unique())).split()) - _PLAIN_WORDS
    places = reviews[["region_1", "province", "country"]].fillna("")
    detail = _where_common(reviews["label"], places["country"], _FEWEST_OF_A_COUNTRY, "")
    return reviews.assign(
        text=masked(reviews["description"], names),
        detail=_where_common(reviews["label"], places["province"], _FEWEST_OF_A_PROVINCE, detail),
        origin=masked(places["region_1"] + "," + places["province"] + "," + places["country"], names),
    )[["text", "description", "label", "detail", "group", "origin", "split"]].reset_index(drop=True)


def _labelled(reviews: pd.DataFrame) -> pd.DataFrame:
    """The published file without repeats and rare grapes, with synonyms joined and a split by winery."""
    reviews = reviews.dropna(subset=["description", "variety"]).drop_duplicates("description")
    grapes = {name: entry.name for name in reviews["variety"].unique() if (entry := lookup(name, Kind.WINE))}
    reviews["label"] = reviews["variety"].map(grapes)
    reviews["split"] = part_of(reviews["group"], 5).map(lambda part: "train" if part else "test")
    return reviews[reviews["label"].map(reviews["label"].value_counts()) >= _FEWEST_OF_A_GRAPE]


def _where_common(labels: pd.Series, places: pd.Series, fewest: int, otherwise: pd.Series | str) -> pd.Series:
    return places.where(places.groupby([labels, places]).transform("size") >= fewest, otherwise)


def outside_wine_notes(data: Path) -> pd.DataFrame:
    """Vivino members' notes and winery blurbs, told apart by `source`. For testing only."""
    notes = pd.read_csv(find_file(data, "wine/outside_notes.csv.gz", published="vivino.com and wine.com"))
    return notes.assign(text=masked(notes["description"], mask_words(data, "wine")))


def beer_notes(data: Path) -> pd.DataFrame:
    """BeerAdvocate members' reviews, with a `split`."""
    reviews = pd.read_csv(find_file(data, "beer/reviews.csv.gz", published="beeradvocate.com"), dtype=str)
    return reviews.assign(
        text=masked(reviews["text"], mask_words(data, "beer")), detail=reviews["style"], group=reviews["key"]
    )[["text", "label", "detail", "group", "split"]]


def whisky_notes(data: Path) -> pd.DataFrame:
    """Distiller's notes, with each bottle's `name` and `fold`."""
    bottles = distiller_bottles(data)
    return bottles.assign(
        text=bottles["masked"].fillna(""), detail=bottles["type"].str.strip(), group=bottles["distillery"]
    )[["text", "label", "detail", "group", "name", "fold"]]


def advocate_notes(data: Path) -> pd.DataFrame:
    """Whisky Advocate's reviews, with each bottle's `name`. Proper nouns are masked, as in Distiller's."""
    path = find_file(data, "whisky/advocate_reviews.csv.gz", published="whiskyadvocate.com")
    reviews = pd.read_csv(path).dropna(subset=["Name", "Category", "Review"])
    countries = [
        (reviews["Category"].str.contains(words), land) for words, land in _COUNTRY_OF_CATEGORY.items()
    ]
    notes = pd.DataFrame(
        {
            "text": masked(
                reviews["Review"].str.replace(r"(?<![.!?]) [A-Z]\w*", " ", regex=True), _WHISKY_WORDS
            ),
            "label": pd.Series("Other", reviews.index).case_when(countries),
            "detail": "",
            "group": reviews["Name"].str.split().str[0],
            "name": reviews["Name"],
        }
    )
    return notes[notes["label"] != ""]
