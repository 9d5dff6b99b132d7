from contextlib import closing

import pytest

from tests.bot.standin import StandIn


def test_killing_three_writers_loses_no_confirmed_rating(home):
    pytest.importorskip("termios")
    from tests.hardening.three_writers import survive_together

    with closing(StandIn()) as telegram:
        outcome = survive_together(telegram, home, lives=1)
    assert outcome.confirmed > 20
    assert (outcome.lost, outcome.doubled, outcome.integrity) == (0, 0, "ok")
