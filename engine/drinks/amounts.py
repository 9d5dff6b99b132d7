"""The amount at the start or the end of a recipe's line: "1 1/2 oz", "2-3 dashes", "half a"."""

import re
import unicodedata

from msgspec import Struct

from engine.drinks.ingredient_words import is_filler, name_key
from engine.drinks.units import measures
from engine.errors import Refusal

_NUMBER = r"\d+[ +-]+\d/\d\d?(?!\d)|\d+/\d+|[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d*[.,]\d+|\d+"
# Not the numbers in "47% gin", "100 proof rye", "2:1 syrup", "12 year Scotch" or "7-Up".
_NOT_A_NAME = r"(?![\d/]|[.,:]\d|[ -]?(?:%|percent|proof|years?\b|up\b))"
NUMBERS = rf"(?i)(?<![\w.:/])(?>({_NUMBER}))(?: *(?:-|to|or) *(?>({_NUMBER})))?{_NOT_A_NAME}"
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {
    "one and a half": "1.5",
    "three quarters": "3/4",
    "a quarter": "1/4",
    "one quarter": "1/4",
    "a third": "1/3",
    "a half": "1/2",
    "one half": "1/2",
    "half(?! and half| ?& ?half)": "1/2",
    "a couple": "2",
    "(?:a )?few|several": "3",
    **{word: str(number) for number, word in enumerate(_COUNTING.split(), start=1)},
}
_SPOKEN = rf"(?i)^(?:{'|'.join(f'({words})' for words in _WORDS)}) (?!up\b|roses\b)"


class Amount(Struct, frozen=True):
    count: float
    most: float = 0.0  # the top of a range
    unit: str = ""  # "" for a bare number


def plain_numbers(text: str) -> str:
    """Write "1½" as "1 1/2", with one kind of dash and one kind of space."""
    if not text.isascii():
        text = re.sub("(?<=\\d)(?=[¼-¾⅐-⅞])", " ", re.sub("[®™]", "", text))
        text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    return re.sub(r"[^\S\n]+", " ", re.sub("[‐-―−]", "-", text)).strip()


def split_amount(text: str) -> tuple[Amount | None, str]:
    """The amount that a line starts or ends with, and the rest of the line."""
    amount, rest = _leading(text)
    if amount:
        # The same amount again, in another unit: "2 oz (60 ml) gin", "2 oz / 60 ml gin".
        again, after = _leading(re.sub(r"^[(/] ?", "", rest)) if rest.startswith(("(", "/")) else (None, "")
        if again and again.unit and amount.unit:
            return amount, after.lstrip(") ")
        if again and again.unit and not again.most:  # "2 (750 ml) bottles"
            return Amount(amount.count * again.count, unit=again.unit), split_unit(after.lstrip(") "))[1]
        return amount, rest
    for number in re.finditer(NUMBERS, text):
        amount, rest = _leading(text[number.start() :])
        if amount and not rest.strip(" .)"):
            return amount, text[: number.start()].rstrip(" ,:=(.-")
    return None, text


def split_unit(text: str) -> tuple[str, str]:
    """The unit that the text starts with, or "", and the rest."""
    words = text.split(" ")
    skipped = 0
    while skipped < len(words) and name_key(words[skipped]) not in measures() and _is_size(words[skipped]):
        skipped += 1
    for size in (2, 1):
        unit = " ".join(words[skipped : skipped + size])
        found = re.fullmatch(r"([^/(]+?)(?:\(e?s\))?([/(].*)?", unit)
        if (
            found
            and (key := name_key(found[1]))
            and (name := key if key in measures() else key.replace(" ", "")) in measures()
        ):
            rest = " ".join([found[2] or "", *words[skipped + size :]]).strip()
            return measures()[name].name, re.sub(r"(?i)^of ", "", rest)
    return "", text


def _is_size(word: str) -> bool:
    return word.isalpha() and (
        is_filler(name_key(word))
        or word.lower() in ("heaped", "heaping", "level", "scant", "generous", "long")
    )


def _leading(text: str) -> tuple[Amount | None, str]:
    if spoken := re.match(_SPOKEN, text):
        text = f"{list(_WORDS.values())[(spoken.lastindex or 1) - 1]} {text[spoken.end() :]}"
    if number := re.match(NUMBERS, text):
        count, most = _value(number[1]), _value(number[2] or "0")
        unit, rest = split_unit(text[number.end() :].lstrip(" -").removeprefix("x "))
        if number[2] and most < count:
            raise Refusal(f"The range “{number[0]}” runs backwards. Put the smaller amount first.")
        return Amount(count, most if most > count else 0.0, unit), rest
    unit, rest = split_unit(text)  # "a dash of bitters", "pinch salt"
    if unit and rest and unit != "piece" and (measures()[unit].kept or re.match("(?i)an? ", text)):
        return Amount(1, unit=unit), rest
    if article := re.match(r"(?i)an? ", text):
        return None, text[article.end() :]
    return None, text


def _value(number: str) -> float:
    if "/" in number:
        *whole, top, bottom = (float(piece) for piece in re.findall(r"\d+", number))
        if not bottom:
            raise Refusal(f"“{number}” is not an amount. Write a fraction such as 3/4.")
        return sum(whole) + top / bottom
    is_thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number)
    return float(number.replace(",", "" if is_thousands else "."))
