"""Mutated commands, recipes, button data and files, through the real engine: fuzz [INPUTS [SEED]]."""

import sys
from contextlib import closing
from tempfile import TemporaryDirectory

from engine.commands.tipple import Tipple
from tests.hardening.fuzzing import Fuzzer


def main(inputs: int = 100_000, seed: int = 1) -> bool:
    with TemporaryDirectory() as home, closing(Tipple(f"sqlite:///{home}/tipple.db")) as tipple:
        findings = Fuzzer(tipple, seed).run(inputs)
    for kind, tried in findings.tried.items():
        print(f"{kind}: {tried:,} tried, {findings.accepted[kind]:,} accepted")
    for fault, example in findings.faults.items():
        print(f"{fault}\n    {example!a:.400}")
    print(f"{len(findings.faults)} faults")
    return not findings.faults


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
