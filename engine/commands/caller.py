"""Who is asking, and from where."""

from msgspec import Struct

DEFAULT_PROFILE = "default"


class Caller(Struct, frozen=True, kw_only=True):
    who: str | int = DEFAULT_PROFILE  # a terminal profile's name, or a Telegram user id
    group: int | None = None  # the group chat's id, when others will read the reply
    replying_to: int | None = None  # the serving that stands in for "the last drink"
    request_id: str | None = None  # a change is stored once for each of these, however often it is sent
    preview: bool = False  # answer, but remember and change nothing
    shareable: bool = False  # the reply will be passed on, so it holds nothing personal

    @property
    def is_local(self) -> bool:
        """Whether this person sits at the machine, and so may name its files."""
        return isinstance(self.who, str)
