"""Fetching a file that someone has sent, and showing how its import is going."""

import asyncio
from contextlib import suppress
from functools import partial

from telegram.error import BadRequest, TelegramError

from bot.answers import Engine
from bot.api import Api
from bot.events import File
from engine.commands.caller import Caller
from engine.commands.reply import Attachment, Reply, refusal_reply
from engine.errors import Refusal

MAX_FILE_BYTES = 20 * 1024 * 1024
AT_ONCE = 2  # fewer than the engine's threads, so that imports never take them all
PROGRESS_SECONDS = 2.0
TOO_BIG = "Telegram gives bots no file over 20 MB. Split it, or use tipple import in a terminal."
NOT_FETCHED = "Telegram would not hand me that file. Please send it again."


class Uploads:
    def __init__(self, api: Api, engine: Engine) -> None:
        self._api = api
        self._engine = engine
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def answer(self, text: str, caller: Caller, file: File, chat_id: int) -> Reply:
        if file.size > MAX_FILE_BYTES:
            return refusal_reply(Refusal(TOO_BIG))
        rows = [0]  # written by the engine's thread
        work = asyncio.create_task(self._import(text, caller, file, rows))
        try:
            with suppress(TelegramError):
                await self._show_progress(work, file, chat_id, rows)
            return await work
        finally:
            work.cancel()

    async def _import(self, text: str, caller: Caller, file: File, rows: list[int]) -> Reply:
        async with self._turns:
            try:
                content = await self._api.call(partial(self._download, file))
            except TelegramError as error:
                is_too_big = isinstance(error, BadRequest) and "too big" in error.message
                return refusal_reply(Refusal(TOO_BIG if is_too_big else NOT_FETCHED))
            upload = Attachment(file.name, content)
            return await self._engine.answer(text, caller, upload, partial(rows.__setitem__, 0))

    async def _download(self, file: File) -> bytes:
        found = await self._api.bot.get_file(file.id)
        if (found.file_size or 0) > MAX_FILE_BYTES:  # A self-hosted API server has no limit of its own.
            raise BadRequest("The file is too big")
        return bytes(await found.download_as_bytearray(read_timeout=60))

    async def _show_progress(
        self, work: asyncio.Task[Reply], file: File, chat_id: int, rows: list[int]
    ) -> None:
        """A message that appears only if the import takes a while, and goes when it ends."""
        bot, message, shown = self._api.bot, None, ""
        while not (await asyncio.wait([work], timeout=PROGRESS_SECONDS))[0]:
            text = f"Reading {file.name}…" + (f" {rows[0]:,} rows so far." if rows[0] else "")
            if message is None:
                message = await self._api.send(chat_id, partial(bot.send_message, chat_id, text))
            elif text != shown:
                await self._api.call_once(partial(bot.edit_message_text, text, chat_id, message.id))
            shown = text
        if message:
            await self._api.call_once(partial(bot.delete_message, chat_id, message.id))
