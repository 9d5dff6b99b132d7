"""Ingredients that run on without commas: "50 gin 20 lime", "gin 50 ml lime 20 ml", "gin and tonic"."""

import re
from itertools import pairwise

from engine.drinks.amounts import NUMBERS, split_amount, split_unit
from engine.drinks.ingredient_words import name_key
from engine.drinks.pantry import Pantry
from engine.drinks.recipe_lines import MAX_LINE, is_among, readable

_JOINER = r"(?i)(?<![^ ])(?:and |& |with |plus |to (?=\d))"


def has_measure(text: str) -> bool:
    amount, _ = split_amount(text)
    return bool(amount and amount.unit)


def split_run(clause: str, pantry: Pantry) -> list[str]:
    if len(clause) > MAX_LINE or name_key(split_amount(clause)[1]) in pantry.tree.names:
        return [clause]
    cuts = sorted({0, *_cuts(clause), len(clause)})
    lines: list[str] = []
    for start, end in pairwise(cuts):
        piece = clause[start:end]
        if lines and not _starts_anew(lines[-1].strip(), piece.strip(), pantry):
            lines[-1] += piece
        else:
            lines.append(piece)
    return [_unjoined(line) for line in lines]


def _unjoined(text: str) -> str:
    joiner = re.match(_JOINER, text)
    return text[joiner.end() if joiner else 0 :].strip()


def _cuts(clause: str) -> list[int]:
    """Where a new ingredient could start."""
    numbers = list(re.finditer(NUMBERS, clause))
    joiners = list(re.finditer(_JOINER, clause))
    if numbers and numbers[0].start() and not split_unit(clause[numbers[-1].end() :].strip())[1]:
        # The amounts follow their names.
        return [len(clause) - len(split_unit(clause[number.end() :].strip())[1]) for number in numbers]
    starts = {number.start() for number in numbers} - {joiner.end() for joiner in joiners}
    return [*starts, *(joiner.start() for joiner in joiners)]


def _starts_anew(line: str, piece: str, pantry: Pantry) -> bool:
    joined = f"{line} {piece}"
    line, piece = _unjoined(line), _unjoined(piece)
    amount, name = split_amount(line)
    next_amount, next_name = split_amount(piece)
    if line.count("(") > line.count(")") or not name_key(name) or not name_key(next_name):
        return False
    if name_key(split_amount(joined)[1]) in pantry.tree.names:
        return False
    if piece[0].isdigit() and name_key(f"{name} {piece.split()[0]}") in pantry.tree.names:  # "Licor 43"
        return bool(next_amount and next_amount.unit)
    first = readable(line, pantry)
    if not (amount and next_amount):
        return bool(first and (readable(piece, pantry) or not readable(joined, pantry)))
    # The number may belong to a brand: "2 oz Wild Turkey 101 rye".
    second = readable(piece, pantry)
    is_one_bottle = second and (not first or is_among(first, [second], pantry)) and readable(joined, pantry)
    return not (amount.unit and not next_amount.unit and is_one_bottle)
