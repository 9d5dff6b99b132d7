"""`/units`."""

import re

from engine.commands.reply import Action, Reply, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.measures import Unit, parse_unit
from engine.errors import Refusal
from engine.text import fold

STANDARD_DRINKS = {14: "us", 10: "who eu au australia", 8: "uk"}  # grams of alcohol, and who uses it

_GRAMS = re.compile(r"(\d{1,4}(?:[.,]\d{1,2})?)\s*g(?:rams?)?\b", re.IGNORECASE)


def units(session: Session, words: str) -> Reply:
    chosen = _read_units(words)
    if chosen:
        with session.change("changing units") as change:
            for key, value in chosen.items():
                change.put(Topic.SETTING, key, value)
    settings = session.settings
    return say(
        f"Recipes are in {settings.unit}. A standard drink is {settings.standard_drink_g:g} g of alcohol.",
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
