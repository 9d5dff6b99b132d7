"""Which piece of a pasted recipe is the title, a line of ingredients, a step or the garnish."""

import re

from msgspec import Struct

from engine.drinks.amounts import NUMBERS, split_amount
from engine.drinks.ingredient_names import is_unsafe
from engine.drinks.ingredient_words import name_key, words_of
from engine.drinks.instructions import glass_in, is_instruction, toppings_in
from engine.drinks.pantry import Pantry
from engine.drinks.recipe_lines import Written, is_among, readable
from engine.drinks.recipe_runs import has_measure, split_run
from engine.errors import Refusal
from engine.text import fold

MAX_LINES = 30
MAX_TITLE = 80  # characters

_BULLET = r"(?i)^(?:[^\w(.]+|\d{1,2}[.)] +|step \d+\W*)+"
_HEADING = (
    r"(?i)(ingredients?|method|instructions?|directions?|preparation|steps?|garnish(?:es)?|glass(?:ware)?"
    r"|notes?|source) *(?::|$) *(.*)"
)
_SERVES = r"(?i)\(?(?:serves|makes|yields?|servings?|for):? (\d{1,3})(?: people| drinks?| servings?)?\)?"
_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_SEPARATOR = rf"(?:(?<!\d),|,(?!\d)|[;|•]| \+ |(?<!oz)(?<!ml)(?<!\d) / (?=\d)){_OUTSIDE_BRACKETS}"
_ABBREVIATIONS = ("oz", "fl", "ml", "cl", "tsp", "tbsp", "st", "no", "mr", "dr", "alc", "vol")
_NOT_ABBREVIATED = "".join(rf"(?<![^a-z]{word})" for word in _ABBREVIATIONS)
_SENTENCE_END = rf"(?i){_NOT_ABBREVIATED}(?<!\.[a-z])[.!] {_OUTSIDE_BRACKETS}"
_AFTERTHOUGHT = (
    r"(?i) (?=(?:and |then )?(?:shaken?|stir(?:red)?|built|blended$|on the rocks|over ice|(?:for|serves) \d+$"
    rf"|(?:top|topped|garnish|garnished) (?:up |off )?with)\b){_OUTSIDE_BRACKETS}"
)


class Layout(Struct):
    name: str = ""
    lines: list[str] = []
    steps: list[str] = []
    garnish: str = ""
    glass: str = ""
    servings: int = 1

    def add(self, line: str) -> None:
        if len(self.lines) == MAX_LINES:
            raise Refusal(f"A recipe can have {MAX_LINES} ingredients at most.")
        self.lines.append(line)


def read_layout(text: str, pantry: Pantry) -> Layout:
    # A title may share its row with the rest: "Negroni - 30 ml gin, ...", "Punch (serves 8)".
    text = re.sub(r"(?i) \(((?:serves|makes|for) \d+)\)", r"\n\1", text, count=1)
    text = re.sub(r"^([^\d\n:]+) - (?=\d)", r"\1: ", text)
    rows = [re.sub(_BULLET, "", line.replace("**", "")).strip("*_ ") for line in text.split("\n")]
    layout = Layout()
    layout.name, rows[0] = _split_title(rows, pantry)
    section = "ingredients"
    for row in filter(fold, rows):
        if heading := re.fullmatch(_HEADING, row):
            section, row = heading[1].lower(), heading[2]
        if not row or section.startswith(("note", "source")):
            continue
        if section.startswith("garnish"):
            layout.garnish, section = row.rstrip("."), "ingredients"
        elif section.startswith("glass"):
            layout.glass, section = row.rstrip(".").lower(), "ingredients"
        elif section.startswith("ingredient") or _starts_with_measure(row, pantry):
            for sentence in filter(fold, re.split(_SENTENCE_END, row)):
                is_prose = _is_prose(sentence, layout, pantry, is_sentence=row.endswith((".", "!")))
                (_read_prose if is_prose else _read_list)(sentence.rstrip(".! "), layout, pantry)
        else:
            layout.steps.append(row)
    return layout


def _starts_with_measure(row: str, pantry: Pantry) -> bool:
    return row[0].isdigit() and has_measure(row) and bool(readable(row, pantry))


def _split_title(rows: list[str], pantry: Pantry) -> tuple[str, str]:
    """The title, which stands on the first row or before a colon, and what else that row holds."""
    row, below = rows[0], list(filter(fold, rows[1:]))
    title, colon, rest = row.partition(": ")
    is_other = (
        re.fullmatch(_HEADING, row) or re.fullmatch(_SERVES, row) or any(map(has_measure, _poured_in(title)))
    )
    if is_other or len(title) > MAX_TITLE or not (colon or below):
        return "", row
    if colon:
        is_line = not split_amount(re.split(_SEPARATOR, rest)[0])[1]  # "Gin: 50 ml"
    else:
        is_line = _is_first_line(title, below, pantry)
    return ("", row) if is_line else (title.strip(": "), rest)


def _is_first_line(row: str, below: list[str], pantry: Pantry) -> bool:
    """Above measured lines, "Pink Gin" and "12 Mile Limit" are titles. Above bare ones they would not be."""
    first, *others = re.split(_SEPARATOR, row)
    line = readable(first, pantry)
    if not any(map(has_measure, below)):
        return bool(re.match(r"\d+ ", row) or (line and not line.match.correction))
    if line is None or line.match.correction:
        return False
    return bool(others or line.top or first[0].isdigit() or not (line.is_assumed or line.is_bare_liquid))


def _is_prose(text: str, layout: Layout, pantry: Pantry, *, is_sentence: bool) -> bool:
    """Whether this is one of the sentences that follow the list of ingredients."""
    first = re.split(_SEPARATOR, text)[0]
    line = readable(first, pantry)
    if not layout.lines or text[0].isdigit() or re.match(rf"{_SERVES}|garnish", text):
        return False
    if line and not line.match.correction:
        return is_sentence and not _is_new(line, layout, pantry)  # "Float the port."
    words = len(text.split())
    return words > 8 or (is_sentence and (words > 2 or bool(layout.steps)))


def _read_prose(sentence: str, layout: Layout, pantry: Pantry) -> None:
    """Keep a step, and whatever it measures out that no line has listed: "Add 100 ml of tonic"."""
    layout.steps.append(sentence)
    for text in _poured_in(sentence):
        line = readable(text, pantry)
        if line and line.amount and line.amount.unit in ("ml", "cl", "oz") and _is_new(line, layout, pantry):
            layout.add(text)


def _read_list(sentence: str, layout: Layout, pantry: Pantry) -> None:
    in_step, shared, before = False, "", len(layout.lines)
    for clause in _clauses(sentence):
        line = readable(clause, pantry) if in_step else None
        if serves := re.fullmatch(_SERVES, clause):
            layout.servings = max(int(serves[1]), 1)
        elif garnish := re.match(r"(?i)garnish(?:ed)?(?: with|:)? (?:an? )?", clause):
            layout.garnish = clause[garnish.end() :]
        elif glass_in(clause) in (clause.lower(), clause.lower().removesuffix(" glass")):
            layout.glass = clause.lower()
        elif is_instruction(clause) or (in_step and not (clause[0].isdigit() or (line and line.amount))):
            in_step = True
            _read_step(clause, layout, pantry)
        elif len(layout.lines) > before and _is_remark(clause, layout.lines[-1], pantry):
            layout.lines[-1] += f", {clause}"
        else:
            # One amount for several: "equal parts gin, Campari and vermouth", "1 oz each of ...".
            if each := re.match(r"(?i)(?:equal (?:parts|measures)|(\d.{0,12}?) each)(?: of|:)? ", clause):
                shared, clause = each[1] or "1 part", clause[each.end() :]
            for piece in split_run(clause, pantry):
                layout.add(f"{shared} {piece}" if shared and _is_only_a_name(piece, pantry) else piece)


def _clauses(sentence: str) -> list[str]:
    clauses = [clause.strip() for clause in re.split(_SEPARATOR, sentence)]
    pieces = (
        re.sub(r"(?i)^(?:and|then) ", "", piece)
        for clause in clauses
        for piece in ([clause] if is_instruction(clause) else re.split(_AFTERTHOUGHT, clause))
    )
    return [piece for piece in pieces if fold(piece) not in ("", "and", "then")]


def _is_only_a_name(text: str, pantry: Pantry) -> bool:
    line = readable(text, pantry)
    return bool(line and not (line.amount or line.top or line.garnish))


def _is_remark(clause: str, line: str, pantry: Pantry) -> bool:
    """Whether the words after a comma go on about the same ingredient: "1 lime, cut into wedges"."""
    amount, rest = split_amount(clause)
    earlier_amount, name = split_amount(line)
    if amount and not rest:
        return earlier_amount is None  # "gin, 50 ml"
    first = name_key(clause).split()[0]
    if first in words_of("example"):
        return True
    is_aside = first in words_of("filler") or first in ("to", "for", "as", "if", "juiced")
    is_inverted = name_key(f"{clause} {name}") in pantry.tree.names  # "rum, dark"
    return (is_aside or is_inverted) and not readable(clause, pantry) and not clause.lower().startswith("a ")


def _read_step(step: str, layout: Layout, pantry: Pantry) -> None:
    """Keep a step that may stand in for the list: "Shake 50 gin with ice", "add tonic"."""
    layout.steps.append(step)
    is_first = not layout.lines
    for text in _poured_in(step):
        line = readable(text, pantry)
        if line and _is_new(line, layout, pantry):
            layout.add(text)
        elif not line and (is_unsafe(text) or (is_first and has_measure(text) and split_amount(text)[1])):
            layout.add(text)  # It is refused with its reason when the lines are read.


def _poured_in(step: str) -> list[str]:
    if toppings_in(step):
        return []  # Top-ups are read from the steps as a whole.
    pieces = re.split(r"(?i),? (?:and|with|into|in|over|to|for|until) |, ", step)
    starts = ((piece, re.search(rf"{NUMBERS}|(?<=^add )", piece)) for piece in pieces)
    return [piece[start.start() :] for piece, start in starts if start]


def _is_new(line: Written, layout: Layout, pantry: Pantry) -> bool:
    listed = [each for text in layout.lines if (each := readable(text, pantry))]
    return not (line.match.correction or is_among(line, listed, pantry))
