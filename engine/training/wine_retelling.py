"""Critics' reviews, retold as other people would write them.

Each region has its own critic, so a model can name a grape from the prose style alone, which fails on anyone
else's notes. These retellings keep what was tasted and lose the style.
"""

import numpy as np
import pandas as pd

from engine.classify.tasting_words import DRINK, OPINION, tasting_words
from engine.classify.words import NEGATORS, PAUSE, words_of
from engine.files import read_table, split_cell
from engine.training.note_english import common_words
from engine.training.results import SEED

_KEPT_OF_TASTING, _KEPT_OF_THE_REST = (0.3, 0.9), 0.08
_MOST_CHATTER = 30  # words
_MOST_TEXTBOOK_PHRASES = 2
_PASSAGE = 10  # words


def with_origin(reviews: pd.DataFrame, share: float) -> pd.DataFrame:
    """A passage of a review, after where the wine is from: people say so, and critics have no need to."""
    random = np.random.default_rng(SEED)

    def retold(text: str, origin: str) -> str:
        words, places = text.split(), origin.split(",")
        start = random.integers(len(words) + 1)
        return f"{places[random.integers(len(places))]}, {' '.join(words[start : start + _PASSAGE])}"

    sample = reviews.sample(frac=share, random_state=random)
    return sample.assign(text=list(map(retold, sample["text"], sample["origin"])))


def in_everyday_words(reviews: pd.DataFrame, share: float) -> pd.DataFrame:
    """Tasting words amid random everyday English, with each grape about as common as people find it."""
    random, tasting = np.random.default_rng(SEED), tasting_words()
    textbook = pd.DataFrame(read_table("textbook_wines")).groupby("label")
    phrases = textbook["phrases"].agg("; ".join).map(split_cell).to_dict()
    fame = reviews["label"].map(textbook["weight"].max().astype(int)).fillna(1)
    weights = fame**2 / reviews.groupby("label")["text"].transform("size")
    sample = reviews.sample(frac=share, weights=weights, replace=True, random_state=random)
    asides = [word for word in tasting.listed if tasting.groups[word] in (DRINK, OPINION)]
    chatter = np.array([*common_words(len(sample), random), *random.choice(asides, len(sample) // 4)])

    def retold(text: str, label: str) -> str:
        words, most = words_of(text), random.uniform(*_KEPT_OF_TASTING)
        odds = [most if tasting.is_reason(word) or word in NEGATORS else _KEPT_OF_THE_REST for word in words]
        kept = [
            word if keep else PAUSE
            for word, keep in zip(words, random.random(len(words)) < odds, strict=True)
        ]
        parts = [part for part in " ".join(kept).split(PAUSE) if part.strip()]
        parts += random.choice(phrases.get(label, [""]), random.integers(_MOST_TEXTBOOK_PHRASES + 1)).tolist()
        parts += random.choice(chatter, random.integers(_MOST_CHATTER)).tolist()
        random.shuffle(parts)
        return "".join(part + (", " if random.random() < 0.5 else " ") for part in parts)

    return sample.assign(text=list(map(retold, sample["text"], sample["label"])), has_chatter=True)
