"""Working through the inbox: many people at once, and each person's updates strictly in order."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any

from bot.api import Stop
from engine.commands.inbox import Arrival, Inbox, Job
from engine.errors import Refusal

PEOPLE_AT_ONCE = 400
LOOK_SECONDS = 1.0  # how soon the work of a process that has died is noticed
GATHER_SECONDS_EACH = 0.001
GRACE_SECONDS = 10

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, inbox: Inbox, handle: Callable[[Job], Awaitable[None]]) -> None:
        self._inbox = inbox
        self._handle = handle
        self._thread = ThreadPoolExecutor(1)  # its own, so that the inbox never waits behind a chart
        self._running: dict[asyncio.Task[None], Job] = {}
        self._wake = asyncio.Event()
        self._swept_at = 0.0

    async def receive(self, arrivals: Sequence[Arrival]) -> None:
        """Raises Refusal if they could not be stored, and must then not be confirmed."""
        if arrivals:
            await self._in_thread(self._inbox.receive, arrivals)
            self._wake.set()

    async def run(self) -> None:
        """Until cancelled. Then it lets the jobs in hand finish, and leaves the rest for the next start."""
        try:
            while True:
                self._wake.clear()
                try:
                    await self._turn()
                except Stop:
                    raise
                except Refusal as fault:
                    log.error("The inbox cannot be worked on: %s", fault)
                    await asyncio.sleep(LOOK_SECONDS)
                # The busier it is, the more jobs are left to finish first and so share one commit.
                await asyncio.sleep(GATHER_SECONDS_EACH * min(len(self._running), 100))
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_SECONDS):
                        await self._wake.wait()
        finally:
            if self._running:
                await asyncio.wait(self._running, timeout=GRACE_SECONDS)
            with suppress(Refusal):
                await self._clear_finished()
            self._thread.shutdown()

    async def _turn(self) -> None:
        await self._clear_finished()
        busy = [job.sender for job in self._running.values()]
        for job in await self._in_thread(self._inbox.take, busy, PEOPLE_AT_ONCE - len(busy)):
            task = asyncio.create_task(self._work(job))
            task.add_done_callback(lambda _: self._wake.set())
            self._running[task] = job
        if monotonic() - self._swept_at >= LOOK_SECONDS:
            self._swept_at = monotonic()
            await self._in_thread(self._inbox.sweep)

    async def _clear_finished(self) -> None:
        """A sender stays busy until their job is out of the inbox, so a crash never replays an older one."""
        done = [task for task in self._running if task.done()]
        faults = [fault for task in done if (fault := task.exception())]
        if handled := [task for task in done if not task.exception()]:
            await self._in_thread(self._inbox.finish, [self._running[task] for task in handled])
            for task in handled:
                del self._running[task]
        if faults:
            raise faults[0]

    async def _work(self, job: Job) -> None:
        try:
            await self._handle(job)
        except Stop:
            raise
        except Exception:
            log.exception("An update could not be handled, and is dropped.")

    async def _in_thread(self, call: Callable[..., Any], *arguments: object) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self._thread, call, *arguments)
