"""Wine, beer and whisky by name."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from engine.drinks.beers import beer_names, describe_beer
from engine.drinks.drink import Drink, Kind
from engine.drinks.entry import Category, Entry
from engine.drinks.names import Mention, Names, label_words, words_of
from engine.drinks.whiskies import describe_whisky, whisky_names
from engine.drinks.wines import describe_wine, wine_names
from engine.text import closest, fold

_NAMES: dict[Kind, Callable[[], Names]] = {
    Kind.WINE: wine_names,
    Kind.BEER: beer_names,
    Kind.WHISKY: whisky_names,
}
_DESCRIBE: dict[Kind, Callable[[str], Drink]] = {
    Kind.WINE: describe_wine,
    Kind.BEER: describe_beer,
    Kind.WHISKY: describe_whisky,
}
KINDS = tuple(_NAMES)

_TYPO_CUTOFF = 80
_SHORTEST_TYPO = 4  # letters; anything shorter is one slip away from some name
_LONGEST_NAME = 12  # words


def names(kind: Kind) -> Names:
    return _NAMES[kind]()


def entries(kind: Kind) -> tuple[Entry, ...]:
    return names(kind).entries


def all_drinks(kind: Kind) -> list[Entry]:
    """What is worth suggesting."""
    return [entry for entry in entries(kind) if entry.fame]


def lookup(name: str, kind: Kind) -> Entry | None:
    """The entry with exactly this name or alias, ignoring case, accents and punctuation."""
    return names(kind).get(name)


def mentions(text: str, kind: Kind) -> list[Mention]:
    """The names in a tasting note, placed by the words of `fold(text)`. "Melon" there is only a flavour."""
    return [mention for mention in names(kind).scan(words_of(text)) if not mention.everyday]


def identify(text: str, kind: Kind | None = None) -> Drink | None:
    """The wine, beer or whisky that `text` names, under that name. None if it names none that we know."""
    name = " ".join(text.split())
    kind = kind or kind_of(name)
    if kind not in _NAMES or not names(kind).scan(words_of(name)):
        return None
    return _DESCRIBE[kind](name)


def kind_of(text: str) -> Kind | None:
    """Whether the words name a wine, a beer or a whisky."""
    words = words_of(text)
    scans = ((kind, names(kind).scan(words)) for kind in KINDS)
    claims = {kind: claim for kind, found in scans if found and (claim := _claim(words, found))}
    return max(claims, key=claims.__getitem__, default=None)


def split_talk(text: str) -> tuple[str, str]:
    """The words that could be on a label, and the sentence that goes on from them: "Ardbeg", "too smoky"."""
    typed = text.split()
    start = next((at for at, word in enumerate(typed) if _is_talk(word)), len(typed))
    return " ".join(typed[:start]).rstrip(",;:-–— "), " ".join(typed[start:])


def _is_talk(word: str) -> bool:
    return word[0] in "$£€" or fold(word) in label_words()["talk"]


def outshines(name: str, fame: int) -> bool:
    """Whether a name means a wine or beer sooner than the cocktail of this fame: "Rosé", "Blue Moon"."""
    return fame < 2 and any(entry.fame > 2 for kind in KINDS if (entry := lookup(name, kind)))


def _claim(words: Sequence[str], found: Sequence[Mention]) -> tuple[bool, int, int] | None:
    """How strongly one kind's names account for the words, or None if they are beside the point."""
    roles = label_words()
    named = {index for mention in found for index in range(mention.start, mention.stop)}
    rest = {index: word for index, word in enumerate(words) if index not in named}
    last = found[-1].stop
    if any(
        word in roles["mixed"] or (index >= last and word in roles["mixer"]) for index, word in rest.items()
    ):
        return None
    plain = [mention for mention in found if not mention.everyday]
    # An everyday word names a drink only where nothing else could: "house red", but not "red snapper".
    harmless = roles["filler"] | roles[found[0].entry.drink.kind]
    if not plain and not all(word in harmless or word.isdigit() for word in rest.values()):
        return None
    is_brand = any(mention.entry.category == Category.BRAND for mention in plain)
    # Last of all, English puts the thing itself at the end: "Chardonnay saison".
    return is_brand, len(named), last


def ends_in_age(text: str) -> bool:
    """Whether the last number may belong to the name, as in "Talisker 10" and "Rochefort 8"."""
    text = " ".join(reversed([*takewhile(lambda word: not _is_talk(word), reversed(text.split()))]))
    words = words_of(text)
    if not words or not words[-1].isdigit():
        return False
    drink = identify(text)
    if drink is None:
        return False
    *name, number = words
    found = names(drink.kind).scan(words)
    if found[-1].stop == len(words):
        return True
    already_aged = any(word.isdigit() for word in name[found[0].stop :])
    return not already_aged and any(number in mention.entry.numbers for mention in found)


def did_you_mean(text: str, kind: Kind | None = None) -> list[str]:
    """`text` with its likeliest typo mended, best first: "ardbeg 10" for "ardbegg 10"."""
    typed = text.split()[:_LONGEST_NAME]
    known = {
        " ".join(words): entry
        for each in ([kind] if kind in _NAMES else KINDS)
        for words, entry in names(each).by_words.items()
    }
    for length in range(len(typed), 0, -1):
        for start in range(len(typed) - length + 1):
            span = words_of(" ".join(typed[start : start + length]))
            phrase = " ".join(span)
            if len(phrase) < _SHORTEST_TYPO or phrase in known or span[0].isdigit() or span[-1].isdigit():
                continue
            mended = (
                " ".join([*typed[:start], _spelled(name, known[name]), *typed[start + length :]])
                for name in closest(phrase, known, cutoff=_TYPO_CUTOFF)
            )
            if guesses := [guess for guess in dict.fromkeys(mended) if identify(guess, kind)]:
                return guesses
    return []


def _spelled(folded: str, entry: Entry) -> str:
    """The table's own spelling of a folded name."""
    spellings = (entry.name, *entry.aliases)
    return next(name for name in spellings if " ".join(words_of(name)) == folded).removeprefix("~")
