"""A strength written beside a name: "gin (47%)", "100 proof rye", "2:1 simple syrup"."""

import re

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.ingredient import Ingredient, Role

STRONGEST = 96  # % alcohol: distilling goes no further

_ALCOHOL = (
    r"(?i)(?:\bat |@ ?)?(?<!\d)(\d+(?:[.,]\d+)?)[ -]?(%|percent\b|proof\b)(?: ?(?:abv|alc|vol)\b[./]*)*"
)
_PURITY = r"(?i)\b100 ?% ?(?:(?:de |blue )?agave\b)?"  # No bottle is all alcohol, so this is not a strength.
_NONE = r"(?<![\d.,])0[.,]0\b(?! ?%)"  # as on the label of Guinness 0.0
_BONDED = r"(?i)\b(?:bottled[ -]in[ -]bond|bonded)\b"  # 100 proof by law
_BRIX = r"(?i)\b\d\d(?:\.\d)? ?°? ?brix"  # beside a ratio, it says the same again
_RATIO = r"\b([1-4](?:\.\d)?) ?(?::|sugar to|to) ?([1-4])\b(?: water)?"


class Stated(Struct, frozen=True):
    abv: float | None = None
    ratio: tuple[float, float] | None = None  # sugar to water, by weight

    def applied(self, ingredient: Ingredient) -> tuple[Ingredient, str]:
        """The ingredient at this strength, and the note that says so after its name."""
        # On milk or chocolate, a percentage is not alcohol.
        if self.abv is not None and (ingredient.abv or ingredient.role is Role.FIZZ):
            return replace(ingredient, abv=self.abv), f"({self.abv:g}%)"
        if self.ratio and ingredient.parent == "syrup":
            sugar, water = self.ratio
            share = sugar / (sugar + water)
            density = 1 + 0.375 * share + 0.175 * share**2
            return replace(ingredient, sugar=round(100 * share * density, 1)), f"({sugar:g}:{water:g})"
        return ingredient, ""


def split_stated(text: str) -> tuple[str, Stated]:
    """The text without the strength that it states, and that strength."""
    if "bond" in text.lower():
        text = re.sub(_BONDED, "100 proof" if "proof" not in text else "", text, count=1)
    if not any(map(str.isdigit, text)):
        return text, Stated()
    text = re.sub(_NONE, "0%", re.sub(_PURITY, " ", text))
    if found := re.search(_ALCOHOL, text):
        stated = Stated(abv=float(found[1].replace(",", ".")) / (2 if found[2].lower() == "proof" else 1))
    elif found := re.search(_RATIO, text):
        stated = Stated(ratio=(float(found[1]), float(found[2])))
    else:
        return text, Stated()
    text = re.sub(_BRIX, "", text)
    return re.sub(r"\(\W*\)", "", text.replace(found[0], " ", 1)).strip(), stated
