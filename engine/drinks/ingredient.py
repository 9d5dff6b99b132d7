"""One thing that goes into a drink."""

from enum import StrEnum

from msgspec import Struct

from engine.drinks.flavours import Flavours


class Role(StrEnum):
    """The job that an ingredient does in a recipe."""

    SPIRIT = "spirit"
    FORTIFIED = "fortified"  # vermouth, sherry, port, quinquina
    WINE = "wine"  # still wine, sake
    LIQUEUR = "liqueur"
    AMARO = "amaro"  # bitter liqueurs and aperitivi
    BITTERS = "bitters"  # by the dash
    SOUR = "sour"  # lemon, lime, acids, vinegar
    SWEETENER = "sweetener"
    JUICE = "juice"  # juices and purées that lengthen more than they sour
    FIZZ = "fizz"  # anything carbonated, with or without alcohol: never shaken
    MIXER = "mixer"  # still and soft: water, tea, coffee
    DAIRY = "dairy"  # and its plant stand-ins
    EGG = "egg"  # and other foamers
    PRODUCE = "produce"  # fruit, vegetables and herbs, muddled or as garnish
    SEASONING = "seasoning"  # spices, sauces, flower waters
    ICE = "ice"


class Ingredient(Struct, frozen=True, omit_defaults=True):
    """Stored inside rated drinks, so a field may be added (with a default) but never renamed."""

    name: str
    role: Role
    parent: str | None = None
    abv: float = 0.0  # %
    sugar: float = 0.0  # g per 100 ml
    acid: float = 0.0  # %
    flavours: Flavours = {}
    allergens: tuple[str, ...] = ()
    pour: float = 0.0  # the usual amount, in ml
    count: float = 0.0  # with `unit`, the usual amount of what is counted and not poured: 8 leaves
    unit: str = ""
    piece: float = 0.0  # the ml that one whole piece adds to a drink
    fat: float = 0.0  # g per 100 ml
    contains: tuple[str, ...] = ()  # what it is made with, without being a kind of it: sloe gin has gin
