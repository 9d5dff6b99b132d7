"""Keeping under Telegram's flood limits, so that it seldom has to say 429."""

from time import monotonic

PRIVATE_INTERVAL = 1.0
GROUP_INTERVAL = 3.0  # 20 a minute
BURST = 20  # messages that a quiet chat may be sent at once


class Pacer:
    """Books each message a time. A chat that is over its own limit waits without delaying any other."""

    def __init__(self, sends_per_second: int) -> None:
        self._interval = 1 / sends_per_second
        self._free_at = 0.0
        self._rested_at: dict[int, float] = {}  # when each chat has its whole burst back, by last use

    def wait_for_chat(self, chat_id: int) -> float:
        """Seconds until this chat may have another message."""
        now = monotonic()
        interval = GROUP_INTERVAL if chat_id < 0 else PRIVATE_INTERVAL
        rested_at = max(self._rested_at.pop(chat_id, now), now) + interval
        self._rested_at[chat_id] = rested_at
        while self._rested_at[oldest := next(iter(self._rested_at))] < now:
            del self._rested_at[oldest]
        return max(0.0, rested_at - now - BURST * interval)

    def wait_for_turn(self) -> float:
        """Seconds until the bot may send to anyone."""
        now = monotonic()
        turn = max(self._free_at, now)
        self._free_at = turn + self._interval
        return turn - now
