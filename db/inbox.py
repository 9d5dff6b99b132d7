"""The bot's durable inbox: a queue for each sender, of which only the head is ever being worked on."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from itertools import starmap

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import BindParameter, Connection, Select, bindparam, delete, func, insert, select

from db.database import insert_new
from db.tables import inbox, last_taps, receipts, utc_now

RECEIPT_LIFE = timedelta(days=3)  # Telegram replays an update for a day at most.
DOUBLE_TAP = timedelta(seconds=1.5)  # counted from the answer to the first tap


class Arrival(Struct, frozen=True):
    id: int
    sender: int
    event: str
    fingerprint: str  # the same whenever this update is delivered again
    button: str | None = None


class Job(Struct, frozen=True):
    id: int
    sender: int
    event: str
    fingerprint: str
    button: str | None
    is_double_tap: bool


_FIRST_OF_EACH = select(func.min(inbox.c.id)).group_by(inbox.c.sender)
_SENDERS: BindParameter[int] = bindparam("senders", expanding=True)
_SAME_TAP = (
    (last_taps.c.sender == inbox.c.sender)
    & (last_taps.c.button == inbox.c.button)
    & (last_taps.c.until > inbox.c.received_at)
)
_HEADS = (
    select(*inbox.c["id", "sender", "event", "fingerprint", "button"], last_taps.c.sender.is_not(None))
    .outerjoin(last_taps, _SAME_TAP)
    .where(inbox.c.id.in_(_FIRST_OF_EACH.where(inbox.c.sender.in_(_SENDERS))))
    .order_by(inbox.c.id)
)
_REMOVE = delete(inbox).where(inbox.c.id.in_(bindparam("ids", expanding=True)))
_FORGET_TAPS = delete(last_taps).where(last_taps.c.sender.in_(_SENDERS))
_EXPIRE_TAPS = delete(last_taps).where(
    last_taps.c.until < bindparam("now"), last_taps.c.sender.not_in(select(inbox.c.sender))
)


def add(connection: Connection, arrivals: Sequence[Arrival]) -> None:
    """Queue those that have not been seen before. Their receipts outlive them, and name nobody."""
    now = utc_now()
    seen = [{"request_id": f"seen:{arrival.fingerprint}", "handled_at": now} for arrival in arrivals]
    new = set(connection.scalars(insert_new(connection, receipts).returning(receipts.c.request_id), seen))
    rows = [{**asdict(each), "received_at": now} for each in arrivals if f"seen:{each.fingerprint}" in new]
    if rows:
        connection.execute(insert_new(connection, inbox), rows)


def waiting(busy: Collection[int]) -> Select[int]:
    """The senders who have something queued, longest wait first."""
    idle = select(inbox.c.sender).where(inbox.c.sender.not_in(busy))
    return idle.group_by(inbox.c.sender).order_by(func.min(inbox.c.id))


def heads(connection: Connection, senders: Sequence[int]) -> list[Job]:
    return list(starmap(Job, connection.execute(_HEADS, {"senders": senders})))


def remove(connection: Connection, jobs: Sequence[Job]) -> None:
    connection.execute(_REMOVE, {"ids": [job.id for job in jobs]})
    connection.execute(_FORGET_TAPS, {"senders": [job.sender for job in jobs]})
    until = utc_now() + DOUBLE_TAP
    if taps := [{"sender": job.sender, "button": job.button, "until": until} for job in jobs if job.button]:
        connection.execute(insert(last_taps), taps)


def sweep(connection: Connection) -> None:
    now = utc_now()
    connection.execute(_EXPIRE_TAPS, {"now": now})
    connection.execute(delete(receipts).where(receipts.c.handled_at < now - RECEIPT_LIFE))
