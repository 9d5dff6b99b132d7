"""The amount at the start or the end of a recipe's line: "1 1/2 oz", "2-3 dashes", "half a"."""

import re
import unicodedata

from msgspec import Struct

from engine.drinks.ingredient_words import name_key, words_of
from engine.drinks.units import measures
from engine.errors import Refusal
from engine.text import NUMBER_WORDS

_NUMBER = r"\d+(?:[ +-]+| and )\d/\d\d?(?!\d)|\d+/\d+|[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d*[.,]\d+|\d+"
# Not the numbers in "47% gin", "100 proof rye", "2:1 syrup", "12 year Scotch" or "7-Up".
_NOT_A_NAME = r"(?![\d/]|[.,:]\d|[ -]?(?:%|percent|proof|years?\b|up\b))"
NUMBERS = rf"(?i)(?<![\w.:/])(?>({_NUMBER}))(?: *(?:-|to|or) *(?>({_NUMBER})))?{_NOT_A_NAME}"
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
    **{word: str(number) for number, word in enumerate(NUMBER_WORDS, start=1)},
}
_LONGEST_AMOUNT = 60  # characters
_ROUGHLY = r"(?i)^(?:about|around|approx(?:imately|\.)?|roughly|(?:a )?(?:scant|generous)(?= [\d.])) "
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
    # In American books, only the capital tells a tablespoon from a teaspoon.
    text = re.sub(r"(?<=\d) ?([tT])\.?(?= )", lambda spoon: " tbsp" if spoon[1] == "T" else " tsp", text)
    return re.sub(r"[^\S\n]+", " ", re.sub("[‐-―−]", "-", text)).strip()


def split_amount(text: str) -> tuple[Amount | None, str]:
    """The amount that a line starts or ends with, and the rest of the line."""
    amount, rest = _leading(text)
    if amount:
        return _with_second_amount(amount, rest)
    for number in re.compile(NUMBERS).finditer(text, max(len(text) - _LONGEST_AMOUNT, 0)):
        amount, rest = _leading(text[number.start() :])
        if amount and not rest.strip(" .)"):
            return amount, text[: number.start()].rstrip(" ,:=(.-")
    return None, text


def _with_second_amount(amount: Amount, rest: str) -> tuple[Amount, str]:
    link = re.match(r"(?:[(/+-]|to |plus ) ?|(?=\d+ ?[mc]l\b)", rest)
    second, after = _leading(rest[link.end() :]) if link else (None, "")
    if not (link and second and second.unit) or (amount.unit and not link[0]):
        return amount, rest
    after = after.lstrip(") ")
    if not amount.unit:  # "2 (750 ml) bottles", "2 x 25 ml"
        return Amount(amount.count * second.count, unit=second.unit), split_unit(after)[1]
    if link[0][0] in "(/" or not measures()[amount.unit].ml:  # "2 oz (60 ml)" says the same thing twice.
        return amount, after
    other = second.count * measures()[second.unit].ml / measures()[amount.unit].ml
    if link[0][0] in "+p":  # "1 oz plus 1 tsp"
        return Amount(amount.count + other, unit=amount.unit), after
    return Amount(amount.count, other if other > amount.count else 0.0, amount.unit), after  # "1 tsp to 1 oz"


def split_unit(text: str) -> tuple[str, str]:
    """The unit that the text starts with, or "", and the rest. It may follow words such as "heaped"."""
    words = re.sub(r"(?i)^([a-z]+\.?)(?=[/(]|-\d)", r"\1 ", re.sub(r"\(e?s\)", "", text)).split(" ")
    for start, word in enumerate(words):
        for end in (start + 2, start + 1):
            key = name_key(" ".join(words[start:end]))
            measure = measures().get(key) or measures().get(key.replace(" ", ""))
            if measure and words[start:end][-1][:1].isalpha():
                return measure.name, re.sub(r"(?i)^of ", "", " ".join(words[end:]))
        if name_key(word) not in words_of("filler"):
            break
    return "", text


def _leading(text: str) -> tuple[Amount | None, str]:
    text = re.sub(_ROUGHLY, "", text)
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
