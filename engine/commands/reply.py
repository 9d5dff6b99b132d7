"""What every command answers with. Front ends draw it and decide nothing."""

from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from engine.errors import Refusal
from engine.text import printable


class Style(StrEnum):
    TITLE = "title"
    TEXT = "text"
    ROW = "row"  # columns lined up with spaces, so it needs a fixed-width font
    NOTE = "note"  # secondary
    WARNING = "warning"


class Line(Struct, frozen=True):
    """Plain text, never markup. An empty line separates paragraphs."""

    text: str = ""
    style: Style = Style.TEXT


class Action(Struct, frozen=True, omit_defaults=True):
    """A follow-up: pressing `label` runs `command`."""

    label: str
    command: str
    is_score: bool = False  # one of the buttons from 1 to 10


class CardLine(Struct, frozen=True):
    name: str
    ml: float
    abv: float
    display: str  # the amount to pour, in the person's unit


class Gauge(Struct, frozen=True):
    """A figure of the finished drink against its family's usual range."""

    label: str
    value: float
    low: float
    high: float
    unit: str


class RecipeCard(Struct, frozen=True, kw_only=True):
    """Amounts and totals cover all servings."""

    name: str
    method: str
    family: str
    glass: str
    garnish: str
    steps: str
    servings: int
    ingredients: list[CardLine]
    abv: float
    volume_ml: float
    water_ml: float
    sugar: float
    acid: float
    alcohol_g: float
    standard_drinks: float
    calories: float
    gauges: list[Gauge]
    predicted: float | None  # None in a group, where tastes stay private
    low: float | None
    high: float | None


class Candidate(Struct, frozen=True):
    label: str
    probability: float


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    text: str  # the whole row, in words
    section: str = ""  # the heading that the row stands under
    command: str = ""  # what choosing the row runs
    id: int | None = None
    kind: str | None = None
    score: float | None = None
    predicted: float | None = None
    low: float | None = None
    high: float | None = None
    reasons: list[str] | None = None
    date: str | None = None
    note: str | None = None
    ticked: bool | None = None  # on the shelf


class Skipped(Struct, frozen=True):
    row: int
    reason: str


class Bar(Struct, frozen=True, omit_defaults=True):
    label: str
    value: float
    reference: float | None = None  # what the value is compared with, such as a style's usual score


class Chart(Struct, frozen=True, omit_defaults=True):
    """Horizontal bars on an axis from `low` to `high`."""

    title: str
    bars: list[Bar]
    low: float
    high: float
    value_format: str = "{:.1f}"
    reference_label: str = ""


class Attachment(Struct, frozen=True):
    filename: str
    content: bytes


class Reply(Struct, frozen=True, omit_defaults=True):
    """`lines`, `items` and `footer` say it all in words; the typed fields hold the same facts as data."""

    lines: list[Line]
    ok: bool = True
    items: list[Item] | None = None
    footer: list[Line] = []
    actions: list[Action] = []
    serving: int | None = None  # the drink that this reply shows, which `#12` names in a command
    recipe: RecipeCard | None = None
    candidates: list[Candidate] | None = None
    evidence: list[str] | None = None
    added: int | None = None
    already_there: int | None = None
    skipped: list[Skipped] | None = None
    charts: list[Chart] = []
    attachment: Attachment | None = None

    def page(self, start: int = 0, stop: int | None = None) -> list[Line]:
        """All the wording, with only the items from `start` to `stop`."""
        rows: list[Line] = []
        section = ""
        for item in (self.items or [])[start:stop]:
            if item.section != section:
                section = item.section
                rows += [Line(), Line(section, Style.TITLE)]
            rows.append(Line(item.text))
        return [*self.lines, *rows, *([Line(), *self.footer] if self.footer else [])]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.page()).strip("\n")

    def to_json(self) -> str:
        public: dict[str, Any] = {"ok": self.ok, "text": self.text}
        for name in self.__struct_fields__:
            value = getattr(self, name)
            if name not in ("lines", "footer", "attachment") and value is not None:
                public[name] = value
        return msgspec.json.encode(public).decode()


def say(text: str, *actions: Action) -> Reply:
    return Reply([Line(line) for line in text.split("\n")], actions=list(actions))


def refusal_reply(refusal: Refusal) -> Reply:
    choices = [Action(label, command) for label, command in refusal.choices.items()]
    return msgspec.structs.replace(say(str(refusal), *choices), ok=False)


def fault_reply(fault: Exception) -> Reply:
    """For someone at the machine, when a command has failed in a way that nobody foresaw."""
    cause = printable(f"{type(fault).__name__}: {fault}").partition("\n")[0][:200]
    return refusal_reply(Refusal(f"That went wrong inside Tipple ({cause}). Your stored data is unharmed."))


def score_actions(serving: int | None) -> list[Action]:
    """The buttons from 1 to 10 for a served drink."""
    if serving is None:
        return []
    return [Action(str(score), f"/rate #{serving} {score}", is_score=True) for score in range(1, 11)]
