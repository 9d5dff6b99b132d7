"""The `tipple` command. It imports the engine only once there is something to answer."""

import atexit
import gc
import io
import os
import shlex
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from cli import workshop
from engine.commands.caller import DEFAULT_PROFILE
from engine.commands.catalog import SECTIONS, Command
from engine.errors import Refusal

if TYPE_CHECKING:
    from cli.terminal import Terminal

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each reply.")]
Profile = Annotated[str | None, typer.Option(metavar="NAME", help="The local profile to use.")]
Version = Annotated[bool, typer.Option("--version", help="Print the version.")]
Words = Annotated[list[str] | None, typer.Argument(show_default=False)]

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["-h", "--help"],
        # Replies name commands as /make, so that spelling works here too.
        "token_normalize_func": lambda name: name.lower().removeprefix("/"),
    },
)


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context, json: Json = False, profile: Profile = None, version: Version = False
) -> None:
    """A bartender and sommelier that learns your taste. With no command, it opens the app."""
    context.obj = (json, profile)
    if version:
        from importlib import metadata

        typer.echo(f"Tipple {metadata.version('tipple')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Refusal("The app needs a terminal. In a script, use tipple chat or tipple make.")
        from tui.app import run

        run(profile or DEFAULT_PROFILE)


def _terminal(context: typer.Context, json: bool, profile: str | None) -> "Terminal":
    """The options mean the same before the command's name and after it."""
    from cli.terminal import Terminal

    json_before, profile_before = context.obj
    return Terminal(profile or profile_before or DEFAULT_PROFILE, as_json=json or json_before)


def _add(command: Command, section: str) -> None:
    def run(context: typer.Context, words: Words = None, json: Json = False, profile: Profile = None) -> None:
        text = shlex.join(words or []) if command.takes_file else " ".join(words or [])
        if text == "-":
            text = sys.stdin.buffer.read().decode(errors="replace")
        if not _terminal(context, json, profile).run(f"/{command.name} {text}"):
            raise typer.Exit(1)

    app.command(
        command.name,
        help="\n\n".join([f"{command.summary}.", *(f"tipple {usage[1:]}" for usage in command.usage)]),
        rich_help_panel=section,
        context_settings={"ignore_unknown_options": True},
    )(run)


for title, commands in SECTIONS.items():
    for each in commands:
        _add(each, title)


@app.command(rich_help_panel="Other front ends")
def chat(context: typer.Context, json: Json = False, profile: Profile = None) -> None:
    """Answer a command a line, until the input ends."""
    _terminal(context, json, profile).chat()


@app.command(rich_help_panel="Other front ends")
def bot(
    webhook: Annotated[bool, typer.Option("--webhook", help="Serve a webhook instead of polling.")] = False,
) -> None:
    """Run the Telegram bot, with the token in TIPPLE_TELEGRAM_TOKEN."""
    from bot.main import run

    gc.set_threshold(10_000)  # A process that stays must not let its garbage pile up.
    run(webhook=webhook)


for tool in (workshop.classify, workshop.train, workshop.evaluate, workshop.study, workshop.copy_database):
    app.command("eval" if tool is workshop.evaluate else None, rich_help_panel="Files and models")(tool)


def main() -> None:
    # Imports make many objects and no garbage. Searching them, then and at exit, costs a fifth of a command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Our matrices are so small that starting and waking threads for them takes longer than the sums.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Some consoles have no ½ or ⚠.
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        sys.exit(f"{error.filename or 'Tipple'}: {error.strerror or error}.")
