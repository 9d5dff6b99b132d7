"""Makes the pictures in docs/images from the real app: `python -m docs.screenshots`.

Needs rsvg-convert and the JetBrains Mono font (Debian: librsvg2-bin, fonts-jetbrains-mono).
"""

import asyncio
import io
import os
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from engine.commands.caller import Caller
from engine.commands.tipple import Tipple
from tui.app import TippleApp

IMAGES = Path(__file__).parent / "images"
SHELF = (
    "gin, Campari, sweet vermouth, bourbon, white rum, triple sec, Angostura, limes, lemons, simple syrup, "
    "mint, soda water"
)
RATINGS = (
    "Negroni 9; Boulevardier 9; Americano 8.5; Last Word 8; Daiquiri 7.5; Mojito 6; Piña Colada 3; "
    "White Russian 3; Grasshopper 2; Ardbeg 10 9; Laphroaig 10 9.5; Glenfiddich 12 5; Barolo 8.5; Moscato 3; "
    "saison 7; imperial stout 5"
)
SCORING = "tab down 5 down down 2 down 4 down down down 8 down down 6".split()  # noqa: SIM905
# Each has a theme, a size, and steps: a list is keys to press, and a string is typed.
SHOTS = {
    "mix": ("night", (120, 36), ["/make gin campari long 12%", ["enter", "escape"]]),
    "identify": ("day", (120, 36), [["f3", "shift+tab", "right"], ["tab"], "banana and clove", SCORING]),
    "bar": ("night", (120, 28), [["f4"]]),
    "taste": ("day", (120, 36), [["f6"]]),
}


async def settle(pilot):
    for _ in range(3):
        await pilot.pause(0.1)
        while any(not worker.is_finished for worker in pilot.app.workers):
            await pilot.pause(0.05)


async def photograph(theme, size, steps):
    app = TippleApp("default")
    app.theme = theme
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        for step in steps:
            await pilot.press(*step)
            await settle(pilot)
        assert not app.shell.notice.display, "Something was refused."
        return app.export_screenshot()


def save(svg, file):
    # At this size the font's letters are exactly one cell wide, and the zoom makes a cell 12 pixels.
    svg = svg.replace("Fira Code", "JetBrains Mono").replace("font-size: 20px", "font-size: 20.333px")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    command = ["rsvg-convert", "--zoom", str(12 / 12.2), "--background-color", "#292929"]
    png = subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout
    Image.open(io.BytesIO(png)).convert("RGB").quantize(256, dither=Image.Dither.NONE).save(
        file, optimize=True
    )


def main():
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ["TIPPLE_HOME"] = home
        os.environ.pop("TIPPLE_DATABASE_URL", None)
        with closing(Tipple()) as tipple:
            for command in (f"/shelf add {SHELF}", *(f"/rate {each}" for each in RATINGS.split("; "))):
                reply = tipple.answer(command, Caller())
                assert reply.ok, reply.text
        for name, shot in SHOTS.items():
            save(asyncio.run(photograph(*shot)), IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
