"""`/import`. Only someone at the machine may name its files; in Telegram the file comes with the command."""

import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from engine.commands.bar.home_bar import some_of
from engine.commands.profile.belongings import Entries, belongings_of, described, new_entries
from engine.commands.profile.file_words import FileWords, read_words
from engine.commands.reply import Action, Line, Reply, Skipped, Style
from engine.commands.session import Session
from engine.commands.stored import Topic
from engine.drinks.drink import Drink, Kind, Rating
from engine.errors import Refusal
from engine.text import counted, fold, listed
from engine.transfer.haul import Answers, Belongings, Haul, Importer, Question
from engine.transfer.overlap import compare
from engine.transfer.reading import read_file
from engine.transfer.tastings import UNRATED

_FORMATS = (
    "I read Untappd, Vivino, CellarTracker, Bar Assistant and Tipple exports, and your own CSV or xlsx."
)
_MOST_SHOWN = 6  # reasons, notes and row numbers; the JSON lists every skipped row


def import_file(session: Session, words: str) -> Reply:
    asked = read_words(words, Answers.__struct_fields__, ["update"])
    if session.upload:
        asked = FileWords("", asked.options)
    haul = _read(session, asked)
    overlap = compare(haul, session.ratings)
    entries = new_entries(haul.belongings, session.me)
    updated = overlap.rescored if "update" in asked.options else {}
    added = 0
    if overlap.new or entries or updated:
        with session.change(f"the import from {haul.origin}") as change:
            change.add_ratings(overlap.new)
            for rating_id, rating in updated.items():
                change.edit_rating(rating_id, rating.score, rating.note)
            for topic, values in entries.items():
                for key, value in values.items():
                    change.put(topic, key, value)
        added = change.added

    lines = [*_outcome(haul, added, entries), *_unplaced(overlap.new)]
    actions = [Action("What next?", "/suggest")] if added else []
    if updated:
        lines.append(Line(f"Took the file's score for {counted(len(updated), 'rating')}."))
    elif overlap.rescored:
        lines.append(Line(f"The file has another score for {len(overlap.rescored):,} of them. I kept yours."))
        actions.insert(0, Action("Use the file's scores", asked.command("import", "update")))
    if added or entries or updated:
        actions += [Action("History", "/history") if added else Action("Can make", "/canmake")]
        actions += [session.undo_action()]
    skipped = sorted(haul.skipped)
    return Reply(
        [*lines, *_skipped(skipped), *_notes(haul.notes)],
        actions=actions,
        added=added,
        already_there=len(haul.ratings) - added,
        skipped=[Skipped(*each) for each in skipped],
    )


def _read(session: Session, asked: FileWords) -> Haul:
    answers = Answers(**{key: value for key, value in asked.options.items() if key != "update"})
    importer = Importer(answers, session.pantry, partial(_own_drinks, session), session.progress or _unheard)
    try:
        with _opened(session, asked) as file:
            return read_file(file, importer)
    except Question as question:
        choices = {label: asked.command("import", answer) for label, answer in question.choices.items()}
        raise Refusal(f"{question} Nothing is stored yet.", choices) from question


def _unheard(_rows: int) -> None:
    """Progress that nobody is watching."""


@contextmanager
def _opened(session: Session, asked: FileWords) -> Iterator[IO[bytes]]:
    if session.upload:
        yield io.BytesIO(session.upload.content)
        return
    if not session.caller.is_local:
        raise Refusal(f"Send me the file itself, or reply to it with this command. {_FORMATS}")
    if not asked.name:
        raise Refusal(f"Name the file, as in /import checkins.csv. {_FORMATS}")
    try:
        if not asked.path.is_file():
            trouble = "is a folder or a device, not a file" if asked.path.exists() else "does not exist"
            raise Refusal(f"{asked.path.absolute()} {trouble}. Check the name.")
        with asked.path.open("rb") as file:
            yield file
    except OSError as error:
        raise Refusal(f"I cannot read {asked.name}: {error.strerror or error}.") from error


def _own_drinks(session: Session) -> dict[str, Drink]:
    drinks = [rating.drink for rating in session.ratings if rating.drink.kind is not Kind.OTHER]
    drinks += [Drink(Kind.COCKTAIL, each.name, recipe=each) for each in belongings_of(session.me).recipes]
    return {fold(drink.name): drink for drink in drinks}


def _outcome(haul: Haul, added: int, entries: Entries) -> Iterator[Line]:
    gained = [*([counted(added, "rating")] if added else []), *described(entries)]
    if gained:
        yield Line(f"From {haul.origin} I added {listed(gained)}.", Style.TITLE)
    elif haul.ratings or haul.belongings != Belongings():
        yield Line(f"Nothing new from {haul.origin}.", Style.TITLE)
    elif haul.skipped and all(reason.startswith(UNRATED) for _, reason in haul.skipped):
        yield Line("That list has no scores of your own, so I added nothing.", Style.TITLE)
        yield Line("A cellar list tells what you hold. Import the file with your ratings or tasting notes.")
    else:
        yield Line(f"I found nothing to add from {haul.origin}.", Style.TITLE)
    if already := len(haul.ratings) - added:
        yield Line(f"Already there: {counted(already, 'rating')}.")
    given = {recipe.name for recipe in haul.belongings.recipes}
    if renamed := [each.name for each in entries.get(Topic.SAVED, {}).values() if each.name not in given]:
        yield Line(f"Renamed, since you have another recipe of that name: {_some(renamed)}.")


def _unplaced(ratings: list[Rating]) -> Iterator[Line]:
    names = dict.fromkeys(each.drink.name for each in ratings if not (each.drink.style or each.drink.recipe))
    if names:
        yield Line(f"Kept, though I know no style or recipe for them: {_some(list(names))}.", Style.NOTE)


def _skipped(skipped: list[tuple[int, str]]) -> Iterator[Line]:
    rows = defaultdict(list)
    for row, reason in skipped:
        rows[reason].append(str(row))
    if skipped:
        yield Line(f"Skipped {len(skipped):,}:")
    reasons = sorted(rows, key=lambda reason: -len(rows[reason]))
    for reason in reasons[:_MOST_SHOWN]:
        yield Line(f"  Row{'s' * (len(rows[reason]) > 1)} {_some(rows[reason])}: {reason}")
    if rest := sorted((row for reason in reasons[_MOST_SHOWN:] for row in rows[reason]), key=int):
        yield Line(f"  For other reasons: {_some(rest)}")


def _notes(notes: list[str]) -> Iterator[Line]:
    for note in notes[: 4 * _MOST_SHOWN]:
        yield Line(note, Style.NOTE)
    if rest := notes[4 * _MOST_SHOWN :]:
        yield Line(f"And {len(rest):,} more of the kind. /recipe shows how each drink was read.", Style.NOTE)


def _some(names: list[str]) -> str:
    return some_of(names, _MOST_SHOWN)
