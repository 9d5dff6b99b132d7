"""The engine, kept off the interface's thread. It is imported there too, after the first screen is up."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from textual.cache import LRUCache

from engine.commands.caller import Caller
from engine.commands.reply import Item, Reply, Style
from engine.errors import Refusal

if TYPE_CHECKING:
    from engine.commands.completion import Completion
    from engine.commands.controls import Controls, Figure, Request
    from engine.commands.tipple import Tipple

LOG_LENGTH = 30

_PREVIEWS_KEPT = 12

T = TypeVar("T")


class Shown(Struct):
    """A drink on the screen, which "8" and "less sweet" are about. A preview is served when first needed."""

    command: str
    reply: Reply


class Bartender:
    """Commands run in order on one thread and look-ups on another, so a long import freezes no screen.

    Cancelling a call drops its answer, and the work too if it has not begun.
    """

    def __init__(self, profile: str) -> None:
        self._caller = Caller(who=profile)
        self._onlooker = Caller(who=profile, preview=True)
        self.log: deque[tuple[str, Reply]] = deque(maxlen=LOG_LENGTH)  # what the chat has yet to show
        self._previews: LRUCache[tuple[str, object], Reply] = LRUCache(_PREVIEWS_KEPT)
        self._commands = ThreadPoolExecutor(1, "commands")
        self._lookups = ThreadPoolExecutor(1, "lookups")

    @cached_property
    def _tipple(self) -> "Tipple":
        from engine.commands.tipple import Tipple

        return Tipple()

    @cached_property
    def _controls(self) -> "Controls":
        tipple = self._tipple  # First, so that the two threads do not enter the same imports from two sides.
        from engine.commands.controls import Controls

        return Controls(tipple, self._onlooker)

    async def _look_up(self, find: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._lookups.submit(find))

    async def preview(self, command: str) -> Reply:
        return await self._look_up(lambda: self._preview(command))

    def _preview(self, command: str) -> Reply:
        """Recent answers hold until the person's data changes."""
        key = (command, self._tipple.revision(self._caller))
        reply = self._previews.get(key) or self._tipple.answer(command, self._onlooker)
        if reply.ok:
            self._previews[key] = reply
        return reply

    async def revision(self) -> tuple[int, int] | None:
        """In line with the commands, so that a reply does not wait behind a slow look-up."""
        return await asyncio.wrap_future(self._commands.submit(lambda: self._tipple.revision(self._caller)))

    async def complete(self, line: str) -> list["Completion"]:
        return await self._look_up(lambda: self._controls.complete(line))

    async def moods(self) -> list[str]:
        return await self._look_up(lambda: self._controls.moods())

    async def figures(self, kind: str) -> list["Figure"]:
        return await self._look_up(lambda: self._controls.figures(kind))

    async def wine_words(self) -> list[str]:
        return await self._look_up(lambda: self._controls.wine_words())

    async def recipes(self, search: str) -> list[Item]:
        return await self._look_up(lambda: self._controls.recipes(search))

    async def request_behind(self, reply: Reply) -> "Request | None":
        return await self._look_up(lambda: self._controls.request_behind(reply))

    async def restated(self, reply: Reply) -> Reply | None:
        return await self._look_up(lambda: self._controls.restated(reply))

    async def answer(self, command: str, about: Shown | None, progress: Callable[[int], None]) -> Reply:
        def run() -> Reply:
            caller = replace(self._caller, replying_to=about and self._served(about))
            return self._tipple.answer(command, caller, progress=progress)

        return await asyncio.wrap_future(self._commands.submit(run))

    def _served(self, shown: Shown) -> int | None:
        if shown.reply.serving is None:
            served = self._tipple.answer(shown.command, self._caller)
            if not served.ok:
                raise Refusal(served.text)
            if _drink_in(served) != _drink_in(shown.reply):
                raise Refusal(
                    "Your data has just changed, and the drink with it. Look again, then repeat that."
                )
            shown.reply = served
        return shown.reply.serving

    def close(self) -> None:
        self._lookups.shutdown(cancel_futures=True)
        self._commands.shutdown()
        if "_tipple" in vars(self):
            self._tipple.close()


def _drink_in(reply: Reply) -> object:
    titles = [line for line in reply.lines if line.style is Style.TITLE]
    return reply.recipe.ingredients if reply.recipe else titles
