import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key

from tui.app import TippleApp


class User:
    """Someone at the keyboard, who knows only what is on the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def recipe(self):
        return self.app.shell.page.shown.reply.recipe

    async def wait(self):
        """Until no work is left, including work that other work started."""
        idle = 0
        while idle < 2:
            await asyncio.sleep(0.005)
            if not self._is_busy():  # The pilot would wait for ever on a widget that work is removing.
                await self.pilot.pause(0)
            idle = 0 if self._is_busy() else idle + 1

    def _is_busy(self):
        queues = (
            node.message_queue_size for node in (self.app, *self.app.screen.walk_children(with_self=True))
        )
        return any(queues) or any(not worker.is_finished for worker in self.app.workers)

    async def until(self, text):
        async with asyncio.timeout(20):
            while text not in self.screen:
                await asyncio.sleep(0.02)

    def type_ahead(self, text):
        """All at once, as keys arrive when the machine is busy."""
        for character in text:
            key = {"\n": "enter", "\t": "tab"}.get(character) or _character_to_key(character)
            self.app.post_message(events.Key(key, character))

    async def type(self, text):
        self.type_ahead(text)
        await self.wait()

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, None))
            await self.wait()

    async def click(self, text, *, right=0):
        """On the lowest place where the text is."""
        assert text in self.screen, self.screen
        y = max(y for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(self.lines[y].index(text) + right, y))
        await self.wait()


@pytest.fixture
def launch(tipple):
    """The app, on the database that `ask` reaches through a connection of its own."""

    @asynccontextmanager
    async def running(size=(80, 24)):
        async with TippleApp("default").run_test(size=size) as pilot:
            user = User(pilot)
            await user.until("standard drink")
            await user.wait()
            yield user

    return running


@pytest.fixture
def ratings(ask):
    return lambda: [(item.name, item.score) for item in ask("/history").items]
