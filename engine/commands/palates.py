"""Keeps each person's palate up to date, without learning their whole history again for every answer."""

from contextlib import suppress
from functools import reduce
from threading import Lock

from db.database import Database
from db.errors import StorageError
from db.palates import find_snapshot, set_snapshot
from db.profiles import Profile
from db.ratings import all_marks, all_ratings, newest_ratings
from engine.commands.stored import rating_from
from engine.taste.palate import SETTLED_AFTER, Palate
from engine.taste.snapshot import Mark, Snapshot, pack, unpack

STORED_FROM = SETTLED_AFTER + 1  # ratings; fewer are learned in a few milliseconds
MOST_ADDED = 20  # ratings that are added to a snapshot one by one, before all are learned afresh
STORED_EVERY = 10  # new ratings, so that a new process has few to add
LARGEST_BYTES = 24 * 2**20  # Each added rating grows a snapshot, and learning afresh packs it again.
MOST_PEOPLE, MOST_BYTES = 256, 64 * 2**20  # held in memory

# By database and profile, the least recently used first, each with the revision of the ratings it is for.
_held: dict[tuple[Database, int], tuple[int, Snapshot]] = {}
_lock = Lock()


def palate_of(database: Database, profile: Profile) -> Palate:
    key = database, profile.id
    revision, snapshot = _held.get(key, (None, None))
    if snapshot is None or revision != profile.ratings_revision:
        snapshot = _refreshed(database, profile.id, snapshot)
    with _lock:
        _held.pop(key, None)
        while revision != profile.ratings_revision and _is_full():
            del _held[next(iter(_held))]
        _held[key] = profile.ratings_revision, snapshot
    return snapshot.palate


def forget_palates() -> None:
    with _lock:
        _held.clear()


def _is_full() -> bool:
    size = sum(snapshot.palate.posterior.explained.nbytes for _, snapshot in _held.values())
    return len(_held) >= MOST_PEOPLE or size > MOST_BYTES


def _refreshed(database: Database, profile_id: int, held: Snapshot | None) -> Snapshot:
    """From the snapshot in memory, or else the stored one, or else from nothing."""
    with database.read() as connection:
        marks = all_marks(connection, profile_id)
    if fresh := _caught_up(database, profile_id, held, marks):
        return fresh
    with database.read() as connection:
        stored = find_snapshot(connection, profile_id)
    older = unpack(stored) if stored else None
    if older and (fresh := _caught_up(database, profile_id, older, marks)):
        if fresh.ratings - older.ratings >= STORED_EVERY:
            _store(database, profile_id, fresh)
        return fresh

    with database.read() as connection:
        ratings = [rating_from(row) for row in all_ratings(connection, profile_id)]
    fresh = Snapshot.of(Palate.fit(ratings), [(rating.id, rating.score) for rating in ratings])
    if stored or len(ratings) >= STORED_FROM:
        _store(database, profile_id, fresh)
    return fresh


def _store(database: Database, profile_id: int, snapshot: Snapshot) -> None:
    packed = pack(snapshot) if snapshot.ratings >= STORED_FROM else None
    # The answer does not depend on it, so a full disk or a profile just erased is no reason to fail.
    with suppress(StorageError), database.write() as connection:
        set_snapshot(connection, profile_id, packed)


def _caught_up(
    database: Database, profile_id: int, snapshot: Snapshot | None, marks: list[Mark]
) -> Snapshot | None:
    """None unless all that has happened since is a few new ratings."""
    if snapshot is None or len(marks) - snapshot.ratings > MOST_ADDED or not snapshot.begins(marks):
        return None
    missed = marks[snapshot.ratings :]
    if missed and snapshot.palate.posterior.explained.nbytes > LARGEST_BYTES:
        return None
    with database.read() as connection:
        ratings = (
            [rating_from(row) for row in newest_ratings(connection, profile_id, len(missed))]
            if missed
            else []
        )
    if [(rating.id, rating.score) for rating in ratings] != missed:  # another process has just written
        return None
    return Snapshot.of(reduce(Palate.with_rating, ratings, snapshot.palate), marks)
