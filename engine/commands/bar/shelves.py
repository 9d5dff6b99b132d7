"""`/shelf`: what is at home."""

import re
from collections.abc import Iterable, Sequence

from engine.commands.bar.home_bar import BROWSE, bottles_of, empty_shelf, makeable, shelf_of, staples
from engine.commands.bar.shelf_words import as_kept, read_list, split_entries
from engine.commands.reply import Action, Item, Line, Reply, Style, say
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.pantry import Match, Pantry
from engine.errors import Refusal
from engine.mixing.shelf import Bottle
from engine.mixing.shopping import times_called_for
from engine.text import counted, fold, listed

MAX_BOTTLES = 600

_SECTIONS = {
    "Spirits": (Role.SPIRIT,),
    "Vermouth and wine": (Role.FORTIFIED, Role.WINE),
    "Liqueurs": (Role.LIQUEUR,),
    "Amari and bitters": (Role.AMARO, Role.BITTERS),
    "Juices": (Role.SOUR, Role.JUICE),
    "Syrups and sugars": (Role.SWEETENER,),
    "Fizz and mixers": (Role.FIZZ, Role.MIXER),
    "Fruit and herbs": (Role.PRODUCE,),
    "Kitchen": (Role.DAIRY, Role.EGG, Role.SEASONING, Role.ICE),
}
_SECTION_OF = {role: section for section, roles in _SECTIONS.items() for role in roles}
_VERB = (
    r"(?is)(?:(?:i|we)(?:['’]?(?:m|ve|re)| am| are)? )?(?:have (?=also|just|got|r[au]n|used|fin|no more))?"
    r"(?:also |just )?(?:(?P<remove>remove|delete|drop|rm|(?:r[au]n )?out of|finished|used up|no more|drank"
    r"|don['’]?t have)|(?P<clear>clear|empty|reset)|(?P<browse>browse|search|find|do (?:i|we) have(?: any)?)"
    r"|(?P<show>list|show)|add|put|have|got|bought)\b[ :]*(?P<rest>.*)"
)
_STRENGTH = r" \((\d[^()]*)\)$"
_ALL_OF = r"(?i)^all (?:of )?(?:the |my )?"
_EVERYTHING = ("all", "everything", "shelf", "the shelf", "my shelf")
ALWAYS_THERE = ("water", "hot water", "ice")
_MOST_EXPLAINED = 8  # unknown names that each get a sentence of their own
_MOST_IN_A_SENTENCE = 10  # bottles, beyond which they are listed by section
_CAN_MAKE = Action("What can I make?", "/canmake")


def shelf(session: Session, words: str) -> Reply:
    said = re.fullmatch(_VERB, words.strip())
    if said is None and words.endswith("?"):
        return _browse(session, words.rstrip("?"))
    if said is None:
        return _add(session, words) if words.strip() else _show(session)
    if said["remove"] and fold(said["rest"]) not in _EVERYTHING:
        return _remove(session, said["rest"])
    if said["clear"] or said["remove"]:
        return _clear(session, said["rest"])
    if said["browse"]:
        return _browse(session, said["rest"].rstrip("?"))
    return _show(session) if said["show"] else _add(session, said["rest"])


def _show(session: Session) -> Reply:
    home = shelf_of(session)
    if not home.bottles:
        return empty_shelf(home)
    items = [
        Item(
            bottle.name,
            _described(bottle) + ("" if session.in_group else _avoided(session, bottle)),
            _SECTION_OF[bottle.ingredient.role],
            f"/make {bottle.name}",
            kind=bottle.ingredient.name,
        )
        for bottle in sorted(home.bottles, key=lambda each: (_place(each.ingredient), fold(each.name)))
    ]
    return Reply(
        [Line(f"{counted(len(items), 'thing')} on the shelf", Style.TITLE)],
        items=items,
        footer=[Line("Ice and water are assumed. Change it with /shelf add and /shelf remove.", Style.NOTE)],
        actions=[_CAN_MAKE, Action("What to buy", "/buy 3"), BROWSE],
    )


def _browse(session: Session, search: str) -> Reply:
    """Every ingredient, or those that a search finds, the most used first. Choosing one (un)ticks it."""
    pantry, wanted = session.pantry, fold(search)
    held = {bottle.ingredient.name for bottle in bottles_of(session).values()}
    named = pantry.find_kind(search) if wanted else None

    def is_found(ingredient: Ingredient) -> bool:
        names = f" {fold(ingredient.name)} {fold(_SECTION_OF[ingredient.role])}"
        return f" {wanted}" in names or bool(named and pantry.is_a(ingredient, named.ingredient.name))

    found = [each for each in pantry if each.name not in ALWAYS_THERE and is_found(each)]
    # A catch-all such as "flavoured gin", or a word that stands for something else, is no use to tick.
    found = [each for each in found if each.name in held or _can_be_ticked(each, pantry)]
    found.sort(key=lambda each: (_place(each), -times_called_for()[each.name], fold(each.name)))
    items = [
        Item(
            each.name,
            f"{'✓' if each.name in held else '·'} {each.name}",
            _SECTION_OF[each.role],
            f"/shelf {'remove' if each.name in held else 'add'} {each.name}",
            ticked=each.name in held,
        )
        for each in found
    ]
    if not items:
        return Reply([Line(str(pantry.unknown(search)))], items=[], actions=[BROWSE])
    title = f"{counted(len(items), 'ingredient')}, {sum(each.name in held for each in found)} on the shelf"
    narrower = [] if wanted else [Action(section, f"/shelf browse {section}") for section in _SECTIONS]
    return Reply([Line(title, Style.TITLE)], items=items, actions=[*narrower, _CAN_MAKE])


def _can_be_ticked(ingredient: Ingredient, pantry: Pantry) -> bool:
    return (
        not ingredient.name.startswith("flavoured")
        and as_kept(Match(ingredient), pantry).ingredient is ingredient
    )


def _add(session: Session, words: str) -> Reply:
    found = read_list(words, session.pantry)
    if not found.matches:
        raise Refusal(
            "\n".join(_unknown(found.unknown, session.pantry)) or "Add what? Try /shelf add gin, limes"
        )
    held = bottles_of(session)
    given = [Bottle(each.ingredient, each.label) for each in found.matches]
    offered = {bottle_key(each.name): each for each in given if each.ingredient.name not in ALWAYS_THERE}
    new = {key: bottle for key, bottle in offered.items() if held.get(key) != bottle}
    if len(held | new) > MAX_BOTTLES:
        raise Refusal(f"A shelf holds {MAX_BOTTLES} things at most. Make room with /shelf remove.")
    # A brand that is kept as it was typed is shown with its kind, which says how it was read.
    corrections = (each.correction for each in found.matches if f"“{each.label}”" not in each.correction)
    lines = [Line(text, Style.NOTE) for text in dict.fromkeys(corrections) if text]
    if new:
        with session.change(f"adding {_summary(new.values())} to the shelf") as change:
            for key, bottle in new.items():
                change.put(Topic.SHELF, key, bottle)
        lines += _added(list(new.values()))
    if already := [bottle.name for key, bottle in offered.items() if key not in new]:
        lines.append(Line(f"Already there: {listed(already)}."))
    if any(each.ingredient.name in ALWAYS_THERE for each in given):
        lines.append(Line("Ice and water are always assumed.", Style.NOTE))
    if found.headings:
        lines.append(Line(f"Read as headings: {', '.join(found.headings)}.", Style.NOTE))
    lines += [Line(f"Not added. {text}", Style.WARNING) for text in _unknown(found.unknown, session.pantry)]
    if found.unknown:
        lines.append(Line("To teach me a bottle: /ingredient add NAME: its kind", Style.NOTE))
    return _changed(session, lines, undoable=bool(new))


def _added(bottles: list[Bottle]) -> list[Line]:
    if len(bottles) <= _MOST_IN_A_SENTENCE:
        return [Line(f"Added {listed([_described(bottle) for bottle in bottles])}.")]
    lines = [Line(f"Added {counted(len(bottles), 'thing')}", Style.TITLE)]
    for section, roles in _SECTIONS.items():
        if names := [_described(bottle) for bottle in bottles if bottle.ingredient.role in roles]:
            lines.append(Line(f"{section}: {', '.join(names)}"))
    return lines


def _remove(session: Session, words: str) -> Reply:
    held, absent = bottles_of(session), []
    gone: dict[str, Bottle] = {}
    for entry in split_entries(words):
        for name, keys in _named_on_shelf(re.sub(_ALL_OF, "", entry), held, session.pantry):
            gone |= {key: held[key] for key in keys}
            absent += [] if keys else [name]
    not_there = f"Not on the shelf: {listed(absent)}."
    if not gone:
        raise Refusal(
            not_there if absent else "Remove what? Try /shelf remove gin", {"Show the shelf": "/shelf"}
        )
    with session.change(f"removing {_summary(gone.values())} from the shelf") as change:
        for key in gone:
            change.remove(Topic.SHELF, key)
    lines = [Line(f"Removed {listed([bottle.name for bottle in gone.values()])}.")]
    return _changed(session, lines + [Line(not_there, Style.WARNING)] * bool(absent), undoable=True)


def _named_on_shelf(entry: str, held: dict[str, Bottle], pantry: Pantry) -> list[tuple[str, list[str]]]:
    """Each name in an entry, with the keys of the bottles that it means."""
    kind = pantry.find_kind(entry)
    if bottle_key(entry) in held and (kind is None or kind.correction or kind.label):
        return [(entry, [bottle_key(entry)])]
    if kind and kind.ingredient.name in pantry.tree.groups and not kind.correction:
        return [(entry, _meant(kind, held, pantry))]
    found = read_list(entry, pantry)
    known = [(match.name, _meant(match, held, pantry)) for match in found.matches]
    return known + [(name, []) for name in found.unknown]


def _meant(match: Match, held: dict[str, Bottle], pantry: Pantry) -> list[str]:
    """A brand means that bottle. "Gin" means all the gin, and "rum" every rum if there is no plain one."""
    name, means = match.ingredient.name, pantry.tree.means
    if match.label:
        return next(([key] for key in (bottle_key(match.label), bottle_key(name)) if key in held), [])
    kinds = {key: bottle.ingredient for key, bottle in held.items()}
    return (
        [key for key, each in kinds.items() if each.name == name]
        or [key for key, each in kinds.items() if pantry.is_a(each, name)]
        or [key for key, each in kinds.items() if means.get(each.name, each.name) == means.get(name, name)]
    )


def _clear(session: Session, rest: str) -> Reply:
    if fold(rest) not in ("", *_EVERYTHING):
        raise Refusal(
            "Clearing takes everything off the shelf.",
            {f"Remove {rest}": f"/shelf remove {rest}", "Clear it all": "/shelf clear"},
        )
    keys = session.entries(Topic.SHELF)
    if not keys:
        return say("The shelf is already empty.")
    with session.change("clearing the shelf") as change:
        for key in keys:
            change.remove(Topic.SHELF, key)
    return say(f"Took {counted(len(keys), 'thing')} off the shelf.", session.undo_action())


def _changed(session: Session, lines: list[Line], *, undoable: bool) -> Reply:
    home = shelf_of(session)
    count = len(makeable(session, home))
    lines.append(
        Line(f"{counted(len(home.bottles), 'thing')} on the shelf, enough for {counted(count, 'drink')}.")
    )
    actions = [_CAN_MAKE if count else Action("What to buy", "/buy 3"), *staples(home)]
    return Reply(lines, actions=actions + ([session.undo_action()] if undoable else []))


def _unknown(names: Sequence[str], pantry: Pantry) -> list[str]:
    reasons = []
    for name in names[:_MOST_EXPLAINED]:
        try:
            pantry.resolve(name)
        except Refusal as refusal:
            reasons.append(str(refusal))
        else:
            reasons.append(f"I could not tell what “{name}” belongs to. Put commas between the names.")
    if others := names[_MOST_EXPLAINED:]:
        reasons.append(f"Nor do I know {listed(others, 'or')}.")
    return reasons


def bottle_key(name: str) -> str:
    """Giving a bottle's strength updates that bottle."""
    return fold(re.sub(_STRENGTH, "", name))


def _place(ingredient: Ingredient) -> int:
    return list(_SECTIONS).index(_SECTION_OF[ingredient.role])


def _described(bottle: Bottle) -> str:
    kind = bottle.ingredient.name
    if fold(kind) in fold(bottle.name):
        return bottle.name
    name, *strength = filter(None, re.split(_STRENGTH, bottle.name))
    return f"{name} ({', '.join([kind, *strength])})"


def _avoided(session: Session, bottle: Bottle) -> str:
    reason = session.exclusions.reason(bottle.ingredient)
    return f": not used, as you avoid {reason}" if reason else ""


def _summary(bottles: Iterable[Bottle]) -> str:
    names = [bottle.name for bottle in bottles]
    return listed(names) if len(names) <= 3 else counted(len(names), "thing")
