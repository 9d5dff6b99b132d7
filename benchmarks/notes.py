"""Wine notes, one at a time and by the file: our answers against TF-IDF and logistic regression.

Usage: python -m benchmarks.notes DATA
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from benchmarks.timing import report, side_by_side
from engine.classify.note_reader import note_reader
from engine.drinks.drink import Kind
from engine.training.data.notes import wine_notes

FILE_NOTES = 100_000


def baseline_file(pipeline: Pipeline, file: Path) -> None:
    """The job that `tipple classify` does: the table again, with three labels and their odds."""
    table = pd.read_csv(file)
    odds = pipeline.predict_proba(table["description"])
    for rank, best in enumerate(np.argsort(-odds, axis=1)[:, :3].T):
        table[f"label {rank}"] = pipeline.classes_[best]
        table[f"probability {rank}"] = odds[np.arange(len(odds)), best].round(3)
    table.to_csv(os.devnull, index=False)


def our_file(file: Path) -> None:
    """The whole command, start-up included, though the baseline is already loaded."""
    command = [sys.executable, "-m", "cli", "classify", "wine", str(file)]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def main(data: Path) -> bool:
    notes = wine_notes(data)
    train = notes.query("split == 'train'")
    # A loose tolerance ends the fit sooner, and changes nothing in the time that an answer takes.
    pipeline = make_pipeline(TfidfVectorizer(sublinear_tf=True, min_df=2), LogisticRegression(tol=0.01))
    pipeline.fit(train["text"], train["label"])

    reader, some = note_reader(Kind.WINE), notes.query("split == 'test'")["description"][:100].tolist()
    ours, theirs = side_by_side(
        lambda: [reader.odds([reader.read(text)]) for text in some],
        lambda: [pipeline.predict_proba([text]) for text in some],
    )
    met = report("one note", ours / len(some), theirs / len(some), at_most=1 / 3)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "notes.csv"
        pd.DataFrame({"description": np.resize(notes["description"], FILE_NOTES)}).to_csv(file, index=False)
        ours, theirs = side_by_side(lambda: our_file(file), lambda: baseline_file(pipeline, file), rounds=3)
    return report(f"a file of {FILE_NOTES:,} notes", ours, theirs, at_most=1) and met


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
