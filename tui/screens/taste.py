"""Taste: the quiz, what to try next and why, and what has been learned."""

from typing import ClassVar

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll

from engine.commands.reply import Action, Reply, Style
from tui.bartender import Bartender, Shown
from tui.drawing.items import suggestion
from tui.drawing.replies import reply_lines
from tui.drawing.text import paragraphs, prose
from tui.messages import Send
from tui.screens.page import Page, score_keys, titled
from tui.widgets.chips import Chips, Choice
from tui.widgets.drawing import Drawing
from tui.widgets.rows import Rows
from tui.work import attempt

_ROWS_A_PAGE = 15
_KINDS = {"All": "", "Mixed": "cocktail", "Wine": "wine", "Beer": "beer", "Whisky": "whisky"}


class Taste(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *score_keys("answer", "Answer"),
        Binding("n", "answer('never')", "Never had it"),
    ]

    def __init__(self, bartender: Bartender) -> None:
        super().__init__(bartender)
        self._question = Drawing()
        self._answers = Chips(id="answers")
        self._kind = Choice(_KINDS, id="kinds")
        self._suggestions = Rows(suggestion)
        self._portrait = Drawing()
        self._asked: Shown | None = None

    @property
    def shown(self) -> Shown | None:
        return self._asked

    def compose(self) -> ComposeResult:
        with Vertical(id="learning"):
            yield titled(Vertical(self._question, self._answers, id="quiz"), "Quiz")
            yield titled(VerticalScroll(self._portrait, id="portrait"), "Your taste")
        yield titled(Vertical(self._kind, self._suggestions), "Try next")

    def enter(self) -> None:
        self._kind.focus()

    def reload(self) -> None:
        self.preview("quiz", "/quiz", self._ask)
        self._suggest()
        self.preview("taste", "/taste", self._portray)

    def take(self, command: str, reply: Reply) -> bool:
        if is_quiz := reply.ok and (command.startswith("/quiz") or bool(_scores_in(reply))):
            self.workers.cancel_group(self, "quiz")
            self._ask(reply)
        return is_quiz

    def _ask(self, reply: Reply) -> None:
        """The buttons make a question's last line, on how to answer, needless."""
        is_question = bool(_scores_in(reply))
        lines = reply.lines[:-1] if is_question else reply.lines
        self._asked = Shown("/quiz", reply) if is_question else None
        self._question.show(lambda width: prose(lines, width))
        self._answers.offer([action for action in reply.actions if action.command != "/quiz stop"])

    def _portray(self, reply: Reply) -> None:
        untitled = replace(reply, lines=[line for line in reply.lines if line.style is not Style.TITLE])
        self._portrait.show(
            lambda width: paragraphs(reply_lines(untitled, width, 0), prose(reply.footer, width))
        )

    @on(Chips.Pressed, "#kinds")
    def _suggest(self) -> None:
        attempt(self, self._find_suggestions, replacing="suggestions")

    async def _find_suggestions(self) -> None:
        """As many pages as the terminal has room for."""
        pages = range(1, max(self.app.size.height // _ROWS_A_PAGE, 1) + 1)
        replies = [await self.bartender.preview(f"/suggest {self._kind.value} page {page}") for page in pages]
        items = [item for reply in replies for item in reply.items or []]
        self._suggestions.show(items, empty=replies[0].text, from_top=True)

    @on(Chips.Pressed, "#answers")
    @on(Rows.Chosen)
    def _follow(self, event: Chips.Pressed | Rows.Chosen) -> None:
        self.post_message(
            Send(event.action.command if isinstance(event, Chips.Pressed) else event.item.command)
        )

    def action_answer(self, answer: int | str) -> None:
        for action in self._answers.actions:
            if action.command.endswith(f"= {answer}"):
                self.post_message(Send(action.command))


def _scores_in(reply: Reply) -> list[Action]:
    return [action for action in reply.actions if action.is_score and action.command.startswith("/quiz")]
