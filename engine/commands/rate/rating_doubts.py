"""Which drink and which score a rating means. Where two readings are likely it asks, and never guesses."""

from msgspec.structs import replace

from engine.commands.rate.naming import find_cocktail, find_drink
from engine.commands.rate.score_words import Reading, is_opinion, readings, undecided, unframed
from engine.commands.session import Session
from engine.commands.stored import Serving
from engine.drinks.catalogue import ends_in_age, split_talk
from engine.errors import Refusal
from engine.mixing.tweak_words import parse_tweaks
from engine.text import fold

_LONGEST_AFTERTHOUGHT = 4  # words of a name that follows its score
_TIMES = ("tonight", "night", "yesterday", "today", "again")


def the_reading(session: Session, words: str) -> Reading:
    """Its name is empty where it rates the last drink shown."""
    reading = _tidied(session, _likeliest(session, words))
    if converted := reading.converted:
        raise _other_scale(reading, converted)
    if reading.name and reading.is_set_apart and reading.is_count:
        raise _is_it_a_score(reading)
    if not reading.name and (name := _name_in_note(session, reading.note)):
        serving = session.serving()
        raise _which([replace(reading, name=name, note=""), *([reading] if serving else [])], serving)
    return reading


def names_a_drink(session: Session, words: str) -> bool:
    """As "Ardbeg" and "Ardbeg was lovely" do."""
    return any(name and find_drink(session, name) for name in {words, split_talk(words)[0]})


def command_for(reading: Reading) -> str:
    """The spelling that leaves no doubt about which number is the score."""
    return " ".join(filter(None, ["/rate", reading.name, f"= {reading.number:g}", reading.note]))


def _likeliest(session: Session, words: str) -> Reading:
    if either := undecided(words):
        choices = {f"{score:g}": f"/rate {spelled}" for score, spelled in either.items()}
        raise Refusal("Which score shall I keep? Nothing is stored yet.", choices)
    found = readings(words)
    if not found or find_cocktail(session, words):
        named = words and find_drink(session, words)
        example = f"/rate {named.name} 8" if named else "/rate 8, or /rate negroni 7.5"
        raise Refusal(f"Add a score from 1 to 10: {example}.")
    ageless = [each for each in found if each.is_marked or not _may_be_age(each)]
    if not ageless:
        raise _age_or_score(found[-1])
    scores = [reading for reading in ageless if reading.is_score] or ageless[-1:]
    if cocktails := [reading for reading in scores if reading.name and find_cocktail(session, reading.name)]:
        return cocktails[-1]
    # In "6 needs 2 more dashes" the later number is part of the note.
    if len(scores) == 1 or (not scores[0].name and scores[-1].note):
        return scores[0]
    raise _which(scores, session.serving())


def _may_be_age(reading: Reading) -> bool:
    return not reading.is_set_apart and ends_in_age(f"{reading.name} {reading.said}")


def _tidied(session: Session, reading: Reading) -> Reading:
    """With any remark before the score moved to the note: "Ardbeg too smoky 5", "too sweet, 6"."""
    if not reading.name or find_drink(session, reading.name):
        return reading
    name, remark = split_talk(reading.name)
    if name and remark and find_drink(session, name):
        remark = remark.removeprefix("was ").removeprefix("is ")
        tidied = replace(reading, name=name, note=", ".join(filter(None, [remark, reading.note])))
        # In "Lagavulin is number 1", the number is the end of the remark.
        if not (reading.is_marked or reading.is_set_apart or _is_verdict(session, remark)):
            raise _is_it_a_score(tidied)
        return tidied
    if not reading.note and parse_tweaks(reading.name, session.pantry):
        return replace(reading, name="", note=reading.name)
    return reading


def _is_verdict(session: Session, remark: str) -> bool:
    last = fold(remark).rpartition(" ")[2]
    return is_opinion(last) or last in _TIMES or bool(parse_tweaks(remark, session.pantry))


def _is_it_a_score(reading: Reading) -> Refusal:
    return Refusal(
        f"Is {reading.said} your score for {reading.name}? Nothing is stored yet.",
        {f"Rate {reading.name} {reading.score():g}": command_for(reading)},
    )


def _name_in_note(session: Session, note: str) -> str:
    """In "8 negroni", the word after the score is likely a name."""
    name, serving = unframed(note), session.serving()
    if not name or len(name.split()) > _LONGEST_AFTERTHOUGHT or parse_tweaks(note, session.pantry):
        return ""
    is_last = serving and fold(serving.drink.name) == fold(name)
    return name if not is_last and find_drink(session, name) else ""


def _which(options: list[Reading], serving: Serving | None) -> Refusal:
    choices = {}
    for option in options[:4]:
        if option.name:
            choices[f"{option.name}: {option.score():g}"] = command_for(option)
        elif serving:
            choices[f"{serving.drink.name}: {option.score():g}"] = (
                f"/rate #{serving.id} {option.number:g} {option.note}"
            )
    return Refusal("Which do you mean? Nothing is stored yet.", choices)


def _age_or_score(reading: Reading) -> Refusal:
    how = f"add a score, as in /rate {reading.name} {reading.said} 8"
    if not reading.is_score:
        return Refusal(f"{reading.said} looks like part of the name, so {how}.")
    return Refusal(
        f"Is {reading.said} your score, or part of the name? If the name, {how}. Nothing is stored yet.",
        {f"Rate {reading.name} {reading.number:g}": command_for(reading)},
    )


def _other_scale(reading: Reading, converted: float) -> Refusal:
    scores = [converted, *[round(2 * reading.number) / 2] * reading.is_score]
    said = reading.said + ("" if reading.scale else " stars" if reading.is_score else " points")
    return Refusal(
        f"Scores here run from 1 to 10. For {said}, that is {converted:g}. Nothing is stored yet.",
        {f"Rate it {score:g}": command_for(replace(reading, number=score)) for score in scores},
    )
