"""Which piece of a pasted recipe is the title, a line of ingredients, a step or the garnish."""

import re

from msgspec import Struct

from engine.drinks.amounts import NUMBERS, split_amount
from engine.drinks.ingredient import Role
from engine.drinks.ingredient_names import is_unsafe, named_in
from engine.drinks.ingredient_words import name_key, words_of
from engine.drinks.instructions import glass_in, is_instruction
from engine.drinks.pantry import Pantry
from engine.drinks.recipe_lines import is_among, readable
from engine.drinks.recipe_paste import tidy_rows
from engine.drinks.recipe_ratios import ratio_in_parts, shares_in_parts
from engine.drinks.recipe_runs import has_measure, split_run
from engine.errors import Refusal
from engine.text import fold

MAX_LINES = 30
MAX_TITLE = 80  # characters

_HEADING = (
    r"(?i)(?:for (?:the )?)?(ingredients?|cocktail|drink|what you.{0,5} need|method|instructions?|directions?"
    r"|preparation|steps?|how to make(?: it)?|garnish(?:es)?|rim|glass(?:ware)?|notes?|tips?|source)"
    r" ?(?::|$) ?(.*)"
)
_LISTS = ("ingredient", "cocktail", "drink", "what")
_PART = r"(?i)(?:for|to make) (?:the )?([^:\d]{3,40})(?::|$) ?(.*)"
_PORTIONS = "(?:people|drinks?|cocktails?|glass(?:es)?|servings?)"
_SERVES = (
    r"(?i)\(?(?:(?:serves|makes|yields?|servings?|for):? (\d{1,3})(?:(?: ?- ?| to )\d{1,3})?"
    rf"(?: {_PORTIONS})?|(\d{{1,3}}) {_PORTIONS})\)?"
)
_SERVES_IN_TITLE = rf"(?i) \(?((?:serves|makes|for) \d+)(?: {_PORTIONS})?(?:\):?|:|$) ?"
_OUTSIDE_BRACKETS = r"(?![^()]{0,120}\))"
_SEPARATOR = (
    r"(?:(?<!\d),|,(?!\d)|[;|•·]|(?<=[a-z]{3}) ?\+(?! ?\d\S* ?tsp)|(?<=[a-z]{3})(?<!tsp) ?/ ?(?=\d))"
    + _OUTSIDE_BRACKETS
)
_ABBREVIATIONS = ("oz", "fl", "ml", "cl", "tsp", "tbsp", "st", "no", "mr", "dr", "alc", "vol", "approx")
_NOT_ABBREVIATED = "".join(rf"(?<![^a-z]{word})(?<!^{word})" for word in _ABBREVIATIONS)
_SENTENCE_END = rf"(?i){_NOT_ABBREVIATED}(?<!\.[a-z])[.!] {_OUTSIDE_BRACKETS}"
_AFTERTHOUGHT = (
    r"(?i) (?=(?:and |then )?(?:shaken?|stir(?:red)?|built|blended$|on the rocks|over ice|(?:for|serves) \d+$"
    rf"|garnish(?:ed)? with|(?<!to )(?<!on )top(?:ped)?(?= (?!up$|off$)\w))\b){_OUTSIDE_BRACKETS}"
)


class Layout(Struct):
    name: str = ""
    lines: list[str] = []
    steps: list[str] = []
    garnishes: list[str] = []
    glass: str = ""
    servings: int = 1
    notes: list[str] = []

    def add(self, line: str) -> None:
        if len(self.lines) == MAX_LINES:
            raise Refusal(f"A recipe can have {MAX_LINES} ingredients at most.")
        self.lines.append(line)


def read_layout(text: str, pantry: Pantry) -> Layout:
    layout = Layout()
    rows = _below_title(tidy_rows(text), layout, pantry)
    section = "ingredients"
    for row in rows:
        if heading := re.fullmatch(_HEADING, row):
            section, row = heading[1].lower(), heading[2]
        elif re.fullmatch(r"(?i)variations?:?", row):
            layout.notes.append("I left out the variations.")
            section = "part"
        elif part := re.fullmatch(_PART, row):
            if _is_made_apart(part[1], layout, pantry):
                layout.notes.append(f"I left out how to make the {part[1]}, and used my own figures for it.")
                section, row = section if part[2] else "part", ""
            elif ":" in row and (not part[2] or not layout.lines):  # "For the margarita:"
                section, row = "ingredients", part[2]
        if not row or section == "part":
            continue
        if section.startswith(("garnish", "rim")):
            layout.garnishes.append(row.rstrip("."))
        elif section.startswith("glass"):
            layout.glass = row.rstrip(".").lower()
        elif section.startswith(_LISTS) or _starts_with_measure(row, pantry) or re.fullmatch(_SERVES, row):
            _read_row(row, layout, pantry)
        elif not section.startswith(("note", "tip", "source")):
            layout.steps += re.split(_SENTENCE_END, row)
        if section.startswith(("garnish", "rim", "glass")):
            section = "ingredients"
    layout.lines = shares_in_parts(layout.lines)
    return layout


def _is_made_apart(name: str, layout: Layout, pantry: Pantry) -> bool:
    """Whether a heading such as "For the honey syrup:" starts the recipe of one ingredient."""
    match = pantry.find(name)
    return bool(match and match.ingredient.role is Role.SWEETENER) or _is_listed(name, layout, pantry)


def _is_listed(text: str, layout: Layout, pantry: Pantry) -> bool:
    line = readable(text, pantry)
    return bool(line and is_among(line, filter(None, (readable(it, pantry) for it in layout.lines)), pantry))


def _starts_with_measure(row: str, pantry: Pantry) -> bool:
    return row[0].isdigit() and has_measure(row) and bool(readable(row, pantry))


def _below_title(rows: list[str], layout: Layout, pantry: Pantry) -> list[str]:
    """Take the title, and pass over a page's introduction."""
    if not rows:
        return []
    # A title may share its row with the rest: "Negroni - 30 ml gin, ...", "Punch (serves 8)".
    first = re.sub(r"^([^\d:]+) - (?=\d)", r"\1: ", rows[0])
    first, *below = filter(None, re.split(_SERVES_IN_TITLE, first) + rows[1:])
    layout.name, first = _split_title(first, below, pantry)
    is_doubtful = (match := pantry.find(layout.name)) is not None and not match.correction
    if not layout.name:
        layout.name, first = _split_lead(first, pantry)
        is_doubtful = bool(layout.name)
    if is_doubtful:
        layout.notes.append(f"I took “{layout.name}” for its name.")
    rows = [first, *below] if first else below
    start = next((at for at, row in enumerate(rows) if re.fullmatch(r"(?i)ingredients?:?", row)), 0)
    kept = [
        row
        for row in rows[:start]
        if re.fullmatch(_SERVES, row) or re.fullmatch(_HEADING, row) or _starts_with_measure(row, pantry)
    ]
    return kept + rows[start:]


def _split_title(row: str, below: list[str], pantry: Pantry) -> tuple[str, str]:
    """The title, which stands on the first row or before a colon, and what else that row holds."""
    title, colon, rest = row.partition(": ")
    if len(title) > MAX_TITLE or not (colon or below):
        return "", row
    is_measured = any(has_measure(title[number.start() :]) for number in re.finditer(NUMBERS, title))
    if is_measured or any(re.fullmatch(pattern, row) for pattern in (_HEADING, _PART, _SERVES)):
        return "", row
    is_subtitle = (
        colon and len(row) <= MAX_TITLE and not re.search(r"\d", rest) and not readable(rest, pantry)
    )
    if is_subtitle and any(map(has_measure, below)):
        return row, ""  # "Navy Grog: Trader Vic's way"
    if colon:
        is_line = not split_amount(re.split(_SEPARATOR, rest)[0])[1]  # "Gin: 50 ml"
    else:
        is_line = _is_first_line(title, below, pantry)
    return ("", row) if is_line else (title.strip(": "), rest)


def _split_lead(row: str, pantry: Pantry) -> tuple[str, str]:
    """A title that runs straight into the list: "Daiquiri 2 oz rum 1 oz lime"."""
    number = re.search(NUMBERS, row)
    if not number or not 0 < number.start() <= MAX_TITLE or is_instruction(row) or re.match(_HEADING, row):
        return "", row
    lead, rest = row[: number.start()].strip(" ,:-"), row[number.start() :]
    first = next(iter(split_run(re.split(_SEPARATOR, rest)[0], pantry)), "")
    is_list = has_measure(first) and readable(first, pantry) and not readable(f"{lead} {first}", pantry)
    if not is_list or is_unsafe(lead) or named_in(lead, pantry.tree):
        return "", row
    return lead, rest


def _is_first_line(row: str, below: list[str], pantry: Pantry) -> bool:
    """Above measured lines, "Pink Gin" and "12 Mile Limit" are titles. Above bare ones they would not be."""
    first, *others = re.split(_SEPARATOR, row)
    line = readable(first, pantry)
    if not any(map(has_measure, below)):
        return bool(re.match(r"\d+ ", row) or (line and not line.match.correction))
    if line is None or line.match.correction:
        return False
    return bool(others or line.top or first[0].isdigit() or not (line.is_assumed or line.is_bare_liquid))


def _is_aside(row: str, layout: Layout, pantry: Pantry) -> bool:
    """A short row above the list or below the method that names nothing to pour, such as a byline."""
    is_outside = bool(layout.steps or (layout.name and not layout.lines))
    is_recipe = re.match(rf"{_SERVES}|garnish|top|\d", row) or is_instruction(row) or glass_in(row)
    if not is_outside or is_recipe or len(row.split()) > 8 or row.endswith((".", "!")):
        return False
    return not (has_measure(row) or named_in(row, pantry.tree) or is_unsafe(row) or readable(row, pantry))


def _read_row(row: str, layout: Layout, pantry: Pantry) -> None:
    if _is_aside(row, layout, pantry):
        layout.notes.append(f"I passed over “{row}”.")
        return
    before = len(layout.steps)
    for sentence in filter(fold, re.split(_SENTENCE_END, row)):
        sentence = sentence.rstrip(".! ")
        if sentence.isdigit() and row != sentence:  # the number of a step
            continue
        goes_on = len(layout.steps) > before and not re.match(rf"{_SERVES}|garnish|\d", sentence)
        if goes_on or _is_prose(sentence, layout, pantry, is_sentence=row.endswith((".", "!"))):
            layout.steps.append(sentence)
        else:
            _read_list(sentence, layout, pantry)


def _is_prose(text: str, layout: Layout, pantry: Pantry, *, is_sentence: bool) -> bool:
    """Whether this is one of the sentences around the list of ingredients."""
    first = re.split(_SEPARATOR, text)[0]
    if text[0].isdigit() or re.match(rf"{_SERVES}|garnish", text):
        return False
    line = readable(first, pantry)
    if line and not line.match.correction:
        return is_sentence and _is_listed(first, layout, pantry)  # "Float the port."
    words = len(text.split())
    if not layout.lines:  # Only an introduction comes between the title and the list.
        return bool(layout.name) and is_sentence and words > 4 and not re.search(r"\d", text)
    return words > 8 or (is_sentence and (words > 2 or bool(layout.steps)))


def _read_list(sentence: str, layout: Layout, pantry: Pantry) -> None:
    shared, before = "", len(layout.lines)
    unfinished: list[str] = []  # the steps or the garnishes, once the sentence has turned to them
    for clause in _clauses(sentence, pantry):
        if serves := re.fullmatch(_SERVES, clause):
            layout.servings = max(int(serves[1] or serves[2]), 1)
        elif garnish := re.match(r"(?i)garnish(?:ed)?\b(?: it)?(?: with|:)? ?(?:an? )?", clause):
            unfinished = layout.garnishes
            unfinished.append(clause[garnish.end() :])
        elif glass_in(clause) in (clause.lower(), clause.lower().removesuffix(" glass")):
            layout.glass = clause.lower()
        elif is_instruction(clause):
            unfinished = layout.steps
            unfinished.append(clause)
        elif unfinished and not _resumes_list(clause, layout, pantry, in_step=unfinished is layout.steps):
            unfinished[-1] += f", {clause}"
        elif len(layout.lines) > before and _is_remark(clause, layout.lines[-1], pantry):
            layout.lines[-1] += f", {clause}"
        else:
            # One amount for several: "equal parts gin, Campari and vermouth", "1 oz each of ...".
            if each := re.match(r"(?i)(?:equal (?:parts|measures)|(\d.{0,12}?) each)(?: of|:)? ", clause):
                shared, clause = each[1] or "1 part", clause[each.end() :]
            for piece in split_run(clause, pantry):
                layout.add(f"{shared} {piece}" if shared and _is_only_a_name(piece, pantry) else piece)


def _clauses(sentence: str, pantry: Pantry) -> list[str]:
    clauses = [clause.strip() for clause in re.split(_SEPARATOR, sentence)]
    pieces = (
        re.sub(r"(?i)^(?:and|then) ", "", piece)
        for clause in clauses
        for piece in ([clause] if is_instruction(clause) else re.split(_AFTERTHOUGHT, clause))
    )
    return ratio_in_parts([piece for piece in pieces if fold(piece) not in ("", "and", "then")], pantry)


def _resumes_list(text: str, layout: Layout, pantry: Pantry, *, in_step: bool) -> bool:
    """Whether a clause after a step or a garnish is an ingredient again: "..., stirred, lemon twist"."""
    line = readable(text, pantry)
    if in_step:
        return bool(
            layout.lines and line and not line.match.correction and not _is_listed(text, layout, pantry)
        )
    return has_measure(text) or bool(line and (line.is_assumed or line.is_bare_liquid))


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
    bottle, kind = readable(clause, pantry), readable(line, pantry)
    if earlier_amount and not amount and bottle and kind and bottle.match.label:  # "1 oz vermouth, Carpano"
        return pantry.is_a(bottle.match.ingredient, kind.match.ingredient.name)
    is_aside = first in words_of("filler") or first in ("to", "for", "as", "if", "juiced", "plus")
    is_inverted = name_key(f"{clause} {name}") in pantry.tree.names  # "rum, dark"
    return (is_aside or is_inverted) and not bottle and not clause.lower().startswith("a ")
