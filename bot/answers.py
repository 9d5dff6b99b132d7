"""The engine, whose calls block, for use from the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from engine.commands.caller import Caller
from engine.commands.reply import Attachment, Reply, refusal_reply
from engine.commands.session import RowProgress
from engine.commands.tipple import Tipple
from engine.errors import Refusal

THREADS = 3  # More would only queue for the interpreter, and each costs about 15 MB.
APOLOGY = "Sorry, that went wrong on my side. It has been logged."

log = logging.getLogger(__name__)


class Engine:
    def __init__(self, tipple: Tipple) -> None:
        self._tipple = tipple
        self._commands = ThreadPoolExecutor(THREADS)

    async def answer(
        self, text: str, caller: Caller, upload: Attachment | None = None, progress: RowProgress | None = None
    ) -> Reply:
        """Never raises: a fault in one command is logged, and answered with an apology."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(
                self._commands, self._tipple.answer, text, caller, upload, progress
            )
        except Exception:
            log.exception("A command failed.")
            return refusal_reply(Refusal(APOLOGY))

    def close(self) -> None:
        self._commands.shutdown(cancel_futures=True)
