"""Calls to Telegram, and what to do about each way that they fail."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from datetime import timedelta
from itertools import chain, repeat
from typing import TypeVar

import httpx
from telegram import Bot
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError, TimedOut
from telegram.request import HTTPXRequest

from bot.pacing import Pacer
from bot.settings import Settings
from engine.errors import Refusal

CONNECTIONS = 16
ATTEMPTS = 8
BAD_TOKEN = "Telegram rejected the token. Check TIPPLE_TELEGRAM_TOKEN against what @BotFather gave you."

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Stop(Refusal):
    """The bot cannot go on. Whatever it was working on stays in the inbox."""


class Api:
    def __init__(self, settings: Settings) -> None:
        self.bot = Bot(
            settings.token,
            base_url=f"{settings.api}/bot",
            base_file_url=f"{settings.api}/file/bot",
            request=HTTPXRequest(connection_pool_size=CONNECTIONS),
        )
        self._pacer = Pacer(settings.sends_per_second) if settings.sends_per_second else None
        # httpx's own queue costs time for every request waiting in it, and gives up after a second.
        self._connections = asyncio.Semaphore(CONNECTIONS)

    async def send(self, chat_id: int, request: Callable[[], Awaitable[Result]]) -> Result:
        """A call that counts towards the flood limits."""
        if self._pacer:
            await asyncio.sleep(self._pacer.wait_for_chat(chat_id))
            await asyncio.sleep(self._pacer.wait_for_turn())
        return await self.call(request)

    async def call(self, request: Callable[[], Awaitable[Result]]) -> Result:
        """Try again only where Telegram cannot have acted, so that nobody gets a message twice."""
        delays = backoff()
        for attempts_left in reversed(range(ATTEMPTS)):
            try:
                async with self._connections:
                    return await request()
            except TelegramError as error:
                if isinstance(error, InvalidToken) and "Unauthorized" in error.message:
                    raise Stop(BAD_TOKEN) from None  # A mere 404 is an InvalidToken too.
                if not (attempts_left and _was_not_acted_on(error)):
                    raise
                await asyncio.sleep(pause_after(error, delays))
        raise AssertionError("The last attempt returns or raises.")

    async def call_once(self, request: Callable[[], Awaitable[object]]) -> None:
        """A call that is of use only at once, such as a toast, and whose failure must hold nothing up."""
        try:
            async with self._connections:
                await request()
        except TelegramError as error:
            log.info("Telegram did not take a passing answer: %s", error)


async def until_reached(request: Callable[[], Awaitable[Result]]) -> Result:
    """Wait out an outage, however long."""
    delays = backoff()
    while True:
        try:
            return await request()
        except InvalidToken:
            raise Stop(BAD_TOKEN) from None
        except BadRequest as error:
            raise Stop(f"Telegram refused the bot's settings: {error}") from None
        except (NetworkError, RetryAfter) as error:
            pause = pause_after(error, delays)
            log.warning("Cannot reach Telegram (%s). Trying again in %g s.", error, pause)
            await asyncio.sleep(pause)


def backoff() -> Iterator[float]:
    return chain((0.1, 0.5, 1, 2, 4, 8), repeat(15))


def pause_after(error: TelegramError, delays: Iterator[float]) -> float:
    if not isinstance(error, RetryAfter):
        return next(delays)
    asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked


def _was_not_acted_on(error: TelegramError) -> bool:
    if isinstance(error.__cause__, httpx.HTTPError):
        return isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout)
    # What remains of NetworkError is an answer of 5xx.
    return isinstance(error, RetryAfter | NetworkError) and not isinstance(error, BadRequest | TimedOut)
