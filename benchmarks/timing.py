"""Side-by-side timing. Targets are ratios, so they hold on any machine."""

from collections.abc import Callable
from statistics import median
from time import perf_counter


def side_by_side(*jobs: Callable[[], object], rounds: int = 15) -> list[float]:
    """Each job's median seconds. The jobs take turns, so a busy spell slows them all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for job in jobs:
        job()
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = perf_counter()
            job()
            taken.append(perf_counter() - start)
    return [median(taken) for taken in times]


def report(name: str, ours: float, theirs: float, *, at_most: float) -> bool:
    """Print our time as a multiple of theirs, and say whether it meets the target."""
    ratio = ours / theirs
    met = ratio <= at_most
    print(
        f"{name}: {ours * 1000:.3g} ms against {theirs * 1000:.3g} ms, "
        f"ratio {ratio:.3g} (target {at_most:.3g} or less): {'met' if met else 'MISSED'}"
    )
    return met
