"""Lines made for a width, of which only those that change are repainted."""

from collections.abc import Callable
from itertools import zip_longest

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.text import BLANK, Lines, prose
from tui.work import apology


def strip_of(line: Content, widget: Widget, width: int) -> Strip:
    base = widget.visual_style
    spans = line.render(base, end="", parse_style=widget.app.stylesheet.parse_style)
    strip = Strip([Segment(text, style.rich_style) for text, style in spans])
    return strip.adjust_cell_length(width, base.rich_style)


def drawn(draw: Callable[[int], Lines], width: int) -> Lines:
    """Textual would close the app over a fault while drawing."""
    try:
        return draw(width)
    except Exception as error:
        return prose(apology(error).lines, width)


class Drawing(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int], Lines] = lambda _: [], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._drawn: tuple[int, Lines] = (0, [])

    def show(self, draw: Callable[[int], Lines]) -> None:
        self._draw = draw
        self.redraw()

    def redraw(self) -> None:
        width, before = self._drawn
        self._drawn = (0, [])
        after = self._lines(width)
        if not width or self._height(after) != self._height(before):
            self.refresh(layout=True)
            return
        pairs = enumerate(zip_longest(before, after, fillvalue=BLANK))
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if not old.is_same(new)]:
            self.refresh(*changed)

    def _height(self, lines: Lines) -> int:
        return len(lines)

    def _lines(self, width: int) -> Lines:
        if width != self._drawn[0]:
            self._drawn = (width, drawn(self._draw, width) if width else [])
        return self._drawn[1]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height(self._lines(width))

    def render_line(self, y: int) -> Strip:
        lines = self._lines(self.size.width)
        return strip_of(lines[y] if y < len(lines) else BLANK, self, self.size.width)


class Sheet(Drawing):
    """Fills the pane that scrolls it, so that lines coming and going within the pane need no new layout."""

    _least_height = 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._least_height = container.height
        return super().get_content_height(container, viewport, width)

    def _height(self, lines: Lines) -> int:
        return max(len(lines), self._least_height)
