"""What a front end's lists, sliders and forms offer, and where they stand after a typed command."""

from msgspec import Struct
from msgspec.structs import replace

from db.errors import StorageError
from engine.classify.fields import fields
from engine.commands.caller import Caller
from engine.commands.completion import Completion, complete
from engine.commands.mix.cards import recipe_reply
from engine.commands.mix.order import order_of, served_recipe
from engine.commands.reply import Item, Line, Reply, Style
from engine.commands.session import Session
from engine.commands.tipple import Tipple
from engine.errors import Refusal
from engine.mixing.wish import load_moods
from engine.text import fold

_FLAVOUR_SLIDER = (10, 5, 1)
_SLIDERS = {("beer", "abv"): (14, 5, 0.5), ("beer", "ibu"): (120, 30, 5), ("whisky", "abv"): (70, 43, 1)}
_WINE_WORDS = (
    "red, white, pale, inky, light, full-bodied, crisp, tannic, sweet, lemon, green apple, peach, "
    "gooseberry, lychee, pineapple, strawberry, sour cherry, plum, blackcurrant, jammy, roses, violets, "
    "grassy, green pepper, black pepper, butter, vanilla, cedar, tobacco, leather, tar, earthy, flint, petrol"
)


class Figure(Struct, frozen=True):
    """One `name=value` that `/beer`, `/whisky` or `/quality` takes."""

    name: str
    unit: str
    slider: tuple[float, float, float]  # its top, where it starts, and its step


class Request(Struct, frozen=True):
    """What was asked of `/make`."""

    ingredients: list[str]  # with what is ruled out, as "no egg"
    moods: list[str]
    strength: float | None


class Controls:
    def __init__(self, tipple: Tipple, caller: Caller) -> None:
        self._tipple = tipple
        self._caller = caller
        self._book: dict[str, Item] = {}
        self._book_revision: tuple[int, int] | None = None

    def complete(self, line: str) -> list[Completion]:
        try:
            return complete(Session(self._tipple.database, self._caller), line)
        except StorageError:
            return []  # The command itself will say what is wrong.

    def figures(self, kind: str) -> list[Figure]:
        return [
            Figure(name, field.unit, _SLIDERS.get((kind, name), _FLAVOUR_SLIDER))
            for name, field in fields(kind).items()
        ]

    def wine_words(self) -> list[str]:
        """A start for someone who has never described a wine."""
        return _WINE_WORDS.split(", ")

    def recipes(self, search: str) -> list[Item]:
        """Saved recipes and classics: by a name that is half typed, and then by what is in them."""
        if (revision := self._tipple.revision(self._caller)) != self._book_revision or revision is None:
            self._book = {
                f" {fold(item.name)}": item for item in [*self._items("/saved"), *self._items("/recipe")]
            }
            self._book_revision = revision
        every, start = self._book.values(), f" {fold(search)}"
        named = [self._book[key] for key in sorted(self._book, key=lambda key: key != start) if start in key]
        if not search:
            return named
        reply = self._tipple.answer(f"/recipe {search}", self._caller)
        meant = [item for item in every if reply.recipe and item.name == reply.recipe.name]
        return list({item.name: item for item in [*named, *(reply.items or meant)]}.values())

    def _items(self, command: str) -> list[Item]:
        reply = self._tipple.answer(command, self._caller)
        if not reply.ok:
            raise Refusal(reply.text)
        return reply.items or []

    def restated(self, reply: Reply) -> Reply | None:
        """A served recipe again, if its units or what the person avoids have changed since."""
        session = Session(self._tipple.database, self._caller)
        serving, recipe, _ = served_recipe(session, f"#{reply.serving}")
        now = recipe_reply(session, recipe, order_of(serving))
        return None if _essentials(now) == _essentials(reply) else replace(now, serving=serving.id)

    def moods(self) -> list[str]:
        return list(load_moods())

    def request_behind(self, reply: Reply) -> Request | None:
        """None for a drink that was not invented, such as a classic."""
        serving = Session(self._tipple.database, self._caller).serving(reply.serving)
        wish = order_of(serving).wish if serving else None
        if wish is None:
            return None
        ruled_out = [f"no {name}" for name in sorted(wish.exclusions.names)]
        strength = round(sum(wish.strength) / 2, 1) if wish.strength else None
        return Request([*(pour.name for pour in wish.asked), *ruled_out], list(wish.moods), strength)


def _essentials(reply: Reply) -> list[Line]:
    """The amounts, and the warnings above them."""
    last = max(at for at, line in enumerate(reply.lines) if line.style is Style.ROW)
    return [line for line in reply.lines[: last + 1] if line.style in (Style.ROW, Style.WARNING)]
