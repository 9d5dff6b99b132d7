"""Bar charts, sized for a phone."""

from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from engine.commands.reply import Chart

WIDTH = 800
MARGIN = 32
TITLE_HEIGHT = 88
ROW_HEIGHT = 46
BAR_HEIGHT = 26
GAP = 16
MAX_LABEL_WIDTH = 320

PAPER, INK, MUTED, TRACK = "#ffffff", "#26221f", "#6f6861", "#f1ede8"
ABOVE, BELOW = "#d9822b", "#4f7ca3"  # orange and blue stay apart for the colour-blind

_fonts_in_use = Lock()  # FreeType's fonts are not safe to share between threads.


def draw_chart(chart: Chart) -> bytes:
    """A JPEG, which Telegram would turn any photo into. Bars start at zero where the axis holds it."""
    legend = chart.reference_label if any(bar.reference is not None for bar in chart.bars) else ""
    height = TITLE_HEIGHT + ROW_HEIGHT * (len(chart.bars) + bool(legend)) + MARGIN // 2
    image = Image.new("RGB", (WIDTH, height), PAPER)
    with _fonts_in_use:
        _draw(ImageDraw.Draw(image), chart, legend)
    file = BytesIO()
    image.save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def _draw(canvas: ImageDraw.ImageDraw, chart: Chart, legend: str) -> None:
    heading, font = _font("DejaVuSans-Bold", 28), _font("DejaVuSans", 24)
    canvas.text((MARGIN, MARGIN), _clipped(chart.title, heading, WIDTH - 2 * MARGIN), INK, heading)
    labels = [_clipped(bar.label, font, MAX_LABEL_WIDTH) for bar in chart.bars]
    figures = [chart.value_format.format(bar.value) for bar in chart.bars]
    left = MARGIN + max(map(font.getlength, labels), default=0) + GAP
    right = WIDTH - MARGIN - max(map(font.getlength, figures), default=0) - GAP

    def across(value: float) -> float:
        share = (value - chart.low) / (chart.high - chart.low or 1)
        return left + (right - left) * min(max(share, 0), 1)

    y = TITLE_HEIGHT + ROW_HEIGHT // 2
    for bar, label, figure in zip(chart.bars, labels, figures, strict=True):
        top, bottom = y - BAR_HEIGHT // 2, y + BAR_HEIGHT // 2
        start, end = sorted((across(0), across(bar.value)))
        canvas.text((left - GAP, y), label, INK, font, anchor="rm")
        canvas.rectangle((left, top, right, bottom), TRACK)
        canvas.rectangle((start, top, end, bottom), BELOW if bar.value < 0 else ABOVE)
        canvas.text((WIDTH - MARGIN, y), figure, MUTED, font, anchor="rm")
        if bar.reference is not None:
            _mark(canvas, across(bar.reference), y)
        y += ROW_HEIGHT
    if chart.low < 0 < chart.high:
        canvas.line((across(0), TITLE_HEIGHT, across(0), y - ROW_HEIGHT // 2), MUTED, 2)
    if legend:
        _mark(canvas, left, y)
        canvas.text(
            (left + GAP, y), _clipped(legend, font, WIDTH - MARGIN - left - GAP), MUTED, font, anchor="lm"
        )


def _mark(canvas: ImageDraw.ImageDraw, x: float, y: float) -> None:
    reach = BAR_HEIGHT // 2 + 4
    canvas.line((x, y - reach, x, y + reach), INK, 4)


def _clipped(text: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    text = " ".join(text.split())[:100]
    while font.getlength(text) > width:
        text = text[:-2].rstrip() + "…"
    return text


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    """matplotlib ships a font with wide coverage. Importing it would cost more than many charts."""
    path = distribution("matplotlib").locate_file(f"matplotlib/mpl-data/fonts/ttf/{name}.ttf")
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
