"""Invented runs, made from formulas and seeded noise, which show while no real log is open."""

import math
from functools import cache

import numpy as np

from core.arrays import Array
from core.tables.logs import Log, Series

_CHANCE = math.log(10)
_STEPS_PER_EPOCH = 100


def _series(name: str, steps: Array, values: Array) -> Series:
    return Series(
        name=name, run="", metric=name, steps=steps, epochs=np.ceil(steps / _STEPS_PER_EPOCH), values=values,
        is_loss=name.endswith("loss"), split="validation" if name.startswith("val") else "training",
    )  # fmt: skip


def _log(*series: Series) -> Log:
    return Log(series=series, step_name="step", notice="")


def _steps(every: int, last: int) -> Array:
    return np.arange(every, last + 1, every, dtype=np.float64)


def _falling(steps: Array, floor: float, pace: float) -> Array:
    return np.asarray(floor + (_CHANCE - floor) / (1 + steps / pace) ** 1.5)


def _noisy(values: Array, spread: float, seed: int) -> Array:
    return np.asarray(values * np.exp(np.random.default_rng(seed).normal(0, spread, len(values))))


def _overfitting() -> dict[str, Log]:
    often, seldom = _steps(20, 3000), _steps(100, 3000)
    training = _noisy(_falling(often, 0.0, 550), 0.06, 1)
    validation = _noisy(_falling(seldom, 0.1, 550) + 0.95 * (seldom / 3000) ** 1.7, 0.012, 2)
    return {
        "invented run": _log(
            _series("loss", often, training),
            _series("val_loss", seldom, validation),
            _series("accuracy", often, np.exp(-0.8 * training)),
            _series("val_accuracy", seldom, np.exp(-0.8 * validation)),
        )
    }


def _rates() -> dict[str, Log]:
    steps = _steps(10, 2000)
    too_high = _falling(steps, 0.5, 120) + 0.01 * np.exp(np.minimum(steps / 130, 50)) * (
        1.3 + 0.45 * np.sin(steps / 16)
    )
    curves = {
        "rate 0.001": _falling(steps, 0.1, 3500),
        "rate 0.03": _falling(steps, 0.1, 330),
        "rate 1": np.where(steps < 1200, too_high, np.nan),
    }
    return {name: _log(_series("loss", steps, _noisy(curves[name], 0.025, seed))) for seed, name in enumerate(curves)}


def _long_run() -> dict[str, Log]:
    often, seldom = _steps(1, 50_000), _steps(100, 50_000)
    training = _noisy(_falling(often, 0.3, 5000), 0.11, 3)
    training[31_415] = 2.7
    return {
        "invented run": _log(
            _series("loss", often, training),
            _series("val_loss", seldom, _noisy(_falling(seldom, 0.62, 5000), 0.004, 4)),
        )
    }


def _chance() -> dict[str, Log]:
    often, seldom = _steps(20, 2000), _steps(100, 2000)
    runs = {"true labels": (0.2, 0.45), "shuffled labels": (_CHANCE, _CHANCE + 0.16)}
    return {
        name: _log(
            _series("loss", often, _noisy(_falling(often, training, 400), 0.015, seed)),
            _series("val_loss", seldom, _noisy(_falling(seldom, validation, 400), 0.004, seed + 5)),
        )
        for seed, (name, (training, validation)) in enumerate(runs.items())
    }


@cache
def invented_logs(name: str) -> dict[str, Log]:
    return {"overfitting": _overfitting, "rates": _rates, "noisy": _long_run, "chance": _chance}[name]()
