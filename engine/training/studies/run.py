"""Reruns one of the five write-ups that Tipple grew from. Each study's libraries load only when it runs."""

import warnings
from importlib import import_module
from pathlib import Path

from engine.errors import Refusal
from engine.text import listed
from engine.training.results import Progress
from engine.training.studies.report import Report

STUDIES = ("beer-style", "wine-variety", "wine-quality", "whisky-origin", "cocktail-preference")


def run_study(name: str, data: Path, out: Path, progress: Progress, *, full: bool = False) -> Report:
    """Write the study's Markdown report and plots into `out`. `full` searches the write-up's whole grids."""
    if name not in STUDIES:
        raise Refusal(f"There is no study called “{name}”. Choose {listed(STUDIES, 'or')}.")
    try:
        study = import_module(f"engine.training.studies.{name.replace('-', '_')}")
    except ModuleNotFoundError as error:
        raise Refusal(f"This study needs {error.name}. Install Tipple as tipple[studies].") from error
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write to {out}: {error.strerror}. Choose another folder.") from error

    from sklearn.exceptions import ConvergenceWarning

    report = Report(study.TITLE, out / f"{name}.md")
    with warnings.catch_warnings():
        # The write-ups cap their solvers' iterations, and a capped fit is part of what is reproduced.
        warnings.simplefilter("ignore", ConvergenceWarning)
        study.run(data, report, progress, full)
    report.write()
    return report
