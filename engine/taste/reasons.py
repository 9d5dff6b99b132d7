"""The model's terms, in words."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.drink import Kind
from engine.drinks.ingredient_tree import load_tree
from engine.taste.features import split_feature

MOST_REASONS = 2
SMALLEST_REASON = 0.04  # points
SCORED = "scored"  # marks the crowd's term where the crowd rated this very drink

PLURALS: dict[str, str] = {
    Kind.COCKTAIL: "cocktails",
    Kind.WINE: "wines",
    Kind.BEER: "beers",
    Kind.WHISKY: "whiskies",
}


_PARTS = {
    "SPIRIT": "a spirit", "ACCENT": "a pungent spirit", "RINSE": "absinthe", "SOUR": "citrus",
    "FOAM": "egg white", "HERB": "herbs", "SOFT_DRINK": "a soft drink",
}  # fmt: skip
_WINE_WORDS = {"bitter": "tannic", "sour": "crisp", "rich": "full-bodied"}
_BALANCES = {"sweet": ("drier", "sweeter"), "sour": ("milder", "sharper")}
_VERDICT = re.compile(r"(.+? rate) (.+) (well|low|lower)")


class Term(Struct, frozen=True):
    """What one feature adds to one prediction, in points."""

    feature: str
    amount: float  # of the feature in the drink
    points: float
    tasted: bool = True  # whether any drink that the person rated had the feature

    @property
    def is_personal(self) -> bool:
        return split_feature(self.feature)[1] != "crowd"


def subject(feature: str, amount: float = 1.0) -> str:
    """What a feature is about: "gin with lime juice", "smoky whiskies"."""
    scope, facet, value = split_feature(feature)
    drinks = PLURALS.get(scope, "drinks")
    match facet:
        case "crowd":
            return "it" if value == SCORED else f"such {drinks}"
        case "pair":
            return value.replace("|", " with ")
        case "parts":
            first, second = (_PARTS.get(part, part.lower().replace("_", " ")) for part in value.split("|"))
            return f"{first} with {second}"
        case "fame":
            return f"famous {drinks}"
        case "balance":
            return f"{_BALANCES[value][amount > 0]} {drinks}"
        case "style" if value == "Single Malt":  # The peated ones are a style of their own.
            return "unpeated single malts"
        case "style" if scope == Kind.WHISKY and "whisk" not in value.lower():
            return f"{value} {drinks}"
        case "family":
            return f"the {value} family"
        case "flavour":
            return f"{flavour_word(value, scope)} {drinks}"
        case "group" if scope == Kind.WINE:
            return f"{value} {drinks}"
        case "strength":
            return f"{'stronger' if amount > 0 else 'lighter'} {drinks}"
        case "age":
            return f"{'older' if amount > 0 else 'younger'} {drinks}"
        case "region":
            return f"{value} {drinks}"
        case "country" | "maker":
            return f"{drinks} from {value}"
        case "word":
            return f"{drinks} with “{value}” in the name"
    return value


def flavour_word(axis: str, kind: str) -> str:
    return "citrusy" if axis == "citrus" else _WINE_WORDS.get(axis, axis) if kind == Kind.WINE else axis


def merged(terms: Sequence[Term]) -> list[Term]:
    """Largest first, with terms about one thing added up: smoke in whisky and in any drink."""
    amounts = {term.feature: term.amount for term in terms}
    by_topic: dict[str, list[Term]] = {}
    for term in terms:
        by_topic.setdefault(_topic(term, amounts), []).append(term)
    return sorted(map(_added_up, by_topic.values()), key=lambda term: -abs(term.points))


def _topic(term: Term, amounts: dict[str, float]) -> str:
    scope, facet, value = split_feature(term.feature)
    tree = load_tree()
    if facet == "ingredient" and value in tree.ingredients:
        # A broader kind in the same amount is the same pour.
        kinds = tree.lineage(tree.ingredients[value])
        return [kind for kind in kinds if amounts.get(f"{scope}|{facet}|{kind}") == term.amount][-1]
    return value.lower() or facet


def _added_up(terms: list[Term]) -> Term:
    """Named after the largest or, among ingredients, the narrowest kind that was tasted."""
    if len(terms) == 1:
        return terms[0]
    named = max(terms, key=lambda term: term.tasted if "|ingredient|" in term.feature else abs(term.points))
    return replace(named, points=sum(term.points for term in terms))


def reasons_from(terms: Sequence[Term]) -> list[str]:
    """The largest terms, in words."""
    largest = [term for term in merged(terms)[:MOST_REASONS] if abs(term.points) >= SMALLEST_REASON]
    return [_worded(term) for term in largest or [term for term in terms if not term.is_personal]]


def because(reasons: Sequence[str]) -> str:
    """Two reasons as one clause: "you rate gin and lime juice well", "..., but you rate rum low"."""
    if len(reasons) < 2:
        return "".join(reasons)
    first, second = (_VERDICT.fullmatch(reason) for reason in reasons)
    if first and second and (first[3] == "well") != (second[3] == "well"):
        return ", but ".join(reasons)
    if first and second and first[1] == second[1] and " with " not in first[2] + second[2]:
        return f"{first[1]} {first[2]} and {second[2]} {first[3]}"
    return ", and ".join(reasons)


def _worded(term: Term) -> str:
    verdict = "well" if term.points > 0 else "low" if term.is_personal else "lower"
    if abs(term.points) < SMALLEST_REASON:
        verdict = "about average"
    _, facet, value = split_feature(term.feature)
    if facet == "repeat":
        return f"you gave it {value}"
    who = "other people" if not term.is_personal else "you" if term.tasted else "people like you"
    return f"{who} rate {subject(term.feature, term.amount)} {verdict}"
