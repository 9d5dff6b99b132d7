"""The bot's memory after 1,000 people and after 10,000. Linux only."""

import re
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bot_crowd import play, visits
from tests.bot.process import BotProcess
from tests.bot.standin import StandIn

STEP = 1000
LIMIT_MB = 300
FLAT = 1.1


def peak_megabytes(bot: BotProcess) -> float:
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


if __name__ == "__main__":
    peaks = []
    with TemporaryDirectory() as home, closing(StandIn()) as telegram, BotProcess(telegram, home) as bot:
        for step in range(1, 11):
            play(telegram, visits(STEP, seed=step), at_once=STEP)
            peaks.append(peak_megabytes(bot))
            print(f"{step * STEP:,} people: at most {peaks[-1]:.0f} MB", flush=True)
    met = peaks[-1] < min(LIMIT_MB, FLAT * peaks[0])
    print(f"Under {LIMIT_MB} MB, and within {FLAT - 1:.0%} of the first: {'met' if met else 'MISSED'}")
    sys.exit(not met)
