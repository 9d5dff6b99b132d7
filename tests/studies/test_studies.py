"""Each study, run on generated data, must find the answer that was planted there."""

import re
import sys

import pytest
from sklearn.model_selection import GridSearchCV

from engine.errors import Refusal
from engine.training.studies import beer_style, whisky_origin, wine_variety
from engine.training.studies.run import STUDIES, run_study
from tests.studies import planted


@pytest.fixture
def study(tmp_path):
    """Runs a study, checks its page, and gives the reproduced and the shipped figures by name."""

    def run(name, plant):
        plant(tmp_path)
        steps = []
        report = run_study(name, tmp_path, tmp_path / "out", steps.append)
        pictures = re.findall(r"!\[.+\]\((.+)\)", report.path.read_text(encoding="utf-8"))
        assert steps and pictures
        assert all((tmp_path / "out" / picture).read_bytes().startswith(b"\x89PNG") for picture in pictures)
        rows = report.summary.rows
        return [{row[0]: float(row[column]) for row in rows if row[column] != "–"} for column in (2, 3)]

    return run


def test_the_ibu_range_gives_away_styles_that_taste_alike(study, monkeypatch):
    monkeypatch.setattr(beer_style, "ROUNDS", 15)
    reproduced, shipped = study("beer-style", planted.beers)
    assert reproduced["Balanced accuracy, with the IBU range"] > 0.95
    for figures in (reproduced, shipped):
        assert 0.55 < figures["Balanced accuracy, flavours and ABV only"] < 0.8


def test_repeated_rows_make_chance_grades_look_predictable(study):
    reproduced, shipped = study("wine-quality", planted.lab_wines)
    assert reproduced["Case 0, baseline: white"] > 0.7
    for figures in (reproduced, shipped):
        assert figures["Random forest, repeats dropped: white"] < 0.5
        assert figures["Random forest, repeats dropped: red"] > 0.85


def test_a_whiskys_type_gives_away_its_country(study):
    reproduced, shipped = study("whisky-origin", planted.whiskies)
    assert reproduced["Distiller, flavours and type: recall"] > 0.95
    for figures in (reproduced, shipped):
        assert 0.5 < figures["Distiller, flavours only: recall, polynomial SVM"] < 0.85


def test_a_grapes_name_gives_it_away(study):
    reproduced, shipped = study("wine-variety", planted.wine_reviews)
    assert reproduced["TF-IDF, names left in: top 1"] > 0.95
    assert 0.55 < reproduced["TF-IDF, names masked: top 1"] < 0.8
    assert shipped["TF-IDF, names left in: top 1"] > shipped["TF-IDF, names masked: top 1"]


def test_a_taste_for_pairs_is_found_only_by_pair_features(study):
    reproduced, shipped = study("cocktail-preference", planted.cocktails)
    assert reproduced["Crowd, single: MSE cut"] < 0.1 < 0.5 < reproduced["Crowd, pairs: MSE cut"]
    assert reproduced["Barspoon, warm, pairs: MSE cut"] > reproduced["Barspoon, cold, pairs: MSE cut"] + 0.2
    rating = "rating by the pair model"
    assert reproduced[f"The paper's ICM: {rating}"] > reproduced[f"Random: {rating}"]
    assert shipped["Random: strength error in the glass"] < 1


@pytest.mark.parametrize("name", STUDIES)
def test_missing_data_is_named_with_where_it_is_published(name, tmp_path):
    with pytest.raises(Refusal, match=r"has no \S+\.(csv|jsonl).* published at \S+"):
        run_study(name, tmp_path, tmp_path, print)


def test_an_unknown_study_lists_the_real_ones(tmp_path):
    with pytest.raises(Refusal, match="whisky-origin"):
        run_study("gin", tmp_path, tmp_path, print)


def test_a_missing_library_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    monkeypatch.delitem(sys.modules, "engine.training.studies.wine_variety", raising=False)
    with pytest.raises(Refusal, match=r"gensim.*tipple\[studies\]"):
        run_study("wine-variety", tmp_path, tmp_path, print)


def test_the_full_grids_name_settings_that_their_models_have():
    searches = [GridSearchCV(*family) for family in beer_style.families(full=True).values()]
    searches += whisky_origin.classifiers(full=True).values()
    searches += wine_variety.classifiers("TF-IDF", full=True).values()
    searches += wine_variety.classifiers("Mean word2vec", full=True).values()
    for search in searches:
        assert set(search.param_grid) <= set(search.estimator.get_params())
