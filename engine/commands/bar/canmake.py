"""`/canmake`: what the shelf makes tonight, and what it almost does."""

from collections import defaultdict

from engine.commands.bar.buying import buy_for
from engine.commands.bar.home_bar import empty_shelf, shelf_of, some_of, with_makings
from engine.commands.bar.repertoire import Repertoire
from engine.commands.mix.lookup import read_lookup
from engine.commands.reply import Action, Line, Reply, Style
from engine.commands.session import Session
from engine.drinks.classics import load_book
from engine.errors import Refusal
from engine.mixing.shelf import Shelf
from engine.mixing.shopping import Shop
from engine.mixing.supply import Needs
from engine.text import counted, fold

_ALMOST = ("almost", "nearly", "missing")
_BOTTLES_SHOWN = 6
_DRINKS_NAMED = 3
_BUY = Action("What to buy", "/buy 3")


def canmake(session: Session, words: str) -> Reply:
    """The items are exactly the drinks counted: those that can be made, or with "almost", the next ones."""
    shelf = shelf_of(session)
    if not shelf.bottles:
        return empty_shelf(shelf)
    first, _, rest = words.partition(" ")
    almost = fold(first) in _ALMOST
    search = (rest if almost else words).strip()
    # "Negroni" asks about one drink, though it names a family too.
    if load_book().find(search, typos=False):
        return buy_for(session, search)
    drinks = Repertoire(session)
    ready = drinks.best_first(shelf.makes(drinks.needs))
    finishing = Shop(shelf, drinks.needs).finishing_bottles()
    near = drinks.best_first(finishing)
    notes = []
    if search:
        lookup = read_lookup(search, session.pantry)
        is_known = bool(lookup.wishes) or any(lookup.score(each, each.recipe) for each in drinks.all)
        if (lookup.corrections or not is_known) and load_book().find(search):
            return buy_for(session, search)
        if not is_known:
            raise Refusal(f"I know no drink, ingredient or flavour called “{search}”.", {"All": "/canmake"})
        notes = [Line(correction, Style.NOTE) for correction in lookup.corrections]
        ready, near = (
            [at for at in found if lookup.score(drinks.all[at], shelf.adapt(drinks.all[at].recipe).recipe)]
            for found in (ready, near)
        )
    about = f" matching “{search}”" if search else ""
    if almost:
        title = f"One bottle away: {counted(len(near), 'drink')}{about}"
        items = [drinks.item(at, f"needs {finishing[at].name}") for at in near]
        return Reply([*notes, Line(title, Style.TITLE)], items=items, actions=[_BUY])
    title = (
        f"You can make {counted(len(ready), 'drink')}{about}"
        if ready
        else f"No classic{about} can be made yet"
    )
    by_bottle = defaultdict(list)
    for at in near:
        by_bottle[finishing[at].name].append(at)
    actions = [Action("One bottle away", f"/canmake almost {search}".strip())] if near else []
    steps, one_away = _steps(shelf, [drinks.needs[at] for at in ready]), _one_away(shelf, drinks, by_bottle)
    return Reply(
        [*notes, Line(title, Style.TITLE), *drinks.legend(ready)],
        items=[drinks.item(at, _changes(shelf, drinks.needs[at])) for at in ready],
        footer=[*steps, *[Line()] * bool(steps and one_away), *one_away],
        actions=[*actions, _BUY, Action("Invent one", f"/make {search}".strip())],
    )


def _changes(shelf: Shelf, needs: Needs) -> str:
    """How this shelf's version differs from the book's. A star points to a step of preparation."""
    supplies = list(filter(None, map(shelf.supply, needs)))
    changed = (each for each in supplies if each.swap or each.steps)
    return ", ".join((each.swap or each.bottle.name) + "*" * bool(each.steps) for each in changed)


def _steps(shelf: Shelf, drinks: list[Needs]) -> list[Line]:
    supplies = map(shelf.supply, dict.fromkeys(name for needs in drinks for name in needs))
    steps = dict.fromkeys(step for supply in supplies if supply for step in supply.steps)
    return [Line(f"* {step}", Style.NOTE) for step in steps]


def _one_away(shelf: Shelf, drinks: Repertoire, by_bottle: dict[str, list[int]]) -> list[Line]:
    if not by_bottle:
        return []
    best = sorted(by_bottle, key=lambda name: -sum(drinks.worths[at] for at in by_bottle[name]))
    lines = [Line(f"One bottle away ({sum(map(len, by_bottle.values()))})", Style.TITLE)]
    for name in best[:_BOTTLES_SHOWN]:
        opened = some_of(drinks.names(by_bottle[name]), _DRINKS_NAMED)
        lines.append(Line(f"+ {with_makings(name, shelf)}: {opened}"))
    if others := best[_BOTTLES_SHOWN:]:
        lines.append(Line(f"And {counted(len(others), 'other bottle')}: /canmake almost", Style.NOTE))
    return lines
