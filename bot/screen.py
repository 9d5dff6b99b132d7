"""Putting a reply on someone's screen."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest

from bot.api import Api
from bot.buttons import Button, Keyboard, lay_out
from bot.charts import draw_chart
from bot.events import Place
from bot.markup import MAX_TOAST, fits_caption, page_count, page_lines, shorten, to_html
from engine.commands.inbox import Inbox
from engine.commands.reply import Reply

# Otherwise a drink named like a web address would bring a preview of that site.
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Screen:
    def __init__(self, api: Api, inbox: Inbox) -> None:
        self._api = api
        self._bot = api.bot
        self._inbox = inbox

    async def show(self, place: Place, reply: Reply, asked: Button, *, in_place: bool = False) -> None:
        """Send the reply to `asked`, as one message where it fits in one."""
        asked = Button(asked.command, page=min(asked.page, page_count(reply) - 1), file=asked.file)
        keyboard, kept = lay_out(reply, asked)
        if kept:
            await asyncio.to_thread(self._inbox.keep_buttons, place.user, place.chat, kept)
        lines = page_lines(reply, asked.page)
        html = to_html(lines)
        wording: dict[str, Any] = {"parse_mode": ParseMode.HTML, "reply_markup": _markup(keyboard)}
        media = await self._media(reply) if asked.page == 0 else []
        if media and not in_place and page_count(reply) == 1 and fits_caption(lines):
            media[-1] = partial(media[-1], caption=html, **wording)
        else:
            wording |= {"text": html, "link_preview_options": NO_PREVIEW}
            if not (in_place and await self._edit(place, partial(self._bot.edit_message_text, **wording))):
                await self._send(place, partial(self._bot.send_message, **wording))
        for request in media:
            await self._send(place, request)

    async def say(self, place: Place, text: str) -> None:
        await self._send(place, partial(self._bot.send_message, text=text))

    async def set_keyboard(self, place: Place, keyboard: Keyboard) -> None:
        await self._edit(place, partial(self._bot.edit_message_reply_markup, reply_markup=_markup(keyboard)))

    async def toast(self, query_id: str, text: str = "", *, alert: bool = False) -> None:
        """Stop a tapped button's spinner. Only the person who tapped sees the text."""
        shown = shorten(text, MAX_TOAST) or None
        await self._api.call_once(partial(self._bot.answer_callback_query, query_id, shown, alert or None))

    async def _media(self, reply: Reply) -> list[partial[Any]]:
        images = [await asyncio.to_thread(draw_chart, chart) for chart in reply.charts]
        media = [partial(self._bot.send_photo, photo=image, filename="chart.jpg") for image in images]
        if file := reply.attachment:
            media.append(partial(self._bot.send_document, document=file.content, filename=file.filename))
        return media

    async def _send(self, place: Place, request: Callable[..., Awaitable[object]]) -> None:
        # In a group, quoting shows whose answer this is, and keeps it in its forum topic.
        quote = ReplyParameters(place.message, allow_sending_without_reply=True) if place.group else None
        await self._api.send(place.chat, partial(request, chat_id=place.chat, reply_parameters=quote))

    async def _edit(self, place: Place, request: Callable[..., Awaitable[object]]) -> bool:
        """Whether the message now reads as asked. It may have been deleted meanwhile."""
        try:
            await self._api.send(place.chat, partial(request, chat_id=place.chat, message_id=place.message))
        except BadRequest as error:
            return "not modified" in error.message
        return True


def _markup(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    rows = [[InlineKeyboardButton(label, callback_data=data) for label, data in row] for row in keyboard]
    return InlineKeyboardMarkup(rows) if rows else None
