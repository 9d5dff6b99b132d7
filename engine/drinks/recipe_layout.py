"""Which piece of a pasted recipe is the title, a line of ingredients, a step or the garnish."""

import re

from msgspec import Struct

from engine.drinks.amounts import NUMBERS, split_amount
from engine.drinks.ingredient_names import is_unsafe
from engine.drinks.ingredient_words import name_key, words_of
from engine.drinks.instructions import is_instruction
from engine.drinks.pantry import Pantry
from engine.drinks.recipe_lines import readable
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
_SEPARATOR = rf"(?:(?<!\d),|,(?!\d)|[;|•]| \+ |(?<!oz)(?<!ml)(?<!\d) / ){_OUTSIDE_BRACKETS}"
_ABBREVIATIONS = ("oz", "fl", "ml", "cl", "tsp", "tbsp", "st", "no", "mr", "dr", "alc", "vol")
_NOT_ABBREVIATED = "".join(rf"(?<![^a-z]{word})" for word in _ABBREVIATIONS)
_SENTENCE_END = rf"(?i){_NOT_ABBREVIATED}(?<!\.[a-z])[.!] {_OUTSIDE_BRACKETS}"
_AFTERTHOUGHT = (
    r"(?i) (?=(?:and |then )?(?:shaken?|stir(?:red)?|built|blended$|on the rocks|over ice"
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
            for sentence in re.split(_SENTENCE_END, row):
                _read_sentence(sentence.rstrip(".! "), layout, pantry)
        else:
            layout.steps.append(row)
    return layout


def _starts_with_measure(row: str, pantry: Pantry) -> bool:
    return row[0].isdigit() and has_measure(row) and bool(readable(row, pantry))


def _split_title(rows: list[str], pantry: Pantry) -> tuple[str, str]:
    """The title, which stands on the first row or before a colon, and what else that row holds."""
    row, following = rows[0], rows[1:]
    title, colon, rest = row.partition(": ")
    if not (colon or following) or len(title) > MAX_TITLE or re.fullmatch(_HEADING, row):
        return "", row
    if is_instruction(title) or re.fullmatch(_SERVES, row):
        return "", row
    first = re.split(_SEPARATOR, title)[0]
    line = readable(first, pantry)
    # "Pink Gin" is a title when it stands apart, and "20th Century" when the amounts below have units.
    is_name = name_key(first) in pantry.tree.names and (colon or following[0])
    is_bare = re.match(r"\d+ ", first) and not any(map(has_measure, [rest, *following]))
    if has_measure(first) or is_name or is_bare or (line and (line.amount or line.top or first != title)):
        return "", row
    return title.strip(": "), rest


def _read_sentence(sentence: str, layout: Layout, pantry: Pantry) -> None:
    in_step, shared, before = False, "", len(layout.lines)
    for clause in _clauses(sentence):
        line = readable(clause, pantry) if in_step else None
        if serves := re.fullmatch(_SERVES, clause):
            layout.servings = max(int(serves[1]), 1)
        elif garnish := re.match(r"(?i)garnish(?:ed)?(?: with|:)? (?:an? )?", clause):
            layout.garnish = clause[garnish.end() :]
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
    """Keep a step, and whatever it pours that no line has listed: "Shake 50 ml gin with ice"."""
    layout.steps.append(step)
    if re.search(r"(?i)\b(?:top|fill)", step):
        return  # Top-ups are read from the steps as a whole.
    written = (readable(line, pantry) for line in layout.lines)
    listed = {kind for line in written if line for kind in pantry.lineage(line.poured.ingredient)}
    for piece in re.split(r"(?i) (?:and|with|into|in|over|to|for|until) ", step):
        start = re.search(rf"{NUMBERS}|(?<=^add )", piece)
        text = piece[start.start() :] if start else ""
        line = readable(text, pantry)
        if line and not line.match.correction:
            if line.poured.ingredient.name not in listed:
                layout.add(text)
        elif is_unsafe(text) or (not listed and has_measure(text) and split_amount(text)[1]):
            layout.add(text)
