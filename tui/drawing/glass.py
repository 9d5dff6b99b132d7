"""A drink as a picture: its glass, with a band for each ingredient in proportion to the amount."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from math import hypot

from msgspec import Struct
from textual.color import Color
from textual.content import Content

from engine.commands.reply import RecipeCard
from engine.text import fold
from tui.drawing.text import Lines, ink

Pixels = dict[tuple[int, int], str]  # a colour for each (row, column). A terminal cell holds two rows.

_GLASS = "$glass"
_CLEAR = "#b4d3e0"
_SMALLEST_OUTLINED = 10  # rows. A smaller glass has no pixels to spare for its walls.
_WHITE = Color(255, 255, 255)
# The first colour with a word in the name wins, so "orange bitters" is bitters and "ginger beer" is ginger.
_TINTS = {
    "#3f9fe0": "blue",
    "#9a7bd1": "violette lavender",
    "#8f3a26": "bitters",
    "#57352a": "coffee espresso cola stout fernet cacao chocolate averna cynar amaro kahlua worcestershire",
    "#dc3545": "campari grenadine cranberry tomato strawberry strawberries raspberry cherry chilli",
    "#8e2c4d": "red port cassis mure sloe dubonnet blackberry pomegranate",
    "#eee2c8": "cream milk egg coconut orgeat aquafaba",
    "#cfe3df": "soda tonic water white blanco",
    "#e6d9a8": "simple sugar dry blanc lillet fino elderflower triple cointreau",
    "#f58a33": "aperol orange peach apricot mango passion marnier",
    "#f29b8a": "grapefruit rose pink",
    "#f2d653": "lemon lemonade pineapple yellow banana limoncello galliano suze",
    "#a8cf55": "lime olive",
    "#56ad6a": "mint menthe basil green absinthe melon cucumber",
    "#e3bd66": "ginger honey agave champagne prosecco sparkling cava wine lager apple cider falernum",
    "#9c4a32": "vermouth dark demerara maple punt",
    "#cf8a36": "whiskey whisky bourbon rye scotch cognac brandy rum amaretto benedictine sherry tea calvados",
}


class Shape(Struct, frozen=True):
    """Heights and widths are shares of the picture's."""

    rim: float
    floor: float  # of the bowl; a stem fills what is below
    width_at: Callable[[float], float]  # from 0 at the rim to 1 at the floor
    has_ice: bool = False


_TALL = Shape(0.13, 1, lambda _: 0.56, has_ice=True)
_SHORT = Shape(0.36, 1, lambda _: 0.8, has_ice=True)
_SHAPES = {
    "coupe": Shape(0.16, 0.6, lambda depth: (1 - depth**2.6 * 0.93) ** 0.5),
    "martini": Shape(0.14, 0.66, lambda depth: 1 - 0.94 * depth),
    "flute": Shape(0.08, 0.72, lambda depth: 0.44 * (1 - depth**5 * 0.8)),
    "wine": Shape(0.1, 0.68, lambda depth: 0.78 * (1 - (1.55 * depth - 0.6) ** 2) ** 0.5),
    "hurricane": Shape(0.08, 0.84, lambda depth: 0.66 * (1 - (1.5 * depth - 0.55) ** 4) ** 0.5, has_ice=True),
    "shot": Shape(0.5, 1, lambda _: 0.45),
    "rocks": _SHORT,
    "copper": _SHORT,
    "julep": _SHORT,
    "mug": Shape(0.28, 1, lambda _: 0.72),
}


def tints(names: Sequence[str]) -> list[str]:
    """A colour for each name. One that repeats is made darker, so that its band can be told apart."""
    plain = [_tint(name) for name in names]
    return [Color.parse(tint).darken(0.12 * plain[:at].count(tint)).hex for at, tint in enumerate(plain)]


def _tint(name: str) -> str:
    words = set(fold(name).split())
    return next((tint for tint, signs in _TINTS.items() if words.intersection(signs.split())), _CLEAR)


def glass(card: RecipeCard, rows: int) -> Lines:
    """`rows` lines of `2 * rows + 1` cells, so that the stem has a middle one to stand in."""
    shape = next((_SHAPES[word] for word in card.glass.split() if word in _SHAPES), _TALL)
    rim, floor = round(shape.rim * 2 * rows), round(shape.floor * 2 * rows)
    reaches = [round((rows - 1) * shape.width_at(at / (floor - rim - 1))) for at in range(floor - rim)]
    bowl = {rim + at: list(range(rows - reach, rows + reach + 1)) for at, reach in enumerate(reaches)}
    pixels = _garnish(card.garnish, rim, bowl[rim][-1], rows) | _stem(floor, rows)
    if rows >= _SMALLEST_OUTLINED:
        inside = {row: [x for x in bowl[row][1:-1] if x in bowl.get(row + 1, ())] for row in bowl}
        pixels |= {(row, x): _GLASS for row in bowl for x in bowl[row] if x not in inside[row]}
    else:
        inside = {row: bowl[row] for row in bowl if row < 2 * rows - 1}
        pixels |= {
            (row, x): _GLASS for row in bowl for x in bowl[row] if row > rim or x not in bowl[row][1:-1]
        }
    filled = {row: columns for row, columns in inside.items() if row > rim + rows // 12 and columns}
    pixels |= _liquid(card, filled, shape, rows)
    return [_line(pixels, row, 2 * rows + 1) for row in range(0, 2 * rows, 2)]


def _garnish(name: str, rim: int, edge: int, rows: int) -> Pixels:
    """A wheel on the rim, for any fruit or herb, if there is room to draw one."""
    tint, radius = _tint(name), min(rows // 4, rim)
    if tint == _CLEAR or radius < 2:
        return {}
    pale = Color.parse(tint).blend(_WHITE, 0.45).hex
    near = range(-radius, radius + 1)
    wheel = {(rim + y, edge + 1 - radius + x): hypot(x, y) for y in near for x in near}
    return {at: pale if far < radius - 0.6 else tint for at, far in wheel.items() if far < radius + 0.4}


def _stem(floor: int, rows: int) -> Pixels:
    stem = {(row, rows): _GLASS for row in range(floor, 2 * rows)}
    reach = round(rows * 0.42)
    return stem | {(2 * rows - 1, x): _GLASS for x in range(rows - reach, rows + reach + 1)}


def _liquid(card: RecipeCard, inside: dict[int, list[int]], shape: Shape, rows: int) -> Pixels:
    """The first ingredient is on top, as in the list beside it."""
    colours = tints([each.name for each in card.ingredients])
    poured = list(accumulate(each.ml for each in card.ingredients))
    area, above, cube = sum(map(len, inside.values())), 0, max(rows // 3, 2)
    pixels = {}
    for row, columns in inside.items():
        level = poured[-1] * (above + len(columns) / 2) / area
        tint = colours[min(bisect(poured, level), len(colours) - 1)]
        frosted = Color.parse(tint).blend(_WHITE, 0.35).hex
        layer, down = divmod(row - min(inside), cube + 1)
        for x in columns:
            across = (x - columns[0] - 1 + layer * (cube + 1)) % (2 * cube + 2)
            is_whole = columns[0] <= x - across and x - across + cube - 1 <= columns[-1]
            is_ice = shape.has_ice and down and across < cube and is_whole
            pixels[row, x] = frosted if is_ice else tint
        above += len(columns)
    return pixels


def _line(pixels: Pixels, row: int, width: int) -> Content:
    cells = (_cell(pixels.get((row, x)), pixels.get((row + 1, x))) for x in range(width))
    return Content.assemble(*(ink(glyph * len(list(run)), style) for (glyph, style), run in groupby(cells)))


def _cell(upper: str | None, lower: str | None) -> tuple[str, str]:
    if upper and lower:
        return ("█", f"{upper} on {upper}") if upper == lower else ("▄", f"{lower} on {upper}")
    return ("▀", upper) if upper else ("▄", lower) if lower else (" ", "")
