"""Garbage is collected only when the pause cannot be seen or heard."""

import weakref

import pytest

from gui.collector import Collector
from gui.sound.player import any_sounding, close_all


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def survives(user):
    """Whether new garbage outlasts `act` and several of the collector's looks, with `between` done after each."""
    collector = Collector(user.window.store, user.window)
    collector.setInterval(10)

    def survives(act=lambda: None, between=lambda: None):
        garbage, looks = weakref.ref(Cycle()), []
        act()
        connection = collector.timeout.connect(lambda: looks.append(between()))
        user.wait(lambda: len(looks) >= 5)
        collector.timeout.disconnect(connection)
        return garbage() is not None

    return survives


def test_it_waits_for_a_drag_to_end_and_then_collects_once(user, survives):
    user.drag("losses.error", x=2, release=False)
    assert survives()
    assert not survives(lambda: user.keys("Escape"))
    assert survives()


def test_it_waits_while_the_scene_keeps_changing(user, survives):
    errors = iter(range(1, 1000))

    def change():
        user.window.store.do({"losses.error": next(errors) / 100})

    assert survives(change, between=change)
    assert not survives()


def test_it_waits_for_silence(user, survives, monkeypatch):
    monkeypatch.setenv("CHALKPLOT_SOUND", "null")
    user.press("sampler.play")
    user.wait(any_sounding)
    assert survives()
    assert not survives(lambda: user.press("sampler.play"))
    close_all()
