"""Scores of predicted labels, as the write-ups report them."""

import pandas as pd
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_fscore_support


def averaged_scores(truth: ArrayLike, predicted: ArrayLike) -> pd.DataFrame:
    """Precision, recall and F1 under each average. Micro recall is accuracy; macro is balanced accuracy."""
    scores = {
        average: precision_recall_fscore_support(truth, predicted, average=average, zero_division=0)[:3]
        for average in ("micro", "macro", "weighted")
    }
    return pd.DataFrame(scores, index=["precision", "recall", "F1"])


def confusions(truth: pd.Series, predicted: ArrayLike) -> pd.DataFrame:
    """How many of each true label (the rows) were given each label (the columns)."""
    counts = pd.crosstab(truth.to_numpy(), predicted, rownames=["true"], colnames=["predicted"])
    return counts.reindex(columns=counts.index.rename("predicted"), fill_value=0)


def most_confused(truth: pd.Series, predicted: ArrayLike, count: int = 10) -> pd.DataFrame:
    pairs = confusions(truth, predicted).stack()
    mistakes = pairs[[true != taken for true, taken in pairs.index]].nlargest(count)
    sizes = truth.value_counts()
    rows = [(true, taken, f"{times} of {sizes[true]}") for (true, taken), times in mistakes.items() if times]
    return pd.DataFrame(rows, columns=["True", "Taken for", "Times"]).set_index("True")
