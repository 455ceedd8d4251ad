import math

import numpy as np
import pytest

from core.errors import InputError
from support.recipes import check_recipes, readings_of


def sampled(rate, *tones, **keys):
    tones = [dict(zip(("frequency", "phase"), np.atleast_1d(tone).tolist(), strict=False)) for tone in tones]
    return readings_of("sampler", rate=rate, tones=tones, **keys)


def sine(frequency, time, phase=0):
    return math.sin(2 * math.pi * frequency * time + math.radians(phase))


@pytest.mark.parametrize(
    ("rate", "tones", "status", "aliases", "rebuilt"),
    [
        (8, [3], "ok", [3], sine(3, 0.3)),
        (6, [3], "critical", [3], 0),
        (6, [(3, 30)], "critical", [3], 0.5 * sine(3, 0.3, 90)),
        (15, [10], "aliased", [5], -sine(5, 0.3)),
        (20, [(12, 135)], "aliased", [8], sine(8, 0.3, 45)),
        (10, [(10, 30)], "aliased", [0], 0.5),
        (6, [2, 4], "aliased", [2, 2], 0),
        (44_100, [30_000], "aliased", [14_100], -sine(14_100, 0.3)),
    ],
)
def test_textbook_cases(rate, tones, status, aliases, rebuilt):
    readings = sampled(rate, *tones, probe=0.3)
    assert readings.value("nyquist_frequency") == rate / 2
    assert readings.value("status") == status
    assert readings.value("alias_frequencies").tolist() == aliases
    assert readings.value("reconstructed") == pytest.approx(rebuilt, abs=1e-9)


def test_exactly_twice_gives_exact_zeros():
    assert sampled(6, 3).value("samples").tolist() == [0] * 6


def test_each_reconstruction():
    samples = np.sin(2 * np.pi * 3 * np.arange(7) / 7)
    wanted = {
        "sinc": np.sinc(2.1 - np.arange(7)) @ samples,
        "linear": 0.9 * samples[2] + 0.1 * samples[3],
        "hold": samples[2],
    }
    for name, value in wanted.items():
        assert sampled(7, 3, probe=0.3, reconstruction=name).value("reconstructed") == pytest.approx(value)
    assert sampled(7, 3, probe=5, reconstruction="linear").value("reconstructed") == pytest.approx(samples[-1])


def test_a_filter_helps_only_before_the_sampler():
    before, after = (sampled(8, 3, 11, filter="ideal", cutoff=4, filter_position=at) for at in ("before", "after"))
    assert (before.value("status"), before.value("filter_gains").tolist()) == ("ok", [1, 0])
    assert before.value("original") == pytest.approx(sine(3, 0.3) + sine(11, 0.3))
    assert before.value("reconstructed") == pytest.approx(sine(3, 0.3))
    assert after.value("status") == "aliased"
    assert after.value("reconstructed") == pytest.approx(2 * sine(3, 0.3))


@pytest.mark.parametrize(("order", "status"), [(2, "aliased"), (4, "ok")])
def test_the_status_ignores_what_is_60_db_down(order, status):
    assert sampled(8, 1, 20, filter="butterworth", cutoff=2, order=order).value("status") == status


def test_more_than_a_million_samples_are_refused():
    with pytest.raises(InputError, match="million samples"):
        sampled(44_100, 440, duration=30)


@pytest.mark.parametrize("reconstruction", ["ideal", "sinc", "linear", "hold"])
def test_the_numpy_gives_the_readouts(reconstruction):
    check_recipes(sampled(15, (10, 20), 3, probe=0.23, reconstruction=reconstruction, filter="butterworth"))
