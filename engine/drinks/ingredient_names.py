"""Which ingredient a phrase names.

The last name in a phrase says what the thing is. Names before it narrow or flavour it, and unknown words
before it are taken for a brand.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.drinks.ingredient import Ingredient, Role
from engine.drinks.ingredient_tree import Name, Tree
from engine.drinks.ingredient_words import is_filler, name_key, phrase_in, words_of

LONGEST_NAME = 6  # words
_LONGEST_BRAND = 6
_NEVER_A_FLAVOUR = (Role.FIZZ, Role.SOUR, Role.EGG, Role.ICE)
_NEVER_FLAVOURED = (Role.PRODUCE, Role.SEASONING, Role.SOUR, Role.JUICE, Role.EGG, Role.ICE)


class Reading(Struct, frozen=True):
    ingredient: Ingredient
    name: Name | None = None  # where the whole phrase is one known name
    guessed: bool = False  # unknown words were passed over
    misspelt: bool = False


def read_name(text: str, tree: Tree) -> Reading | None:
    """Read a phrase along with its asides: "rum, dark", "gin (Tanqueray)", "lemon or lime juice"."""
    if reading := exactly(name_key(text).split(), tree):
        return reading
    main, _, remark = re.sub(r"\([^()]*\)?", " ", text).partition(",")
    asides = " ".join(re.findall(r"\(([^()]*)", text))
    words = name_key(main).split()
    for aside in (f"{asides} {remark}", remark, asides):
        if aside.strip() and (reading := exactly(name_key(aside).split() + words, tree)):
            return Reading(reading.ingredient)
    reading = _first_choice(main, tree)
    if reading is None:
        return None
    # After a comma, a second ingredient is a list and not a remark.
    other = _phrase(name_key(remark).split(), tree) if remark else None
    if other and not (other.guessed or other.misspelt):
        narrower = _narrower(reading.ingredient, other.ingredient, tree)
        return Reading(narrower) if narrower else None
    example = exactly(name_key(asides).split(), tree)
    if example and reading.ingredient.name in tree.lineage(example.ingredient):
        return Reading(example.ingredient)
    return reading if all(map(is_filler, name_key(remark).split()[:1])) else replace(reading, guessed=True)


def exactly(words: Sequence[str], tree: Tree) -> Reading | None:
    """The words as one known name, give or take words like "fresh"."""
    name = tree.names.get(" ".join(words)) or tree.names.get(" ".join(w for w in words if not is_filler(w)))
    return Reading(tree.ingredients[name.ingredient], name) if name else None


def misspelt(words: Sequence[str], tree: Tree) -> Reading | None:
    """The one name that is a slip of the finger away."""
    from rapidfuzz import process  # Only a typo pays for this import.
    from rapidfuzz.distance import OSA

    key = " ".join(word for word in words if not is_filler(word))
    if len(key) < 3:
        return None
    alike = [other for other in tree.names if other[0] == key[0]]
    near = process.extract(key, alike, scorer=OSA.distance, score_cutoff=1 if len(key) < 8 else 2)
    names = [tree.names[other] for other, slips, _ in near if slips == near[0][1] and _is_slip(key, other)]
    if len({name.ingredient for name in names}) != 1:
        return None
    return Reading(tree.ingredients[names[0].ingredient], names[0], misspelt=True)


def _is_slip(typed: str, known: str) -> bool:
    """One changed letter turns a short word into another word, and two do so to a longer one."""
    if len(typed) == 3:
        return sorted(typed) == sorted(known)
    ours, theirs = typed.split(), known.split()
    if len(ours) != len(theirs):
        return sorted("".join(ours)) == sorted("".join(theirs))
    return all(len(set(a) ^ set(b)) <= 2 or len(a) > 6 for a, b in zip(ours, theirs, strict=True))


def _first_choice(text: str, tree: Tree) -> Reading | None:
    first, *others = (name_key(choice).split() for choice in re.split(r"\bor\b|/", text, flags=re.IGNORECASE))
    if not others:
        return _phrase(first, tree)
    # The choices may share their last word: "light or dark rum".
    shared = exactly(first + others[-1][-1:], tree) if len(others[-1]) > 1 else None
    reading = shared or _phrase(first, tree) or _phrase(others[-1], tree)
    return reading and replace(reading, name=None, guessed=True)


def _phrase(words: list[str], tree: Tree) -> Reading | None:
    if reading := exactly(words, tree):
        return reading
    if words[:2] == ["juice", "of"]:
        return _phrase([word for word in words[2:] if word != "juice"] + ["juice"], tree)
    names, before, after = _split(words, tree)
    if (before or after) and (reading := misspelt(words, tree)):
        return reading
    if not names or words_of("grammar").intersection(before + after) or len(before + after) > _LONGEST_BRAND:
        return None
    # "Tanqueray Ten" is a bottling of Tanqueray, but "gin trap" is not a gin.
    if after and not any(name.is_brand for name in names):
        return None
    ingredient = _combined(names, tree)
    if ingredient is None:
        return None
    if before and len(names) == 1:
        if name_key(names[0].text) in words_of("vague"):
            return None
        if ingredient.name in tree.groups:
            ingredient = tree.ingredients.get(f"flavoured {ingredient.name}", ingredient)
    return Reading(ingredient, guessed=bool(before or after))


def _split(words: list[str], tree: Tree) -> tuple[list[Name], list[str], list[str]]:
    """The known names from last to first, then the unknown words before and after the last of them."""
    names: list[Name] = []
    before: list[str] = []
    after: list[str] = []
    end = len(words)
    while end:
        for start in range(max(0, end - LONGEST_NAME), end):
            if (reading := exactly(words[start:end], tree)) and reading.name:
                names.append(reading.name)
                end = start
                break
        else:
            end -= 1
            if not is_filler(words[end]):
                (before if names else after).append(words[end])
    return names, before, after


def _combined(names: Sequence[Name], tree: Tree) -> Ingredient | None:
    """The one thing that several names describe, or None if they are several things."""
    head = tree.ingredients[names[0].ingredient]
    for name in names[1:]:
        other = tree.ingredients[name.ingredient]
        if narrower := _narrower(head, other, tree):
            head = narrower
        elif head.name == "juice" and other.role is Role.PRODUCE:
            head = other  # The figures of a fruit are those of its juice.
        elif head.name in tree.groups and head.abv and other.abv:
            head = other  # "Campari liqueur"
        elif name.is_brand and bool(head.abv) == bool(other.abv):
            continue  # A brand's other product: "Luxardo amaretto".
        elif name.is_brand and _can_flavour(head, other):
            head = _flavoured(other, head, tree)  # "Absolut mango"
        elif _can_flavour(other, head):
            head = _flavoured(head, other, tree)
        elif other.name not in tree.traces(head):
            return None
    return head


def _narrower(first: Ingredient, second: Ingredient, tree: Tree) -> Ingredient | None:
    if second.name in tree.lineage(first):
        return first
    return second if first.name in tree.lineage(second) else None


def _can_flavour(flavour: Ingredient, base: Ingredient) -> bool:
    return not flavour.abv and flavour.role not in _NEVER_A_FLAVOUR and base.role not in _NEVER_FLAVOURED


def _flavoured(base: Ingredient, flavour: Ingredient, tree: Tree) -> Ingredient:
    """Cucumber vodka is not vodka, and whatever rules out cucumber rules it out too."""
    if flavour.name in tree.traces(base):
        return base
    kinds = tree.lineage(base) if base.role is Role.SPIRIT else (base.name,)
    generic = next((name for kind in kinds if (name := tree.names.get(f"flavoured {kind}"))), None)
    made = tree.ingredients[generic.ingredient] if generic else base
    return replace(
        made,
        flavours=made.flavours | flavour.flavours,
        contains=(*made.contains, flavour.name),
        allergens=tuple(dict.fromkeys(made.allergens + flavour.allergens)),
    )


def alcohol_free(ingredient: Ingredient, tree: Tree) -> Ingredient:
    """The stand-in that the table has for it, or else the same thing without its alcohol."""
    for kind in tree.lineage(ingredient):
        if name := tree.names.get(name_key(f"alcohol free {kind}")):
            return tree.ingredients[name.ingredient]
    return replace(ingredient, abv=0.0)


def is_unsafe(text: str) -> bool:
    return bool(phrase_in(name_key(text), "unsafe"))
