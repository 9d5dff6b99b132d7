"""Why a note got its answer, and what to ask when the answer is unsure."""

import re
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from engine.classify.note_reader import Note, NoteReader
from engine.classify.stated import Claim
from engine.classify.tasting_words import COMMON, tasting_words
from engine.classify.words import PAUSE, denied, words_of
from engine.files import read_table, split_cell

_MOST_REASONS = 4
_MOST_PHRASES, _LONGEST_PHRASE = 40, 3
_LEAST_LIFT = 0.1  # in log odds
_LEAST_SHARE_OF_BEST = 0.15
_DEGREES = ("very", "high", "medium", "off")

Span = tuple[int, int]


class Question(Struct, frozen=True):
    text: str
    answers: tuple[str, ...]  # words to add to the note


def evidence(reader: NoteReader, note: Note, text: str, label: str) -> list[str]:
    """The phrases that speak most for `label`, spelled as they are in `text`."""
    column = reader.labels.names.index(label)
    stated = [(each.start, each.stop) for each in note.statements if _favours(reader, each.claim, column)]
    taken = {at for statement in note.statements for at in range(statement.start, statement.stop)}
    phrases = list(_phrases(reader, note.words, taken))[:_MOST_PHRASES]
    spans = [*stated, *_strongest(reader, note.words, phrases, column)]
    spelled = (as_typed(text, note.typed[start:stop]) for start, stop in spans)
    return list(dict.fromkeys(spelled))[:_MOST_REASONS]


def _favours(reader: NoteReader, claim: Claim, column: int) -> bool:
    if claim.is_denied:
        return False
    factors = reader.labels.sway((claim,), 1)[0]
    return bool(factors[column] > factors.min()) or "Blend" in reader.labels.names[column]


def _strongest(reader: NoteReader, words: list[str], phrases: list[Span], column: int) -> list[Span]:
    if not phrases or column >= len(reader.model.labels):
        return []
    without = [[*words[:start], PAUSE, *words[stop:]] for start, stop in phrases]
    alone = [words[start:stop] for start, stop in phrases]
    odds = reader.model.odds([words, [], *without, *alone])[:, column].clip(1e-6, 1 - 1e-6)
    logits = np.log(odds / (1 - odds))
    # Two phrases that say the same would each seem needless, so each is also tried alone.
    lifts = (logits[0] - logits[2 : 2 + len(phrases)] + logits[2 + len(phrases) :] - logits[1]) / 2
    least = max(_LEAST_LIFT, _LEAST_SHARE_OF_BEST * lifts.max())
    return [phrases[index] for index in np.argsort(-lifts) if lifts[index] >= least]


def _phrases(reader: NoteReader, words: list[str], taken: set[int]) -> Iterator[Span]:
    """Tasting words, with what belongs to them: "sour cherry", "very drying", "no oak"."""
    tasting, negators = tasting_words(), denied(words)
    free = [
        at not in taken and word not in _DEGREES and tasting.is_reason(word) for at, word in enumerate(words)
    ] + [False]
    at = 0
    while at < len(words):
        start, stop = at, at + 1
        if free[at]:
            while free[stop] and stop - start < _LONGEST_PHRASE and _go_together(reader, words, start, stop):
                stop += 1
            if at in negators:
                start = negators[at]  # The "butter" of "no oak or butter" goes with its "oak".
                while words[stop : stop + 1] in (["or"], ["nor"]) and stop + 1 in negators:
                    stop += 2
            elif at and words[at - 1] in _DEGREES:
                start -= 1
            yield start, stop
        at = stop


def _go_together(reader: NoteReader, words: list[str], start: int, stop: int) -> bool:
    """Whether the word at `stop` belongs to the phrase before it: "green bell" and "pepper"."""
    last, word = words[stop - 1 : stop + 1]
    is_open = stop - start == 1 or tasting_words().groups[last] == COMMON
    return is_open and reader.model.vocabulary.has_pair(last, word)


def as_typed(text: str, words: list[str]) -> str:
    """The first passage of `text` that reads as these words, with its capitals, accents and hyphens."""
    pieces = [
        (word, piece) for piece in re.finditer(r"[\w'’\u0300-\u036f]+", text) for word in words_of(piece[0])
    ]
    wanted = [word for word in words if word != PAUSE]
    for first in range(len(pieces) - len(wanted) + 1):
        run = pieces[first : first + len(wanted)]
        if [word for word, _ in run] == wanted:
            return text[run[0][1].start() : run[-1][1].end()]
    return " ".join(wanted)


def best_question(reader: NoteReader, note: Note, odds: np.ndarray) -> Question | None:
    """Of the questions that the note leaves open, the one whose answer would say most about the label."""
    tasting = tasting_words()
    said = {tasting.bases.get(word, word) for word in note.words}
    said |= {tasting.groups[word] for word in said if word in tasting.groups}
    questions = [
        Question(row["question"], split_cell(row["answers"]))
        for row in read_table("note_questions")
        if row["kind"] == reader.kind and said.isdisjoint(row["answered by"].split())
    ]
    return max(questions, key=lambda question: _information(reader, question, odds), default=None)


def _information(reader: NoteReader, question: Question, odds: np.ndarray) -> float:
    # By Bayes's rule, a label's odds under each answer alone say which answer that label would get.
    answers = reader.odds([reader.read(answer) for answer in question.answers]) + 1e-9
    answers /= answers.sum(axis=0)
    overall = answers @ odds
    return float((answers * np.log(answers / overall[:, None]) @ odds).sum())
