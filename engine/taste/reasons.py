"""The model's terms, in words."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.drink import Kind
from engine.taste.features import split_feature

MOST_REASONS = 2
SMALLEST_REASON = 0.04  # points

PLURALS: dict[str, str] = {
    Kind.COCKTAIL: "cocktails",
    Kind.WINE: "wines",
    Kind.BEER: "beers",
    Kind.WHISKY: "whiskies",
}


class Term(Struct, frozen=True):
    """What one feature adds to one prediction, in points."""

    feature: str
    amount: float  # of the feature in the drink
    personal: float
    crowd: float
    tasted: bool  # whether any drink that the person rated had the feature

    @property
    def points(self) -> float:
        return self.personal + self.crowd


def subject(feature: str, amount: float = 1.0) -> str:
    """What a feature is about: "gin with lime juice", "smoky whiskies"."""
    scope, facet, value = split_feature(feature)
    drinks = PLURALS.get(scope, "drinks")
    match facet:
        case "pair":
            return value.replace("|", " with ")
        case "family":
            return f"the {value} family"
        case "flavour":
            return f"{'citrusy' if value == 'citrus' else value} {drinks}"
        case "group" if scope == Kind.WINE:
            return f"{value} {drinks}"
        case "strength":
            return f"{'stronger' if amount > 0 else 'lighter'} {drinks}"
        case "age":
            return f"{'older' if amount > 0 else 'younger'} {drinks}"
        case "country" | "region" | "maker":
            return f"{drinks} from {value}"
        case "word":
            return f"{drinks} labelled “{value}”"
    return value


def merged(terms: Iterable[Term]) -> list[Term]:
    """Largest first, with terms about one thing added up: smoke in whisky, and smoke in any drink."""
    by_topic: dict[str, Term] = {}
    for term in terms:
        _, facet, value = split_feature(term.feature)
        topic = value.lower() or facet
        if first := by_topic.get(topic):
            named = term if term.tasted and not first.tasted else first
            term = replace(named, personal=first.personal + term.personal, crowd=first.crowd + term.crowd)
        by_topic[topic] = term
    return sorted(by_topic.values(), key=lambda term: -abs(term.points))


def reasons_from(terms: Iterable[Term]) -> list[str]:
    """The largest terms, each credited to the person or to the crowd, whichever it owes more to."""
    return [_worded(term) for term in merged(terms)[:MOST_REASONS] if abs(term.points) >= SMALLEST_REASON]


def _worded(term: Term) -> str:
    verdict = "well" if term.points > 0 else "low"
    _, facet, value = split_feature(term.feature)
    if facet == "repeat":
        return f"you gave it {value}"
    about = "it" if facet == "crowd" else subject(term.feature, term.amount)
    if abs(term.crowd) > abs(term.personal):
        return f"other people rate {about} {verdict}"
    return f"you rate {about} {verdict}" if term.tasted else f"people like you rate {about} {verdict}"
