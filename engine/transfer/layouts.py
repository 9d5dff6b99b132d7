"""Which app a table is from, and which column holds what."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter

from msgspec import Struct

from engine.errors import Refusal
from engine.files import read_table, split_cell
from engine.text import fold, listed, printable
from engine.transfer.haul import Answers, Question

UNTAPPD, VIVINO, CELLARTRACKER, TIPPLE, OWN = "Untappd", "Vivino", "CellarTracker", "Tipple", "own"
OWN_SHEET = "your sheet"

_SCORE_WORDS = re.compile(
    r"\b(?:ratings?|rate|scores?|stars|points|pts|marks?|grade|out of \d+"
    r"|bewertung|punkte|sterne|puntuacion|voto)\b"
)
_NOT_OWN_SCORE = re.compile(
    r"\b(?:average|avg|mean|community|global|crowd|critics?|vivino|untappd|parker|count|number|date|notes?|id)\b"
)
_ASIDE = re.compile(r"[(\[].*|(?:/|out of|[01] ?(?:-|to)) ?\d+\W*$")  # "ABV (%)", "Note /20"
_DATA = re.compile(r"[\d.,/:% -]*\d[\d.,/:% -]*|https?://.*")
_MOST_CHOICES = 8
_LONGEST_HEADING = 100


class Cells(Struct, frozen=True, gc=False):
    """What one row says, as text. A field is empty where the table has no such column."""

    name: str
    maker: str
    vintage: str
    age: str
    type: str  # a kind of drink, or a wine's colour
    style: str
    region: str
    locale: str
    country: str
    abv: str
    crowd: str
    score: str
    date: str
    note: str
    remark: str
    id: str
    link: str
    faulty: str


class Layout(Struct, frozen=True):
    app: str
    header: Sequence[str]
    columns: dict[str, int]  # by field of Cells

    def heading(self, field: str) -> str:
        return _shown(self.header[self.columns[field]])

    def picker(self) -> Callable[[list[str]], tuple[str, ...]]:
        """Takes the fields of Cells from a row, to which one empty cell has been added."""
        return itemgetter(*(self.columns.get(field, -1) for field in Cells.__struct_fields__))


def is_column(heading: str) -> bool:
    return len(heading) <= _LONGEST_HEADING and (_key(heading) in _all_names() or _is_score(heading))


def is_table_of_ratings(header: Sequence[str]) -> bool:
    app, columns = _recognise(header)
    return "name" in columns and (app != OWN or bool(_score_columns(header, columns)))


def layout_of(header: Sequence[str], answers: Answers) -> Layout:
    app, columns = _recognise(header)
    if app != OWN:
        if "name" not in columns:
            raise Refusal(f"That seems to be from {app}, but it names no drinks. Export it with all columns.")
        return Layout(app, header, columns)
    if not is_table_of_ratings(header) and not (answers.drink or answers.rating):
        _check_is_header(header)
    scores = [_column(answers.rating, header)] if answers.rating else _score_columns(header, columns)
    if answers.drink:
        columns["name"] = _column(answers.drink, header)
    elif "name" not in columns and "maker" in columns:
        columns["name"] = columns["maker"]
    elif "name" not in columns:
        others = [place for place in range(len(header)) if place not in scores]
        raise _which("I found no column that names the drink.", "drink", header, others)
    if len(scores) != 1:
        trouble = "Several columns could be your rating." if scores else "I found no column of ratings."
        others = [place for place in range(len(header)) if place != columns["name"]]
        raise _which(trouble, "rating", header, scores or others)
    chosen = {"name": columns["name"], "score": scores[0]}
    rest = {field: place for field, place in columns.items() if place not in chosen.values()}
    return Layout(OWN, header, rest | chosen)


def _recognise(header: Sequence[str]) -> tuple[str, dict[str, int]]:
    places = {_key(heading): place for place, heading in reversed(list(enumerate(header)))}
    marked = (
        app
        for app, fields in _names().items()
        if any(all(name in places for name in mark.split("+")) for mark in fields.get("marks", ()))
    )
    app = next(marked, OWN)
    found = {
        field: [places[name] for name in names if name in places] for field, names in _names()[app].items()
    }
    return app, {field: matches[0] for field, matches in found.items() if matches and field != "marks"}


def _score_columns(header: Sequence[str], columns: dict[str, int]) -> list[int]:
    if "score" in columns:
        return [columns["score"]]
    scores = [place for place, heading in enumerate(header) if _is_score(heading)]
    # In French and German, a "note" is a mark.
    return scores or [place for place, heading in enumerate(header) if _key(heading) in ("note", "nota")]


def _is_score(heading: str) -> bool:
    words = fold(heading)
    return bool(_SCORE_WORDS.search(words)) and not _NOT_OWN_SCORE.search(words)


def _check_is_header(header: Sequence[str]) -> None:
    if any(_DATA.fullmatch(heading[:_LONGEST_HEADING]) for heading in header):
        is_untappd = any("untappd.com/" in heading for heading in header)
        remedy = "Download it from Untappd again" if is_untappd else "Add a first row such as: drink,rating"
        raise Refusal(f"That table has no header row, so I cannot tell which column is which. {remedy}.")
    if len(header) == 1:
        raise Refusal(
            "That seems to be plain text or a single column. I need a table with a header row, "
            "one column for the drink and one for the rating."
        )


def _which(trouble: str, answer: str, header: Sequence[str], places: Sequence[int]) -> Refusal:
    named = [place for place in places if header[place]][:_MOST_CHOICES]
    if not named:
        return Refusal(f"{trouble} Add one with the heading “{answer}”.")
    shown = [f"“{_shown(header[place])}”" for place in named]
    return Question(
        f"{trouble} Is it {listed(shown, 'or')}? If not, give the right one the heading “{answer}”.",
        {f"{place + 1}. {_shown(header[place])}": f"{answer}={place + 1}" for place in named},
    )


def _column(answer: str, header: Sequence[str]) -> int:
    for place, heading in enumerate(header):
        if answer == str(place + 1) or fold(answer) == fold(heading):
            return place
    raise Refusal(f"There is no column “{answer}”. Give its heading, or its number from 1 to {len(header)}.")


def _shown(heading: str) -> str:
    return " ".join(printable(heading[:_LONGEST_HEADING]).split())


def _key(heading: str) -> str:
    return fold(_ASIDE.sub("", heading[:_LONGEST_HEADING].lower())).replace(" ", "")


@cache
def _names() -> dict[str, dict[str, list[str]]]:
    """The names of each app's columns, by field."""
    names: dict[str, dict[str, list[str]]] = {}
    for row in read_table("import_columns"):
        keys = ["+".join(map(_key, name.split("+"))) for name in split_cell(row["names"])]
        names.setdefault(row["layout"], {})[row["field"]] = keys
    return names


@cache
def _all_names() -> frozenset[str]:
    return frozenset(name for fields in _names().values() for names in fields.values() for name in names)
