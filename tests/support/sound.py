"""A private PulseAudio server that records what is played to it, and ways to measure sound."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np


def spectrum(values, rate):
    """Frequencies and amplitudes, through a window whose side lobes are far below anything measured."""
    window = np.kaiser(len(values), 20)
    size = 8 * len(values)
    return np.fft.rfftfreq(size, 1 / rate), np.abs(np.fft.rfft(values * window, size)) * 2 / window.sum()


def strongest(values, rate):
    frequency, height = spectrum(values, rate)
    return frequency[height.argmax()], height.max()


def height_at(values, rate, wanted):
    frequency, height = spectrum(values, rate)
    return height[np.abs(frequency - wanted).argmin()]


def decibels_besides(values, rate, *expected):
    """The loudest thing that is none of the `expected` frequencies."""
    frequency, height = spectrum(values, rate)
    for each in expected:
        height[np.abs(frequency - each) < 8 * rate / len(values)] = 0
    return 20 * np.log10(height.max() + 1e-30)


class SoundServer:
    """Not at 48 kHz, so that a player which ignored the device's own rate would show."""

    rate = 44_100

    def __init__(self, folder):
        self._socket, self._heard, self._processes = folder / "socket", folder / "heard", []
        self.variables = {
            "CHALKPLOT_SOUND": "pulseaudio",
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_COOKIE": str(folder / "cookie"),
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder / 'no-bus'}",
        }

    def start(self):
        self._socket.unlink(missing_ok=True)
        self._run(
            "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
            "-L", f"module-null-sink sink_name=room rate={self.rate} channels=1 format=float32le norewinds=1",
            "-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1",
        )  # fmt: skip
        self._until(self._socket.exists)
        with self._heard.open("wb") as heard:
            options = f"--rate={self.rate}", "--channels=1", "--format=float32le", "--latency-msec=5"
            self._run("parec", "--device=room.monitor", *options, stdout=heard)
        self._until(lambda: self.frames > 0)

    def _run(self, *command, stdout=subprocess.DEVNULL):
        variables = os.environ | self.variables
        self._processes.append(subprocess.Popen(command, env=variables, stdout=stdout, stderr=subprocess.DEVNULL))

    def _until(self, done):
        deadline = time.monotonic() + 20
        while not done():
            assert time.monotonic() < deadline, "the sound server did not start"
            time.sleep(0.01)

    def stop(self):
        while self._processes:
            process = self._processes.pop()
            process.kill()
            process.wait()

    @property
    def frames(self):
        return self._heard.stat().st_size // 4

    def heard(self, first=0):
        return np.fromfile(self._heard, np.float32, self.frames - first, offset=4 * first)


@contextmanager
def sound_server():
    """A server that is not yet started, to which this process and its children send their sound."""
    # A socket's path must be short, which pytest's own folders are not.
    with tempfile.TemporaryDirectory() as folder:
        server = SoundServer(Path(folder))
        try:
            with patch.dict(os.environ, server.variables):
                yield server
        finally:
            server.stop()
