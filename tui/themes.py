"""Two looks: a dim bar with brass fittings, and a menu card in daylight."""

from contextlib import suppress

from textual.color import Color
from textual.theme import Theme

from engine.commands.folder import data_folder


def _variables(*, muted: str, faint: str, cursor: str, primary: str, background: str) -> dict[str, str]:
    return {
        "muted": muted,
        "faint": faint,
        "glass": Color.parse(faint).blend(Color.parse(muted), 0.45).hex,
        "cursor": cursor,
        "border": primary,
        "border-blurred": faint,
        "footer-background": background,
        "footer-key-foreground": primary,
        "footer-description-foreground": muted,
        "block-cursor-background": primary,
        "block-cursor-foreground": background,
        "input-selection-background": f"{primary} 35%",
        "scrollbar": faint,
        "scrollbar-hover": muted,
        "scrollbar-active": primary,
        "scrollbar-background": background,
        "scrollbar-background-hover": background,
        "scrollbar-background-active": background,
    }


NIGHT = Theme(
    name="night",
    primary="#f2b45c",
    secondary="#7cc7b8",
    accent="#f0788a",
    success="#a9d477",
    warning="#f59e6b",
    error="#f0788a",
    foreground="#efe6dc",
    background="#17131c",
    surface="#231d2a",
    panel="#2f2738",
    variables=_variables(
        muted="#a398ab", faint="#473d52", cursor="#3d3040", primary="#f2b45c", background="#17131c"
    ),
)
DAY = Theme(
    name="day",
    dark=False,
    primary="#a8430f",
    secondary="#1c7268",
    accent="#b02a4c",
    success="#47741a",
    warning="#a04f00",
    error="#b02a4c",
    foreground="#30252b",
    background="#fbf6ec",
    surface="#f2e9d9",
    panel="#e9dcc6",
    variables=_variables(
        muted="#75675f", faint="#d2c2aa", cursor="#f3dcb9", primary="#a8430f", background="#fbf6ec"
    ),
)
THEMES = {theme.name: theme for theme in (NIGHT, DAY)}


def remembered_theme() -> str:
    with suppress(OSError, KeyError, UnicodeError):
        return THEMES[(data_folder() / "theme").read_text()].name
    return NIGHT.name


def remember_theme(name: str) -> None:
    """It belongs to this terminal rather than to a profile, so it is not in the database."""
    with suppress(OSError):
        (data_folder() / "theme").write_text(name)
