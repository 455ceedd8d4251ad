import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal

from core.maths import sampling
from core.maths.sampling import Partials

TONES = st.lists(st.tuples(st.floats(-200, 200), st.floats(-2, 2), st.floats(-720, 720)), min_size=1, max_size=4)


@pytest.mark.parametrize(("rate", "duration", "count"), [(49, 1, 49), (100, 0.07, 7), (8, 1.01, 9), (0.5, 1, 1)])
def test_samples_stop_just_before_the_duration(rate, duration, count):
    assert sampling.sample_count(rate, duration) == count


@pytest.mark.parametrize(("frequency", "time"), [(3, 0.3), (30_000, 599.99), (1e9 + 0.25, 1234.567)])
def test_a_late_cycle_keeps_its_phase(frequency, time):
    with mpmath.workdps(50):
        wanted = mpmath.sin(2 * mpmath.pi * mpmath.mpf(frequency) * mpmath.mpf(time) + mpmath.pi / 6)
    assert Partials.of([frequency], [1], [30]).at(time) == pytest.approx(float(wanted), abs=1e-14)


@given(TONES, st.floats(0.5, 100))
def test_the_alias_passes_through_every_sample_and_stays_in_the_band(tones, rate):
    time = np.arange(20) / rate
    wanted = sum(
        height * np.sin(2 * np.pi * frequency * time + np.radians(phase)) for frequency, height, phase in tones
    )
    source = Partials.of(*zip(*tones, strict=True))
    alias = sampling.folded(source, rate)
    assert alias.at(time) == pytest.approx(wanted, abs=1e-9)
    assert sampling.combined(source).evenly(0, 1 / rate, 20) == pytest.approx(wanted, abs=1e-7)
    assert alias.frequency.max() <= rate / 2


@pytest.mark.parametrize("order", [1, 4, 8])
def test_butterworth_is_scipys_analogue_filter(order):
    frequency = np.geomspace(1, 1e5, 30)
    _, response = signal.freqs(*signal.butter(order, 2000, analog=True), frequency)
    assert sampling.filter_gain(frequency, "butterworth", 2000, order) == pytest.approx(np.abs(response), rel=1e-9)


def test_the_ideal_filter_passes_only_what_is_below_the_cutoff():
    assert sampling.filter_gain(np.array([3.999, 4, 5]), "ideal", 4, 1).tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("shape", "wave"),
    [
        ("square", signal.square),
        ("saw", lambda angle: signal.sawtooth(angle + np.pi)),
        ("triangle", lambda angle: signal.sawtooth(angle + np.pi / 2, 0.5)),
    ],
)
def test_harmonics_add_up_to_their_wave(shape, wave):
    k, weights = sampling.harmonics(shape, 9999)
    time = np.array([0.1, 0.3, 0.6, 0.85])
    assert Partials.of(k, weights, 0 * k).at(time) == pytest.approx(wave(2 * np.pi * time), abs=1e-3)


def test_a_sweep_is_scipys_chirp():
    time = np.linspace(0, 2, 50)
    assert sampling.Sweep(1, 9, 2).at(time) == pytest.approx(signal.chirp(time, 1, 2, 9, phi=-90), abs=1e-12)


@pytest.mark.parametrize("count", [7, 8])
def test_the_periodic_wave_is_fourier_resampling(count):
    values = np.random.default_rng(count).normal(size=count)
    wave = sampling.periodic(values, 2.0).evenly(0, 2 / (4 * count), 4 * count)
    assert wave == pytest.approx(signal.resample(values, 4 * count), abs=1e-12)


@given(
    st.lists(st.floats(-5, 5), min_size=1, max_size=30), st.lists(st.floats(-3, 35) | st.integers(-3, 35), min_size=1)
)
def test_ways_to_join_the_samples(samples, position):
    samples, position = np.array(samples), np.array(position, dtype=float)
    numbers = np.arange(len(samples))
    assert sampling.sinc_sum(samples, position) == pytest.approx(
        np.sinc(position[:, None] - numbers) @ samples, abs=1e-9
    )
    assert sampling.joined(samples, position) == pytest.approx(np.interp(position, numbers, samples), abs=1e-9)
    assert sampling.held(samples, numbers + 0.9).tolist() == samples.tolist()


def test_rounding_has_the_levels_of_a_wav():
    assert np.unique(sampling.quantised(np.linspace(-2, 2, 99), 2)).tolist() == [-1, -0.5, 0, 0.5]
