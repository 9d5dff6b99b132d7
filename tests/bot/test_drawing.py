import logging
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from bot import buttons, charts, pacing
from bot.buttons import Button, Role
from bot.logs import RedactingFormatter
from bot.markup import page_lines, to_html
from engine.commands.reply import Action, Bar, Chart, Item, Line, Reply, Style, say
from tests.bot.standin import TOKEN, checked_keyboard, plain_text

awkward = st.text("<>&/b \n🍸é", max_size=12)
lines = st.builds(Line, st.builds(str.__mul__, awkward, st.sampled_from([1, 1, 900])), st.sampled_from(Style))


@given(st.lists(lines, max_size=8), st.sampled_from([1, 80]))
def test_telegram_accepts_any_lines(some, times):
    assert plain_text(to_html([Line("x"), *some * times]), 4096).startswith("x")


def test_markup_in_a_name_stays_text():
    name = '<b>Gin</b> & <a href="x">tonic</a> &amp;'
    assert plain_text(to_html([Line(name, Style.TITLE)]), 4096) == name


def test_long_notes_do_not_push_rows_off_their_page():
    reply = Reply([], items=[Item("", f"row{n} " + "🍸" * 3000) for n in range(11)])
    shown = plain_text(to_html(page_lines(reply, 0)), 4096)
    assert all(f"row{n} " in shown for n in range(10))
    assert shown.endswith("Page 1 of 2")


@given(st.lists(st.text("/@>*1é🍸 a", min_size=1, max_size=70), min_size=1, max_size=5))
def test_any_command_survives_the_trip_through_a_button(commands):
    keyboard, kept = buttons.lay_out(say("x", *(Action("Go", command) for command in commands)), Button("/x"))
    data = [data for row in keyboard for _, data in row]
    assert all(len(each.encode()) <= 64 for each in data)
    meanings = [buttons.restore(kept[each]) if each in kept else buttons.unpack(each) for each in data]
    assert meanings == [Button(command) for command in commands]


def test_a_crowded_keyboard_keeps_its_paging_and_fits():
    items = [Item(f"Drink {n}", "", command=f"/recipe {n}") for n in range(30)]
    reply = Reply([], items=items, actions=[Action(str(n), "/x") for n in range(200)])
    keyboard, _ = buttons.lay_out(reply, Button("/canmake", page=1))
    checked_keyboard({"inline_keyboard": [[{"text": t, "callback_data": d} for t, d in r] for r in keyboard]})
    meanings = {label: buttons.unpack(data) for row in keyboard for label, data in row}
    assert meanings["More ›"] == Button("/canmake", Role.TURN, 2)
    assert meanings["Drink 10"].command == "/recipe 10"


def test_bars_are_as_long_as_their_values_and_negative_ones_differ():
    chart = Chart("Title", [Bar("whole", 2), Bar("half", 1), Bar("x" * 500, -1), Bar("beyond", 99)], -2, 2)
    image = Image.open(BytesIO(charts.draw_chart(chart)))

    def width(row, colour):
        y = charts.TITLE_HEIGHT + charts.ROW_HEIGHT * row + charts.ROW_HEIGHT // 2
        wanted = ImageColor.getrgb(colour)
        pixels = (image.getpixel((x, y)) for x in range(image.width))
        return sum(all(abs(a - b) < 20 for a, b in zip(pixel, wanted, strict=True)) for pixel in pixels)

    whole = width(0, charts.ABOVE)
    assert whole > 100
    others = [2 * width(1, charts.ABOVE), 2 * width(2, charts.BELOW), width(3, charts.ABOVE)]
    assert others == pytest.approx([whole] * 3, abs=8)


def test_a_busy_chat_is_slowed_and_a_quiet_one_is_not(monkeypatch):
    monkeypatch.setattr(pacing, "monotonic", lambda: 100.0)
    pacer = pacing.Pacer(30)
    assert [pacer.wait_for_chat(1) for _ in range(pacing.BURST + 2)][-3:] == [0, 1, 2]
    assert [pacer.wait_for_chat(-1) for _ in range(pacing.BURST + 2)][-3:] == [0, 3, 6]
    assert pacer.wait_for_chat(2) == 0
    assert [pacer.wait_for_turn() for _ in range(31)][-1] == pytest.approx(1)
    monkeypatch.setattr(pacing, "monotonic", lambda: 200.0)
    assert pacer.wait_for_chat(1) == 0


def test_the_token_is_taken_out_of_messages_and_tracebacks():
    error = ValueError(f"/file/bot{TOKEN.replace(':', '%3A')}/x")
    record = logging.makeLogRecord({"msg": "GET %s", "args": (TOKEN,), "exc_info": (ValueError, error, None)})
    logged = RedactingFormatter(TOKEN).format(record)
    assert logged.count("[token]") == 2
    assert TOKEN.partition(":")[2] not in logged
