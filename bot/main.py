"""`tipple bot`: wiring the parts together, and stopping them."""

import asyncio
import logging
import signal
import sys
from contextlib import closing, suppress
from functools import partial

from telegram import BotCommandScopeAllGroupChats

from bot.answers import Engine
from bot.api import Api, until_reached
from bot.dispatcher import Dispatcher
from bot.handlers import Handlers
from bot.logs import start_logging
from bot.polling import poll
from bot.settings import Settings, read_settings
from bot.updates import UpdateReader
from bot.webhook import serve
from engine.commands.catalog import COMMANDS
from engine.commands.inbox import Inbox
from engine.commands.tipple import Tipple
from engine.errors import Refusal

log = logging.getLogger(__name__)


def run(webhook: bool) -> None:
    """Serve until SIGTERM or Ctrl-C. Raises Refusal if the bot cannot start, or cannot go on."""
    settings = read_settings(webhook=webhook)
    start_logging(settings.token)
    try:
        with closing(Tipple()) as tipple, closing(Inbox(tipple)) as inbox, closing(Engine(tipple)) as engine:
            asyncio.run(_serve(settings, engine, inbox))
    except (asyncio.CancelledError, KeyboardInterrupt):
        log.info("Stopped.")
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(settings.token, "[token]")) from None
    except Exception:
        log.exception("The bot has failed.")  # Python's own traceback would not be redacted.
        sys.exit(1)


async def _serve(settings: Settings, engine: Engine, inbox: Inbox) -> None:
    _cancel_on_sigterm()
    api = Api(settings)
    try:
        await until_reached(api.bot.initialize)
        await _publish_menus(api)
        reader = UpdateReader(api.bot.bot, settings.allowed_users)
        dispatcher = Dispatcher(inbox, Handlers(api, engine, inbox).handle)
        receive = partial(serve, webhook=settings.webhook) if settings.webhook else poll
        log.info("Running as @%s.", api.bot.username)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(receive(api.bot, reader, dispatcher))
            tasks.create_task(dispatcher.run())
    except ExceptionGroup as faults:
        raise faults.exceptions[0] from None
    finally:
        await api.bot.shutdown()


def _cancel_on_sigterm() -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def _publish_menus(api: Api) -> None:
    everything = [(command.name, command.summary) for command in COMMANDS.values()]
    for_groups = [(name, summary) for name, summary in everything if not COMMANDS[name].private]
    await api.call_once(partial(api.bot.set_my_commands, everything))
    await api.call_once(partial(api.bot.set_my_commands, for_groups, BotCommandScopeAllGroupChats()))
