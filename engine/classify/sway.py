"""How what a person states changes a model's odds."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from engine.classify.stated import RED, ROSE, SPARKLING, WHITE, Claim
from engine.classify.words import Floats
from engine.drinks.beers import beer_style
from engine.drinks.catalogue import entries, lookup
from engine.drinks.drink import Kind
from engine.drinks.entry import Category, Entry

OTHER_COUNTRIES = "Other"

# What a name multiplies its labels' odds by. The longer the note, the likelier that a name is an aside.
_SETTLES, _SWAYS = 400.0, 8.0
_FLOOR = 0.02  # The odds that a named label starts from, even if the model has never heard of it.
_LESSER_GRAPE = 0.3  # of a place that grows several
_UNSAID_SPARKLE = 0.3  # Whoever says "a white" would have mentioned bubbles.
_RULED_OUT = 1e-3

_TOO_BROAD = ("Wine", "Red wine", "White wine", "Dessert wine", "Fortified wine", "Sparkling Blend", "Beer")


class Labels:
    """A model's labels, and after them the catalogue's styles that only a name can bring up."""

    def __init__(self, kind: Kind, learned: Sequence[str]) -> None:
        self.kind = kind
        self._learned = {entry.name: label for label in learned if (entry := self.entry(label))}
        styles = [entry for entry in entries(kind) if entry.category == Category.STYLE]
        self.names = list(dict.fromkeys([*learned, *(name for each in styles for name in self.of(each))]))
        self._columns = {name: column for column, name in enumerate(self.names)}
        self.sway = lru_cache(maxsize=4096)(self._sway)
        self._having = lru_cache(maxsize=None)(self._labels_having)

    def entry(self, label: str) -> Entry | None:
        """The catalogue's row for a label or a finer class, however a data set spells it."""
        return lookup(label, self.kind) or (beer_style(label) if self.kind == Kind.BEER else None)

    def of(self, entry: Entry) -> list[str]:
        """The labels that an entry may stand for, likeliest first. None, if it says nothing of them."""
        drink = entry.drink
        if entry.name in _TOO_BROAD:
            return []
        if self.kind == Kind.BEER:
            return [self._learned.get(drink.style) or self._learned.get(drink.group, drink.group)]
        if self.kind == Kind.WHISKY:
            is_placed = drink.country or entry.name in self._learned
            return [self._learned.get(drink.country, OTHER_COUNTRIES)] if is_placed else []
        if entry.name.startswith("Other "):  # a row for many rare grapes
            return [self._learned[entry.parent]] if entry.parent in self._learned else []
        if drink.group not in (RED, WHITE) and entry.category == Category.STYLE:
            return [self._learned.get(entry.name) or self._learned.get(entry.parent, entry.name)]
        return [self._learned.get(style, style) for style in entry.styles]

    def _sway(self, claims: tuple[Claim, ...], reach: float) -> Floats:
        """Two rows: what to multiply the odds by, and what then to add. `reach` falls from 1 with length."""
        pulls = np.zeros(len(self.names), np.float32)
        allowed = np.ones(len(self.names), np.float32)
        named = [(claim, entry) for claim in claims if (entry := self.named(claim))]
        for claim, entry in named:
            columns = [self._columns[label] for label in self.of(entry) if label in self._columns]
            if not claim.is_denied:
                pull = (_SWAYS if claim.is_aside else _SETTLES) ** reach
                pulls[columns] += [pull * (_LESSER_GRAPE if rank else 1) for rank in range(len(columns))]
            elif len(columns) == 1 and self.entry(self.names[columns[0]]) is entry:
                allowed[columns] = _RULED_OUT**reach  # "Not a Chablis" may still be a Chardonnay.
        sway = np.stack([1 + pulls, _FLOOR * reach * pulls])
        if self.kind == Kind.WINE:
            self._allow_blends(sway, [entry for claim, entry in named if not claim.is_denied])
            self._apply_looks(sway, claims, reach)
        return sway * allowed

    def named(self, claim: Claim) -> Entry | None:
        return None if claim.what in (RED, WHITE, ROSE, SPARKLING) else lookup(claim.what, self.kind)

    def _allow_blends(self, sway: Floats, named: list[Entry]) -> None:
        """Several grapes in one note are most often the parts of a blend."""
        grapes = {entry.name: entry.colour for entry in named if entry.category == Category.STYLE}
        if len(grapes) > 1:
            blends = self._having("blend") & np.any([self._having(each) for each in grapes.values()], axis=0)
            sway[0, blends] = np.maximum(sway[0, blends], 2 * sway[0].max())

    def _apply_looks(self, sway: Floats, claims: tuple[Claim, ...], reach: float) -> None:
        said = {claim.what for claim in claims if not claim.is_denied and not claim.is_aside}
        sparkling = self._having(SPARKLING)
        if SPARKLING in said and not sway[1, ~sparkling].any():  # A sparkling Shiraz is still Syrah.
            sway[0, sparkling] *= 4 * _SWAYS**reach
        for claim in claims:
            if claim.is_denied and claim.what not in said:
                sway[:, self._having(claim.what)] *= _RULED_OUT
        colours = said & {RED, WHITE, ROSE}
        if len(colours) != 1:
            return
        # Sparkling wines come in every colour.
        is_sparkling = SPARKLING in said or (sway[1, sparkling] > 0).any()
        fitting = self._having(*colours) | (sparkling & is_sparkling)
        if ROSE not in colours:
            sway[:, ~fitting] = 0
            sway[0, sparkling] *= 1 if is_sparkling else _UNSAID_SPARKLE
            return
        # A rosé is made from red grapes, so they stay as distant runners-up.
        sway[:, ~fitting] *= _RULED_OUT**reach * self._having(RED)[~fitting] / sway[0].max() ** 0.5
        sway[1, self._having(ROSE)] += _FLOOR * (not is_sparkling)

    def _labels_having(self, trait: str) -> np.ndarray:
        return np.array([trait in traits for traits in self._traits])

    @cached_property
    def _traits(self) -> list[tuple[str, ...]]:
        found = [(name, self.entry(name)) for name in self.names]
        return [
            (entry.colour, entry.drink.group, "blend" if "Blend" in entry.name else "") if entry else ()
            for name, entry in found
        ]
