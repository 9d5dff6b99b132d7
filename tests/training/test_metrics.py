import numpy as np
from scipy.special import softmax

from engine.training.metrics import balanced_accuracy, calibration_error, top_k

ODDS = np.array([[0.7, 0.2, 0.1]] * 4)
TRUTH = np.array([0, 0, 0, 1])


def test_always_naming_the_common_class_is_accurate_but_not_balanced():
    assert (top_k(ODDS, TRUTH), top_k(ODDS, TRUTH, 2), balanced_accuracy(ODDS, TRUTH)) == (0.75, 1, 0.5)


def test_overconfidence_is_measured():
    rng = np.random.default_rng(0)
    logits = rng.normal(size=(20_000, 4))
    truth = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    assert calibration_error(softmax(logits, axis=1), truth) < 0.02
    assert calibration_error(softmax(3 * logits, axis=1), truth) > 0.2
