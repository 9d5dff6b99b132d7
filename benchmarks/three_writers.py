"""The bot, the app and a script write to one database at once, and each is killed 30 times."""

import sys
from contextlib import closing
from tempfile import TemporaryDirectory

from tests.bot.standin import StandIn
from tests.hardening.three_writers import survive_together

LIVES = 30

if __name__ == "__main__":
    with TemporaryDirectory() as home, closing(StandIn()) as telegram:
        outcome = survive_together(telegram, home, LIVES)
    print(
        f"{3 * LIVES} kills, {outcome.confirmed:,} confirmed ratings: {outcome.lost} lost, "
        f"{outcome.doubled} stored twice. SQLite's integrity check: {outcome.integrity}."
    )
    sys.exit(bool(outcome.lost or outcome.doubled or outcome.integrity != "ok"))
