"""Words and figures, weighed together into one answer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.classify.fields import Scores, fields
from engine.classify.note_reader import Note, NoteReader
from engine.classify.words import Floats
from engine.drinks.drink import Kind

if TYPE_CHECKING:
    from engine.classify.flavour_model import FlavourModel

_UNSCORED_STYLE = 0.3  # What flavour scores say for a style that their model has never seen.


def score_model(kind: Kind) -> "FlavourModel":
    from engine.classify.beer_scores import load_beer_model
    from engine.classify.whisky_scores import load_whisky_model

    return load_beer_model() if kind == Kind.BEER else load_whisky_model()


def has_flavours(kind: Kind, scores: Scores) -> bool:
    return any(fields(kind)[name].is_flavour for name in scores)


def joint_odds(reader: NoteReader, notes: Sequence[Note], scores: Sequence[Scores]) -> Floats:
    """A row for each drink and a column for each of the reader's labels. Either part may be empty."""
    odds = reader.tasted(notes)
    if rows := [row for row, given in enumerate(scores) if given]:
        model = score_model(reader.kind)
        shared = [index for index, label in enumerate(model.labels) if label in reader.labels.names]
        columns = [reader.labels.names.index(model.labels[index]) for index in shared]
        figures = model.odds([{}, *(scores[row] for row in rows)])[:, shared]
        alone = np.zeros((len(rows), odds.shape[1]), np.float32)
        alone[:, columns] = figures[1:]
        # Words and figures are independent witnesses, so the odds before either must count only once.
        lifts = np.full_like(alone, _UNSCORED_STYLE)
        lifts[:, columns] = figures[1:] / figures[0]
        has_words = np.array([notes[row].describes_a_drink for row in rows])
        joined = np.where(has_words[:, None], odds[rows] * lifts, alone)
        odds[rows] = joined / joined.sum(axis=1, keepdims=True)
    return reader.swayed(odds, notes)
