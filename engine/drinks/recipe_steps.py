"""What a recipe's method pours that its list leaves out: "add 100 ml of tonic", "rinse with absinthe"."""

import re
from collections.abc import Iterator, Sequence

from engine.drinks.amounts import NUMBERS, split_amount
from engine.drinks.ingredient import Role
from engine.drinks.ingredient_names import is_unsafe, named_in
from engine.drinks.instructions import is_instruction, toppings_in
from engine.drinks.pantry import Match, Pantry
from engine.drinks.recipe_lines import Written, is_among, read_line, readable
from engine.drinks.units import measures

_TOPS = (Role.FIZZ, Role.MIXER, Role.JUICE, Role.WINE)
_INCIDENTAL = (Role.PRODUCE, Role.SEASONING, Role.MIXER, Role.ICE)
_BREAK = r"(?i),? (?:and|with|into|in|over|to|for|until|on|then) |[,;] "
_START = rf"{NUMBERS}|\b(?:an?|one|two|three|half an?) (?=\w+ of |ounce|oz\b)|(?<=^add )"
# Sizes of what holds the drink, and more of what is already listed.
_NO_ADDITION = (
    r"(?i)\b(?:glass(?:es)?|jar|mug|pitcher|jug|ice|more|rest|remain\w+|of (?:those|these|this|it))\b"
)
_VESSEL = r"(?i)\b\w+(?: sour)? (?:glass|flute|saucer|mug|bottle)"
_RINSE = r"(?i)\brinse\b[^.,]{0,40}? with ([^.,]+?)(?= and |[.,]|$)"


def with_toppings(written: Sequence[Written], steps: str, pantry: Pantry) -> list[Written]:
    """The lines and the top-ups that only the steps mention. "Top with the soda" is not a second soda."""
    mentioned = (readable(f"top with {text}", pantry) for text in toppings_in(steps))
    lines: list[Written] = []
    for line in (*written, *(line for line in mentioned if line and _is_topping(line))):
        is_mention = line.top and (line.amount is None or line not in written)
        if not (is_mention and is_among(line, lines, pantry)):
            lines.append(line)
    return lines


def _is_topping(line: Written) -> bool:
    return line.poured.ingredient.role in _TOPS


def with_steps(
    listed: Sequence[Written], steps: Sequence[str], pantry: Pantry
) -> tuple[list[Written], list[str]]:
    """All that goes into the drink, and notes on whatever the steps name that was added or passed over."""
    lines, notes = with_toppings(listed, ". ".join(steps), pantry), []
    known = list(lines)
    steps = [re.split(r"(?i)\b(?:garnish|decorate|rim)", step)[0] for step in steps]
    for text in dict.fromkeys(text for step in steps for text in _poured_in(step)):
        if re.search(_NO_ADDITION, text) and not is_unsafe(text) and (listed or not readable(text, pantry)):
            continue
        # Where the steps are all there is, they are held to the standard of a list.
        is_strict = is_unsafe(text) or (not listed and _has_volume(text))
        line = read_line(text, pantry) if is_strict else readable(text, pantry)
        if line is None:
            if _has_volume(text) or text.startswith("top with"):
                notes.append(f"I could not read “{text}” in the method, so I left it out.")
        elif (line.amount or line.top or not line.match.correction) and not _is_listed(
            line, known if line.amount else lines, pantry
        ):
            lines.append(line)
            if listed and line.match.ingredient.role is not Role.ICE:
                notes.append(f"The method adds {line.poured.name}, so I counted it.")
    for name in dict.fromkeys(_unlisted(steps, lines, pantry)):
        notes.append(f"The method mentions {name} with no amount, so I left it out.")
    return lines, notes


def _poured_in(step: str) -> Iterator[str]:
    """Each phrase of a step that could be a line of the list."""
    for topping in toppings_in(step):
        yield "top with " + re.split(r" (?:by|without|when|until|to the) ", topping)[0]
        step = step.replace(topping, "", 1)
    for rinse in re.findall(_RINSE, step):
        yield f"{rinse} to rinse"
        step = step.replace(rinse, "", 1)
    for piece in re.split(_BREAK, step):
        if start := re.search(_START, piece):
            floated = "float " if re.match(r"(?i)float", piece) else ""
            yield floated + piece[start.start() :].rstrip(".! ")


def _has_volume(text: str) -> bool:
    amount, name = split_amount(text.removeprefix("float "))
    return bool(amount and amount.unit and measures()[amount.unit].ml and name)


def _is_listed(line: Written, others: Sequence[Written], pantry: Pantry) -> bool:
    """A measured "dark rum" is more than a mention of the white rum in the list."""
    if line.amount is None:
        is_whipped = line.match.ingredient.name == "whipped cream" and any(
            other.match.ingredient.name == "cream" for other in others
        )
        return is_whipped or is_among(line, others, pantry)
    kinds = pantry.lineage(line.poured.ingredient)
    return any(
        other.poured.ingredient.name in kinds
        or line.match.ingredient.name in pantry.tree.traces(other.poured.ingredient)
        or (line.is_loose and other.poured.ingredient.role is line.poured.ingredient.role)
        for other in others
    )


def _unlisted(steps: Sequence[str], lines: Sequence[Written], pantry: Pantry) -> Iterator[str]:
    for step in filter(is_instruction, steps):
        for named in named_in(re.sub(_VESSEL, ",", step), pantry.tree):
            matters = named.name not in pantry.tree.groups and named.role not in _INCIDENTAL
            if matters and not is_among(Written(Match(named), Match(named)), lines, pantry):
                yield named.name
