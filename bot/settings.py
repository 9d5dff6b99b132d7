"""The bot's settings, all from the environment."""

import os
import re
from urllib.parse import urlsplit

from msgspec import Struct

from engine.errors import Refusal

TELEGRAM_API = "https://api.telegram.org"
SENDS_PER_SECOND = 30  # Telegram's limit for a whole bot


class Webhook(Struct, frozen=True):
    url: str
    secret: str
    host: str
    port: int


class Settings(Struct, frozen=True):
    token: str
    api: str
    allowed_users: frozenset[int] | None  # None lets everyone in
    sends_per_second: int  # 0 turns pacing off
    webhook: Webhook | None


def read_settings(*, webhook: bool) -> Settings:
    token = _setting("TELEGRAM_TOKEN", r"[\w:-]+", "the token that @BotFather gave you")
    api = _setting("TELEGRAM_API", r"https?://\S+", "an address such as http://localhost:8081", TELEGRAM_API)
    users = _setting("TELEGRAM_USERS", r"[\d\s,;]*", "user ids, such as 1234,5678", "")
    rate = _setting(
        "TELEGRAM_SEND_LIMIT", r"\d+", "messages a second, or 0 for no limit", str(SENDS_PER_SECOND)
    )
    return Settings(
        token,
        api.rstrip("/"),
        frozenset(map(int, re.findall(r"\d+", users))) if users else None,
        int(rate),
        _read_webhook() if webhook else None,
    )


def _read_webhook() -> Webhook:
    url = _setting("WEBHOOK_URL", r"https?://\S+", "the public address that Telegram should post updates to")
    secret = _setting("WEBHOOK_SECRET", r"[\w-]{1,256}", "a secret of letters, digits, _ and -")
    wanted = "a host and port, such as 127.0.0.1:8080"
    address = _setting("WEBHOOK_LISTEN", r"\S+:[1-9]\d*", wanted, "127.0.0.1:8080")
    try:
        listen = urlsplit(f"//{address}")
        return Webhook(url, secret, listen.hostname or "", listen.port or 0)
    except ValueError as error:
        raise Refusal(f"Set TIPPLE_WEBHOOK_LISTEN to {wanted}.") from error


def _setting(name: str, pattern: str, wanted: str, default: str = "") -> str:
    value = os.environ.get(f"TIPPLE_{name}", "").strip() or default
    if not re.fullmatch(pattern, value, re.ASCII):
        raise Refusal(f"Set TIPPLE_{name} to {wanted}.")
    return value
