"""A real `tipple bot` process, which only ever talks to a stand-in on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tests.bot.standin import PATIENCE, TOKEN

BOT = ("-m", "cli", "bot")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class BotProcess:
    def __init__(self, telegram, home, *options, program=BOT, **settings):
        """`settings` are environment variables, without their TIPPLE_."""
        settings = {
            "HOME": home,
            "TELEGRAM_API": telegram.url,
            "TELEGRAM_TOKEN": TOKEN,
            "TELEGRAM_SEND_LIMIT": 0,
            **settings,
        }
        assert urlsplit(settings["TELEGRAM_API"]).hostname == "127.0.0.1"
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TIPPLE_")}
        environment |= {f"TIPPLE_{name}": str(value) for name, value in settings.items()}
        environment["no_proxy"] = "127.0.0.1"
        self.home = Path(home)
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 (closed on leaving the `with`)
        command = [sys.executable, *program, *options]
        self.process = subprocess.Popen(command, env=environment, stdout=self._log, stderr=self._log)

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def exit_code(self):
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.process.kill()
        self.process.wait()
        if kind:
            print(self.log)
        self._log.close()
