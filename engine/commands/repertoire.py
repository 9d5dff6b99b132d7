"""The drinks that a shelf is judged by, the classics and a person's saved recipes, as that person would rate them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from engine.commands.home_bar import recipes_of
from engine.commands.reply import Item, Line, Style
from engine.commands.session import Session
from engine.drinks.classics import load_book
from engine.drinks.drink import Drink, Kind
from engine.taste.menu import Menu, known_drinks

_SAVED_FAME = 3
_WORTH_PER_POINT = 2.0  # a drink predicted one point higher counts double
_WORTH_PER_FAME = 1.5  # or obscure variations, of which there are far more, would decide every purchase


class Repertoire:
    """A drink is known by its position. In a group nobody's taste is used, so fame alone decides."""

    def __init__(self, session: Session) -> None:
        self.recipes, self.needs = recipes_of(session)
        self._fames = [classic.fame for classic in load_book()]
        saved = [Drink(Kind.COCKTAIL, each.name, recipe=each) for each in self.recipes[len(self._fames) :]]
        self._first_saved = len(self._fames)
        self._fames += [_SAVED_FAME] * len(saved)
        self._is_personal = not session.in_group
        self._predicted: list[float] = [] if self._is_personal else [0.0] * len(self.recipes)
        self._lows: list[float] = []
        self._highs: list[float] = []
        if self._is_personal:
            for menu in (known_drinks(Kind.COCKTAIL), *([Menu(saved)] if saved else [])):
                lows, highs = session.palate.ranges(menu)
                self._predicted += session.palate.means(menu).round(1).tolist()
                self._lows += lows.round(1).tolist()
                self._highs += highs.round(1).tolist()

    @cached_property
    def worths(self) -> list[float]:
        """How much it would mean to be able to make each drink. 1 is a usual rating for an obscure one."""
        usual = sum(self._predicted) / len(self._predicted)
        return [
            _WORTH_PER_POINT ** (predicted - usual) * _WORTH_PER_FAME ** (fame - 1)
            for predicted, fame in zip(self._predicted, self._fames, strict=True)
        ]

    def best_first(self, positions: Iterable[int]) -> list[int]:
        """By predicted rating, then by fame."""
        return sorted(positions, key=lambda at: (-self._predicted[at], -self._fames[at], at))

    def names(self, positions: Iterable[int]) -> list[str]:
        """The worthiest first."""
        return [self._shown(at) for at in sorted(positions, key=lambda at: -self.worths[at])]

    def legend(self, positions: Sequence[int]) -> list[Line]:
        return [Line("With the rating that you would probably give.", Style.NOTE)] * bool(
            positions and self._is_personal
        )

    def item(self, at: int, remark: str) -> Item:
        name = self.recipes[at].name
        text = f"{self._shown(at)} ({remark})" if remark else self._shown(at)
        if not self._is_personal:
            return Item(name, text, command=f"/recipe {name}", kind="cocktail", note=remark or None)
        return Item(
            name,
            f"{self._predicted[at]:.1f}  {text}",
            command=f"/recipe {name}",
            kind="cocktail",
            predicted=self._predicted[at],
            low=self._lows[at],
            high=self._highs[at],
            note=remark or None,
        )

    def _shown(self, at: int) -> str:
        return self.recipes[at].name + (" [saved]" if at >= self._first_saved else "")
