"""The little that the inbox keeps of an update: ids and the command, never names."""

import msgspec
from msgspec import Struct


class File(Struct, frozen=True):
    id: str
    name: str
    size: int  # 0 if Telegram does not say


class Place(Struct, frozen=True):
    """Who acted, and on which message."""

    user: int
    chat: int
    message: int

    @property
    def group(self) -> int | None:
        return self.chat if self.chat < 0 else None


class Said(Struct, frozen=True, tag=True):
    place: Place
    text: str
    replying_to: int | None = None  # the serving in the message that this one answers
    file: File | None = None


class Tapped(Struct, frozen=True, tag=True):
    place: Place
    query_id: str
    data: str
    keyboard: list[list[tuple[str, str]]]  # the label and data of each button of the message
    is_editable: bool  # a picture or a file cannot be turned into text, nor can a deleted message


class Searched(Struct, frozen=True, tag=True):
    """Typed after the bot's name, in any chat."""

    user: int
    query_id: str
    text: str


class Moved(Struct, frozen=True, tag=True):
    old_chat: int
    new_chat: int


class Declined(Struct, frozen=True, tag=True):
    """Gets a word of explanation, and never reaches the engine."""

    place: Place
    why: str
    query_id: str = ""  # if it was a tap


Event = Said | Tapped | Searched | Moved | Declined

decode_event = msgspec.json.Decoder(Event).decode
