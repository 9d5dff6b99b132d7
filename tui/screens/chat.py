"""Chat: every command typed at the prompt, with its whole reply."""

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll

from engine.commands.reply import Reply
from tui.bartender import LOG_LENGTH, Bartender
from tui.drawing.items import worded
from tui.drawing.replies import reply_lines
from tui.drawing.text import MUTED, ink, prose, wrap
from tui.messages import Send
from tui.screens.page import Page, titled
from tui.widgets.chips import Chips
from tui.widgets.drawing import Drawing
from tui.widgets.rows import Rows, with_headings
from tui.work import attempt

_WELCOME = "What you type at the prompt is answered here. Try /suggest, /canmake or /help."


class Exchange(VerticalGroup):
    def __init__(self, command: str, reply: Reply) -> None:
        super().__init__()
        self.command, self.reply = command, reply

    def compose(self) -> ComposeResult:
        reply = self.reply
        said = ink("› ", "$accent") + ink(self.command, "bold")
        yield Drawing(lambda width: [*wrap(said, width), *reply_lines(reply, width, 0)])
        if reply.items:
            yield Rows(worded, with_headings(reply.items))
        if reply.footer:
            yield Drawing(lambda width: prose(reply.footer, width))
        yield Chips(reply.actions)


class Chat(Page):
    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._log = VerticalScroll(Drawing(lambda width: wrap(ink(_WELCOME, MUTED), width)))

    def compose(self) -> ComposeResult:
        yield titled(self._log, "Chat")

    def enter(self) -> None:
        latest = [each for each in self._log.children[-1].query("Rows, Chips") if each.display]
        (latest[0] if latest else self._log).focus(scroll_visible=False)

    def take(self, command: str, reply: Reply) -> bool:
        self.reload()
        return True

    def reload(self) -> None:
        if self.bartender.log:
            attempt(self, self._catch_up)

    async def _catch_up(self) -> None:
        log = self.bartender.log
        async with self._log.batch():
            await self._log.mount_all([Exchange(*log.popleft()) for _ in range(len(log))])
            await self._log.remove_children(self._log.children[:-LOG_LENGTH])
        self._log.call_after_refresh(self._show_latest)

    def _show_latest(self) -> None:
        if self.has_focus_within:
            self.enter()
        self._log.scroll_to(y=self._log.children[-1].virtual_region.y, animate=False)

    @on(Chips.Pressed)
    @on(Rows.Chosen)
    def _follow(self, event: Chips.Pressed | Rows.Chosen) -> None:
        command = event.action.command if isinstance(event, Chips.Pressed) else event.item.command
        if command:
            self.post_message(Send(command))
