"""One line of a recipe: "3/4 oz lime", "juice of half a lemon", "top with tonic"."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.amounts import Amount, plain_numbers, split_amount
from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_words import name_key
from engine.drinks.measures import counted_pour, scaled, usual_pour
from engine.drinks.pantry import Match, Pantry
from engine.drinks.recipe import Pour
from engine.drinks.units import DRY_SUGAR, WEIGHTS, measures, millilitres
from engine.errors import Refusal

MAX_ML = 20_000
MAX_LINE = 300  # characters
_FLOAT_ML = 15.0

_OPTIONAL = r"\b(?:optional(?:ly)?|if (?:desired|you like))\b:?"
_TO_TASTE = r"\b(?:(?:up )?to (?:your )?taste|as (?:needed|required|desired)|of (?:your )?choice)\b"
_TOP = (
    r"^(?:and |then )?(?:top(?:ped|up)?|fill(?:ed)?)\b(?: (?:it|up|off|to top|the glass|glass))*(?: with)?:?"
    r"|\b(?:to|for|on) (?:top(?:ping)?|fill)\b(?: up| off)?|\((?:top|top up)\)| top[ -]?up$| top$"
)
_FLOAT = r"\b(?:to |as a )?float(?:ed)?\b(?: of| with)?"
_RINSE = r"\b(?:to |for )rinse\b| rinse$|^rinse (?:the )?(?:glass )?with\b"
_GARNISH = (
    r"^garnish(?:ed)?(?: with|:)?|\(garnish\)| rim$| garnish$"
    r"|\b(?:for|to|as)(?: a| the)? (?:garnish\w*|decorat\w+|rim\w*|glass)\b"
)


class Written(Struct, frozen=True):
    """A line as it was written, before a bare number is given its unit."""

    match: Match
    poured: Match  # what is meant if it is measured by volume: the juice, where `match` is a fruit
    amount: Amount | None = None
    top: bool = False
    optional: bool = False
    garnish: bool = False

    @property
    def is_bare_liquid(self) -> bool:
        """As in "50 gin", which needs a unit, and not "1 egg" or "2 Angostura", which have one."""
        ingredient = self.match.ingredient
        is_counted = ingredient.piece or ingredient.unit or ingredient.role is Role.ICE
        return bool(self.amount and not self.amount.unit and not is_counted)

    @property
    def is_loose(self) -> bool:
        """It names only a family, as "the wine" does."""
        return bool(self.match.correction and not self.match.label)

    @property
    def is_assumed(self) -> bool:
        """It adds to the glass, yet the line does not say how much."""
        solid = self.match.ingredient.role in (Role.PRODUCE, Role.SEASONING, Role.ICE)
        return self.amount is None and not self.garnish and (self.top or not solid)


def read_line(text: str, pantry: Pantry) -> Written:
    if len(text) > MAX_LINE:
        raise Refusal(f"A recipe's line can be {MAX_LINE} characters at most.")
    said = text = plain_numbers(text)
    text, optional = _without(_OPTIONAL, text)
    text, _ = _without(_TO_TASTE, text)
    text, top = _without(_TOP, text)
    text, floated = _without(_FLOAT, text)
    text, rinse = _without(_RINSE, text)
    text = re.sub(r"(?i),? \(?(?:cut into|plus (?:more|extra))\b.*|,? or(?: more)?$", "", text)
    text, garnish = _without(_GARNISH, text)
    text, juiced = _without(r"^(?:the |fresh )?juice (?:of|from)\b|(?<=\d) juice of\b|,? juiced\b", text)
    amount, name = (None, text) if _is_one_name(text, pantry) else split_amount(text)
    if amount and name_key(name).startswith("juice of"):
        name, juiced = name.split(maxsplit=2)[-1], True
    if not name_key(name):
        raise Refusal(f"“{said}” names no ingredient. Write a line like this: 2 oz gin")
    match = pantry.resolve(name, whole=True)
    poured = pantry.resolve(name) if match.ingredient.name in pantry.tree.means else match

    if not (amount and amount.unit) and (unit := _unit_after(name, match.ingredient)):
        garnish = garnish or (amount is None and unit in ("wedge", "slice"))
        amount = replace(amount or Amount(1), unit=unit)
        match = replace(match, label="")
    elif juiced and not (amount and measures()[amount.unit or "piece"].ml) and match.ingredient.piece:
        fruits = amount or Amount(1)
        each = match.ingredient.piece
        amount = Amount(fruits.count * each, fruits.most * each, "ml")
    if amount is None and (rinse or floated):
        amount = Amount(1, unit="rinse") if rinse else Amount(_FLOAT_ML, unit="ml")
    return Written(match, poured, amount, top or floated, optional, garnish)


def readable(text: str, pantry: Pantry) -> Written | None:
    try:
        return read_line(text, pantry)
    except Refusal:
        return None


def is_among(line: Written, others: Iterable[Written], pantry: Pantry) -> bool:
    """Whether a mention such as "the wine" or "soda" points back at one of the other lines."""
    mentioned = set(pantry.lineage(line.poured.ingredient)) - pantry.tree.groups
    return any(
        not mentioned.isdisjoint(pantry.lineage(other.poured.ingredient))
        or (line.is_loose and other.poured.ingredient.role is line.poured.ingredient.role)
        or line.poured.ingredient.name in other.poured.ingredient.contains
        for other in others
    )


def bare_unit(written: Iterable[Written]) -> str:
    """The unit of a recipe's bare numbers: 50 gin is in ml, 5 gin in cl and 2 gin in oz."""
    lines = [(line, line.amount) for line in written if line.amount]
    bare = [amount.count for line, amount in lines if line.is_bare_liquid]
    if not bare:
        return ""
    strong = [
        amount.count for line, amount in lines if line.is_bare_liquid and line.match.ingredient.abv >= 15
    ]
    if max(strong or bare) >= 10:
        return "ml"
    stated = [amount.unit for _, amount in lines if amount.unit in ("cl", "oz", "part")]
    return stated[0] if stated else "cl" if max(strong or bare) >= 4 else "oz"


def to_pour(line: Written, bare: str) -> Pour:
    """The line as a pour. `bare` is the unit of the recipe's bare numbers, if it has any."""
    match, amount = line.match, line.amount
    if amount is None:
        match = line.poured if line.is_assumed else match
        pour = usual_pour(match.ingredient) if line.is_assumed else Pour(match.ingredient, 0.0)
        if line.is_assumed and match.ingredient.role is Role.FIZZ:
            pour = replace(pour, top=True)
    else:
        unit = amount.unit or _unit_of_bare(line, amount, bare)
        if measures()[unit].ml and unit not in (*WEIGHTS, "chunk") and not line.garnish:
            match = line.poured
        pour = _measured(match.ingredient, amount, unit)
    if line.garnish:
        pour = replace(pour, ml=0.0, ml_max=0.0)
    return replace(pour, label=match.label, top=pour.top or line.top, optional=line.optional)


def _measured(ingredient: Ingredient, amount: Amount, unit: str) -> Pour:
    measure = measures()[unit]
    if amount.count <= 0:
        raise Refusal(f"The amount of {ingredient.name} has to be more than 0.")
    if max(amount.count, amount.most) * max(measure.ml, ingredient.piece * measure.pieces, 1) > MAX_ML:
        raise Refusal(f"That is too much {ingredient.name}: a line can hold {MAX_ML // 1000} litres at most.")
    if unit == "shot" and ingredient.name == "espresso":  # The machine's shot, not the bar's.
        return scaled(usual_pour(ingredient), amount.count)
    if not measure.ml and not ingredient.piece and not ingredient.unit and ingredient.role is not Role.ICE:
        if unit == "piece":  # "1 whole espresso"
            return scaled(usual_pour(ingredient), amount.count)
        if ingredient.abv or ingredient.role in (Role.FIZZ, Role.SWEETENER):
            raise Refusal(f"Give {ingredient.name} in ml, cl or oz: it does not come in {measure.plural}.")
    pour = replace(
        counted_pour(ingredient, amount.count, unit), ml_max=millilitres(amount.most, unit, ingredient)
    )
    if measure.kept or not pour.ml:
        return pour
    # A cup of milk is shown in ml, and a cup of sugar in grams.
    if ingredient.sugar == DRY_SUGAR and unit == "cup":
        return replace(pour, count=pour.ml * DRY_SUGAR / 100, unit="g")
    return replace(pour, count=0.0, unit="")


def _unit_of_bare(line: Written, amount: Amount, bare: str) -> str:
    ingredient = line.match.ingredient
    if line.is_bare_liquid:
        return bare
    # Among bare numbers, "20 lime" and "3/4 lime" are juice. Elsewhere they count fruit.
    has_juice = line.poured.ingredient.name != ingredient.name
    if has_juice or ingredient.role in (Role.EGG, Role.SWEETENER, Role.MIXER):
        if amount.count >= 10 and bare in ("ml", ""):
            return "ml"
        if has_juice and bare in ("oz", "cl", "part"):
            return bare
    if ingredient.role is Role.BITTERS or ingredient.unit in (
        "leaf",
        "sprig",
        "dash",
        "drop",
        "pod",
        "scoop",
    ):
        return ingredient.unit
    return "piece"


def _unit_after(name: str, ingredient: Ingredient) -> str:
    """The unit in "mint leaves", "lime wedge" or "sugar cube"."""
    if ingredient.role not in (Role.PRODUCE, Role.SEASONING, Role.SWEETENER):
        return ""
    if not ingredient.piece:
        name = name.partition(" or ")[0]  # In "olive or lemon twist", only the lemon is twisted.
    own = name_key(ingredient.name).split()
    words = name_key(re.split(r"[,(]", name)[0]).split()[1:]
    units = [measures()[word] for word in words if word in measures() and word not in own]
    return units[-1].name if units and units[-1].kept else ""


def _is_one_name(text: str, pantry: Pantry) -> bool:
    """Some names hold a number or a unit: Licor 43, 151 rum, half and half."""
    return name_key(text) in pantry.tree.names


def _without(pattern: str, text: str) -> tuple[str, bool]:
    rest, found = re.subn(pattern, " ", text, flags=re.IGNORECASE)
    return (" ".join(re.sub(r"\(\W*\)", "", rest).split()).strip(" ,:-"), True) if found else (text, False)
