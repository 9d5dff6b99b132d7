"""`/pick`: ranks what a menu offers."""

import re

from msgspec.structs import replace

from engine.commands.advise.menu_lines import Offer, lines_of, read_offer
from engine.commands.advise.rows import item_for, tastes_of
from engine.commands.rate.naming import find_drink, last_rating, near_names
from engine.commands.reply import Action, Item, Line, Reply, Skipped, Style, score_actions
from engine.commands.session import Session
from engine.drinks.catalogue import KINDS, lookup
from engine.drinks.drink import Drink
from engine.errors import Refusal
from engine.taste.known import avoided_in
from engine.taste.palate import Prediction
from engine.text import listed

MAX_LINES = 300
_MOST_TASTES = 4
_MOST_GUESSES = 5  # unknown lines that get a "did you mean", which is slow

_EXAMPLE = "/pick saison; imperial stout; Chablis"


def pick(session: Session, words: str) -> Reply:
    lines = lines_of(session, words)
    if not lines:
        raise Refusal(f"Paste a menu, with a drink on each line or ; between them: {_EXAMPLE}")
    if len(lines) > MAX_LINES:
        raise Refusal(f"A menu holds at most {MAX_LINES} lines. Send it in parts.")
    offers: dict[str, Offer] = {}
    unknown: list[Skipped] = []
    for row, line in enumerate(lines, 1):
        if offer := read_offer(session, line):
            offers.setdefault(offer.drink.key, offer)
        else:
            near = near_names(line)[:1] if len(unknown) < _MOST_GUESSES else []
            unknown.append(Skipped(row, f"“{line}” (did you mean {near[0]}?)" if near else f"“{line}”"))
    unread = f"I did not recognise {listed([each.reason for each in unknown])}."
    if not offers:
        raise Refusal(f"{unread} Add its style, grape or ingredients, as in {_EXAMPLE}")

    avoided = {key: avoided_in(offer.drink, session.exclusions) for key, offer in offers.items()}
    footer = [
        Line(f"Left out {offers[key].drink.name}: you avoid {listed(names)}.", Style.WARNING)
        for key, names in avoided.items()
        if names
    ]
    footer += [Line(unread, Style.NOTE)] * bool(unknown)
    left = [offer for key, offer in offers.items() if not avoided[key]]
    predictions = session.palate.predictions([offer.drink for offer in left])
    items = [_item(*row) for row in sorted(zip(left, predictions, strict=True), key=lambda row: -row[1].mean)]
    skipped = [replace(each, reason=f"not recognised: {each.reason}") for each in unknown]
    title = (
        "Your best bet first" if len(items) > 1 else "You'd give it" if items else "Nothing here suits you"
    )
    reply = Reply([Line(title, Style.TITLE)], items=items, footer=footer, skipped=skipped)
    return _about_one(session, reply, left[0].drink) if len(left) == len(lines) == 1 else reply


def is_menu(session: Session, words: str) -> bool:
    """Whether plain words only name drinks: "Clynelish 14", "Talisker or Oban?"."""
    names = re.split(r"\s(?:or|vs\.?)\s", words, flags=re.IGNORECASE)
    return len(names) <= _MOST_GUESSES and all(find_drink(session, name) for name in names)


def _item(offer: Offer, prediction: Prediction) -> Item:
    item = item_for(offer.drink, prediction, remark=offer.remark)
    return replace(item, command=offer.command or item.command)


def _about_one(session: Session, reply: Reply, drink: Drink) -> Reply:
    """A single drink is served, so that a score can follow."""
    entry = (
        (lookup(drink.name, drink.kind) or lookup(drink.style, drink.kind)) if drink.kind in KINDS else None
    )
    origin = ", ".join(dict.fromkeys(filter(None, [drink.style, drink.region, drink.country])))
    is_listed = entry is not None and entry.drink.key == drink.key  # Other bottlings have other strengths.
    facts = [Line(f"{origin}, about {drink.abv:g}%." if is_listed else f"{origin}.")] if origin else []
    if tastes := tastes_of(drink):
        facts.append(Line(f"Typically {listed(tastes[:_MOST_TASTES])}."))
    if entry and entry.examples and is_listed:
        facts.append(Line(f"Look for {listed(entry.examples, 'or')}."))
    if entry and entry.food:
        facts.append(Line(f"Good with {entry.food}."))
    if rating := last_rating(session, drink):
        facts.append(Line(f"You gave it {rating.score:g}."))
    serving = session.serve(drink)
    similar = Action("Similar drinks", f"/suggest like {drink.name}")
    return replace(reply, footer=facts, serving=serving, actions=[*score_actions(serving), similar])
