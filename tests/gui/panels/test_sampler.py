import numpy as np
import pytest
from PySide6.QtCore import Qt

from core.panels.sampler import chain, impostor
from core.resources import RESOURCES


@pytest.fixture
def sampler(user):
    user.window.arrangement.toggle_maximised(user.window.docks["sampler"])
    user.start_with({"sampler": {"rate": 15, "plots": "time+spectrum+folding"}})
    return lambda: user.scene["sampler"]


def sentence(user):
    return user.canvas("sampler").sheet.description.replace("\N{NO-BREAK SPACE}", " ")


def test_the_sentence_tells_the_three_cases_apart(user, sampler):
    said = []
    for rate in ("15", "20", "44.1k"):
        user.type("sampler.rate", rate)
        said.append(sentence(user))
    assert "looks like 5 Hz" in said[0] and "exactly twice" in said[1].lower() and "44.1 kHz" in said[2]


@pytest.mark.parametrize(("handle", "to", "rate"), [("rate", 24, 24), ("nyquist_frequency", 11, 22)])
def test_the_rate_is_dragged_on_the_spectrum_in_one_undo_step(user, sampler, handle, to, rate):
    user.drag(f"sampler.{handle}", x=to)
    assert sampler().rate == pytest.approx(rate, abs=0.3)
    user.keys("Ctrl+Z")
    assert sampler().rate == 15


@pytest.mark.parametrize("handle", ["tones.1", "fold_points.1"])
def test_a_tone_is_dragged_and_keeps_its_height(user, sampler, handle):
    user.drag(f"sampler.{handle}", x=4)
    assert (sampler().tones[0].frequency, sampler().tones[0].amplitude) == (pytest.approx(4, abs=0.2), 1)


def test_tones_are_added_up_to_sixteen_and_removed(user, sampler):
    for _ in range(16):
        user.press("sampler.add_tone")
    assert len(sampler().tones) == 16
    user.start_with({"sampler.tones": [{"frequency": 3}, {"frequency": 10}]})
    user.click("sampler.tones.1", button=Qt.MouseButton.RightButton)
    assert [tone.frequency for tone in sampler().tones] == [10]


def test_a_refused_rate_is_named_and_changes_nothing(user, sampler):
    user.type("sampler.rate", "0")
    assert "sampler.rate" in user.message
    assert sampler().rate == 15


def test_the_cutoff_is_dragged_until_the_alias_is_gone(user, sampler):
    user.start_with({"sampler": {"filter": "ideal", "cutoff": 13}})
    assert chain.status(sampler()) == "aliased"
    user.drag("sampler.cutoff_frequency", x=6)
    assert chain.status(sampler()) == "ok"


def test_zooming_redraws_from_the_formula(user, sampler):
    user.zoom("sampler.time", 0.42, 0, 20)
    plot = user.plot("sampler.time")
    source = next(series for series in plot.series if series.id == "source_curve")
    assert plot.x.high - plot.x.low < 0.05 and len(source.x) > plot.x.length / 3
    assert source.y == pytest.approx(np.sin(20 * np.pi * source.x), abs=1e-9)


def test_a_drawn_impostor_collapses_as_the_band_is_narrowed(user, sampler):
    user.press("sampler.impostor")
    plot = user.plot("sampler.time")
    user.drag_pixels("sampler", (plot.x.pixel(0.2), plot.y.pixel(1.5)), (plot.x.pixel(0.6), plot.y.pixel(1.2)))
    assert impostor.distance(sampler()) > 0.5
    assert any("periodic" in text for text in user.texts("sampler"))
    user.drag("sampler.band_edge", x=0)
    assert "only one wave" in sentence(user)


def test_a_recording_zooms_down_to_single_samples(user):
    user.open(RESOURCES / "sounds" / "bells.flac")
    assert user.scene["sampler"].is_recording
    for _ in range(8):
        plot = user.plot("sampler.time")
        if (plot.x.high - plot.x.low) * user.scene["sampler"].rate > 60:
            user.zoom("sampler.time", (plot.x.low + plot.x.high) / 2, 0, 5)
    dots = next(series for series in user.plot("sampler.time").series if series.id == "samples")
    assert np.diff(dots.x) == pytest.approx(1 / 8000)
