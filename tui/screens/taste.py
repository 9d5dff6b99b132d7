"""Taste: the quiz, what to try next and why, and what has been learned."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll

from engine.commands.reply import Reply
from tui.bartender import Bartender
from tui.drawing.items import suggestion
from tui.drawing.replies import reply_lines
from tui.drawing.text import prose
from tui.messages import Send
from tui.screens.page import Page, titled
from tui.widgets.chips import Chips, Choice
from tui.widgets.drawing import Drawing
from tui.widgets.rows import Rows

_KINDS = {"All": "", "Cocktail": "cocktail", "Wine": "wine", "Beer": "beer", "Whisky": "whisky"}


class Taste(Page):
    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._question = Drawing()
        self._answers = Chips(id="answers")
        self._kind = Choice(_KINDS, id="kinds")
        self._suggestions = Rows(suggestion)
        self._portrait = Drawing()

    def compose(self) -> ComposeResult:
        with Vertical(id="advice"):
            yield titled(Vertical(self._question, self._answers, id="quiz"), "Quiz")
            yield titled(Vertical(self._kind, self._suggestions), "Try next")
        yield titled(VerticalScroll(self._portrait, id="portrait"), "Your taste")

    def reload(self) -> None:
        self.preview("quiz", "/quiz", self._ask)
        self._suggest()
        self.preview("taste", "/taste", self._portray)

    def _ask(self, reply: Reply) -> None:
        self._question.show(lambda width: prose([line for line in reply.lines if line.text], width))
        self._answers.offer(reply.actions)

    def _portray(self, reply: Reply) -> None:
        self._portrait.show(lambda width: reply_lines(reply, width, self.app.size.height))

    @on(Chips.Pressed, "#kinds")
    def _suggest(self) -> None:
        def draw(reply: Reply) -> None:
            self._suggestions.show(reply.items or [], empty=reply.text, from_top=True)

        self.preview("suggestions", f"/suggest {self._kind.value}", draw)

    @on(Chips.Pressed, "#answers")
    def _answer(self, event: Chips.Pressed) -> None:
        def next_question(reply: Reply) -> bool:
            if is_quiz := reply.ok and event.action.command.startswith("/quiz"):
                self._ask(reply)
            return is_quiz

        self.post_message(Send(event.action.command, then=next_question))

    @on(Rows.Chosen)
    def _open(self, event: Rows.Chosen) -> None:
        if event.item.command:
            self.post_message(Send(event.item.command))
