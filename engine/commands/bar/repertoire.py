"""The drinks that a shelf is judged by: the classics and a person's saved recipes, as they rate them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from engine.commands.bar.home_bar import drinks_of, needs_of_drinks
from engine.commands.reply import Item, Line, Style
from engine.commands.session import Session
from engine.drinks.classics import load_book
from engine.drinks.drink import Kind
from engine.taste.known import known_drinks, standing_of
from engine.taste.menu import Menu

_WORTH_PER_POINT = 2.0  # a drink predicted one point higher counts double
_WORTH_PER_FAME = 1.5  # or obscure variations, of which there are far more, would decide every purchase


class Repertoire:
    """A drink is known by its position. In a group nobody's taste is used, so fame alone decides."""

    def __init__(self, session: Session) -> None:
        self.all, self.needs = drinks_of(session), needs_of_drinks(session)
        self._first_saved = len(load_book())
        saved = [each.drink for each in self.all[self._first_saved :]]
        self._is_personal = not session.in_group
        # Before a cocktail is rated, a prediction is only the crowd's, and that is weak evidence.
        self._is_ranked = self._is_personal and Kind.COCKTAIL in session.palate.counts
        self._predicted: list[float] = [] if self._is_personal else [0.0] * len(self.all)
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
            _WORTH_PER_POINT ** (predicted - usual) * _WORTH_PER_FAME ** (drink.fame - 1)
            for predicted, drink in zip(self._predicted, self.all, strict=True)
        ]

    def best_first(self, positions: Iterable[int]) -> list[int]:
        """By predicted rating, then as a bartender would offer them."""
        return sorted(
            positions, key=lambda at: (-self._predicted[at] * self._is_ranked, -standing_of(self.all[at]), at)
        )

    def names(self, positions: Iterable[int]) -> list[str]:
        """The worthiest first."""
        ranked = sorted(positions, key=lambda at: -self.worths[at])
        return [self._shown(at) for at in (ranked if self._is_ranked else self.best_first(ranked))]

    def legend(self, positions: Sequence[int]) -> list[Line]:
        return [Line("With the rating that you would probably give.", Style.NOTE)] * bool(
            positions and self._is_ranked
        )

    def item(self, at: int, remark: str) -> Item:
        name = self.all[at].name
        text = f"{self._shown(at)} ({remark})" if remark else self._shown(at)
        if not self._is_personal:
            return Item(name, text, command=f"/recipe {name}", kind="cocktail", note=remark or None)
        return Item(
            name,
            f"{self._predicted[at]:.1f}  {text}" if self._is_ranked else text,
            command=f"/recipe {name}",
            kind="cocktail",
            predicted=self._predicted[at],
            low=self._lows[at],
            high=self._highs[at],
            note=remark or None,
        )

    def _shown(self, at: int) -> str:
        return self.all[at].name + (" [saved]" if at >= self._first_saved else "")
