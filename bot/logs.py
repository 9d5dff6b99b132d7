"""Logging that cannot leak the token."""

import logging
import re
from urllib.parse import quote


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and libraries' messages are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._token = re.compile(f"{re.escape(token)}|{re.escape(quote(token))}")

    def format(self, record: logging.LogRecord) -> str:
        return self._token.sub("[token]", super().format(record))


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    # At INFO, httpx would log every request.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
