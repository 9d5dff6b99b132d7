import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.commands.reply import Gauge
from tui.drawing.bars import gauges
from tui.drawing.glass import glass, tints
from tui.drawing.replies import reply_lines
from tui.drawing.text import ink


@pytest.mark.parametrize(
    "command",
    [
        "/recipe zombie for 12 bottled",
        "/make 0%",
        "/beer hoppy=9 sour=2",
        "/quality red alcohol=14 ph=3",
        "/help",
    ],
)
def test_no_line_is_clipped_at_any_size(ask, command):
    reply = ask(command)
    assert reply.ok
    for width, height in [(40, 10), (48, 14), (72, 22), (116, 30), (200, 60)]:
        lines = reply_lines(reply, width, height)
        assert max(line.rstrip().cell_length for line in lines) <= width
        if reply.recipe:
            assert set(reply.text.split()) <= {word for line in lines for word in line.plain.split()}


@pytest.mark.parametrize("name", ["coupe", "martini glass", "flute", "highball", "rocks glass", "shot glass"])
def test_a_glass_shows_each_large_pour(ask, name):
    card = replace(ask("/recipe negroni").recipe, glass=name)
    colours = set(tints([line.name for line in card.ingredients]))
    for rows in range(6, 17):
        lines = glass(card, rows)
        assert [line.cell_length for line in lines] == [2 * rows + 1] * rows
        assert len(colours) == 3
        assert colours <= {word for line in lines for span in line.spans for word in span.style.split()}


@given(st.floats(0, 100), st.floats(0, 40), st.floats(0, 40))
def test_a_gauge_says_in_words_what_its_dot_shows(value, low, span):
    [line] = gauges([Gauge("Strength", round(value, 1), round(low, 1), round(low + span, 1), "%")], 48)
    expected = (
        "above"
        if round(value, 1) > round(low + span, 1)
        else "below"
        if round(value, 1) < round(low, 1)
        else "usual"
    )
    assert expected in line.plain and line.plain.count("●") == 1 and line.cell_length == 48


def test_control_characters_never_reach_the_terminal():
    assert ink("[b]a\x1b[2J\x9b\u202e\nb").plain == "[b]a[2J b"
