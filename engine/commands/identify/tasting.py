"""One drink as a person describes it, and all that the sommelier makes of it."""

from functools import cached_property
from itertools import islice

import numpy as np
from msgspec.structs import replace

from engine.classify import explanation
from engine.classify.fields import Scores
from engine.classify.joint import has_flavours, joint_odds, score_model
from engine.classify.note_reader import note_reader
from engine.classify.rough_scores import scores_in_words, whisky_scores_of
from engine.classify.scores import Reading, parse_scores
from engine.classify.stated import RED, WHITE
from engine.classify.sway import OTHER_COUNTRIES
from engine.classify.tasting_words import tasting_words
from engine.commands.reply import Candidate
from engine.drinks.catalogue import lookup
from engine.drinks.drink import Drink, Kind
from engine.drinks.entry import Category, Entry

_CANDIDATES = 5
_LIKELY_DETAIL = 0.45  # the odds, within its label, at which a finer style is named
_BLAND_DETAILS = ("Blended", "Single Malt", "Other Whiskey")  # These say nothing of the taste.
_NEAREST, _NEAREST_SEARCHED = 3, 200  # distilleries


class Tasting:
    def __init__(self, kind: Kind, words: str) -> None:
        self.kind, self.words = kind, words
        self._reader = note_reader(kind)
        self._reading = (
            Reading({}, scores_in_words(words), []) if kind == Kind.WINE else parse_scores(words, kind)
        )
        self.scores = self._reading.scores
        self.note = self._reader.read(self._reading.rest)

    @cached_property
    def _odds(self) -> np.ndarray:
        return joint_odds(self._reader, [self.note], [self.scores])[0]

    @cached_property
    def candidates(self) -> list[Candidate]:
        best = np.argsort(-self._odds, kind="stable")[:_CANDIDATES]
        return [Candidate(self._reader.labels.names[at], round(float(self._odds[at]), 4)) for at in best]

    @property
    def label(self) -> str:
        return self.candidates[0].label

    @property
    def _is_scored(self) -> bool:
        return bool(self.scores) and self.label in score_model(self.kind).labels

    def evidence(self) -> list[str]:
        words = explanation.evidence(self._reader, self.note, self._reading.rest, self.label)
        return words + (score_model(self.kind).evidence(self.scores, self.label) if self._is_scored else [])

    def corrections(self) -> list[str]:
        mended = {
            typed: word
            for typed, word in zip(self.note.typed, self.note.words, strict=True)
            if typed not in (word, f"{word}s") and typed not in tasting_words().groups
        }
        return [*self._reading.corrections, *(f"Read “{typed}” as {word}." for typed, word in mended.items())]

    def conflicts(self) -> list[str]:
        colours = {claim.what for claim in self.note.claims if not claim.is_denied} & {RED, WHITE}
        return [
            f"{entry.name} is {entry.colour}, and you say {colour}. I went by the colour."
            for colour in (colours if len(colours) == 1 else ())
            for entry in self._named
            if entry.drink.group in (RED, WHITE) and entry.colour not in ("", colour)
        ]

    def question(self) -> explanation.Question | None:
        return explanation.best_question(self._reader, self.note, self._odds)

    def missing_flavour(self) -> str | None:
        """The score to ask for, of someone who gives scores."""
        is_scoring = has_flavours(self.kind, self.scores)
        return score_model(self.kind).most_telling(self.scores) if is_scoring else None

    def usual_profile(self) -> Scores:
        return score_model(self.kind).profile(self.label) if self._is_scored else {}

    @cached_property
    def _named(self) -> list[Entry]:
        claims = [claim for claim in self.note.claims if not claim.is_denied and not claim.is_aside]
        return [entry for claim in claims if (entry := self._reader.labels.named(claim))]

    @cached_property
    def entry(self) -> Entry | None:
        """The catalogue's closest row: what the person named, or else a finer style, or else the label."""
        labels = self._reader.labels
        named = [entry for entry in self._named if labels.of(entry)[0] == self.label]
        if named:
            return max(named, key=lambda entry: (entry.category == Category.BRAND, bool(entry.parent)))
        return self._finer_entry() or labels.entry(self.label)

    def _finer_entry(self) -> Entry | None:
        """A beer's narrower style or a whisky's type, where the words point clearly to one."""
        if self.kind == Kind.WINE or not self.note.describes_a_drink:
            return None
        labels, details = self._reader.labels, self._reader.model.details(self.note.words, self.label)
        detail = max(details, key=details.__getitem__, default="")
        if details.get(detail, 0) < _LIKELY_DETAIL or detail in _BLAND_DETAILS:
            return None
        finer = labels.entry(detail)
        return finer if finer and labels.of(finer) in ([], [self.label]) else None

    @property
    def finer_name(self) -> str:
        broad = self._reader.labels.entry(self.label)
        return (
            self.entry.name
            if self.entry and self.entry is not broad and self.entry not in self._named
            else ""
        )

    def drink(self) -> Drink:
        """What a score given now would rate."""
        drink = self.entry.drink if self.entry else Drink(self.kind, self.label, style=self.label)
        if self.kind == Kind.WHISKY and not drink.country and self.label != OTHER_COUNTRIES:
            drink = replace(drink, name=f"{drink.name} from {self.label}", country=self.label)
        elif self.kind == Kind.WHISKY and self.entry is self._reader.labels.entry(self.label):
            drink = replace(drink, name=f"Whisky from {drink.country or 'elsewhere'}")
        return replace(drink, abv=self.scores.get("abv", drink.abv))

    def whisky_kin(self) -> tuple[str, list[str]]:
        """Its flavour family, and the distilleries that taste most like it, from its country if any do."""
        from engine.classify.whisky_scores import load_whisky_model

        model = load_whisky_model()
        scores = self.scores if has_flavours(self.kind, self.scores) else whisky_scores_of(self.note)
        ranked = model.nearest(scores, _NEAREST_SEARCHED)
        local = (
            name
            for name in ranked
            if (entry := lookup(name, Kind.WHISKY)) and self._reader.labels.of(entry) == [self.label]
        )
        return model.family(scores), list(islice(local, _NEAREST)) or ranked[:_NEAREST]
