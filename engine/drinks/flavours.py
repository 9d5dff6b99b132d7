"""The flavour axes that cocktails, wine, beer and whisky share."""

AXES = (
    "sweet", "sour", "bitter", "smoky", "fruity", "citrus", "floral", "herbal",
    "spicy", "oaky", "roasty", "nutty", "creamy", "savoury", "rich",
)  # fmt: skip

Flavours = dict[str, float]
"""How much of each axis, from 0 to 1. Absent axes are left out."""


def parse_flavours(cell: str) -> Flavours:
    """Read a table cell such as "smoky:3 fruity:1", where 1 is a hint and 3 dominates."""
    levels = (entry.split(":") for entry in cell.split())
    return {axis: round(int(level) / 3, 2) for axis, level in levels}
