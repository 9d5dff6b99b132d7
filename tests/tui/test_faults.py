import asyncio
import subprocess
import sys
import threading

import pytest

from engine.commands.tipple import Tipple
from tui import shell
from tui.drawing import replies

MARKUP = "Stout [nitro] [/] [@click=app.quit]x"


@pytest.fixture
def intercept(monkeypatch):
    """Runs `before(text)` on the engine's thread ahead of each command."""

    def install(before):
        answer = Tipple.answer

        def intercepted(self, text, *more, **named):
            before(text)
            return answer(self, text, *more, **named)

        monkeypatch.setattr(Tipple, "answer", intercepted)

    return install


async def test_markup_and_escape_bytes_stay_text(launch, ask):
    ask(f"/rate beer: {MARKUP} = 8 gin [/] \x1b[2J$primary", who="default")
    ask("/recipe negroni")
    ask("/save [b]Mine[/]")
    async with launch((140, 30)) as user:
        await user.type("/rate stout [ni")
        assert MARKUP in user.screen  # as a completion
        await user.press("ctrl+u")
        await user.type("/recipe [b]Mine[/]\n/nonsense[/]\n")
        assert "[b]Mine[/]" in user.screen and "There is no /nonsense" in user.screen
        await user.press("f7")
        assert MARKUP in user.screen and "gin [/] [2J$primary" in user.screen
        assert "\x1b" not in user.screen
        await user.press("f4")
        await user.type("zz[/]")
        assert "“zz[/]”" in user.screen
        await user.press("f8")
        await user.until("› /nonsense[/]")


async def test_no_fault_closes_the_app(launch, intercept, monkeypatch):
    def fail(text):
        if text.startswith(("/saved", "/history")):
            raise RuntimeError(f"broken [/] \x1b{text}")

    async with launch() as user:
        intercept(fail)
        await user.type("/saved\n")
        assert "broken [/] /saved" in user.screen
        await user.press("f7")
        assert "broken [/] /history" in user.screen
        with monkeypatch.context() as patch:
            patch.setattr(replies, "glass", lambda *_: 1 / 0)
            await user.press("escape")
            await user.type("/recipe negroni\n")
            assert "ZeroDivisionError" in user.screen
        await user.type("/recipe daiquiri\n")
        assert "white rum" in user.screen and "ZeroDivisionError" not in user.screen
        monkeypatch.setattr("tui.app.remember_theme", lambda _: [][1])
        await user.press("ctrl+t")
        assert "IndexError" in user.screen


async def test_a_slow_preview_does_not_replace_a_later_drink(launch, intercept):
    started, release = threading.Event(), threading.Event()

    def hold(text):
        if text == "/make vodka":
            started.set()
            release.wait(40)

    async with launch() as user:
        intercept(hold)
        await user.pilot.click(offset=(5, next(y for y, line in enumerate(user.lines) if "· vodka" in line)))
        while not started.is_set():
            await user.pilot.pause(0.01)
        await user.pilot.press("escape")
        user.type_ahead("/recipe sazerac\n")
        await user.until("Sazerac")
        release.set()
        await user.wait()
        assert user.recipe.name == "Sazerac"


async def test_a_preview_that_has_changed_underneath_is_not_rated(launch, ask, ratings, monkeypatch):
    monkeypatch.setattr(shell, "POLL_SECONDS", 1000)
    async with launch() as user:
        ask(f"/avoid {user.recipe.ingredients[0].name}")
        await user.press("escape", "8")
        assert ratings() == [] and "has just changed" in user.screen
        await user.press("8")
        assert ratings() == [(user.recipe.name, 8)]


async def test_a_rating_from_telegram_appears_and_leaves_the_cursor_on_its_row(launch, ask, ratings):
    ask("/rate negroni 9")
    code = next(word for word in ask("/link").text.split() if word.isupper() and len(word) > 12)
    assert ask(f"/link {code}", who=7).ok
    async with launch() as user:
        await user.press("f7")
        ask("/rate Ardbeg 10 8", who=7)
        await user.until("Ardbeg")
        await user.press("d")
        assert ratings() == [("Ardbeg 10", 8)]


async def test_forgetting_leaves_nothing_on_show(launch):
    async with launch() as user:
        await user.type("/rate negroni 9 secret\n/forget yes\n")
        await user.press("up", "up")
        assert "secret" not in user.screen
        await user.press("ctrl+u", "f8")
        assert "secret" not in user.screen
        await user.press("escape")
        await user.type("/rate mojito 5\n")
        await user.until("Rated Mojito 5")


async def test_an_import_shows_progress_and_its_long_history_scrolls(launch, tmp_path, monkeypatch):
    file, release = tmp_path / "my beers.csv", threading.Event()
    file.write_text("name,kind,score\n" + "".join(f"Brew{n} IPA,beer,7\n" for n in range(1500)))
    answer = Tipple.answer

    def pausing(self, text, caller, progress=None):
        return answer(self, text, caller, progress=lambda rows: (progress(rows), release.wait(20)))

    monkeypatch.setattr(Tipple, "answer", pausing)
    async with launch() as user:
        user.type_ahead(f"/import {tmp_path}/my\t\n")
        await user.until("read…")
        release.set()
        await user.until("1,500")
        await user.press("f7")
        first_page = user.lines[3]
        await user.press("end")
        assert user.lines[3] != first_page and "Brew" in user.lines[3]


def test_the_first_screen_needs_none_of_the_heavy_libraries():
    script = "import sys, tui.app, tui.screens.mix; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "sqlalchemy", "rapidfuzz"} & set(loaded.split())


async def test_quitting_waits_for_commands_already_given(launch, ratings):
    async with launch() as user:
        user.type_ahead("/rate negroni 9\n/rate mojito 4\n/quit\n")
        while user.app.return_code is None:
            await asyncio.sleep(0.01)
    assert ratings() == [("Mojito", 4), ("Negroni", 9)]
