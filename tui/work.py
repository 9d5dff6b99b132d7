"""Background work whose failure is a message, and never the end of the app."""

from collections.abc import Awaitable, Callable
from typing import Any

from textual.dom import DOMNode

from engine.commands.reply import Reply, fault_reply, refusal_reply
from engine.errors import Refusal
from tui.messages import Tell


def apology(error: Exception) -> Reply:
    return refusal_reply(error) if isinstance(error, Refusal) else fault_reply(error)


def attempt(node: DOMNode, job: Callable[[], Awaitable[Any]], *, replacing: str = "") -> None:
    """Start a job. One that is `replacing` a group cancels the group's earlier job, whose result is stale."""

    async def guarded() -> None:
        try:
            await job()
        except Exception as error:
            node.post_message(Tell(apology(error)))

    node.run_worker(guarded, group=replacing or "default", exclusive=bool(replacing))  # type: ignore[arg-type]
