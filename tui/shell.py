"""The frame round the screens: tabs, prompt and footer. It sends commands, and finds each reply a place."""

import asyncio
from collections import deque
from importlib import import_module
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.events import Click
from textual.screen import Screen
from textual.widgets import Footer, Label

from engine.commands.reply import Reply
from engine.text import counted
from tui.bartender import Bartender, Shown
from tui.messages import Send, Tell
from tui.screens.page import DrinkPage, Page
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
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-medium"), (150, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]  # noqa: RUF012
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
        self._untold: deque[tuple[str, Reply]] = deque(maxlen=100)  # not yet in the chat
        self._turn = asyncio.Lock()
        self._revision: tuple[int, int] | None = None

    @property
    def page(self) -> Page:
        return self.pages[self.current]

    def compose(self) -> ComposeResult:
        yield self._masthead
        with self._stage:
            yield self._new_page("mix")
        yield self.notice
        yield self._completions
        with Horizontal(id="prompt-line"):
            yield Label("›", id="caret")
            yield self.prompt
            yield self._send
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._masthead.mark(self.current)
        self.call_after_refresh(self._start)

    def _start(self) -> None:
        self.page.reload()
        self._poll()
        self.set_interval(POLL_SECONDS, self._poll)

    def _new_page(self, name: str) -> Page:
        """A screen is imported and built when it is first opened."""
        self.pages[name] = getattr(import_module(f"tui.screens.{name}"), name.title())(self.bartender)
        return self.pages[name]

    async def open(self, name: str) -> None:
        with self.app.batch_update():
            if name not in self.pages:
                await self._stage.mount(self._new_page(name))
            self.current = name
            for page in self.pages.values():
                page.display = page is self.page
            self._masthead.mark(name)
        self.page.reload()
        await self._catch_up_chat()

    async def _catch_up_chat(self) -> None:
        if self.current == "chat" and self._untold:
            exchanges = list(self._untold)
            self._untold.clear()
            await self.page.add(exchanges)  # type: ignore[attr-defined]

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
        if event.text.lstrip("/").lower() in ("quit", "exit"):
            self.app.exit()
        else:
            # Typed ahead of an answer, "8" is about that answer and not about what is still on show.
            self.send(Send(event.text, None if self._turn.locked() else self.page.shown))

    @on(Send)
    def send(self, order: Send) -> None:
        attempt(self, lambda: self._run(order))

    async def _run(self, order: Send) -> None:
        async with self._turn:
            reply = await self._answer(order)
            await self._notice_changes()
            if not (order.then and order.then(reply)):
                self._untold.append((order.command, reply))
                await self._place(reply, order.about)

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

    async def _place(self, reply: Reply, about: Shown | None) -> None:
        """A recipe goes on a card, a short answer above the prompt, and anything else in the chat."""
        was_typing, was_choosing = self.prompt.has_focus, self.notice.has_focus_within
        origin = self.current
        is_short = not reply.items and not reply.charts and len(reply.lines) <= _LONGEST_NOTICE
        self.notice.display = False
        if self.current == "chat":
            await self._catch_up_chat()
        elif reply.recipe:
            if not isinstance(self.page, DrinkPage):
                await self.open("mix")
            if isinstance(self.page, DrinkPage):
                self.page.present(reply)
        elif is_short:
            self.notice.show(reply, about)
        else:
            await self.open("chat")
        if was_typing:
            return
        if self.notice.display and reply.actions and not reply.ok:
            self.notice.choices.focus()
        elif was_choosing or self.current != origin or self.current == "chat":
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
        self._untold.clear()
        self.prompt.history.clear()
        old, self.pages = list(self.pages.values()), {}
        await self._stage.mount(self._new_page(self.current))
        await self._stage.remove_children(old)
        self.page.reload()
        self.prompt.focus()
