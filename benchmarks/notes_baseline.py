"""The job of `tipple classify wine`, done with pandas and a fitted scikit-learn pipeline.

Usage: python -m benchmarks.notes_baseline PIPELINE FILE
"""

import os
import pickle
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline


def label_file(pipeline: Pipeline, file: Path) -> None:
    """The table again, with three labels and their odds."""
    table = pd.read_csv(file)
    odds = pipeline.predict_proba(table["description"])
    for rank, best in enumerate(np.argsort(-odds, axis=1)[:, :3].T):
        table[f"label {rank}"] = pipeline.classes_[best]
        table[f"probability {rank}"] = odds[np.arange(len(odds)), best].round(3)
    table.to_csv(os.devnull, index=False)


if __name__ == "__main__":
    label_file(pickle.loads(Path(sys.argv[1]).read_bytes()), Path(sys.argv[2]))
