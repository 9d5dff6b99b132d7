import pytest

from engine.commands.caller import Caller
from engine.commands.reply import Attachment
from engine.commands.session import Session


@pytest.fixture
def send(tipple):
    """Import these bytes, or this text, as an uploaded file."""

    def send(content, words="", who="default"):
        data = content.encode() if isinstance(content, str) else content
        return tipple.answer(f"/import {words}", Caller(who=who), Attachment("upload", data))

    return send


@pytest.fixture
def stored(tipple):
    """A person's ratings, oldest first."""
    return lambda who="default": Session(tipple.database, Caller(who=who)).ratings


@pytest.fixture
def scores(stored):
    return lambda who="default": {rating.drink.name: rating.score for rating in stored(who)}
