"""`/avoid`, `/allow` and `/units`."""

import re

from engine.commands.reply import Action, Item, Line, Reply, Style, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.commands.swaps import swap
from engine.drinks.exclusions import parse_exclusion
from engine.drinks.measures import Unit, parse_unit
from engine.errors import Refusal
from engine.text import fold, listed

STANDARD_DRINKS = {14: "us", 10: "who eu au australia", 8: "uk"}  # grams of alcohol, and who uses it

_SEPARATOR = re.compile(r"[,;\n]|\b(?:and|or)\b|&", re.IGNORECASE)
_GRAMS = re.compile(r"(\d{1,4}(?:[.,]\d{1,2})?)\s*g(?:rams?)?\b", re.IGNORECASE)


def avoid(session: Session, words: str) -> Reply:
    names, notes = _exclusions(session, words)
    if names:
        with session.change(f"avoiding {listed(names)}") as change:
            for name in names:
                change.put(Topic.AVOID, name)
    return _avoided(session, notes)


def allow(session: Session, words: str) -> Reply:
    if " for " in words.lower():
        return swap(session, words)
    avoided = session.entries(Topic.AVOID)
    names, notes = (
        (list(avoided), []) if fold(words) in ("all", "everything") else _exclusions(session, words)
    )
    if not names:
        return _avoided(session, notes)
    if not any(name in avoided for name in names):
        current = f"You avoid {listed(list(avoided))}." if avoided else "You avoid nothing."
        raise Refusal(
            f"You have not listed {listed(names, 'or')}. {current}",
            {f"Allow {name}": f"/allow {name}" for name in avoided},
        )
    with session.change(f"allowing {listed(names)}") as change:
        for name in names:
            change.remove(Topic.AVOID, name)
    return _avoided(session, notes)


def units(session: Session, words: str) -> Reply:
    chosen = _read_units(words)
    if chosen:
        with session.change("changing units") as change:
            for key, value in chosen.items():
                change.put(Topic.SETTING, key, value)
    settings = session.settings
    return say(
        f"Recipes are in {settings.unit}, and a standard drink is {settings.standard_drink_g:g} g of alcohol.",
        *(Action(unit, f"/units {unit}") for unit in Unit if unit is not settings.unit),
        *(Action(f"{g} g drink", f"/units {g}g") for g in STANDARD_DRINKS if g != settings.standard_drink_g),
    )


def _read_units(words: str) -> dict[str, object]:
    chosen: dict[str, object] = {}
    if found := _GRAMS.search(words):
        grams = float(found[1].replace(",", "."))
        if grams not in STANDARD_DRINKS:
            raise Refusal(
                "A standard drink is 14 g (US), 10 g (WHO, Europe, Australia) or 8 g (the UK unit)."
            )
        chosen["standard_drink_g"] = grams
    said = fold(_GRAMS.sub(" ", words)).split()
    for grams, places in STANDARD_DRINKS.items():
        if set(said) & set(places.split()):
            chosen["standard_drink_g"] = grams
            said = [word for word in said if word not in (*places.split(), "unit", "units")]
    if said:
        chosen["unit"] = parse_unit(" ".join(said))
    return chosen


def _exclusions(session: Session, words: str) -> tuple[list[str], list[str]]:
    """The names that a list rules out, and the corrections to say out loud."""
    read = [parse_exclusion(part, session.pantry) for part in _SEPARATOR.split(words) if part.strip()]
    names = sorted({name for exclusions, _ in read for name in exclusions.names})
    return names, [correction for _, correction in read if correction]


def _avoided(session: Session, notes: list[str]) -> Reply:
    names = list(session.entries(Topic.AVOID))
    heading = (
        Line("You avoid", Style.TITLE)
        if names
        else Line("You avoid nothing. Try /avoid nuts or /avoid alcohol.")
    )
    caution = "Brands differ, so with an allergy, check the label too. /allow takes one off the list."
    return Reply(
        [*(Line(note, Style.NOTE) for note in notes), heading],
        items=[Item(name, name) for name in names],
        footer=[Line(caution, Style.NOTE)] if names else [],
    )
