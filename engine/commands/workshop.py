"""Training, measuring and the studies, for whoever has the data sets."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from engine.errors import Refusal
from engine.text import listed
from engine.training.results import Result

if TYPE_CHECKING:
    from engine.training.studies.report import Report

Progress = Callable[[str], None]
Job = Literal["train", "evaluate"]

# The module in `engine.training` that does each job. Later parts build on the models of earlier ones.
PARTS: dict[str, dict[Job, str]] = {
    "ingredients": {"evaluate": "ingredients"},
    "mixing": {"train": "mixing", "evaluate": "mixing_trials"},
    "taste": {"train": "taste", "evaluate": "taste"},
    "wine-notes": {"train": "wine_notes", "evaluate": "wine_notes"},
    "beer-notes": {"train": "beer_notes", "evaluate": "beer_notes"},
    "whisky-notes": {"train": "whisky_notes", "evaluate": "whisky_notes"},
    "beer-scores": {"train": "beer_scores", "evaluate": "beer_scores"},
    "whisky-scores": {"train": "whisky_scores", "evaluate": "whisky_scores"},
    "wine-quality": {"train": "wine_quality", "evaluate": "wine_quality"},
}
RESULT_COLUMNS = ("Task", "Measure", "Tipple", "Baseline", "Target", "")


def choose(parts: list[str] | None, job: Job) -> list[str]:
    available = [part for part, modules in PARTS.items() if job in modules]
    if unknown := [part for part in parts or [] if part not in available]:
        raise Refusal(f"There is no {listed(unknown, 'or')} to {job}. Choose from {listed(available)}.")
    return [part for part in available if not parts or part in parts]


def train(part: str, data: Path, out: Path | None, progress: Progress) -> Path:
    from engine.files import MODELS

    _module(part, "train").train(data, out or MODELS, progress)
    return out or MODELS


def evaluate(part: str, data: Path, progress: Progress) -> list[tuple[str, ...]]:
    return [_row(result) for result in _module(part, "evaluate").evaluate(data, progress)]


def study(name: str, data: Path, out: Path, progress: Progress, *, full: bool) -> "Report":
    from engine.training.studies.run import run_study

    return run_study(name, data, out, progress, full=full)


def _module(part: str, job: Job) -> ModuleType:
    return import_module(f"engine.training.{PARTS[part][job]}")


def _row(result: Result) -> tuple[str, ...]:
    figures = [
        "" if value is None else f"{value:.3f}" for value in (result.value, result.baseline, result.target)
    ]
    verdict = {True: "met", False: "MISSED", None: ""}[result.met]
    return (result.task, result.metric, *figures, f"{verdict} {result.note}".strip())
