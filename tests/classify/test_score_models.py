"""The shipped models, asked what any drinker could answer."""

import numpy as np
import pytest

from engine.classify.beer_scores import load_beer_model
from engine.classify.quality import likely_range, load_quality_model
from engine.classify.whisky_scores import load_whisky_model

ISLAY = {"smoky": 9, "briny": 7, "salty": 6}


def best(model, scores):
    return model.labels[model.odds([scores])[0].argmax()]


@pytest.mark.parametrize(
    ("scores", "style"),
    [
        ({"hoppy": 9, "bitter": 8, "malty": 3, "abv": 6.5}, "IPA"),
        ({"malty": 8, "body": 9, "bitter": 6, "sweet": 5, "abv": 10}, "Stout"),
        ({"sour": 8, "salty": 6}, "Sour"),
        ({"sour": 9, "fruity": 8, "sweet": 3, "abv": 5}, "Sour"),
        ({"abv": 0}, "Low Alcohol Beer"),
    ],
)
def test_beer_styles(scores, style):
    assert best(load_beer_model(), scores) == style


def test_ibu_counts_against_each_styles_range():
    model = load_beer_model()
    ipa, wheat = model.labels.index("IPA"), model.labels.index("Wheat Beer")
    mild, unknown, bitter = model.odds([{"fruity": 6, "ibu": 12}, {"fruity": 6}, {"fruity": 6, "ibu": 65}])
    assert mild[ipa] < unknown[ipa] < bitter[ipa]
    assert mild[wheat] > unknown[wheat] > bitter[wheat]


@pytest.mark.parametrize("load", [load_beer_model, load_whisky_model])
def test_many_rows_get_the_odds_that_each_gets_alone(load):
    rows = [{}, {"sweet": 10}, {"sweet": 0, "fruity": 7, "abv": 40}] * 1000
    odds = load().odds(rows)
    assert odds.sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert odds[-3:] == pytest.approx(np.vstack([load().odds([row]) for row in rows[-3:]]), abs=1e-4)
    assert load().odds([]).shape == (0, len(load().labels))


def test_evidence_leaves_out_what_speaks_against_the_style():
    evidence = load_beer_model().evidence({"hoppy": 9, "bitter": 8, "malty": 9}, "IPA")
    assert "hoppy 9" in evidence
    assert "malty 9" not in evidence


def test_the_next_question_is_about_a_missing_score():
    model = load_beer_model()
    first = model.most_telling({})
    assert model.most_telling({first: 5}) not in (first, None)
    assert model.most_telling(model.profile("IPA")) is None


def test_profiles_show_what_a_style_is_known_for():
    model = load_beer_model()
    assert model.profile("IPA")["hoppy"] > model.profile("Stout")["hoppy"] + 3


def test_a_smoky_coastal_whisky_is_from_islay():
    model = load_whisky_model()
    assert best(model, ISLAY) == "Scotland"
    assert "smoky" in model.family(ISLAY)
    assert {"Ardbeg", "Laphroaig"} & set(model.nearest(ISLAY))


def test_peat_counts_as_smoke():
    model = load_whisky_model()
    peaty, smoky = model.odds([{"peaty": 8}, {"smoky": 8}])
    assert peaty == pytest.approx(smoky, abs=1e-5)


def test_a_family_is_named_only_for_what_was_tasted():
    model = load_whisky_model()
    assert "vanilla" in model.family({"vanilla": 9, "smoky": 0})
    assert model.family({"smoky": 0}) == ""


def test_strength_alone_names_no_family():
    assert (load_whisky_model().family({"abv": 46}), load_whisky_model().nearest({"abv": 46})) == ("", [])


def test_alcohol_lifts_a_wine_and_vinegar_sinks_it():
    verdict = load_quality_model().assess("red", {"alcohol": 13, "volatile acidity": 1.1})
    points = {effect.name: effect.points for effect in verdict.effects}
    assert points["alcohol"] > 0.2 > -0.2 > points["volatile acidity"]
    assert verdict.low <= verdict.candidates[0][0] <= verdict.high
    assert verdict.warnings == []


def test_figures_are_flagged_against_their_own_colour():
    model = load_quality_model()
    assert model.warnings("white", {"residual sugar": 20}) == []
    assert "residual sugar 20 g/l is outside" in model.warnings("red", {"residual sugar": 20})[0]


@pytest.mark.parametrize(
    ("odds", "run"), [([0.9, 0.1, 0], (0, 0)), ([0.1, 0.5, 0.35, 0.05], (1, 2)), ([0.3, 0.3, 0.4], (0, 2))]
)
def test_the_range_grows_towards_the_likelier_grade(odds, run):
    assert likely_range(np.array(odds)) == run
