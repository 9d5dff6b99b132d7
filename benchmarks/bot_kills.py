"""100 SIGKILLs of a busy bot, after which every rating must be stored exactly once."""

import sys
from contextlib import closing
from tempfile import TemporaryDirectory

from tests.bot.crashes import survive_kills
from tests.bot.standin import StandIn

KILLS = 100

if __name__ == "__main__":
    with TemporaryDirectory() as home, closing(StandIn()) as telegram:
        outcome = survive_kills(telegram, home, KILLS)
    print(
        f"{KILLS} kills, {outcome.sent:,} ratings: {outcome.lost} lost, {outcome.doubled} stored twice, "
        f"{outcome.out_of_order} people's out of order. {outcome.replayed} were replayed after their commit."
    )
    sys.exit(bool(outcome.lost or outcome.doubled or outcome.out_of_order))
