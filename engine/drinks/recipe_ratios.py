"""Proportions without a unit, spelt out as parts: "2:1:1", "25% gin", "1/3 vermouth"."""

import math
import re

from engine.drinks.amounts import split_amount
from engine.drinks.instructions import is_instruction
from engine.drinks.pantry import Pantry
from engine.errors import Refusal
from engine.text import fold

_RATIO = r"(?<![\d.:])\d{1,2}(?:\.\d+)?(?::\d{1,2}(?:\.\d+)?)+(?![\d:])"
_SHARE = r"(?:(\d{1,2}(?:\.\d+)?) ?%|(\d)/([1-9]\d?)) (?:of )?(.+)"
_PARTS_IN_A_GLASS = 3


def ratio_in_parts(clauses: list[str], pantry: Pantry) -> list[str]:
    """Spell out a ratio that has a number for each name: "2:1:1 rum, lime, syrup"."""
    steps = [clause for clause in clauses if is_instruction(clause)]
    numbers, names = _split_ratio(", ".join(clause for clause in clauses if clause not in steps))
    if not numbers:
        return clauses
    matches, rest = pantry.scan(names)
    is_bare = set(map(fold, rest)) <= {"and", "to"} and not any(match.correction for match in matches)
    if is_bare and len(matches) == len(numbers):
        return [f"{part} parts {match.name}" for part, match in zip(numbers, matches, strict=True)] + steps
    if len(numbers) > 2:
        raise Refusal(f"The ratio {':'.join(numbers)} needs one ingredient that I know for each number.")
    return clauses


def _split_ratio(row: str) -> tuple[list[str], str]:
    """The numbers of "2:1:1 rum, lime, syrup" or "gin and tonic 1:3", and the rest."""
    found = re.match(_RATIO, row) or re.search(rf"{_RATIO}(?=\)?$)", row)
    if not found:
        return [], row
    return found[0].split(":"), (row[: found.start()] + row[found.end() :]).strip(" ,()")


def shares_in_parts(lines: list[str]) -> list[str]:
    """Percentages, or the bare fractions of old books, are shares if they add up to the whole drink."""
    shares = {}
    for line in lines:
        amount, _ = split_amount(line)
        if (found := re.fullmatch(_SHARE, line)) and not (amount and amount.unit):
            percent, top, bottom, name = found.groups()
            shares[line] = (float(percent) / 100 if percent else int(top) / int(bottom), name)
    is_measured = any(re.search(r"(?i)\d ?(?:oz|ounce|ml|cl)", line) for line in lines)
    if (
        is_measured
        or len(shares) < 2
        or not math.isclose(sum(s for s, _ in shares.values()), 1, abs_tol=0.011)
    ):
        return lines
    parts = {line: f"{share * _PARTS_IN_A_GLASS:g} parts {name}" for line, (share, name) in shares.items()}
    return [parts.get(line, line) for line in lines]
