"""From the words after `/suggest` to a craving: "smoky", "italian red", "wine like negroni", "gin no egg"."""

import re
from collections.abc import Callable

from engine.commands.advise.bottle_words import Test, dish_in, mood_test, read_bottle_words
from engine.commands.advise.rows import KIND_WORDS
from engine.commands.mix.requests import Request, read_request
from engine.commands.rate.naming import find_drink, near_names
from engine.commands.session import Session
from engine.drinks.catalogue import mentions
from engine.drinks.drink import Drink, Kind
from engine.errors import Refusal
from engine.mixing.physics import finish
from engine.mixing.search import fits
from engine.mixing.wish import Wish
from engine.taste.known import KINDS
from engine.taste.suggestions import Craving
from engine.text import fold, listed

_LIKE = re.compile(
    r"(?<!['’]d )(?<!\bid )(?<!would )\b(?:like|similar to)\b(?:\s+(?:an?|the)\b)?(.*?)(?:,|\bbut\b|$)",
    re.IGNORECASE | re.DOTALL,
)
_WORD = re.compile(r"((?:\b(?:no|not|without)\s+)?)([^\W\d_]+)(-free\b)?", re.IGNORECASE)
_NEW = re.compile(r"(?i)\bnew\b(?! (?:world|zealand|england))")
_SMALL_TALK = frozenset({"from", "try", "next", "else", "or", "good", "great", "best", "decent"})
_COMPARISONS = {"lighter": -1, "weaker": -1, "stronger": 1}
_PRICE = re.compile(r"(?i)\b(?:cheap(?:er)?|inexpensive|affordable|budget)\b|(?:under |below )?[$£€]\d+")


def read_craving(session: Session, text: str) -> tuple[Craving, list[str]]:
    """Each kind reads the words in its own way, and drops out if it cannot. Also returns any corrections."""
    if not text:
        return Craving(dict.fromkeys(KINDS), session.exclusions), []
    corrections = ["I know no prices, so I go by taste alone."] * bool(_PRICE.search(text))
    like, rest = _split_like(session, _NEW.sub("", _PRICE.sub("", text)))
    step, rest = _split_comparison(like, rest)
    named = [KIND_WORDS[word] for word in fold(rest).split() if word in KIND_WORDS]
    # In "whisky cocktail", the whisky is an ingredient.
    kinds = [Kind.COCKTAIL] if Kind.COCKTAIL in named else named
    rest = _without(rest, lambda word: word in _SMALL_TALK or KIND_WORDS.get(word) in kinds)
    read: dict[Kind, tuple[Request, Test]] = {}
    refusals = []
    for kind in dict.fromkeys(kinds or ([like.kind] if like and like.kind in KINDS else KINDS)):
        try:
            read[kind] = _read_for(kind, rest, session, step)
        except Refusal as refusal:
            refusals.append(refusal)
    if not read:
        if like is None and find_drink(session, rest):
            return read_craving(session, f"{' '.join(kinds)} like {rest}")
        raise _unread(refusals[0], kinds, rest.strip())
    # "Bourbon" asks for a bottle of it, and "bourbon cocktail" for a drink made with it.
    if not kinds and any(mentions(rest, kind) for kind in read if kind is not Kind.COCKTAIL):
        read.pop(Kind.COCKTAIL, None)
    exclusions = session.exclusions
    for request, _ in read.values():
        exclusions |= request.wish.exclusions
        corrections += request.corrections
    tests = {kind: test for kind, (_, test) in read.items()}
    return Craving(tests, exclusions, like), list(dict.fromkeys(corrections))


def _unread(first: Refusal, kinds: list[Kind], words: str) -> Refusal:
    """A request's own refusal speaks of ingredients, which is no help to someone who asked for a wine."""
    cause = str(first)
    if Kind.COCKTAIL not in kinds and (dish := dish_in(words)):
        return Refusal(f"I have no pairing for “{dish}”. Name its main ingredient, such as lamb or fish.")
    if kinds and Kind.COCKTAIL not in kinds:
        cause = f"I can't pick a {kinds[0]} by “{words}”."
    return Refusal(f"{cause} Try a flavour, a place or a dish: /suggest smoky, Italian red, wine for lamb.")


def _split_like(session: Session, text: str) -> tuple[Drink | None, str]:
    found = _LIKE.search(text)
    if found is None:
        return None, text
    name, before, after = found[1].strip(), text[: found.start()], text[found.end() :]
    if fold(name) in KIND_WORDS:
        return None, f"{before} {name} {after}"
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
    tests, rest = ([], text) if kind is Kind.COCKTAIL else read_bottle_words(text, kind)
    request = read_request(rest, session.pantry)
    wish = request.wish
    if request.classic or (wish.asked and kind is not Kind.COCKTAIL):
        raise Refusal(f"I can't pick a {kind} by “{text.strip()}”.")
    if kind is Kind.COCKTAIL:
        tests.append(lambda drink: drink.recipe is not None and fits(drink.recipe, wish))
    else:
        tests += [lambda drink: _is_of_strength(drink, wish), *(mood_test(mood, kind) for mood in wish.moods)]
    return request, lambda drink: all(test(drink) for test in tests) and compares(drink)


def _is_of_strength(drink: Drink, wish: Wish) -> bool:
    if wish.strength is None or drink.abv is None:
        return wish.strength is None
    low, high = wish.strength
    slack = 0.5 if low == high > 0 else 0
    return low - slack <= drink.abv <= high + slack


def _without(text: str, is_dropped: Callable[[str], bool]) -> str:
    """Words that are negated, as in "no wine", stay."""
    return _WORD.sub(
        lambda found: "" if not (found[1] or found[3]) and is_dropped(fold(found[2])) else found[0], text
    )
