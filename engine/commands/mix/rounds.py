"""`/round`: one drink for everyone in a group who joins."""

from db import rounds
from engine.commands.mix.making import fill
from engine.commands.mix.order import Order
from engine.commands.mix.portion import Portion
from engine.commands.mix.requests import read_request
from engine.commands.mix.table import round_members
from engine.commands.reply import Action, Reply, say
from engine.commands.session import Session
from engine.errors import Refusal
from engine.text import counted


def round_of_drinks(session: Session, words: str) -> Reply:
    """`/round gin` opens one; its buttons send `/round in gin`, `/round out gin` and `/round mix gin`."""
    if session.caller.group is None:
        raise Refusal("A round is for a Telegram group. Here, /make for 4 mixes for four.")
    step, _, wanted = words.partition(" ")
    step = step.lower()
    if step not in ("in", "out", "mix"):
        step, wanted = "", words
    request = read_request(wanted, session.pantry)
    if step == "mix":
        count = len(round_members(session))
        if not count:
            raise Refusal("Nobody has joined yet. Tap “I'm in” first.", _buttons(wanted))
        return fill(session, Order(request.wish, Portion(count), for_round=True), request.corrections)
    group_id, my_id = session.host.profile.id, session.me.profile.id
    with session.write() as connection:
        if step == "in":
            rounds.join(connection, group_id, my_id)
        elif step == "out":
            rounds.leave(connection, group_id, my_id)
        else:
            rounds.clear(connection, group_id)
    return say(
        "A round! I'll mix one drink that suits everyone who joins, and leave out what any of you avoid.\n"
        f"In so far: {counted(len(round_members(session)), 'person', 'people')}.",
        *(Action(label, command) for label, command in _buttons(wanted).items()),
    )


def _buttons(wanted: str) -> dict[str, str]:
    steps = {"I'm in": "in", "I'm out": "out", "Mix it": "mix"}
    return {label: f"/round {step} {wanted}".strip() for label, step in steps.items()}
