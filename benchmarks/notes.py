"""Wine notes, one at a time and by the file: our answers against TF-IDF and logistic regression.

Usage: python -m benchmarks.notes DATA
"""

import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from benchmarks.notes_baseline import label_file
from benchmarks.timing import report, side_by_side
from engine.classify.note_reader import note_reader
from engine.drinks.drink import Kind
from engine.training.data.notes import wine_notes

FILE_NOTES = 100_000


def run(*arguments: object) -> None:
    command = [sys.executable, "-m", *map(str, arguments)]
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
        file, saved = Path(folder) / "notes.csv", Path(folder) / "pipeline.pickle"
        pd.DataFrame({"description": np.resize(notes["description"], FILE_NOTES)}).to_csv(file, index=False)
        saved.write_bytes(pickle.dumps(pipeline))
        ours, theirs, loaded = side_by_side(
            lambda: run("cli", "classify", "wine", file),
            lambda: run("benchmarks.notes_baseline", saved, file),
            lambda: label_file(pipeline, file),
            rounds=3,
        )
    met &= report(f"a file of {FILE_NOTES:,} notes, each as a whole command", ours, theirs, at_most=1)
    print(f"With the baseline already loaded: {loaded:.3g} s, ratio {ours / loaded:.3g}")
    return met


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
