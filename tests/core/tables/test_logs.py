"""Logs in the shapes that training tools write. The numbers are invented."""

import json

import numpy as np
import pytest

from core.tables.logs import load_log, log_from_text

HISTORY = [{"epoch": 1, "step": 10, "loss": 3}, {"epoch": 1, "step": 10, "eval_loss": 4}, {"step": 20, "loss": 2}]
SHAPES = {
    "Keras": ("epoch,accuracy,loss,val_loss\n0,0.1,3,NA\n1,0.2,2,NA\n", "a.csv", "loss", [0, 1]),
    "Lightning": ("epoch,step,train_loss,val_loss\n0,9,3,\n0,9,,5\n1,19,2,\n", "a.csv", "train_loss", [9, 19]),
    "TensorBoard": ("Wall time,Step,Value\n1.7e9,5,3\n1.8e9,6,2\n", "run-a-tag-loss.csv", "run-a-tag-loss", [5, 6]),
    "Weights & Biases": (
        '"Step","a - loss","a - loss__MIN","a - loss__MAX"\n"0","3","3","3"\n"4","2","2","2"\n',
        "a.csv", "a - loss", [0, 4],
    ),
    "Hugging Face": (json.dumps({"epoch": 2, "log_history": HISTORY}, indent=2), "state.json", "loss", [10, 20]),
    "Ultralytics": ("   epoch,   train/box_loss,   lr/pg0\n1,3,0.1\n2,2,0.1\n", "a.csv", "train/box_loss", [1, 2]),
    "JSON Lines": ("\n".join(map(json.dumps, HISTORY)), "a.jsonl", "loss", [10, 20]),
    "a history": ('{"loss": [3, 2], "val_loss": [4, 5]}', "a.json", "loss", [1, 2]),
    "savetxt": ("# step loss\n1.000e+00 3.000e+00\n2.000e+00 2.000e+00\n", "a.txt", "loss", [1, 2]),
    "a bare list": ("3\n2\n", "losses.txt", "losses", [1, 2]),
    "printed tensors": ("loss\ntensor(3.)\ntensor(2.)\n", "a.csv", "loss", [1, 2]),
}  # fmt: skip


@pytest.mark.parametrize("tool", SHAPES)
def test_each_tools_loss_is_found(write, tool):
    text, file, name, steps = SHAPES[tool]
    log = load_log(str(write(text, file)))
    (loss,) = (series for series in log.series if series.is_loss and series.split == "training")
    assert (loss.name, loss.steps.tolist(), loss.values.tolist()) == (name, steps, [3, 2])


def test_blanks_are_dropped_by_column_and_divergence_is_counted(report):
    series = report("step,loss,val_loss,empty\n1,-2,,NA\n2,nan,5,NA\n3,-1,,NA\n4,inf,4,NA\n", kind="log")["series"]
    assert series == {
        "loss": {"count": 2, "min": -2, "last": -1, "diverged": 2},
        "val_loss": {"count": 2, "min": 4, "last": 4, "diverged": 0},
    }


def test_steps_that_start_over_are_laid_end_to_end():
    log = log_from_text("step,loss\n0,6\n1,5\n2,4\n0,3\n1,2\n2,1\n")
    assert log.series[0].values.tolist() == [6, 5, 4, 3, 2, 1]
    assert (np.diff(log.series[0].steps) > 0).all()
    assert "starts over" in log.notice


def test_a_long_table_is_parted_by_its_split():
    log = log_from_text("epoch,phase,loss\n1,train,3\n1,val,4\n2,train,2\n2,val,5\n")
    assert {series.split: series.values.tolist() for series in log.series} == {"training": [3, 2], "validation": [4, 5]}


def test_a_summary_row_is_no_step():
    log = log_from_text("epoch,loss\n1,3\n2,2\n3,1\nmean,2\n")
    assert log.series[0].values.tolist() == [3, 2, 1]
    assert "mean" in log.notice


def test_a_grown_file_is_read_again(write):
    path = str(write("loss\n3\n"))
    assert load_log(path) is load_log(path)
    write("loss\n3\n2\n")
    assert load_log(path).series[0].last == 2
