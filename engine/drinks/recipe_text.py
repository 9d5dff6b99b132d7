"""A recipe as a person types or pastes it."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.amounts import NUMBERS, plain_numbers, split_amount
from engine.drinks.ingredient import Role
from engine.drinks.ingredient_words import is_filler, name_key
from engine.drinks.instructions import garnish_in, glass_in, is_instruction, method_in, toppings_in
from engine.drinks.measures import OUNCE, Unit, display, scaled
from engine.drinks.pantry import Pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.drinks.recipe_lines import Written, bare_unit, read_line, to_pour
from engine.errors import Refusal
from engine.text import fold, printable

MAX_TEXT = 4000  # characters
MAX_POURS = 30
MAX_TITLE = 80
EXAMPLE = "2 oz rum, 3/4 oz lime, 3/4 oz simple syrup, shaken"

_BULLET = r"^(?:[-*•·▢□◦‣>+#] *|\d{1,2}[.)] +|step \d+\W*)+"
_HEADING = r"(?i)(ingredients?|method|instructions?|directions?|preparation|steps?|garnish(?:es)?|glass(?:ware)?|notes?|source) *(?::|$) *(.*)"
_SERVES = r"(?i)\(?(?:serves|makes|yields?|servings?|for):? (\d{1,3})(?: (?:people|drinks?|servings?|cocktails?))?\)?"
# A comma between digits is a decimal one, unless a name ends in a number: "Licor 43,20 ml lime".
_SEPARATOR = r"(?:(?<!\d),|,(?!\d)|[;|•]| \+ | / (?!\d+ ?(?:ml|cl|oz)\b(?<=oz / \d\d ml)))(?![^()]*\))"
_SENTENCE_END = r"(?i)(?<!\boz)(?<!\bfl)(?<!\btsp)(?<!\btbsp)(?<!\bml)(?<!\bcl)(?<!\bst)(?<!\bno)(?<!\bmr)(?<!\bdr)(?<!\.\w)[.!] (?![^()]*\))"
_TRAILING = r"(?i) (?=(?:and |then )?(?:shaken?|stir(?:red)?|built|blended$|top(?:ped)? (?:up |off )?with|garnish(?:ed)? with|on the rocks|over ice)\b)(?![^()]*\))"


class Typed(Struct, frozen=True):
    """A recipe as it was read, for one serving."""

    name: str  # "" if it had no title
    pours: tuple[Pour, ...]
    method: Method | None  # None if it did not say
    glass: str = ""
    garnish: str = ""
    notes: tuple[str, ...] = ()  # what was assumed or corrected, as sentences

    def recipe(self, usual: Method) -> Recipe:
        return Recipe(self.name, self.pours, self.method or usual, self.glass, self.garnish)


class _Parts(Struct):
    """The text, sorted by what each piece is for."""

    name: str = ""
    lines: list[str] = []
    steps: list[str] = []
    garnish: str = ""
    glass: str = ""
    servings: int = 1


def parse_line(text: str, pantry: Pantry) -> Pour:
    line = read_line(printable(text), pantry)
    return to_pour(line, bare_unit([line]))


def parse_recipe(text: str, pantry: Pantry, unit: Unit = Unit.ML) -> Typed:
    """Read a whole recipe. `unit` is the one in which the notes give an amount that was assumed."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"That is too long for a recipe: {MAX_TEXT:,} characters at most.")
    parts = _sort(plain_numbers(printable(text)), pantry)
    if len(parts.lines) > MAX_POURS:
        raise Refusal(f"A recipe can have {MAX_POURS} ingredients at most, and this has {len(parts.lines)}.")
    steps = ". ".join(parts.steps)
    written = [read_line(line, pantry) for line in parts.lines]
    has_ice = any(line.match.ingredient.role is Role.ICE for line in written)
    written = [
        line
        for line in written + toppings(steps, written, pantry)
        if line.match.ingredient.role is not Role.ICE
    ]
    if not any(line.amount for line in written):
        # With no amounts at all, "gin, lime, sugar" wants the juice and not a garnish.
        written = [line if line.garnish else replace(line, match=line.poured) for line in written]
    pours = to_pours(written)
    if not any(pour.ml for pour in pours):
        raise Refusal(f"I found nothing to pour. Write a recipe like this: {EXAMPLE}")
    if parts.servings > 1:
        pours = [scaled(pour, 1 / parts.servings) for pour in pours]
    return Typed(
        name=parts.name,
        pours=tuple(pours),
        method=method_in(f"{steps}. ice" if has_ice and steps else steps),
        glass=parts.glass or glass_in(steps),
        garnish=parts.garnish or garnish_in(steps),
        notes=tuple(dict.fromkeys(_notes(written, pours, parts.servings, unit))),
    )


def to_pours(written: Sequence[Written]) -> list[Pour]:
    """The lines of one recipe as pours, with bare numbers and parts read in the light of one another."""
    bare = bare_unit(written)
    pours = [to_pour(line, bare) for line in written]
    in_parts = [_is_in_parts(line, pour, bare) for line, pour in zip(written, pours, strict=True)]
    strong = sum(
        pour.ml
        for pour, is_part in zip(pours, in_parts, strict=True)
        if is_part and pour.ingredient.abv >= 15
    )
    if strong <= 3 * OUNCE:
        return pours
    # Parts have no size, and 8:3:3 is one drink as much as 1:1:1 is.
    return [
        scaled(pour, 2 * OUNCE / strong) if is_part else pour
        for pour, is_part in zip(pours, in_parts, strict=True)
    ]


def toppings(steps: str, written: Sequence[Written], pantry: Pantry) -> list[Written]:
    """The top-ups that only the instructions mention."""
    listed = {
        kind for line in written for kind in (line.poured.ingredient.name, line.poured.ingredient.parent)
    }
    found = []
    for text in toppings_in(steps):
        try:
            line = read_line(f"top with {text}", pantry)
        except Refusal:
            continue  # "top with the rest"
        ingredient = line.poured.ingredient
        if ingredient.name not in listed and ingredient.role in (Role.FIZZ, Role.MIXER, Role.JUICE):
            found.append(line)
    return found


def _is_in_parts(line: Written, pour: Pour, bare: str) -> bool:
    return bool(line.amount and not pour.unit and (line.amount.unit or bare) == "part")


def _notes(written: Sequence[Written], pours: Sequence[Pour], servings: int, unit: Unit) -> Iterator[str]:
    bare = bare_unit(written)
    unit = Unit.ML if unit is Unit.PARTS else unit
    for line, pour in zip(written, pours, strict=True):
        if line.match.correction:
            yield line.match.correction
        if line.is_assumed:
            yield f"No amount was given for {pour.name}, so I assumed {display(pour, unit).amount}."
        elif line.amount is None and not line.garnish and line.poured != line.match:
            yield f"No amount was given for {pour.name}, so I took it for a garnish."
        elif line.amount and _is_in_parts(line, pour, bare):
            part = Pour(pour.ingredient, pour.ml / line.amount.count)
            yield f"I took one part as {display(part, unit).amount}."
    if bare and bare != "part":
        yield f"I read the numbers without a unit as {bare}."
    if servings > 1:
        yield f"It serves {servings}, so I divided it for one."


def _sort(text: str, pantry: Pantry) -> _Parts:
    parts = _Parts()
    rows = [
        row
        for line in text.split("\n")
        if fold(row := re.sub(_BULLET, "", line.strip(), flags=re.IGNORECASE).strip("*_ "))
    ]
    section = ""
    for index, row in enumerate(rows):
        if index == 0:
            parts.name, row = _split_title(row, pantry, has_more=len(rows) > 1)
        if heading := re.fullmatch(_HEADING, row):
            section, row = heading[1].lower()[:4], heading[2]
        if not row or section in ("note", "sour"):
            continue
        if section in ("garn", "glas"):
            parts.garnish, parts.glass = (
                (row.rstrip("."), parts.glass) if section == "garn" else (parts.garnish, row.lower())
            )
            section = ""
        elif section not in ("", "ingr"):
            parts.steps.append(row)
        else:
            for sentence in re.split(_SENTENCE_END, row):
                _sort_sentence(sentence.rstrip(".! "), parts, pantry)
    return parts


def _split_title(row: str, pantry: Pantry, *, has_more: bool) -> tuple[str, str]:
    title, colon, rest = row.partition(": ")
    if re.fullmatch(_HEADING, row) or is_instruction(row) or len(title) > MAX_TITLE:
        return "", row
    amount, name = split_amount(title)
    is_line = name_key(title) in pantry.tree.names or (amount and (amount.unit or pantry.find(name)))
    is_list = len(re.split(_SEPARATOR, title)) > 1 and _reads(re.split(_SEPARATOR, title)[0], pantry)
    if is_line or is_list or not (colon or has_more):
        return "", row
    return title.strip(":*_ "), rest


def _sort_sentence(sentence: str, parts: _Parts, pantry: Pantry) -> None:
    clauses = [
        piece.strip()
        for clause in re.split(_SEPARATOR, sentence)
        for piece in _split_trailing(clause.strip())
    ]
    in_step = False
    previous = len(parts.lines)
    for index, clause in enumerate(clauses):
        if not fold(clause):
            continue
        if serves := re.fullmatch(_SERVES, clause):
            parts.servings = max(int(serves[1]), 1)
        elif garnish := re.match(r"(?i)(?:and )?garnish(?:ed)?(?: with|:)? (?:an? )?", clause):
            parts.garnish = clause[garnish.end() :]
        elif is_instruction(clause) or (in_step and not _has_measure(clause)):
            in_step = True
            parts.steps.append(clause)
            parts.lines += _poured_in(clause, parts.lines, pantry)
        elif index and len(parts.lines) > previous and _is_remark(clause, parts.lines[-1], pantry):
            parts.lines[-1] += f", {clause}"
        else:
            parts.lines += _split_run(re.sub(r"(?i)^and ", "", clause), pantry)


def _split_trailing(clause: str) -> list[str]:
    return [clause] if is_instruction(clause) else re.split(_TRAILING, clause, maxsplit=1)


def _has_measure(clause: str) -> bool:
    amount, _ = split_amount(clause)
    return bool(amount and amount.unit)


def _is_remark(clause: str, line: str, pantry: Pantry) -> bool:
    """Whether the words after a comma go on about the same ingredient: "1 lime, cut into wedges"."""
    key = name_key(clause)
    amount, rest = split_amount(clause)
    if amount:
        return not rest and split_amount(line)[0] is None  # "gin, 50 ml"
    if f"{key} {name_key(split_amount(line)[1])}" in pantry.tree.names:
        return not pantry.find(clause)  # "rum, dark"
    is_aside = is_filler(key.split()[0]) or key.split()[0] in (
        "to",
        "for",
        "as",
        "if",
        "or",
        "juiced",
        "preferably",
        "such",
    )
    return is_aside and (key.startswith(("or ", "preferably ", "such ")) or not pantry.find(clause))


def _split_run(clause: str, pantry: Pantry) -> list[str]:
    """Split "50 gin 20 lime" and "gin and tonic" where each side names an ingredient."""
    cuts = [(found.start(), found.start()) for found in re.finditer(NUMBERS, clause) if found.start()]
    cuts += [found.span() for found in re.finditer(r"(?i) (?:and|&|with|plus) ", clause)]
    if cuts and split_amount(clause[: min(cuts)[0]].strip())[0] is None and min(cuts)[0] == min(cuts)[1]:
        # The amounts follow their names: "gin 50 ml lime 20 ml".
        ends = re.finditer(rf"{NUMBERS}(?: ?(?:ml|cl|oz|dash(?:es)?|parts?)\b)?", clause)
        cuts = [(found.end(), found.end()) for found in ends]
    for end, start in sorted(cuts):
        first, rest = clause[:end].strip(), clause[start:].strip()
        if first.count("(") == first.count(")") and _reads(first, pantry):
            others = _split_run(rest, pantry) if rest else []
            is_amount = (
                not fold(split_amount(rest)[1]) or name_key(split_amount(clause)[1]) in pantry.tree.names
            )
            if (
                others
                and not is_amount
                and (_reads(others[0], pantry) or _has_measure(rest) or not _reads(clause, pantry))
            ):
                return [first, *others]
    return [clause]


def _poured_in(step: str, lines: Sequence[str], pantry: Pantry) -> list[str]:
    """The measured ingredients in "Shake 50 ml gin and 20 ml lime with ice" that no line has listed."""
    listed = " ".join(map(name_key, lines))
    found = []
    for piece in re.split(r"(?i) (?:and|with|into|in|over|to|for|until) (?!top)", step):
        number = re.search(NUMBERS, piece)
        if number and "top" not in fold(step).split() and _has_measure(line := piece[number.start() :]):
            name = name_key(split_amount(line)[1])
            if name and name not in listed and (not lines or _reads(line, pantry)):
                found.append(line)
    return found


def _reads(line: str, pantry: Pantry) -> bool:
    try:
        read_line(line, pantry)
    except Refusal:
        return False
    return True
