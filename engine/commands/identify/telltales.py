"""What a description gives away that the sommelier's models have no label for, such as cork taint."""

import re

from engine.drinks.drink import Kind
from engine.files import read_table, split_cell
from engine.text import fold

_DENIED = re.compile(r"(?i)\b(?:no|not|without)\b[^,;.]*")


def telltales(kind: Kind, description: str) -> list[str]:
    said = f" {fold(_DENIED.sub(' ', description))} "
    return [
        row["remark"]
        for row in read_table("telltales")
        if row["kind"] == kind
        and sum(f" {words} " in said for words in split_cell(row["words"])) >= int(row["needed"])
    ]
