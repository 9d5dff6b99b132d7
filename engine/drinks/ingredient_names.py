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
_CONCENTRATED = 4  # A can of frozen juice takes three of water.
_INFUSIONS = (
    r"(?P<base>.+?)[ (,]+(?:infused|(?:fat.)?washed) with (?P<flavour>.+)",
    r"(?P<base>.+?) ?\((?P<flavour>.+)[ -](?:infused|washed)\)",
    r"(?P<flavour>.+)[ -](?:infused|washed) (?P<base>.+)",
)
# What plain things are called once they have a flavour: "vanilla sugar syrup" is vanilla syrup.
_PLAIN = {"simple syrup": "syrup", "rich simple syrup": "syrup", "soda water": "soda"}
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
    for pattern in _INFUSIONS:
        if found := re.fullmatch(pattern, text, flags=re.IGNORECASE):
            return _infusion(found["base"], found["flavour"], tree)
    text = re.sub(r"(?i)\bno\.? ?(?=\d|ten\b)", "", text)
    main, _, remark = re.sub(r"\([^()]*\)?", " ", text).partition(",")
    asides = " ".join(re.findall(r"\(([^()]*)", text))
    for aside in (f"{asides} {remark}", remark, asides):
        if aside.strip() and (reading := exactly(name_key(f"{aside} {main}").split(), tree)):
            return Reading(reading.ingredient)
    reading = _first_choice(main, tree)
    return reading and _with_remarks(reading, name_key(asides).split(), name_key(remark).split(), tree)


def exactly(words: Sequence[str], tree: Tree) -> Reading | None:
    """The words as one known name, give or take words like "fresh"."""
    name = (
        tree.names.get(" ".join(words))
        or tree.names.get(" ".join(word for word in words if word not in words_of("filler")))
        or tree.names.get(" ".join(word for word in words if not is_filler(word)))
    )
    return Reading(tree.named(name), name) if name else None


def _with_remarks(reading: Reading, aside: list[str], remark: list[str], tree: Tree) -> Reading | None:
    """An example may narrow the ingredient, but a different one after a comma makes the phrase a list."""
    is_example = not words_of("example").isdisjoint(remark[:1])
    for words, may_differ in ((remark, is_example), (aside, True)):
        names, before, after = _split(words, tree)
        for name in names:
            other = tree.named(name)
            narrower = _narrower(reading.ingredient, other, tree)
            if narrower is None and not may_differ:
                return None
            if narrower is other and len(names) == 1 and "or" not in before + after:
                reading = Reading(other, guessed=reading.guessed)
    is_plain = is_example or all(is_filler(word) or word == "and" for word in remark)
    return reading if is_plain else replace(reading, guessed=True)


def _infusion(base: str, flavour: str, tree: Tree) -> Reading | None:
    """An infusion made at home keeps the strength and the sugar of its bottle."""
    reading = read_name(base, tree)
    if reading is None:
        return None
    plain = reading.ingredient
    infused = _flavoured(plain, [each for each in named_in(flavour, tree) if not each.abv], tree)
    return Reading(replace(infused, abv=plain.abv, sugar=plain.sugar), guessed=reading.guessed)


def misspelt(words: Sequence[str], tree: Tree) -> Reading | None:
    """The one name that is a slip of the finger away."""
    from rapidfuzz import process  # Only a typo pays for this import.
    from rapidfuzz.distance import OSA

    key = " ".join(word for word in words if not is_filler(word))
    if len(key) < 3:
        return None
    alike = [other for other in tree.names if other[0] == key[0]]
    near = process.extract(key, alike, scorer=OSA.distance, score_cutoff=1 if len(key) < 8 else 2)
    nearest = [other for other, slips, _ in near if slips == near[0][1]]
    names = [tree.names[other] for other in nearest if _is_slip(key, other)]
    # A short word is near too many others to pick one: "line" is no more Linie than it is lime.
    if len({name.ingredient for name in names}) != 1 or (len(key) < 5 and len(nearest) > len(names)):
        return None
    return Reading(tree.named(names[0]), names[0], misspelt=True)


def _is_slip(typed: str, known: str) -> bool:
    """One changed letter turns a short word into another word, and two do so to a longer one."""
    if len(typed) == 3 or len(typed) == len(known) == 4:
        return sorted(typed) == sorted(known)
    ours, theirs = typed.split(), known.split()
    if len(ours) != len(theirs):
        return sorted("".join(ours)) == sorted("".join(theirs))
    return all(len(set(a) ^ set(b)) <= 2 or len(a) > 6 for a, b in zip(ours, theirs, strict=True))


def _first_choice(text: str, tree: Tree) -> Reading | None:
    first, *others = (
        name_key(choice).split() for choice in re.split(r"\bor\b|/(?!\d)", text, flags=re.IGNORECASE)
    )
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
    if not names or len(before + after) > _LONGEST_BRAND or not all(map(_may_be_brand, before + after)):
        return None
    # "Tanqueray Ten" is a bottling of Tanqueray, but "gin trap" is not a gin.
    has_maker = bool(phrase_in(" ".join(before), "maker"))
    if after and not (any(name.is_brand for name in names) or has_maker):
        return None
    ingredient = _combined(names, tree)
    if ingredient is None:
        return None
    if before and len(names) == 1:
        if name_key(names[0].text) in words_of("vague") and not has_maker:
            return None
        if ingredient.name in tree.groups:
            ingredient = tree.ingredients.get(f"flavoured {ingredient.name}", ingredient)
    if has_maker and ingredient.role is Role.PRODUCE:
        return None  # "Monin mango" is a syrup or a liqueur, and the words do not say which.
    brands = (tree.ingredients[name.ingredient] for name in names if name.is_brand)
    has_stray_brand = any(brand.role is not ingredient.role for brand in brands)
    return Reading(ingredient, guessed=bool(before or after or has_stray_brand))


def _may_be_brand(word: str) -> bool:
    return word not in words_of("grammar") and not re.fullmatch(
        r"\d*(?:ml|cl|oz|ounce|tsp|tbsp|teaspoon|tablespoon)", word
    )


def _split(words: list[str], tree: Tree) -> tuple[list[Name], list[str], list[str]]:
    """The known names from last to first, then the unknown words before and after the last of them."""
    names: list[Name] = []
    before: list[str] = []
    after: list[str] = []
    end = len(words)
    while end:
        for start in range(max(0, end - LONGEST_NAME), end):
            # A number belongs to the name before it: "Wild Turkey 101 bourbon".
            is_stray = words[start].isdigit() and " ".join(words[start:end]) not in tree.names
            if not is_stray and (reading := exactly(words[start:end], tree)) and reading.name:
                names.append(reading.name)
                end = start
                break
        else:
            end -= 1
            if not is_filler(words[end]):
                (before if names else after).append(words[end])
    return names, before, after


def named_in(text: str, tree: Tree) -> list[Ingredient]:
    """The ingredients that a sentence names exactly, in order."""
    clauses = (_split(name_key(clause).split(), tree)[0] for clause in re.split(r"[,;.]", text))
    return [tree.ingredients[name.ingredient] for names in clauses for name in reversed(names)]


def _combined(names: Sequence[Name], tree: Tree) -> Ingredient | None:
    """The one thing that several names describe, or None if they are several things."""
    head: Ingredient | None = tree.named(names[0])
    is_vague = names[0].ingredient in tree.groups or name_key(names[0].text) in words_of("vague")
    for name in names[1:]:
        head = head and _qualified(head, name, tree, is_vague=is_vague)
    return head


def _qualified(head: Ingredient, name: Name, tree: Tree, *, is_vague: bool) -> Ingredient | None:
    """What an ingredient becomes with another name in front of it."""
    other = tree.named(name)
    if narrower := _narrower(head, other, tree):
        return narrower
    if head.name == "juice" and other.role is Role.PRODUCE:
        return other  # The figures of a fruit are those of its juice.
    if head.name == "liqueur" and other.role is Role.SPIRIT:
        return _flavoured(head, [other], tree)
    if is_vague and (name.is_brand or other.abv) and (other.role is head.role or (head.abv and other.abv)):
        return other  # "Campari liqueur", "Sprite soda"
    if name.is_brand and bool(head.abv) == bool(other.abv):
        # A brand's other product: "Luxardo amaretto", "Knob Creek rye".
        return replace(head, abv=name.abv) if name.abv and head.parent == other.parent else head
    if name.is_brand and _can_flavour(head, other):
        return _flavoured(other, [head], tree)  # "Absolut mango"
    if _can_flavour(other, head):
        return head if other.name in tree.traces(head) else _flavoured(head, [other], tree)
    return head if other.name in tree.traces(head) else None


def _narrower(first: Ingredient, second: Ingredient, tree: Tree) -> Ingredient | None:
    if first.name == second.name:  # In "Rittenhouse rye", the brand knows the strength.
        return first if second == tree.ingredients[second.name] else second
    if second.name in tree.lineage(first):
        return first
    return second if first.name in tree.lineage(second) else None


def _can_flavour(flavour: Ingredient, base: Ingredient) -> bool:
    return not flavour.abv and flavour.role not in _NEVER_A_FLAVOUR and base.role not in _NEVER_FLAVOURED


def _flavoured(base: Ingredient, flavours: Sequence[Ingredient], tree: Tree) -> Ingredient:
    """Cucumber vodka is not vodka, and whatever rules out cucumber or vodka rules it out too."""
    kinds = tree.lineage(base) if base.role is Role.SPIRIT else (_PLAIN.get(base.name, base.name),)
    prefixes = [*(flavour.name for flavour in flavours), "flavoured"]
    keys = (name_key(f"{prefix} {kind}") for prefix in prefixes for kind in kinds)
    made = next((tree.ingredients[tree.names[key].ingredient] for key in keys if key in tree.names), base)
    parts = [made, *([base] if made is not base else []), *flavours]
    held = (name for part in parts for name in (part.name, *part.contains) if name != made.name)
    return replace(
        made,
        flavours={axis: level for part in (made, *flavours) for axis, level in part.flavours.items()},
        contains=tuple(dict.fromkeys(held)),
        allergens=tuple(dict.fromkeys(allergen for part in parts for allergen in part.allergens)),
    )


def read_version(key: str, tree: Tree) -> Reading | None:
    """The alcohol-free, sugar-free or concentrated version of something, if the words ask for one."""
    zero, sugarless, reduced = (phrase_in(key, kind) for kind in ("zero", "sugarless", "reduced"))
    mark = zero or sugarless or reduced
    if not mark or "from concentrate" in key:
        return None
    reading = read_name(f" {key} ".replace(f" {mark} ", " "), tree)
    if reading is None:
        return None
    plain = reading.ingredient
    if zero:
        version = alcohol_free(plain, tree)
    elif sugarless:
        version = replace(plain, sugar=0.0)
    elif plain.role in (Role.JUICE, Role.FIZZ, Role.PRODUCE):
        version = replace(plain, sugar=plain.sugar * _CONCENTRATED, acid=plain.acid * _CONCENTRATED)
    else:
        return Reading(plain, guessed=True)
    return Reading(version, guessed=reading.guessed or reading.misspelt)


def alcohol_free(ingredient: Ingredient, tree: Tree) -> Ingredient:
    """The stand-in that the table has for it, or else the same thing without its alcohol."""
    for kind in tree.lineage(ingredient):
        if name := tree.names.get(name_key(f"alcohol free {kind}")):
            return tree.ingredients[name.ingredient]
    return replace(ingredient, abv=0.0)


def is_unsafe(text: str) -> bool:
    return bool(phrase_in(name_key(text), "unsafe"))
