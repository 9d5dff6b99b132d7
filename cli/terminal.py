"""Replies as text on standard output."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import Any

import typer

from cli.progress import rows_read
from engine.commands.caller import Caller
from engine.commands.catalog import COMMANDS
from engine.commands.reply import Action, Reply, Style, fault_reply
from engine.commands.tipple import Tipple

_STYLES: dict[Style, dict[str, Any]] = {
    Style.TITLE: {"bold": True},
    Style.NOTE: {"dim": True},
    Style.WARNING: {"fg": "yellow"},
}
_MOST_HINTS = 4


class Terminal:
    def __init__(self, profile: str, *, as_json: bool) -> None:
        self._tipple = Tipple()
        self._caller = Caller(who=profile)
        self._as_json = as_json
        self._chatting = False

    def run(self, text: str) -> bool:
        """Answer one command, and say whether it succeeded."""
        try:
            with rows_read() if _takes_file(text) else nullcontext() as progress:
                reply = self._tipple.answer(text, self._caller, progress=progress)
        except Exception as fault:  # One command's fault must not end a chat, or leave a script no answer.
            reply = fault_reply(fault)
        if self._as_json:
            typer.echo(reply.to_json().encode())
        else:
            self._draw(reply)
        return reply.ok

    def chat(self) -> None:
        self._chatting = True
        for line in _typed_lines() if sys.stdin.isatty() and not self._as_json else _piped_lines():
            if line.strip():
                self.run(line)

    def _draw(self, reply: Reply) -> None:
        lines = [typer.style(line.text, **_STYLES.get(line.style, {})) for line in reply.page()]
        if hints := self._hints(reply):
            lines += ["", *(typer.style(hint, dim=True) for hint in hints)]
        typer.echo("\n".join(lines), err=not reply.ok and not self._chatting)

    def _hints(self, reply: Reply) -> list[str]:
        """The reply's buttons, as commands to type."""
        others = [action for action in reply.actions if not action.is_score]
        rate = [action for action in reply.actions if action.is_score][7:8]
        if not reply.ok:
            return [f"  {self._spell(action, reply)}" for action in others]
        spelled = [self._spell(action, reply) for action in rate + others][:_MOST_HINTS]
        return [f"Next: {' · '.join(spelled)}"] if spelled else []

    def _spell(self, action: Action, reply: Reply) -> str:
        # The drink just shown is the last one, so its number can go.
        command = action.command.replace(f" #{reply.serving}", "")
        if self._chatting:
            return command
        return f"tipple {command[1:] if _takes_file(command) else shlex.join(command[1:].split())}"


def _takes_file(text: str) -> bool:
    command = COMMANDS.get(text.lstrip("/").partition(" ")[0])
    return bool(command and command.takes_file)


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives input() editing and history)

    typer.echo("Try /make gin lime 12%, or /help. Ctrl+D leaves.")
    with suppress(EOFError, KeyboardInterrupt):
        while (line := input("\n> ")).strip().lstrip("/") not in ("quit", "exit"):
            yield line


def _piped_lines() -> Iterator[str]:
    return (line.decode(errors="replace") for line in sys.stdin.buffer)
