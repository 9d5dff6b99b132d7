"""What a command's handler is given: the person asking, and the ways to read and write for them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from db import changes, profiles, servings
from db.database import Database
from engine.commands.caller import Caller
from engine.commands.change import Change
from engine.commands.person import Person, Settings
from engine.commands.reply import Action, Attachment
from engine.commands.stored import SHARED_IN_GROUPS, Serving, Topic, decode_drink, encode
from engine.drinks.drink import Drink, Rating
from engine.drinks.exclusions import Exclusions
from engine.drinks.pantry import Pantry
from engine.errors import Refusal

if TYPE_CHECKING:
    from engine.taste.palate import Palate

RowProgress = Callable[[int], None]
"""Told how many rows of a file have been read so far."""

_SERVING_NUMBER = re.compile(r"#(\d{1,9})\b")


class Session:
    """Lives for one command."""

    def __init__(
        self,
        database: Database,
        caller: Caller,
        upload: Attachment | None = None,
        progress: RowProgress | None = None,
    ) -> None:
        self.database = database
        self.caller = caller
        self.upload = upload  # a file sent along with the command
        self.progress = progress

    @cached_property
    def me(self) -> Person:
        return Person(self.database, profiles.find_or_create(self.database, self.caller.who))

    @cached_property
    def _group(self) -> Person | None:
        if self.caller.group is None:
            return None
        return Person(self.database, profiles.find_or_create(self.database, self.caller.group))

    @property
    def host(self) -> Person:
        """Whose shelf and servings are in play: the group's in a group, otherwise the person's."""
        return self._group or self.me

    @property
    def in_group(self) -> bool:
        """Whether others will read the reply, which must then hold nothing personal."""
        return self.caller.group is not None or self.caller.shareable

    @property
    def ratings(self) -> tuple[Rating, ...]:
        return self.me.ratings

    @property
    def palate(self) -> "Palate":
        return self.me.palate

    @property
    def settings(self) -> Settings:
        return self.me.settings

    @property
    def pantry(self) -> Pantry:
        return self.me.pantry

    @property
    def exclusions(self) -> Exclusions:
        return self.me.exclusions

    def entries(self, topic: Topic) -> dict[str, Any]:
        return (self.host if topic in SHARED_IN_GROUPS else self.me).entries(topic)

    @contextmanager
    def change(self, summary: str) -> Iterator[Change]:
        """One write that `/undo` can take back, stored when the block ends. `summary` reads "rating X 8"."""
        change = Change()
        yield change
        owner = self.host if change.is_shared_in_groups else self.me
        with self.write() as connection:
            profile, change.added = changes.apply(connection, owner.profile.id, summary, change.edits)
        if owner is self.me:
            self.me = Person(self.database, profile)
        else:
            self._group = Person(self.database, profile)

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """The command's one lasting write, which happens once however often its request is replayed."""
        if self.caller.preview:
            raise Refusal("That would change something, so it cannot be previewed.")
        with self.database.write() as connection:
            if self.caller.request_id:
                changes.record_receipt(connection, self.caller.request_id)
            yield connection

    def undo_action(self) -> Action:
        """A button that takes back the change just made, and never a later one."""
        with self.database.read() as connection:
            return Action("Undo", f"/undo {changes.last_change(connection, self.host.profile.id)}")

    def serve(self, drink: Drink, origin: object = None) -> int | None:
        """Make this the last drink, and return its number. A preview serves nothing."""
        if self.caller.preview:
            return None
        profile_id = self.host.profile.id
        with self.database.write() as connection:
            return servings.add_serving(connection, profile_id, encode(drink), encode(origin))

    def serving(self, serving_id: int | None = None) -> Serving | None:
        """The drink with this number, or else the one being replied to, or else the last."""
        wanted = self.caller.replying_to if serving_id is None else serving_id
        profile_id = self.host.profile.id
        with self.database.read() as connection:
            row = servings.find_serving(connection, profile_id, wanted)
        if row is None and wanted is not None:
            raise Refusal(f"There is no drink #{wanted} here. Name the drink, or make it again.")
        return Serving(row[0], decode_drink(row[1]), row[2], row[3]) if row else None

    def serving_in(self, words: str) -> tuple[Serving | None, str]:
        """The drink that words such as "#12 8" or "8" are about, and the words after any number."""
        numbered = _SERVING_NUMBER.match(words)
        if numbered is None:
            return self.serving(), words
        return self.serving(int(numbered[1])), words[numbered.end() :].strip()
