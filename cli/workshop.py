"""Commands that work on files and models, and so exist only on the command line."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from cli.progress import progress_bar, rows_read
from engine.commands import workshop
from engine.commands.workshop import Progress

Data = Annotated[
    Path, typer.Option(exists=True, file_okay=False, metavar="DIR", help="The folder of data sets.")
]
Parts = Annotated[
    list[str] | None, typer.Argument(help=f"Any of {', '.join(workshop.PARTS)}. Default: all of them.")
]


def classify(
    kind: Annotated[str, typer.Argument(help="wine, beer, whisky or quality.")],
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that holds the notes.")
    ] = None,
    colour: Annotated[
        str | None, typer.Option(metavar="red|white", help="For quality, if no column says.")
    ] = None,
) -> None:
    """Label every row of a CSV, TSV or xlsx file, and print the result as CSV."""
    from engine.commands.identify.batch import classify_file

    with (
        open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out,
        rows_read() as progress,
    ):
        summary = classify_file(kind, file, out, column, colour, progress)
    typer.echo(summary.text, err=True)


def copy_database(
    url: Annotated[str, typer.Argument(help="An empty database, such as postgresql://...")],
) -> None:
    """Copy everything into another database, to move from SQLite to PostgreSQL."""
    from engine.commands import moving

    typer.echo(moving.copy_database(url))


def train(
    data: Data,
    parts: Parts = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: the installed models.")] = None,
) -> None:
    """Rebuild the model files."""
    for part, progress in _each(workshop.choose(parts, "train")):
        typer.echo(f"{part}: written to {workshop.train(part, data, out, progress)}")


def evaluate(data: Data, parts: Parts = None) -> None:
    """Measure the models on the fixed benchmarks, beside the baselines."""
    tables = [
        (part, workshop.evaluate(part, data, progress))
        for part, progress in _each(workshop.choose(parts, "evaluate"))
    ]
    for part, rows in tables:
        _print_table(part, workshop.RESULT_COLUMNS, rows)


def study(
    name: Annotated[
        str,
        typer.Argument(help="beer-style, wine-variety, wine-quality, whisky-origin or cocktail-preference."),
    ],
    data: Data,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the report and its plots go.")],
    full: Annotated[bool, typer.Option("--full", help="Search the write-up's whole grids.")] = False,
) -> None:
    """Rerun one of the five write-ups, and compare it with the shipped model."""
    (report,) = [workshop.study(job, data, out, progress, full=full) for job, progress in _each([name])]
    _print_table(report.summary.title, report.summary.header, report.summary.rows)
    typer.echo(f"The report is {report.path}")


def _each(jobs: list[str]) -> Iterator[tuple[str, Progress]]:
    """Each job, with a way to tell the progress bar which step of it has begun."""
    with progress_bar() as bar:
        task = bar.add_task("Starting", total=len(jobs) if len(jobs) > 1 else None)
        for job in jobs:
            yield job, lambda step: bar.update(task, description=step)
            bar.advance(task)


def _print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*header, title=title, title_justify="left", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, width=None if sys.stdout.isatty() else 200).print(table)
