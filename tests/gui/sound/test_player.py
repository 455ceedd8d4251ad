"""Through a real sound server."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from core.audio.tape import LEVEL
from gui.sound.player import close_all
from support.sound import height_at, sound_server, strongest

ALIASED = {"sampler.rate": 8000, "sampler.tones": [{"frequency": 7000}]}
ROOT = Path(__file__).parents[3]


@pytest.fixture
def server():
    with sound_server() as server:
        yield server
        close_all()


def next_heard(user, server, skip=0.4, seconds=0.2):
    first = server.frames + round(skip * server.rate)
    user.wait(lambda: server.frames >= first + seconds * server.rate)
    return server.heard(first)[: round(seconds * server.rate)]


def start_listening(user, server):
    user.start_with(ALIASED)
    user.press("sampler.play")
    user.wait(lambda: server.heard().any())


def test_7000_hz_sampled_at_8000_is_heard_at_1000_and_gone_with_the_filter(server, user):
    server.start()
    start_listening(user, server)
    heard = next_heard(user, server)
    assert strongest(heard, server.rate) == (pytest.approx(1000, abs=3), pytest.approx(LEVEL, rel=0.3))
    assert height_at(heard, server.rate, 7000) < LEVEL / 100
    user.press("sampler.filter.ideal")
    assert np.abs(next_heard(user, server)).max() < 1e-6
    user.press("sampler.listen.lost")
    assert strongest(next_heard(user, server), server.rate)[0] == pytest.approx(7000, abs=3)


def test_a_device_that_vanishes_is_reported_and_can_come_back(server, user):
    server.start()
    start_listening(user, server)
    button = user.control("sampler.play")
    server.stop()
    user.wait(lambda: not button.isChecked())
    assert (button.text(), user.message) == ("No sound device", button.accessibleDescription())
    assert "has gone" in user.message
    server.start()
    user.press("sampler.play")
    assert strongest(next_heard(user, server), server.rate)[0] == pytest.approx(1000, abs=3)


def test_with_no_device_the_button_says_why_and_the_rest_works(server, user):
    user.press("sampler.play")
    button = user.control("sampler.play")
    assert (button.text(), button.isChecked()) == ("No sound device", False)
    assert "No sound device was found" in user.message
    user.type("sampler.rate", "30")
    assert user.scene["sampler"].rate == 30


QUIT_WHILE_BUSY = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPushButton
from core.cli import parse_arguments
from gui import application, jobs

app = application.application()

def play_then_open_then_quit():
    window = next(widget for widget in app.topLevelWidgets() if hasattr(widget, "files"))
    button = window.findChild(QPushButton, "sampler.play")
    if button and not button.player.playing:
        button.click()
    elif button and button.player.performance and not window.files.loading:
        window.files.open([Path(sys.argv[1])])
    elif any(job.fraction > 0 for job in jobs._running) and window.files.loading:
        print("quit while playing and loading")
        timer.stop()
        window.close()

timer = QTimer(interval=5, timeout=play_then_open_then_quit)
timer.start()
sys.exit(application.run_window(parse_arguments(["--panel", "sampler"])))
"""


def test_quitting_while_playing_and_loading_is_clean(server, tmp_path):
    server.start()
    path = tmp_path / "long.wav"
    with path.open("wb") as file:
        file.write(b"RIFF\xff\xff\xff\xffWAVEfmt " + bytes.fromhex("10000000 0100 0100 80bb0000 00770100 0200 1000"))
        file.write(b"data\xff\xff\xff\xff")
        file.truncate(48_000 * 2 * 3600)
    command = [sys.executable, "-c", QUIT_WHILE_BUSY, path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, "quit while playing and loading\n")
    assert "Traceback" not in done.stderr
