"""Between scores and words, for a model that takes only the other."""

import re

from engine.classify.fields import TOP_SCORE, Scores, spellings
from engine.classify.note_reader import Note
from engine.classify.tasting_words import tasting_words
from engine.classify.words import denied
from engine.errors import Refusal

_MENTIONED, _EACH_FURTHER = 7, 1
_FAINT = 3
_SOFTENERS = frozenset({"hint", "touch", "little", "slightly", "light", "lightly", "faint", "bit", "gentle"})
_BODIES = {"no": "watery,", "low": "light bodied,", "medium": "medium bodied,", "high": "full bodied,"}
_SCORED = r"\b([^\W\d_]+)\s*=\s*(-?\d+(?:[.,]\d+)?)(?:\s*/\s*10\b)?"


def whisky_scores_of(note: Note) -> Scores:
    """Flavour scores that a description suggests. Smoke is never overlooked, so unmentioned it is absent."""
    known, groups, absent = spellings("whisky"), tasting_words().groups, denied(note.words)
    scores: Scores = {}
    for at, word in enumerate(note.words):
        field = known.get(groups.get(word, "")) or known.get(word)
        if field is None or not field.is_flavour:
            continue
        if at in absent:
            scores.setdefault(field.name, 0)
        elif not _SOFTENERS.isdisjoint(note.words[max(0, at - 2) : at]):
            scores.setdefault(field.name, _FAINT)
        else:
            more = scores.get(field.name, 0) + _EACH_FURTHER
            scores[field.name] = min(max(more, _MENTIONED), TOP_SCORE - 1)
    return {"smoky": 1} | scores if scores else {}


def scores_in_words(text: str) -> str:
    """Wine has no model for scores, so "tannin=9 oak=0" becomes "high tannin, no oak,"."""

    def spelled(score: re.Match[str]) -> str:
        name, value = score[1], float(score[2].replace(",", "."))
        if not tasting_words().is_reason(name.lower()) or (name.lower() == "alcohol" and value > TOP_SCORE):
            return " "
        if not 0 <= value <= TOP_SCORE:
            raise Refusal(f"Flavour scores run from 0 to {TOP_SCORE}, and {name[:30]} is {value:g}.")
        degree = "no" if value < 1 else "low" if value < 4 else "medium" if value < 7 else "high"
        return _BODIES[degree] if name.lower() == "body" else f"{degree} {name},"

    return re.sub(_SCORED, spelled, text) if "=" in text else text
