"""From the words after `/make` to a wish, and back."""

import re
from functools import cache
from itertools import dropwhile

from msgspec import Struct

from engine.commands.mix.portion import Portion, split_portion
from engine.commands.mix.strength_words import split_strength, strength_words
from engine.drinks.classics import Classic, load_book
from engine.drinks.exclusions import Exclusions, is_named, parse_exclusion
from engine.drinks.pantry import Match, Pantry
from engine.drinks.recipe import Pour
from engine.errors import Refusal
from engine.mixing.tweak_words import parse_tweaks
from engine.mixing.wish import NONE_AT_ALL, Wish, mood_words
from engine.text import NUMBER_WORDS, closest, fold

MAX_REQUEST = 500  # characters

_FILLERS = frozenset(
    "a an the and with plus of in some something anything me us my i im id we you it its "  # noqa: SIM905
    "that is but please thanks can could would like love want need fancy have got ive make "
    "mix give get use using up based base drink drinks cocktail cocktails nice good tasty "
    "quite very really bit little kind sort rather slightly tonight today for to on also "
    "just surprise lets what whats how about style ish flavour flavor gimme should shall do "
    "does ill any one pour try feel feeling mood fix glass friend friends guest guests "
    "everyone people mates coming over having round bowl batch big batches thing things "
    "stuff tastes taste tasting goes well go home new fun lovely delicious yummy cool "
    "special maybe perhaps now idea ideas be who are were am thats theres there at left "
    "leftover he she they has likes loves will weve youve our your all real proper feels "
    "dinner lunch evening best great perfect decent impress date bottle bottles only "
    "birthday someone version as so if out".split()
)
_NEGATION = re.compile(
    r"\b(?:no|without|not|minus|except|hold the|allergic to|nor)\s+(?!\d)(?:any\s+|the\s+)?([^,;]+)",
    re.IGNORECASE,
)
_NOT = re.compile(
    r"\b(?:(?:is|are|does|do)(?:n['’]?t| not)|nothing|not) (?:too |very |overly |have |contain |with )?",
    re.IGNORECASE,
)
_FREE_OF = re.compile(
    r"\b((?:tree )?\w+)[- ](?:free|allergy|allergies|intolerant|intolerance)\b|\b(vegan)\b", re.IGNORECASE
)
_COMPARISON = re.compile(
    r"\b(?:more|less|extra|not (?:so|as|too)|(?:strong|light|weak|sweet|dri|long|short)er)\b", re.IGNORECASE
)
_LONGEST_NAME = 4  # words


class Request(Struct, frozen=True):
    wish: Wish
    portion: Portion
    corrections: list[str]
    classic: Classic | None  # named in place of ingredients, or beside them
    change: str = ""  # what to do to the classic, as in "daiquiri but less sweet"


def read_request(text: str, pantry: Pantry) -> Request:
    """Read ingredients, strength, moods, exclusions and portion, in any order."""
    if len(text) > MAX_REQUEST:
        raise Refusal(
            f"A request holds at most {MAX_REQUEST} characters. To judge a whole recipe, use /check."
        )
    portion, rest = split_portion(_with_count_as_portion(text))
    if variation := _variation_in(rest, pantry):
        return Request(Wish(), portion, [], *variation)
    strength, rest = split_strength(_NOT.sub("not ", rest))
    classic = _classic_in(rest, pantry)
    moods, rest = _split_mood_phrases("" if classic else rest)
    exclusions, corrections, rest = _split_exclusions(rest, pantry)
    classic = classic or _classic_in(rest, pantry)
    classic, others = (classic, "") if classic else _split_classic(rest, pantry)
    if classic is None and (classic := _misspelt_classic(rest, pantry, corrections)):
        others = ""
    matches, leftovers = pantry.scan(others, skip=_plain_words())
    for phrase in leftovers:
        moods += _moods_in(phrase, text, pantry, corrections)
    if strength == NONE_AT_ALL:
        matches = [_alcohol_free(match, pantry, corrections) for match in matches]
    corrections += [match.correction for match in matches if match.correction]
    asked = {match.ingredient.name: Pour(match.ingredient, 0, match.label) for match in matches}
    wish = Wish(tuple(asked.values()), strength, tuple(dict.fromkeys(moods)), exclusions)
    return Request(wish, portion, corrections, classic)


def request_words(wish: Wish, portion: Portion) -> str:
    """Words that `read_request` turns back into this wish."""
    parts = [
        *(pour.name for pour in wish.asked),
        *wish.moods,
        *(f"no {name}" for name in sorted(wish.exclusions.names)),
        strength_words(wish.strength) if wish.strength else "",
        portion.words,
    ]
    return ", ".join(filter(None, parts))


def _classic_in(text: str, pantry: Pantry) -> Classic | None:
    """A classic's name, unless it is only a list of what to mix, such as "gin tonic"."""
    name = _as_name(text)
    if not name or not any(fold(phrase) not in _FILLERS for phrase in _unread(name, pantry)):
        return None
    return _named(name)


def _as_name(text: str) -> str:
    return " ".join(word for word in dropwhile(_FILLERS.__contains__, fold(text).split()) if word != "please")


def _named(name: str) -> Classic | None:
    return load_book().find(name, typos=False) or load_book().find(name.removesuffix("s"), typos=False)


def _with_count_as_portion(text: str) -> str:
    """Six mojitos are a mojito for six."""
    found = re.search(rf"(?i)(?<!\S)(\d+|{'|'.join(NUMBER_WORDS)}) ([^\d,]+s)$", text)
    return f"{text[: found.start()]}{found[2]} for {found[1]}" if found and _named(found[2]) else text


def _misspelt_classic(text: str, pantry: Pantry, corrections: list[str]) -> Classic | None:
    """Only where the words cannot be read in any other way."""
    name = _as_name(text)
    if not _strange_words(name, pantry) or not (classic := load_book().find(name)):
        return None
    corrections.append(f"I read “{name}” as {classic.name}.")
    return classic


def _variation_in(text: str, pantry: Pantry) -> tuple[Classic, str] | None:
    """A classic's name, and then only words for more or less of something."""
    found = _COMPARISON.search(text)
    classic = found and _classic_in(
        re.sub(r"(?i)(?:\W|\b(?:but|with|only|a bit))*$", "", text[: found.start()]), pantry
    )
    if not (found and classic):
        return None
    change = text[found.start() :]
    return (classic, change) if parse_tweaks(change, pantry) else None


def _split_classic(text: str, pantry: Pantry) -> tuple[Classic | None, str]:
    """The classic in "strawberry mojito" or "margarita with mango", and the other words."""
    strange = _strange_words(text, pantry)
    words = text.replace(",", " , ").split() if strange else []
    for size in range(_LONGEST_NAME, 0, -1):
        for start in range(len(words) - size + 1):
            name = " ".join(words[start : start + size])
            if strange & set(fold(name).split()) and (classic := _named(name)):
                return classic, " ".join([*words[:start], ",", *words[start + size :]])
    return None, text


@cache
def _plain_words() -> frozenset[str]:
    """Small talk and moods, which are never a brand or a misspelt ingredient."""
    return _FILLERS.union(mood_words())


def _strange_words(text: str, pantry: Pantry) -> set[str]:
    _, leftovers = pantry.scan(text, skip=_plain_words())
    return set(fold(" ".join(leftovers)).split()) - _plain_words()


def _unread(text: str, pantry: Pantry) -> list[str]:
    matches, leftovers = pantry.scan(text, skip=_plain_words())
    return leftovers + [match.name for match in matches if match.correction or match.label]


def _split_mood_phrases(text: str) -> tuple[list[str], str]:
    """Moods of several words go first, or "not too sweet" would be read as an exclusion."""
    moods, said = [], f" {fold(text)} "
    for phrase in sorted(mood_words(), key=len, reverse=True):
        if " " in phrase and f" {phrase} " in said:
            text, count = re.subn(r"\b" + r"\W+".join(phrase.split()) + r"\b", ",", text, flags=re.IGNORECASE)
            moods += [mood_words()[phrase]] * bool(count)
    return moods, text


def _split_exclusions(text: str, pantry: Pantry) -> tuple[Exclusions, list[str], str]:
    names = [free or diet for free, diet in _FREE_OF.findall(text)]
    text = _FREE_OF.sub(",", text)
    while found := _NEGATION.search(text):
        words = found[1].split()
        length = next((n for n in range(_LONGEST_NAME, 1, -1) if is_named(" ".join(words[:n]), pantry)), 1)
        name, rest = " ".join(words[:length]), words[length:]
        if fold(name) in ("too", "very", "so") or (
            fold(name) in mood_words() and found[0].lower().startswith("not") and not is_named(name, pantry)
        ):
            raise Refusal(
                f"I can't aim for “{found[0].strip()}”. Say what you'd like, such as dry, light or fruity."
            )
        names.append(name)
        # "No egg or cream" and "without egg and cream" rule out both.
        joins = ("or", "and") if found[0].lower().startswith(("without", "allergic")) else ("or",)
        if (
            len(rest) > 1
            and rest[0].lower() in joins
            and rest[1].lower() not in ("no", "not", "with", "without")
        ):
            rest[0] = "without" if len(joins) > 1 else "no"
        text = f"{text[: found.start()]}, {' '.join(rest)}{text[found.end() :]}"
    exclusions, corrections = Exclusions(), []
    for name in names:
        excluded, correction = parse_exclusion(name, pantry)
        exclusions |= excluded
        corrections += [correction] * bool(correction)
    return exclusions, corrections, text


def _moods_in(phrase: str, request: str, pantry: Pantry, corrections: list[str]) -> list[str]:
    """What is left once the ingredients are taken out is a mood, small talk, or a mistake."""
    moods = []
    for word in fold(phrase).split():
        if word in mood_words():
            moods.append(mood_words()[word])
        elif word.isdecimal():
            raise _bare_number(word, request)
        elif word not in _FILLERS:
            near = closest(word, mood_words(), cutoff=82, limit=1)
            if not near:
                raise _unknown(phrase, request, pantry)
            corrections.append(f"I read “{word}” as {near[0]}.")
            moods.append(mood_words()[near[0]])
    return moods


def _unknown(phrase: str, request: str, pantry: Pantry) -> Refusal:
    rest = " ".join(re.sub(re.escape(phrase), "", request, flags=re.IGNORECASE).split()).strip(" ,")
    return Refusal(str(pantry.unknown(phrase)), {f"Go on without “{phrase}”": f"/make {rest}".strip()})


def _bare_number(number: str, request: str) -> Refusal:
    readings = {f"{number}% strong": f"{number}%", f"For {number} people": f"for {number}"}
    choices = {
        label: "/make " + re.sub(rf"\b{number}\b(?!\s*%)", words, request, count=1)
        for label, words in readings.items()
    }
    return Refusal(
        f"Is {number} the strength, or the number of people? For set amounts, use /check.", choices
    )


def _alcohol_free(match: Match, pantry: Pantry, corrections: list[str]) -> Match:
    """In "alcohol-free gin and tonic", the gin is one too."""
    stand_in = pantry.find(f"alcohol-free {match.ingredient.name}") if match.ingredient.abv else None
    if stand_in is None or stand_in.ingredient.abv:
        return match
    corrections.append(f"For no alcohol at all, I read “{match.name}” as {stand_in.name}.")
    return Match(stand_in.ingredient, stand_in.label)
