"""The frame round the screens: tabs, prompt and footer. It sends commands, and finds each reply a place."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.events import Click, Resize
from textual.screen import Screen
from textual.widgets import Label

from engine.commands.reply import Reply
from engine.text import counted
from tui.bartender import Bartender
from tui.messages import Send, Tell
from tui.screens.page import Page
from tui.widgets.footer import Footer
from tui.widgets.masthead import Masthead
from tui.widgets.notice import Notice
from tui.widgets.prompt import Completions, Prompt
from tui.widgets.rows import Rows
from tui.work import apology, attempt

SCREENS = {
    "mix": "f2",
    "identify": "f3",
    "bar": "f4",
    "book": "f5",
    "taste": "f6",
    "history": "f7",
    "chat": "f8",
}
POLL_SECONDS = 1.0

_LONGEST_NOTICE = 4  # lines
_PATIENCE = 0.3  # seconds, before a command is said to be working


class Shell(Screen[None]):
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"open('{name}')", show=False) for name, key in SCREENS.items()),
        Binding("ctrl+n", "next", show=False),
        Binding("escape", "leave_prompt", "To the screen"),
        Binding("escape", "to_prompt", "Prompt"),
        Binding("slash", "draft('/')", show=False),
    ]

    def __init__(self, bartender: Bartender, profile: str) -> None:
        super().__init__()
        self.bartender = bartender
        self.current = "mix"
        self.pages: dict[str, Page] = {}
        self.notice = Notice()
        self._completions = Completions()
        self.prompt = Prompt(bartender, self._completions)
        self._masthead = Masthead(SCREENS, profile)
        self._stage = Container(id="stage")
        self._send = Label("↵", id="send", markup=False)
        self._turn = asyncio.Lock()
        self._drinks_served = 0
        self._revision: tuple[int, int] | None = None

    @property
    def page(self) -> Page:
        return self.pages[self.current]

    def compose(self) -> ComposeResult:
        self._note_size()
        yield self._masthead
        with self._stage:
            yield self._new_page("mix")
        yield self.notice
        yield self._completions
        with Horizontal(id="prompt-line"):
            yield Label("›", id="caret")
            yield self.prompt
            yield self._send
        yield Footer()

    def on_mount(self) -> None:
        self._masthead.mark(self.current)
        self.call_after_refresh(self._start)

    @on(Resize)
    def _note_size(self) -> None:
        width, height = self.app.size
        self.update_classes({"-wide": width >= 110, "-tall": height >= 30, "-towering": height >= 40})

    def _start(self) -> None:
        self.page.reload()
        self._poll()
        self.set_interval(POLL_SECONDS, self._poll)

    def _new_page(self, name: str) -> Page:
        """A screen is imported and built when it is first opened."""
        self.pages[name] = getattr(import_module(f"tui.screens.{name}"), name.title())(self.bartender)
        return self.pages[name]

    async def open(self, name: str) -> None:
        async with self._stage.batch():
            if name not in self.pages:
                await self._stage.mount(self._new_page(name))
            self.current = name
            for page in self.pages.values():
                page.display = page is self.page
            self._masthead.mark(name)
        # Drawing goes first, or it would share the interpreter with a long history being read.
        self.call_after_refresh(lambda: self.page.reload())

    async def action_open(self, name: str) -> None:
        self.notice.display = False
        await self.open(name)
        self.page.enter()

    async def action_next(self) -> None:
        names = list(SCREENS)
        await self.action_open(names[(names.index(self.current) + 1) % len(names)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"leave_prompt": self.prompt.has_focus, "to_prompt": not self.prompt.has_focus}.get(
            action, True
        )

    def action_leave_prompt(self) -> None:
        self.notice.display = False
        self.page.enter()

    def action_to_prompt(self) -> None:
        if self.notice.has_focus_within:
            self.action_leave_prompt()
        else:
            self.prompt.focus()

    def action_draft(self, text: str) -> None:
        self.set_focus(self.prompt)
        self.prompt.fill(text)

    @on(Rows.Chosen, "Completions")
    def _complete(self, event: Rows.Chosen) -> None:
        self.action_draft(event.item.command)

    @on(Click, "#send")
    async def _submit(self) -> None:
        await self.prompt.action_submit()

    @on(Tell)
    def _tell(self, event: Tell) -> None:
        self.notice.show(event.reply)

    @on(Prompt.Entered)
    def _enter(self, event: Prompt.Entered) -> None:
        on_show, served_before = self.page.shown, self._drinks_served

        def run() -> Awaitable[None]:
            # Typed ahead of a new drink, "8" is about that drink and not the one that was still on show.
            return self._run(Send(event.text, on_show if self._drinks_served == served_before else None))

        self._in_turn(self._exit if event.text.lstrip("/").lower() in ("quit", "exit") else run)

    @on(Send)
    def send(self, order: Send) -> None:
        self._in_turn(lambda: self._run(order))

    def leave(self) -> None:
        """Quit once the commands already given are done, so that a last rating is not lost."""
        self._in_turn(self._exit)

    async def _exit(self) -> None:
        self.app.exit()

    def _in_turn(self, job: Callable[[], Awaitable[None]]) -> None:
        async def waiting() -> None:
            async with self._turn:
                await job()

        attempt(self, waiting)

    async def _run(self, order: Send) -> None:
        reply = await self._answer(order)
        self._drinks_served += _asks_for_score(reply)
        await self._notice_changes()
        self.bartender.log.append((order.command, reply))
        await self._place(order, reply)

    async def _answer(self, order: Send) -> Reply:
        rows = 0

        def count(so_far: int) -> None:
            nonlocal rows
            rows = so_far

        timer = self.set_interval(
            _PATIENCE, lambda: self._send.update(f"{counted(rows, 'row')} read…" if rows else "working…")
        )
        try:
            return await self.bartender.answer(order.command, order.about, count)
        except Exception as error:
            return apology(error)
        finally:
            timer.stop()
            self._send.update("↵")

    async def _place(self, order: Send, reply: Reply) -> None:
        """Unless this screen takes it, a recipe goes to Mix and a long reply to Chat."""
        was_typing, was_choosing, origin = self.prompt.has_focus, self.notice.has_focus_within, self.page
        self.notice.display = False
        if not self.page.take(order.command, reply):
            if _is_short(reply):
                self.notice.show(reply, order.about)
            else:
                await self.open("mix" if reply.recipe else "chat")
                self.page.take(order.command, reply)
        if was_typing:
            return
        if self.notice.display and reply.actions and not reply.ok:
            self.notice.choices.focus()
        elif was_choosing or self.page is not origin:
            self.page.enter()

    def _poll(self) -> None:
        if not any(worker.group == "poll" for worker in self.workers):
            attempt(self, self._notice_changes, replacing="poll")

    async def _notice_changes(self) -> None:
        revision = await self.bartender.revision()
        before, self._revision = self._revision, revision or self._revision
        if before and revision and before[0] != revision[0]:
            await self._start_afresh()
        elif before != self._revision:
            self.page.reload()

    async def _start_afresh(self) -> None:
        """After /forget or /link this is another profile, and nothing of the old one may stay on show."""
        self.bartender.log.clear()
        self.prompt.history.clear()
        async with self._stage.batch():
            old, self.pages = list(self.pages.values()), {}
            await self._stage.mount(self._new_page(self.current))
            await self._stage.remove_children(old)
        self.page.reload()
        self.prompt.focus()


def _asks_for_score(reply: Reply) -> bool:
    return any(action.is_score for action in reply.actions)


def _is_short(reply: Reply) -> bool:
    """Never one that asks for a score, since a typed "8" is about the drink on the screen behind."""
    return not (_asks_for_score(reply) or reply.items or reply.charts or len(reply.page()) > _LONGEST_NOTICE)
