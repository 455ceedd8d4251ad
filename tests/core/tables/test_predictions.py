"""Predictions, scored beside scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from sklearn import metrics

from core.cli import scene_in
from core.errors import InputError
from core.files.data_file import UndecidedError
from core.readings import Readings
from core.state.scene import prepare

RANDOM = np.random.default_rng(0)
CLASSES = np.array(["zebra", "ant", "moth"])
LOGITS, TARGETS = RANDOM.normal(0, 2, (40, 3)), RANDOM.integers(3, size=40)
PROBABILITIES = softmax(LOGITS, axis=1)
SCORED = {
    "count": 40,
    "cross_entropy": pytest.approx(metrics.log_loss(TARGETS, PROBABILITIES)),
    "accuracy": metrics.accuracy_score(TARGETS, LOGITS.argmax(axis=1)),
}


def csv(index=False, **columns):
    return pd.DataFrame(columns).to_csv(index=index)


def by_class(pattern, scores, names=CLASSES):
    return {pattern.format(name): column for name, column in zip(names, scores.T, strict=True)}


def numbers(values):
    return {key: value for key, value in values.items() if key != "notice"}


@pytest.mark.parametrize(
    "text",
    [
        csv(label=CLASSES[TARGETS], **by_class("{}", PROBABILITIES)),
        csv(True, **by_class("prob_{}", PROBABILITIES), y_pred=CLASSES[LOGITS.argmax(axis=1)], y_true=CLASSES[TARGETS]),
        csv(id=range(100, 140), target=TARGETS, **by_class("logit_{}", LOGITS, range(3))),
        csv(target=TARGETS, **by_class("p{}", PROBABILITIES[:, ::-1], (2, 1, 0))),
        csv(label=CLASSES[TARGETS], **by_class("{}", 100 * PROBABILITIES)),
    ],
    ids=["unsorted names", "a hard prediction and an index", "logits and ids", "numbered backwards", "percent"],
)
def test_classes_are_matched_by_name(report, text):
    assert numbers(report(text, kind="predictions")) == SCORED


def test_one_score_for_two_classes(report):
    truth, logit = TARGETS % 2, LOGITS[:, 0]
    for text in (csv(y_true=truth, y_prob=expit(logit)), csv(y_true=truth, logit=logit)):
        values = report(text)
        assert values["cross_entropy"] == pytest.approx(metrics.log_loss(truth, expit(logit)))
        assert values["accuracy"] == metrics.accuracy_score(truth, logit > 0)


def test_values_have_no_half(report):
    truth, predicted = LOGITS[:, 0], LOGITS[:, 1]
    mse, mae = metrics.mean_squared_error(truth, predicted), metrics.mean_absolute_error(truth, predicted)
    assert report(csv(y_true=truth, y_pred=predicted)) == pytest.approx({"count": 40, "mse": mse, "mae": mae})


def test_labels_give_only_accuracy(report):
    values = report(csv(actual=CLASSES[TARGETS], predicted=CLASSES[LOGITS.argmax(axis=1)]))
    assert values == {**SCORED, "cross_entropy": None}


def test_nothing_is_clipped(report):
    assert report("label,cat,dog\ncat,0,1\ndog,0.5,0.5\n")["cross_entropy"] == np.inf


def test_two_files_are_aligned_by_id_in_either_order(write):
    order = RANDOM.permutation(40)
    scores = write(csv(id=range(40), **by_class("{}", PROBABILITIES)), "submission.csv")
    truth = write(csv(id=order, label=CLASSES[TARGETS][order]), "solution.csv")
    for paths in ([scores, truth], [truth, scores]):
        scene, panels = scene_in(paths, {}, None)
        prepare(scene, *panels)
        assert Readings(scene).value("batch.mean_loss") == SCORED["cross_entropy"]


@pytest.mark.parametrize(
    ("text", "cause", "answer"),
    [
        (csv(y_pred=TARGETS, **by_class("prob_{}", PROBABILITIES, range(3))), "no truth column", {"truth": "y_pred"}),
        (csv(label=CLASSES[TARGETS], **by_class("{}", expit(LOGITS))), "do not sum to 1", {"scores": "logits"}),
        (csv(label=TARGETS, **by_class("{}", PROBABILITIES)), "order of the classes", {"predicted": "zebra,ant,moth"}),
    ],
)
def test_what_cannot_be_told_is_asked(report, text, cause, answer):
    with pytest.raises(UndecidedError, match=cause) as asked:
        report(text)
    assert f"--{next(iter(answer))}" in str(asked.value)
    assert report(text, **answer)["count"] == 40


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("label,p_cat,p_dog\ncat,0.5,0.5\nfox,0.5,0.5\ndog,0.1,0.9\n", "fox"),
        ("y_true,y_pred\n1.5,2\n2.5,nan\n", "row 2: a prediction is NaN"),
    ],
)
def test_what_cannot_be_scored_names_the_cause(report, text, cause):
    with pytest.raises(InputError, match=cause):
        report(text)


def test_a_table_can_be_read_as_another_kind(report):
    assert report("y_true,y_pred\n1.5,2\n2.5,4\n", kind="log", as_="log")["series"]["y_pred"]["last"] == 4
    assert report("epoch,loss\n1,3\n2,2\n", kind="points", x="loss", y="epoch")["x"].tolist() == [3, 2]
