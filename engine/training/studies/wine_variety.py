"""The wine write-up: four ways to turn a review into numbers, and what they owe to the grape's name."""

from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import GridSearchCV, ShuffleSplit
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler

from engine.classify.fields import Matrix
from engine.classify.note_reader import note_reader
from engine.drinks.drink import Kind
from engine.training.data.notes import wine_notes
from engine.training.note_scoring import results, scored
from engine.training.results import SEED, Progress
from engine.training.studies import plots
from engine.training.studies.report import Report, figure_of
from engine.training.studies.scoring import most_confused

TITLE = "Grape variety from a review"

_VERSIONS = {"names left in": "description", "names masked": "text"}
_SAMPLE = {"train": 12_000, "test": 3_000}  # for comparing the pipelines, unless the study is run in full
_FEWEST_REVIEWS = 3  # that a word must occur in


class WordVectors(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A review as the mean of its words' word2vec vectors, weighted as `counter` counts them."""

    def __init__(self, counter: Any, vectors: Any) -> None:
        self.counter = counter
        self.vectors = vectors

    def fit(self, texts: pd.Series, labels: object = None) -> Self:
        self.table_ = self.vectors[self.counter.fit(texts).get_feature_names_out()]
        return self

    def transform(self, texts: pd.Series) -> Matrix:
        return Normalizer("l1").transform(self.counter.transform(texts)) @ self.table_


def representations(texts: pd.Series, full: bool) -> dict[str, Any]:
    sentences = texts.str.split().tolist()
    # One worker, since several would make the vectors differ from run to run.
    vectors = Word2Vec(
        sentences, vector_size=300 if full else 100, min_count=1, epochs=15, workers=1, seed=SEED
    ).wv
    return {
        "Bag of words": _counter(CountVectorizer),
        "TF-IDF": _counter(TfidfVectorizer),
        "Mean word2vec": make_pipeline(WordVectors(_counter(CountVectorizer), vectors), StandardScaler()),
        "TF-IDF word2vec": make_pipeline(WordVectors(_counter(TfidfVectorizer), vectors), StandardScaler()),
    }


def classifiers(representation: str, full: bool) -> dict[str, Any]:
    """Each classifier, with a search on a fifth of the training reviews around it when `full`."""
    dense, rounds = representation.endswith("word2vec"), 100 if full else 15
    logistic = LogisticRegression(C=3 if representation == "TF-IDF" else 0.3, max_iter=4 * rounds)
    if not dense:
        logistic.set_params(solver="saga", max_iter=rounds, random_state=SEED)
    svm = SGDClassifier(
        alpha=3e-5 if representation == "TF-IDF" else 1e-3, max_iter=rounds, random_state=SEED
    )
    candidates = {
        "Logistic regression": (logistic, {"C": [0.1, 0.3, 1, 3, 10]}),
        "Linear SVM": (svm, {"alpha": [1e-5, 1e-4, 1e-3]}),
        "Naive Bayes": (GaussianNB(), {}) if dense else (MultinomialNB(alpha=0.1), {"alpha": [0.01, 0.1, 1]}),
        "Neighbours": (KNeighborsClassifier(25, metric="cosine"), {"n_neighbors": [5, 25, 50]}),
    }
    validation = ShuffleSplit(1, test_size=0.2, random_state=SEED)
    return {
        name: GridSearchCV(model, grid, cv=validation) if full else model
        for name, (model, grid) in candidates.items()
    }


def cleaned(texts: pd.Series) -> pd.Series:
    """As the write-up has it: lower case, with only letters and digits, and without stop words."""
    words = texts.str.lower().str.replace(r"[^\w\s]|_", "", regex=True).str.split()
    return words.map(lambda review: " ".join(word for word in review if word not in ENGLISH_STOP_WORDS))


def run(data: Path, report: Report, progress: Progress, full: bool) -> None:
    progress("reading the reviews")
    reviews = wine_notes(data)
    train, test = (reviews[reviews["split"] == split] for split in _SAMPLE)
    samples = [
        part if full else part.sample(min(len(part), size), random_state=SEED)
        for part, size in zip((train, test), _SAMPLE.values(), strict=True)
    ]
    report.section(
        "Words into numbers",
        f"Accuracy on {len(samples[1]):,} reviews, after learning from {len(samples[0]):,} of other "
        f"wineries. The summary's figures learn from all {len(train):,} and are scored on {len(test):,}.",
    )
    for version, column in _VERSIONS.items():
        scores = _compare_pipelines(samples[0], samples[1], column, progress, full)
        report.table(scores.rename_axis(version.capitalize()))
        report.plot(plots.bars(f"Reviews with {version}", scores.T, "accuracy"))

    for version, column in _VERSIONS.items():
        progress(f"TF-IDF and logistic regression on all reviews, {version}")
        winner = make_pipeline(_counter(TfidfVectorizer), classifiers("TF-IDF", full)["Logistic regression"])
        odds = winner.fit(cleaned(train[column]), train["label"]).predict_proba(cleaned(test[column]))
        theirs = results(version, odds, pd.Index(winner.classes_).get_indexer(test["label"]), {})
        ours = results(version, *scored(note_reader(Kind.WINE), test.assign(text=test[column])), {})
        for measure in ("top 1", "top 3", "balanced"):
            reproduced, shipped = (figure_of(figures, version, measure) for figures in (theirs, ours))
            report.compare(f"TF-IDF, {version}: {measure}", reproduced, shipped=shipped)
        report.section(f"Most confused grapes, {version}", "By TF-IDF and logistic regression.")
        report.table(most_confused(test["label"], winner.classes_[odds.argmax(axis=1)]))


def _counter(kind: Any) -> Any:
    return kind(analyzer=str.split, min_df=_FEWEST_REVIEWS, dtype=np.float32)


def _compare_pipelines(
    train: pd.DataFrame, test: pd.DataFrame, column: str, progress: Progress, full: bool
) -> pd.DataFrame:
    learned, asked = cleaned(train[column]), cleaned(test[column])
    scores: dict[str, dict[str, float]] = {}
    progress("training word2vec")
    for representation, vectoriser in representations(learned, full).items():
        known, unknown = vectoriser.fit_transform(learned), vectoriser.transform(asked)
        for name, classifier in classifiers(representation, full).items():
            progress(f"{representation}: {name}")
            accuracy = classifier.fit(known, train["label"]).score(unknown, test["label"])
            scores.setdefault(representation, {})[name] = accuracy
    return pd.DataFrame(scores)
