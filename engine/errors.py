"""The one way that the engine says no."""

from collections.abc import Mapping


class Refusal(Exception):
    """A request that cannot be met as it stands. The message names the cause and the way forward.

    `choices` maps a label to a whole command that would work; front ends offer them as buttons.
    """

    def __init__(self, message: str, choices: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.choices = dict(choices or {})
