"""`/buy`: the best bottles to get next, or what some drinks still need."""

import re

from engine.commands.bar.home_bar import shelf_of, some_of, with_makings
from engine.commands.bar.repertoire import Repertoire
from engine.commands.bar.shelf_words import read_list
from engine.commands.mix.portion import split_portion
from engine.commands.mix.saved import saved_recipe
from engine.commands.reply import Action, Item, Line, Reply, Style
from engine.commands.session import Session
from engine.drinks.classics import load_book
from engine.drinks.ingredient import Ingredient
from engine.drinks.recipe import Recipe
from engine.errors import Refusal
from engine.mixing.shelf import Shelf
from engine.mixing.shopping import Shop, shopping_list
from engine.mixing.supply import is_needed
from engine.text import NUMBER_WORDS, counted, fold, listed

MAX_BOTTLES = 10
MAX_DRINKS = 40

_NUMBERS = NUMBER_WORDS[:10]
_COUNT = rf"(?i)(?:([-+]?[\d.,]+)|({'|'.join(_NUMBERS)}))?(?:\s*more)?(?:\s*bottles?)?"
_DRINKS_NAMED = 4


def buy(session: Session, words: str) -> Reply:
    said = re.fullmatch(_COUNT, words.strip())
    if said is None:
        drinks, is_for = re.subn(r"(?i)^\s*for\b", "", words)
        return (None if is_for else _what_if(session, words)) or buy_for(session, drinks)
    count = said[1] or str(_NUMBERS.index(said[2].lower()) + 1 if said[2] else 1)
    if count not in map(str, range(1, MAX_BOTTLES + 1)):
        raise Refusal(f"Ask for 1 to {MAX_BOTTLES} bottles.", {"Best 3": "/buy 3"})
    return _best(session, int(count))


def _best(session: Session, count: int) -> Reply:
    shelf, drinks = shelf_of(session), Repertoire(session)
    bottles = Shop(shelf, drinks.needs).best_bottles(drinks.worths, count)
    others = [Action(f"Best {size}", f"/buy {size}") for size in (1, 3, 5) if size != count]
    if not bottles and count == 1 and not shelf.bottles:
        return _best(session, 3)  # No drink is made of one thing.
    if not bottles:
        advice = (
            "No single bottle opens a new drink" if count == 1 else f"No {count} bottles open a new drink"
        )
        return Reply([Line(f"{advice}.")], items=[], actions=others)
    notes = ["Your shelf is empty, so this starts from nothing. /shelf add lists what you have."] * (
        not shelf.bottles
    )
    notes += [f"Going up to {count} bottles would add nothing."] * (len(bottles) < count)
    return _promise(shelf, drinks, bottles, notes, others)


def _what_if(session: Session, words: str) -> Reply | None:
    """What some named bottles would open. None if the words name drinks."""
    if any(_exactly(session, name) for name in _names(session, words)):
        return None
    found = read_list(words, session.pantry)
    if found.unknown or not 0 < len(found.matches) <= MAX_BOTTLES:
        return None
    shelf, bottles = shelf_of(session), {each.ingredient.name: each.ingredient for each in found.matches}
    notes = [each.correction for each in found.matches if each.correction]
    for name, bottle in bottles.items():
        if not session.in_group and (reason := shelf.exclusions.reason(bottle)):
            notes.append(f"You avoid {reason}, so {name} would not be used.")
    return _promise(shelf, Repertoire(session), list(bottles.values()), notes, [Action("Best 3", "/buy 3")])


def _promise(
    shelf: Shelf, drinks: Repertoire, bottles: list[Ingredient], notes: list[str], actions: list[Action]
) -> Reply:
    """It is read off the shelf as it will be, by the same code that answers /canmake."""
    gained = set(shelf.adding(bottles).makes(drinks.needs)).difference(shelf.makes(drinks.needs))
    remarks = [Line(note, Style.NOTE) for note in notes]
    if not gained:
        nothing = Line(f"Buying {listed([bottle.name for bottle in bottles])} would open no new drink.")
        return Reply([nothing, *remarks], items=[], actions=actions)
    items = []
    for bottle in bottles:
        without = shelf.adding(other for other in bottles if other is not bottle)
        names = drinks.names(sorted(gained.difference(without.makes(drinks.needs))))
        text = f"{with_makings(bottle.name, shelf)}: {some_of(names, _DRINKS_NAMED) or 'nothing more'}"
        items.append(Item(bottle.name, text, command=f"/shelf add {bottle.name}", reasons=names))
    items.sort(key=lambda item: -len(item.reasons or ()))
    title = f"Buy {listed([item.name for item in items])} to make {counted(len(gained), 'more drink')}"
    is_all_named = len(items) == 1 and len(gained) <= _DRINKS_NAMED + 1
    footer = [] if is_all_named else [Line(f"New: {', '.join(drinks.names(sorted(gained)))}.", Style.NOTE)]
    return Reply(
        [Line(title, Style.TITLE), *remarks], items=items, footer=footer, actions=[_bought(items), *actions]
    )


def buy_for(session: Session, words: str) -> Reply:
    shelf = shelf_of(session)
    recipes, lines = _read_drinks(session, split_portion(words)[1])
    lines += [line for recipe in recipes for line in _left_off(session, shelf, recipe)]
    items = [
        Item(
            name,
            f"{with_makings(name, shelf)}: {', '.join(recipe.name for recipe in needing)}",
            command=f"/shelf add {name}",
            reasons=[recipe.name for recipe in needing],
        )
        for name, needing in shopping_list(shelf, recipes).items()
    ]
    ready = [recipe for recipe in recipes if shelf.can_make(recipe)]
    swaps = dict.fromkeys(swap for recipe in recipes for swap in shelf.adapt(recipe).swaps)
    footer = [Line(f"Using your {listed(list(swaps))}.", Style.NOTE)] if swaps else []
    if ready:
        lines.append(Line(f"You already have all that you need for {listed([each.name for each in ready])}."))
    if items:
        lines.append(Line(f"{counted(len(items), 'thing')} to buy", Style.TITLE))
    actions = [_bought(items)] if items else [Action(each.name, f"/recipe {each.name}") for each in ready[:5]]
    return Reply(lines, items=items, footer=footer, actions=actions)


def _left_off(session: Session, shelf: Shelf, recipe: Recipe) -> list[Line]:
    conflicts = [
        each for each in shelf.exclusions.conflicts(shelf.adapt(recipe).recipe) if is_needed(each[0])
    ]
    if not conflicts:
        return []
    names = listed([pour.name for pour, _ in conflicts])
    why = "" if session.in_group else f", as you avoid {listed(sorted({reason for _, reason in conflicts}))}"
    return [Line(f"⚠ {recipe.name} needs {names}: left off the list{why}.", Style.WARNING)]


def _read_drinks(session: Session, words: str) -> tuple[list[Recipe], list[Line]]:
    """The drinks that are named, and a line for each name that was corrected or not understood."""
    found: dict[str, Recipe] = {}
    lines, unknown = [], []
    for name in _names(session, words):
        recipe = _exactly(session, name)
        if recipe is None and (classic := load_book().find(name)):
            recipe = classic.recipe
            lines.append(Line(f"I read “{name}” as {recipe.name}.", Style.NOTE))
        if recipe:
            found[recipe.name] = recipe
        else:
            near = [classic.name for classic in load_book().similar_names(name)]
            unknown.append(
                f"I don't know the drink “{name}”." + f" Did you mean {listed(near, 'or')}?" * bool(near)
            )
    if not found:
        raise Refusal(
            "\n".join([*unknown, "Name drinks, as in /buy for negroni, paloma, or a number of bottles."])
        )
    return list(found.values()), lines + [Line(text, Style.WARNING) for text in unknown]


def _names(session: Session, words: str) -> list[str]:
    """Commas and "and" part the names, except within one: "gin and tonic and negroni" is two drinks."""
    pieces = [piece.strip() for piece in re.split(r"(?i)[,;\n&+]|\band\b", words) if fold(piece)]
    if len(pieces) > MAX_DRINKS:
        raise Refusal(f"Name {MAX_DRINKS} drinks at most.")
    names = []
    while pieces:
        size = next((size for size in (3, 2) if _exactly(session, " and ".join(pieces[:size]))), 1)
        names.append(" and ".join(pieces[:size]))
        del pieces[:size]
    return names


def _exactly(session: Session, name: str) -> Recipe | None:
    saved = None if session.in_group else saved_recipe(session, name)
    classic = load_book().find(name, typos=False)
    return saved or (classic.recipe if classic else None)


def _bought(items: list[Item]) -> Action:
    return Action("Bought: add to the shelf", f"/shelf add {', '.join(item.name for item in items)}")
