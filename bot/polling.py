"""Long polling that confirms an update only once it is safely in the inbox."""

import asyncio
import logging
import warnings
from functools import partial
from typing import Any

from telegram import Bot
from telegram.error import Conflict, EndPointNotFound, NetworkError, TelegramError

from bot.api import BAD_TOKEN, Stop, until_reached
from bot.dispatcher import Dispatcher
from bot.updates import KINDS, UpdateReader
from engine.errors import Refusal

POLL_SECONDS = 25
SETTLED_SECONDS = 3
PAUSE_SECONDS = 1.0
ANOTHER_COPY = "Another copy of this bot is already running with the same token. Stop it first."
WEBHOOK_IS_SET = (
    "Another copy of this bot is set up to run behind a webhook. "
    "Use tipple bot --webhook, or call the Bot API's deleteWebhook first."
)

log = logging.getLogger(__name__)


async def poll(bot: Bot, reader: UpdateReader, dispatcher: Dispatcher) -> None:
    clock = asyncio.get_running_loop().time
    unsettled_at = clock()
    offset = None
    while True:
        try:
            updates = await until_reached(partial(_fetch, bot, offset))
        except Conflict as error:
            if "webhook" in error.message.lower():
                raise Stop(WEBHOOK_IS_SET) from None
            # Telegram cuts off the older poll. A bot that was here first tries again, and the newcomer goes.
            if clock() - unsettled_at < SETTLED_SECONDS:
                raise Stop(ANOTHER_COPY) from None
            log.warning("Another copy of this bot has started polling.")
            unsettled_at = clock()
            continue
        try:
            await dispatcher.receive([arrival for raw in updates if (arrival := reader.read(raw))])
        except Refusal as fault:
            log.error("Updates are left with Telegram, since they cannot be stored: %s", fault)
            await asyncio.sleep(PAUSE_SECONDS)
            continue
        ids = [raw["update_id"] for raw in updates if _has_id(raw)]
        # Not the highest so far: after a quiet week, ids start again from anywhere.
        offset = ids[-1] + 1 if ids else None
        if updates and not ids:
            await asyncio.sleep(PAUSE_SECONDS)


async def _fetch(bot: Bot, offset: int | None) -> list[Any]:
    """As plain data: `get_updates` fails a whole batch, for ever, over one malformed update."""
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
    asked = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": KINDS}
    try:
        updates = await bot.do_api_request("getUpdates", asked, read_timeout=POLL_SECONDS + 5)
    except EndPointNotFound:  # how this call reports a 401
        raise Stop(BAD_TOKEN) from None
    except TelegramError as error:
        if type(error) is TelegramError:  # The answer was not JSON.
            raise NetworkError(error.message) from error
        raise
    return updates if isinstance(updates, list) else [updates]


def _has_id(raw: Any) -> bool:
    return isinstance(raw, dict) and isinstance(raw.get("update_id"), int)
