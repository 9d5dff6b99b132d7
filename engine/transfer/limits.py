"""How much one import may read."""

from engine.errors import Refusal

MAX_BYTES = 100_000_000  # after unpacking
MAX_ROWS = 200_000
MAX_RECIPES = 5000
MAX_NAME = 200  # characters, past which it is cut
MAX_NOTE = 10_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"That holds more than {MAX_BYTES // 10**6} MB of data, the most I read. Split it up.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal(f"That has more than {MAX_ROWS:,} rows, the most I import at once. Split it up.")


def check_recipes(count: int) -> None:
    if count > MAX_RECIPES:
        raise Refusal(f"That has more than {MAX_RECIPES:,} recipes, the most I import at once. Split it up.")
