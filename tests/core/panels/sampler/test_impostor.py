import numpy as np
import pytest

from core.panels.sampler import chain, impostor
from core.panels.sampler.state import Sampler, Tone


def scribbled(rate, band):
    state = Sampler(tones=(Tone(3, 1, 20),), rate=rate, impostor=True, band=band)
    return state.patched({"drawing": impostor.scribble(state, np.random.default_rng(0))})


@pytest.mark.parametrize("rate", [7, 8])
@pytest.mark.parametrize("band", [1.5, 3, 8])
def test_any_drawing_is_snapped_onto_the_samples(rate, band):
    state = scribbled(rate, band)
    wave = impostor.snapped(state)
    assert wave.at(np.arange(rate) / rate) == pytest.approx(chain.samples(state), abs=1e-12)
    assert rate / 2 < wave.frequency.max() < band * rate / 2
    assert impostor.distance(state) > 0.1


@pytest.mark.parametrize("rate", [7, 8])
def test_the_narrowest_band_leaves_the_source_itself(rate):
    state, time = scribbled(rate, 1), np.linspace(0, 1, 50)
    assert impostor.distance(state) == 0
    assert impostor.snapped(state).at(time) == pytest.approx(np.sin(6 * np.pi * time + np.radians(20)), abs=1e-12)
