"""What each kind of event does."""

import asyncio
import logging

from telegram.error import Forbidden, TelegramError

from bot import buttons
from bot.answers import Engine
from bot.api import Api
from bot.buttons import Button, Role
from bot.events import Declined, Moved, Place, Said, Searched, Tapped, decode_event
from bot.inline import answer_search
from bot.markup import MAX_TOAST, length
from bot.screen import Screen
from bot.uploads import Uploads
from engine.commands.caller import Caller
from engine.commands.inbox import Inbox, Job
from engine.commands.reply import Reply

STALE_BUTTON = "That button no longer works. Send the command again."

log = logging.getLogger(__name__)


class Handlers:
    def __init__(self, api: Api, engine: Engine, inbox: Inbox) -> None:
        self._api = api
        self._engine = engine
        self._inbox = inbox
        self._screen = Screen(api, inbox)
        self._uploads = Uploads(api, engine)

    async def handle(self, job: Job) -> None:
        try:
            match decode_event(job.event):
                case Said() as said:
                    await self._said(said, job.fingerprint)
                case Tapped(query_id=query_id) if job.is_double_tap:
                    await self._screen.toast(query_id)
                case Tapped() as tap:
                    await self._tapped(tap, job.fingerprint)
                case Searched() as search:
                    await answer_search(search, self._api, self._engine)
                case Moved(old_chat, new_chat):
                    await asyncio.to_thread(self._inbox.move_group, old_chat, new_chat)
                case Declined(place, why, ""):
                    await self._screen.say(place, why)
                case Declined(_, why, query_id):
                    await self._screen.toast(query_id, why, alert=True)
        except Forbidden:
            log.info("A reply was dropped: that chat has blocked or removed the bot.")
        except TelegramError as error:
            log.warning("A reply may not have arrived: %s", error)

    async def _said(self, said: Said, request_id: str) -> None:
        asked = Button(said.text, file=said.file)
        reply = await self._answer(asked, said.place, request_id, said.replying_to)
        await self._screen.show(said.place, reply, asked)

    async def _tapped(self, tap: Tapped, request_id: str) -> None:
        """A button's command runs as whoever tapped it, so it can do nothing that they could not type."""
        button = await self._meaning(tap)
        if button is None:
            await self._screen.toast(tap.query_id, STALE_BUTTON, alert=True)
            return
        serving = buttons.serving_of(tap.keyboard)
        reply = await self._answer(button, tap.place, request_id, serving)
        if not reply.ok and not reply.actions and length(reply.text) <= MAX_TOAST:
            await self._screen.toast(tap.query_id, reply.text, alert=True)
        elif button.command.startswith("/rate #"):
            await self._scored(tap, reply)
        else:
            in_place = tap.is_editable and _replaces(reply, button, shows_drink=serving is not None)
            await asyncio.gather(
                self._screen.toast(tap.query_id),
                self._screen.show(tap.place, reply, button, in_place=in_place),
            )

    async def _scored(self, tap: Tapped, reply: Reply) -> None:
        """The recipe stays as it is. In a group nothing changes at all, since a score is private."""
        await self._screen.toast(tap.query_id, reply.text)
        if reply.ok and tap.keyboard and not tap.place.group:
            await self._screen.set_keyboard(tap.place, buttons.with_tick(tap.keyboard, tap.data))

    async def _meaning(self, tap: Tapped) -> Button | None:
        if not tap.data.startswith(buttons.KEPT):
            return buttons.unpack(tap.data)
        kept = await asyncio.to_thread(self._inbox.find_button, tap.place.chat, tap.data)
        return buttons.restore(kept) if kept else None

    async def _answer(self, asked: Button, place: Place, request_id: str, serving: int | None) -> Reply:
        is_turn = asked.role is Role.TURN
        caller = Caller(
            who=place.user, group=place.group, replying_to=serving, request_id=request_id, preview=is_turn
        )
        if asked.file:
            return await self._uploads.answer(asked.command, caller, asked.file, place.chat)
        reply = await self._engine.answer(asked.command, caller)
        if is_turn and not reply.ok:
            # The list came after a change, as from `/shelf add gin`. The bare command lists it again.
            return await self._engine.answer(asked.command.split()[0], caller)
        return reply


def _replaces(reply: Reply, button: Button, *, shows_drink: bool) -> bool:
    """Whether a reply takes the place of the message tapped. What is still wanted stays on the screen."""
    if reply.attachment or not reply.ok:
        return False
    if button.role is Role.ROW:
        return reply.items is not None
    return not shows_drink or reply.serving is not None or button.command.startswith("/quiz")
