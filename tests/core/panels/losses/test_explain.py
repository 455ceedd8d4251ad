from functools import partial

import pytest

from support.recipes import check_recipes, explained, readings_of

regression = partial(readings_of, "losses")
classification = partial(readings_of, "losses", task="classification")


@pytest.mark.parametrize(
    ("keys", "name", "typed", "words"),
    [
        ({"error": 3}, "squared", "9", "leaves out the ½"),
        ({"error": 3, "half": False}, "squared", "4.5", "includes the ½"),
        ({"error": 3, "delta": 2}, "huber", "2", "smooth L1"),
        ({"error": 3, "delta": 2}, "huber", "4.5", "parabola"),
        ({"error": 3, "delta": 2}, "huber", "2.5", "δ = 1"),
        ({"error": -3}, "absolute", "-3", "sign"),
    ],
)
def test_regression_slips(keys, name, typed, words):
    assert words in explained(regression(**keys), name, typed)


@pytest.mark.parametrize(
    ("label", "probability", "typed", "words"),
    [
        (1, 0, "100", "PyTorch"),
        (1, 0, "36.04", "scikit-learn"),
        (1, 0, "16.118", "Keras"),
        (0, 1, "15.942", "Keras"),
        (1, 0.7, "0.515", "bits"),
        (1, 0.7, "0.155", "base 10"),
        (1, 0.7, "1.204", "other label"),
        (1, 0.7, "0.403", "twice"),
        (0.7, 0.4, "0.865", "swapped"),
        (0.7, 0.4, "0.184", "KL"),
    ],
)
def test_cross_entropy_slips(label, probability, typed, words):
    assert words in explained(classification(label=label, probability=probability), "bce", typed)


@pytest.mark.parametrize(("label", "probability"), [(1, 0), (0, 1), (1, 1e-30), (0, 0)])
def test_the_clamp_is_the_one_that_scikit_learn_applies(label, probability):
    from sklearn.metrics import log_loss

    theirs = log_loss([label], [float(probability)], labels=[0, 1])
    assert "scikit-learn" in explained(classification(label=label, probability=probability), "bce", repr(theirs))


def test_a_number_that_no_slip_gives_is_not_explained():
    assert explained(classification(probability=0.7), "bce", "100") == ""


@pytest.mark.parametrize("keys", [{"error": 3, "delta": 2}, {"error": -0.5, "half": False}, {"error": 0}])
def test_regression_recipes_print_the_readouts(keys):
    check_recipes(regression(**keys))


@pytest.mark.parametrize("label", [0, 0.7, 1])
@pytest.mark.parametrize("probability", [0, 1e-18, 0.3, 1])
@pytest.mark.parametrize(("axis", "unit"), [("probability", "nats"), ("logit", "bits")])
def test_classification_recipes_print_the_readouts(label, probability, axis, unit):
    check_recipes(classification(unit, label=label, probability=probability, axis=axis, half=unit == "nats"))
