"""Receiving updates over HTTP. A proxy in front provides the TLS that Telegram requires."""

import asyncio
import hmac
import json
import logging
from functools import partial
from http import HTTPStatus

from telegram import Bot
from tornado.web import Application, RequestHandler

from bot.api import Stop, until_reached
from bot.dispatcher import Dispatcher
from bot.settings import Webhook
from bot.updates import KINDS, UpdateReader
from engine.errors import Refusal

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MAX_UPDATE_BYTES = 1024 * 1024

log = logging.getLogger(__name__)


class UpdateHandler(RequestHandler):
    def initialize(self, secret: str, reader: UpdateReader, dispatcher: Dispatcher) -> None:
        self._secret = secret
        self._reader = reader
        self._dispatcher = dispatcher

    def get(self) -> None:
        """For a load balancer's health check."""
        self.write("ok")

    async def post(self) -> None:
        self.set_status(await self._receive())

    async def _receive(self) -> HTTPStatus:
        """Telegram sends an update again until it gets a 200."""
        if not hmac.compare_digest(
            self.request.headers.get(SECRET_HEADER, "").encode(), self._secret.encode()
        ):
            return HTTPStatus.FORBIDDEN
        try:
            arrival = self._reader.read(json.loads(self.request.body))
            await self._dispatcher.receive([arrival] if arrival else [])
        except ValueError:
            return HTTPStatus.BAD_REQUEST
        except Refusal as fault:
            log.error("An update is left with Telegram, since it cannot be stored: %s", fault)
            return HTTPStatus.SERVICE_UNAVAILABLE
        return HTTPStatus.OK


async def serve(bot: Bot, reader: UpdateReader, dispatcher: Dispatcher, webhook: Webhook) -> None:
    parts = {"secret": webhook.secret, "reader": reader, "dispatcher": dispatcher}
    application = Application([(r".*", UpdateHandler, parts)])
    try:
        server = application.listen(webhook.port, webhook.host, max_body_size=MAX_UPDATE_BYTES)
    except OSError as error:
        raise Stop(
            f"Cannot listen on {webhook.host}:{webhook.port}: {error.strerror}. Change TIPPLE_WEBHOOK_LISTEN."
        ) from error
    try:
        register = partial(bot.set_webhook, webhook.url, allowed_updates=KINDS, secret_token=webhook.secret)
        await until_reached(register)
        await asyncio.Future()
    finally:
        server.stop()
