"""Which columns of a table `tipple classify` reads, and what it answers for their rows."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from engine.classify.fields import Scores, fields
from engine.classify.joint import has_flavours, joint_odds
from engine.classify.note_reader import note_reader
from engine.classify.quality import COLOURS, colour_in, likely_range, load_quality_model
from engine.classify.scores import read_scores, score_columns
from engine.drinks.drink import Kind
from engine.errors import Refusal
from engine.text import fold, listed

Cells = list[str]
Answer = Cells | str
"""A row's further cells, or the reason why it has none."""

# Likeliest first, for a table that has several.
_NOTE_TITLES = (
    "tasting note", "tasting notes", "description", "review", "review text", "note", "notes", "text",
    "your review", "comment", "comments", "descriptions", "reviews",
)  # fmt: skip
_COLOUR_TITLES = ("colour", "color", "type", "wine type", "style")
_RANKS = ("predicted", "probability", "second", "second_probability", "third", "third_probability")
_MOST_TITLES_SHOWN = 12


class Rows(Protocol):
    columns: Sequence[str]
    source: str  # what is read, in words

    def answers(self, rows: list[Cells]) -> list[Answer]: ...


def is_known_column(title: str, kind: str) -> bool:
    return fold(title) in (_COLOUR_TITLES if kind == "quality" else _NOTE_TITLES) or bool(
        score_columns([title], kind)
    )


def _find(header: Cells, titles: Sequence[str]) -> int | None:
    folded = [fold(title) for title in header]
    return next((folded.index(title) for title in titles if title in folded), None)


def _shown(titles: Sequence[str]) -> str:
    more = ["more"] if len(titles) > _MOST_TITLES_SHOWN else []
    return listed([f"“{title[:30]}”" for title in titles[:_MOST_TITLES_SHOWN]] + more)


def _ranked(labels: Sequence[str], odds: np.ndarray) -> list[Cells]:
    """Each row's three likeliest labels, each followed by its odds. Uses up `odds`."""
    rows, columns = np.arange(len(odds)), []
    for _ in _RANKS[::2]:
        best = odds.argmax(axis=1)
        columns += [[labels[at] for at in best.tolist()], [f"{p:.3f}" for p in odds[rows, best].tolist()]]
        odds[rows, best] = -1
    return [list(cells) for cells in zip(*columns, strict=True)]


def _merged(problems: list[str], answers: list[Cells]) -> list[Answer]:
    rest = iter(answers)
    return [problem or next(rest) for problem in problems]


class NamedRows:
    """Grapes, styles or countries, from a column of notes, from columns of scores, or from both."""

    columns: Sequence[str] = _RANKS

    def __init__(self, kind: Kind, header: Cells, column: str | None) -> None:
        self._kind, self._reader = kind, note_reader(kind)
        self._notes = _find(header, [fold(column)] if column else _NOTE_TITLES)
        self._scores = {} if column else score_columns(header, kind)
        if [name for name in self._scores.values() if name not in ("abv", "ibu")] == ["boozy"]:
            # With no flavour beside it, a column named "alcohol" is the strength.
            self._scores = score_columns([fold(title).replace("alcohol", "abv") for title in header], kind)
        if self._notes is None and not self._scores:
            if column or len(header) > 1 or self._reader.read(header[0]).describes_a_drink:
                wanted = f"no column “{column}”" if column else "no column of notes that I know by name"
                raise Refusal(
                    f"That table has {wanted}. Its first row has {_shown(header)}. "
                    "Name the column with --column, or add a first row that calls it “description”."
                )
            self._notes = 0
        self.source = _shown([header[at] for at in (self._notes, *self._scores) if at is not None])

    def answers(self, rows: list[Cells]) -> list[Answer]:
        notes, scores, problems = [], [], []
        texts = ["" if self._notes is None else cells[self._notes] for cells in rows]
        for cells, text, note in zip(rows, texts, self._reader.read_all(texts), strict=True):
            try:
                given = _scores_in(cells, self._scores, self._kind) if self._scores else {}
            except Refusal as refusal:
                problems.append(str(refusal))
                continue
            if note.describes_a_drink or self._is_enough(given):
                notes.append(note)
                scores.append(given)
                problems.append("")
            else:
                problems.append(
                    f"That does not describe a {self._kind}." if text else "It has no note or scores."
                )
        odds = _ranked(self._reader.labels.names, joint_odds(self._reader, notes, scores)) if notes else []
        return _merged(problems, odds)

    def _is_enough(self, scores: Scores) -> bool:
        """A strength alone is no stand-in for a missing note."""
        return bool(scores) if self._notes is None else has_flavours(self._kind, scores)


def _scores_in(cells: Cells, columns: dict[int, str], kind: str) -> Scores:
    return read_scores({name: cells[at] for at, name in columns.items()}, kind)


class GradedRows:
    """Quality grades, from columns of lab figures."""

    columns: Sequence[str] = (*_RANKS, "expected", "low", "high", "warning")

    def __init__(self, header: Cells, colour: str | None) -> None:
        self._model = load_quality_model()
        self._scores = score_columns(header, "quality")
        self._colours = _find(header, _COLOUR_TITLES)
        self._colour = colour_in(colour or "")
        if not self._scores:
            raise Refusal(
                f"That table has no lab figures. Its first row has {_shown(header)}, "
                f"and I can use {listed(list(fields('quality')))}."
            )
        if self._colour is None and (colour or self._colours is None):
            raise Refusal("Are these wines red or white? Give --colour red or white, or add a colour column.")
        self.source = _shown([header[at] for at in (self._colours, *self._scores) if at is not None])

    def answers(self, rows: list[Cells]) -> list[Answer]:
        answers: list[Answer] = ["Its colour is neither red nor white."] * len(rows)
        wines: dict[str | None, dict[int, Scores]] = {colour: {} for colour in (*COLOURS, None)}
        for row, cells in enumerate(rows):
            stated = "" if self._colours is None else cells[self._colours]
            try:
                if figures := _scores_in(cells, self._scores, "quality"):
                    wines[colour_in(stated) or self._colour][row] = figures
                else:
                    answers[row] = "It has no lab figures."
            except Refusal as refusal:
                answers[row] = str(refusal)
        for colour in COLOURS:
            if wines[colour]:
                for row, graded in zip(
                    wines[colour], self._graded(colour, [*wines[colour].values()]), strict=True
                ):
                    answers[row] = graded
        return answers

    def _graded(self, colour: str, wines: list[Scores]) -> list[Cells]:
        odds, grades = self._model.odds(colour, wines), [str(grade) for grade in self._model.grades]
        rows = _ranked(grades, odds.copy())
        for cells, figures, each in zip(rows, wines, odds, strict=True):
            low, high = likely_range(each)
            warning = " ".join(self._model.warnings(colour, figures))
            cells += [f"{each @ self._model.grades:.2f}", grades[low], grades[high], warning]
        return rows
