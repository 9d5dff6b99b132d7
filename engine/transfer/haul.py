"""What an import is told, and what it finds."""

from collections.abc import Callable, Mapping

from msgspec import Struct, field

from engine.drinks.drink import Drink, Rating
from engine.drinks.ingredient import Ingredient
from engine.drinks.measures import Unit
from engine.drinks.pantry import Pantry
from engine.drinks.recipe import Recipe
from engine.errors import Refusal
from engine.mixing.shelf import Bottle


class Question(Refusal):
    """The file can be read in several ways. Each choice is an answer, "scale=5", not yet a command."""


class Answers(Struct, frozen=True):
    """What the person has said about their file."""

    scale: str = ""
    dates: str = ""
    drink: str = ""  # a column, by name or number
    rating: str = ""


class Importer(Struct, frozen=True):
    """The person whose file it is."""

    answers: Answers
    pantry: Pantry
    drinks: Callable[[], Mapping[str, Drink]]  # their own recipes and what they have rated, by folded name
    progress: Callable[[int], None]


class Preferences(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """None where the person has never chosen."""

    unit: Unit | None = None
    standard_drink_g: float | None = None


class Belongings(Struct, forbid_unknown_fields=True):
    """All that a person keeps besides ratings. These are also the export's keys, so none may be renamed."""

    settings: Preferences = field(default_factory=Preferences)
    avoid: list[str] = []
    shelf: list[Bottle] = []
    swaps: dict[str, list[str]] = {}  # what may stand in for each ingredient
    ingredients: list[Ingredient] = []
    recipes: list[Recipe] = []
    quiz: dict[str, str] = {}  # for each drink asked about, "never" or the source of its rating


class Haul(Struct):
    origin: str  # "Untappd"
    ratings: list[Rating] = []
    belongings: Belongings = field(default_factory=Belongings)
    skipped: list[tuple[int, str]] = []  # row and reason
    notes: list[str] = []  # what was assumed, to be said out loud
    is_backup: bool = False
