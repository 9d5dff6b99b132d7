import json

import numpy as np
import pandas as pd

from engine.classify.fields import TOP_SCORE
from engine.classify.network import Network
from engine.classify.whisky_scores import MODEL, WhiskyModel
from engine.files import load_model
from engine.training import whisky_scores
from engine.training.beer_scores import fit, on_scale
from engine.training.data.beer_profiles import FLAVOURS, all_beers, without
from engine.training.flavour_scores import half_missing
from engine.training.network import Schedule, fit_network
from tests.studies import planted


def test_the_network_learns_odds_that_no_straight_line_gives():
    def draw(rng, count):
        inputs = rng.choice([-1, 1], (count, 2)).astype(np.float32)
        return inputs, np.where(inputs.prod(axis=1, keepdims=True) > 0, [0.8, 0.2], [0.3, 0.7])

    network = Network(fit_network(draw, 256, Schedule((16,), members=2, passes=300, weight_decay=0)))
    odds = network.odds(np.array([[1, 1], [-1, -1], [1, -1]], dtype=np.float32))
    np.testing.assert_allclose(odds[:, 0], [0.8, 0.8, 0.3], atol=0.03)


def test_the_beer_model_is_the_same_whatever_the_ibu_columns_say(tmp_path):
    planted.beers(tmp_path)
    beers = all_beers(tmp_path)[::4]
    np.testing.assert_equal(fit(beers), fit(beers.assign(min_ibu=0, max_ibu=0)))


def test_a_held_out_beer_leaves_the_larger_table_under_either_identity(tmp_path):
    planted.beers(tmp_path)
    beers = all_beers(tmp_path)
    renamed, recounted = beers[:1].assign(name=-1), beers[1:2].assign(hoppy=0)
    assert without(beers, pd.concat([renamed, recounted])).index.tolist() == beers.index[2:].tolist()


def test_word_counts_become_scores_from_0_to_10():
    scores = on_scale(np.array([[0] * 10 + [5000], [0] * 11]), np.full(len(FLAVOURS), 100))
    assert (scores.min(), scores.max()) == (0, TOP_SCORE)


def test_half_the_scores_go_missing_and_the_strength_stays():
    missing = np.isnan(half_missing(np.ones((50, 12)), columns=11, seed=1))
    assert set(missing.sum(axis=1)) == {6}
    assert missing[:, :11].any(axis=0).all() and not missing[:, 11].any()


def test_a_trained_file_answers_and_names_its_data(tmp_path):
    planted.whiskies(tmp_path)
    whisky_scores.train(tmp_path, tmp_path, print)
    arrays = load_model(MODEL, tmp_path)
    model = WhiskyModel(arrays)
    assert model.labels[model.odds([{"smoky": 9}]).argmax()] == "Scotland"
    assert model.nearest({"smoky": 9}, 1) == ["Glen Reek"]
    assert "60 flavour profiles" in json.loads(arrays["about"].item())["data"]
