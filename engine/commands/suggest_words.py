"""From the words after `/suggest` to a craving: "smoky", "italian red", "wine like negroni", "gin no egg"."""

import re
from collections.abc import Callable
from functools import cache

from engine.commands.advice import KIND_WORDS
from engine.commands.naming import find_drink, near_names
from engine.commands.requests import Request, read_request
from engine.commands.session import Session
from engine.drinks.catalogue import lookup
from engine.drinks.drink import Drink, Kind
from engine.errors import Refusal
from engine.mixing.physics import finish
from engine.mixing.search import fits
from engine.mixing.wish import Wish, load_moods, mood_words
from engine.taste.known import KINDS, known_entries
from engine.taste.suggestions import Craving
from engine.text import fold, listed

Test = Callable[[Drink], bool]

_LIKE = re.compile(
    r"(?<!['’]d )(?<!\bid )(?<!would )\b(?:like|similar to)\b(?:\s+(?:an?|the)\b)?(.*?)(?:,|\bbut\b|$)",
    re.IGNORECASE | re.DOTALL,
)
_WORD = re.compile(r"((?:\b(?:no|not|without)\s+)?)([^\W\d_]+)(-free\b)?", re.IGNORECASE)
_SMALL_TALK = frozenset({"from", "new", "try", "next", "else", "or"})
_COMPARISONS = {"lighter": -1, "weaker": -1, "stronger": 1}
_MEANINGS = {"dark": "roasty", "hoppy": "bitter", "tannic": "bitter", "oaked": "oaky", "full bodied": "rich"}
_JARGON = re.compile(rf"\b({'|'.join(_MEANINGS).replace(' ', '[- ]')})\b", re.IGNORECASE | re.ASCII)
_COUNTRIES = {
    "american": "usa", "argentinian": "argentina", "australian": "australia", "austrian": "austria",
    "belgian": "belgium", "californian": "california", "canadian": "canada", "chilean": "chile",
    "english": "england", "french": "france", "german": "germany", "greek": "greece", "irish": "ireland",
    "italian": "italy", "japanese": "japan", "portuguese": "portugal", "scottish": "scotland",
    "spanish": "spain",
}  # fmt: skip

_MARKED = 0.6  # of a flavour, from 0 to 1
_LIGHT = {Kind.WINE: 11.5, Kind.BEER: 4.2}  # % at most
_STRONG = {Kind.WINE: 14.5, Kind.BEER: 8, Kind.WHISKY: 46}  # % at least

# What a mood asks of a wine, beer or whisky, where moods.tsv names no flavour for it.
_MOODS: dict[str, Test] = {
    "dry": lambda drink: drink.flavours.get("sweet", 0) == 0,
    "sour": lambda drink: drink.flavours.get("sour", 0) >= _MARKED,
    "dessert": lambda drink: drink.flavours.get("sweet", 0) == 1,
    "light": lambda drink: (drink.abv or 0) <= _LIGHT.get(drink.kind, 0),
    "strong": lambda drink: (drink.abv or 0) >= _STRONG[drink.kind],
    "fizzy": lambda drink: drink.group == "sparkling",
    "refreshing": lambda drink: drink.kind is not Kind.WHISKY and not drink.flavours.get("rich"),
}


def read_craving(session: Session, text: str) -> tuple[Craving, list[str]]:
    """Each kind reads the words in its own way, and drops out if it cannot. Also returns any corrections."""
    if not text:
        return Craving(dict.fromkeys(KINDS), session.exclusions), []
    like, rest = _split_like(session, text)
    step, rest = _split_comparison(like, rest)
    named = [KIND_WORDS[word] for word in fold(rest).split() if word in KIND_WORDS]
    # In "whisky cocktail", the whisky is an ingredient.
    kinds = [Kind.COCKTAIL] if Kind.COCKTAIL in named else named
    rest = _without(rest, lambda word: word in _SMALL_TALK or KIND_WORDS.get(word) in kinds)
    tests: dict[Kind, Test | None] = {}
    exclusions, corrections, refusals = session.exclusions, [], []
    for kind in dict.fromkeys(kinds or ([like.kind] if like and like.kind in KINDS else KINDS)):
        try:
            request, tests[kind] = _read_for(kind, rest, session, step)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            exclusions |= request.wish.exclusions
            corrections += request.corrections
    if tests:
        return Craving(tests, exclusions, like), list(dict.fromkeys(corrections))
    if like is None and find_drink(session, rest):
        return read_craving(session, f"{' '.join(kinds)} like {rest}")
    raise Refusal(f"{refusals[0]} Try a kind, a flavour or a name: /suggest wine, smoky, or like negroni.")


def _split_like(session: Session, text: str) -> tuple[Drink | None, str]:
    found = _LIKE.search(text)
    if found is None:
        return None, text
    name, before, after = found[1].strip(), text[: found.start()], text[found.end() :]
    if fold(name) in ("", "it", "this", "that"):
        if serving := session.serving():
            return serving.drink, f"{before} {after}"
        raise Refusal("Like what? Name a drink: /suggest like negroni.")
    drink = find_drink(session, name)
    if drink is None or not (drink.recipe or drink.flavours):
        near = near_names(name)
        hint = (
            f"Did you mean {listed(near, 'or')}?"
            if near
            else "Name a classic, a grape, a style or a distillery."
        )
        raise Refusal(
            f"I don't know what “{name}” tastes like. {hint}",
            {other: f"/suggest {before}like {other}, {after}".strip(", ") for other in near},
        )
    return drink, f"{before} {after}"


def _split_comparison(like: Drink | None, text: str) -> tuple[Test, str]:
    """In "like negroni but lighter", lighter is measured against the Negroni."""
    said = set(fold(text).split()) & _COMPARISONS.keys()
    if like is None or not said:
        return lambda _: True, text
    sign, abv = _COMPARISONS[min(said)], _abv_of(like)
    return lambda drink: sign * (_abv_of(drink) - abv) > 0.05 * abv, _without(text, said.__contains__)


def _abv_of(drink: Drink) -> float:
    return finish(drink.recipe).abv if drink.recipe else drink.abv or 0


def _read_for(kind: Kind, text: str, session: Session, compares: Test) -> tuple[Request, Test]:
    if kind is not Kind.COCKTAIL:
        text = _JARGON.sub(lambda word: _MEANINGS[fold(word[0])], text)
    terms = {} if kind is Kind.COCKTAIL else {word: _term(word, kind) for word in _plain_words(text)}
    request = read_request(_without(text, lambda word: bool(terms.get(word))), session.pantry)
    wish, wanted = request.wish, [term for term in terms.values() if term]
    if request.classic or (wish.asked and kind is not Kind.COCKTAIL):
        raise Refusal(f"I can't pick a {kind} by “{text.strip()}”.")
    if kind is Kind.COCKTAIL:
        return (
            request,
            lambda drink: drink.recipe is not None and fits(drink.recipe, wish) and compares(drink),
        )
    tests = [compares, *(_mood_test(mood, kind) for mood in wish.moods)]
    return (
        request,
        lambda drink: (
            all(test(drink) for test in tests)
            and _is_of_strength(drink, wish)
            and all(term & _label(drink) for term in wanted)
        ),
    )


def _mood_test(name: str, kind: Kind) -> Test:
    mood = load_moods()[name]
    if name in _MOODS:
        return _MOODS[name]
    if name not in mood.flavours:
        raise Refusal(f"“{name.capitalize()}” describes a cocktail, not a {kind}.")
    return lambda drink: drink.flavours.get(name, 0) >= _MARKED


def _is_of_strength(drink: Drink, wish: Wish) -> bool:
    if wish.strength is None or drink.abv is None:
        return wish.strength is None
    low, high = wish.strength
    slack = 0.5 if low == high > 0 else 0
    return low - slack <= drink.abv <= high + slack


def _term(word: str, kind: Kind) -> set[str]:
    """The words on labels of this kind, any of which would satisfy a typed word. Empty if there are none."""
    if word in mood_words() or len(word) < 3 or word in ("the", "and", "style"):
        return set()
    entry = lookup(word, kind)
    spellings = {word, word.removesuffix("s"), _COUNTRIES.get(word, ""), fold(entry.name) if entry else ""}
    return spellings & _vocabulary(kind)


@cache
def _vocabulary(kind: Kind) -> set[str]:
    return set().union(*(_label(entry.drink) for entry in known_entries(kind)))


def _label(drink: Drink) -> set[str]:
    # A whisky's group is its distillery, and naming one asks for others like it.
    group = "" if drink.kind is Kind.WHISKY else drink.group
    return set(fold(f"{drink.style} {group} {drink.region} {drink.country}").split())


def _plain_words(text: str) -> list[str]:
    return [fold(word) for negation, word, free in _WORD.findall(text) if not (negation or free)]


def _without(text: str, is_dropped: Callable[[str], bool]) -> str:
    """Words that are negated, as in "no wine", stay."""
    return _WORD.sub(
        lambda found: "" if not (found[1] or found[3]) and is_dropped(fold(found[2])) else found[0], text
    )
