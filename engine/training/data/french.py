"""The lines of 1001cocktails in English, so that the English parser can read them."""

import re
from functools import cache

from engine.drinks.ingredient_words import name_key
from engine.files import read_table, split_cell


@cache
def _glossary(kind: str) -> dict[str, str]:
    rows = (row for row in read_table("french") if row["kind"] == kind)
    return {name_key(french): row["english"] for row in rows for french in split_cell(row["french"])}


def english_line(line: str) -> str:
    """Translate "2.0|traits de|sirop de fraises" into "2.0 dash strawberry syrup"."""
    quantity, unit, name = line.split("|", 2)
    measure = _glossary("unit").get(name_key(re.sub(r"\b(?:de|d')$", "", unit)), "")
    english = _english(name)
    if not english:
        return ""
    line = measure.format(english) if "{}" in measure else f"{measure} {english}"
    return f"{quantity} {line.strip()}".strip() if quantity or "{}" in measure else english


def _english(name: str) -> str:
    """The English name. One with no French words in it is left as it is, and "" is one that is not known."""
    bare = re.sub(r" *\(.*", "", name)
    if english := _glossary("name").get(name_key(bare)):
        return english
    form, *rest = re.split(r" (?:de |d'|à la |à l'|au |aux )", bare, maxsplit=1)
    if not rest:
        return bare
    pattern, flavour = _glossary("form").get(name_key(form)), _english(rest[0])
    return pattern.format(flavour) if pattern and flavour else ""
