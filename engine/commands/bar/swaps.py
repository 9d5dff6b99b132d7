"""`/swap`: one bottle allowed in place of another, in every recipe."""

import re

from engine.commands.bar.home_bar import drinks_of, makeable, shelf_of, some_of
from engine.commands.reply import Action, Item, Line, Reply, Style, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.pantry import Match
from engine.errors import Refusal
from engine.text import counted, fold, listed

_EXAMPLE = "/swap dry curaçao for Cointreau"
_IN_PLACE_OF = r"(?is)(?:(?:add|allow|use)\s+)?(.+?)\s+(?:for|instead of|in place of)\s+(.+)"
_BOTTLED = {Role.SPIRIT, Role.FORTIFIED, Role.LIQUEUR, Role.AMARO}


def swap(session: Session, words: str) -> Reply:
    verb, _, rest = words.strip().partition(" ")
    if fold(verb) in ("remove", "delete", "stop", "clear"):
        return _remove(session, rest, everything=fold(verb) == "clear" and not rest)
    if fold(words) in ("", "list"):
        return _show(session)
    return _allow(session, *_pair(session, words))


def _pair(session: Session, words: str) -> tuple[Match, Match]:
    said = re.fullmatch(_IN_PLACE_OF, " ".join(words.split()))
    if said is None:
        raise Refusal(f"Say what you have, then what it stands in for: {_EXAMPLE}", _readings(session, words))
    return session.pantry.resolve(said[1]), session.pantry.resolve(said[2])


def _readings(session: Session, words: str) -> dict[str, str]:
    """People mean "Campari with Aperol" and "vodka -> gin" either way round."""
    names = [match.name for match in session.pantry.scan(words, skip=("with", "to", "by", "and"))[0]]
    pairs = [" for ".join(pair) for pair in (names, names[::-1])] if len(names) == 2 else []
    return {f"Use {pair}": f"/swap {pair}" for pair in pairs}


def _standing(session: Session) -> list[tuple[str, str]]:
    """Each stand-in, with what it stands in for."""
    return [(each, wanted) for wanted, stand_ins in session.entries(Topic.SWAP).items() for each in stand_ins]


def _show(session: Session) -> Reply:
    items = [Item(f"{each} for {wanted}", f"{each} for {wanted}") for each, wanted in _standing(session)]
    if not items:
        advice = (
            f"No standing swaps. The usual ones, such as rye for bourbon, need none. To add one: {_EXAMPLE}"
        )
        return Reply([Line(advice)], items=[])
    removals = [Action(f"Stop {item.name}", f"/swap remove {item.name}") for item in items]
    return Reply([Line(counted(len(items), "standing swap"), Style.TITLE)], items=items, actions=removals)


def _allow(session: Session, having: Match, wanting: Match) -> Reply:
    stand_in, wanted = having.ingredient, wanting.ingredient
    if session.pantry.is_a(stand_in, wanted.name):
        return say(f"No swap is needed: {having.name} already counts as {wanted.name}.")
    if not _could_stand_in(stand_in, wanted):
        raise Refusal(
            f"A swap keeps a recipe's amounts, and {stand_in.name} cannot be poured like {wanted.name}. "
            f"For a drink built around it: /make {stand_in.name}"
        )
    allowed = session.entries(Topic.SWAP).get(wanted.name, [])
    if stand_in.name in allowed:
        return say(f"You already allow {stand_in.name} for {wanted.name}.")
    before = set(makeable(session, shelf_of(session)))
    with session.change(f"allowing {stand_in.name} for {wanted.name}") as change:
        change.put(Topic.SWAP, wanted.name, [*allowed, stand_in.name])
    shelf, drinks = shelf_of(session), drinks_of(session)
    lines = [Line(match.correction, Style.NOTE) for match in (having, wanting) if match.correction]
    lines.append(Line(f"From now on, {stand_in.name} stands in for {wanted.name} whenever that is missing."))
    actions = [Action("What can I make?", "/canmake"), session.undo_action()]
    if gained := [drinks[position].name for position in makeable(session, shelf) if position not in before]:
        lines.append(Line(f"That opens {counted(len(gained), 'drink')}: {some_of(gained, 12)}."))
    elif not shelf.supply(stand_in.name) and not shelf.exclusions.forbids(stand_in):
        lines.append(Line(f"There is no {stand_in.name} on the shelf yet.", Style.NOTE))
        actions.insert(0, Action(f"+ {having.name}", f"/shelf add {having.name}"))
    return Reply(lines, actions=actions)


def _could_stand_in(stand_in: Ingredient, wanted: Ingredient) -> bool:
    """Rules out gin by the glassful in place of soda, and mint by the ml in place of gin."""
    if stand_in.role is wanted.role or {stand_in.role, wanted.role} <= _BOTTLED:
        return True
    return stand_in.abv <= wanted.abv and not (stand_in.unit or wanted.unit)


def _remove(session: Session, words: str, *, everything: bool) -> Reply:
    standing = _standing(session)
    if everything:
        ended = standing
    elif re.fullmatch(_IN_PLACE_OF, words):
        pair = tuple(match.ingredient.name for match in _pair(session, words))
        ended = [each for each in standing if each == pair]
    else:
        name = session.pantry.resolve(words).ingredient.name
        ended = [each for each in standing if name in each]
    if not ended:
        raise Refusal("There is no such standing swap.", {"Show swaps": "/swap"})
    names = listed([f"{each} for {wanted}" for each, wanted in ended])
    with session.change(f"ending the swap of {names}") as change:
        for _, wanted in ended:
            if kept := [each for each, other in standing if other == wanted and (each, other) not in ended]:
                change.put(Topic.SWAP, wanted, kept)
            else:
                change.remove(Topic.SWAP, wanted)
    return say(f"No longer using {names}.", session.undo_action())
