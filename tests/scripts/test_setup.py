"""What the set-up does about missing system packages, with stand-ins for apt-get and sudo."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SETUP = Path(__file__).resolve().parents[2] / "scripts" / "setup.sh"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="system packages are installed only on Linux")


@pytest.fixture
def need(tmp_path):
    """Gives the commands that were run, and what the user was told."""

    def run(*entries, user=1000, typed=None, **variables):
        calls = tmp_path / "calls"
        calls.touch()
        stand_ins = {
            "apt-get": f'echo apt-get "$@" >>"{calls}"',
            "sudo": f'echo sudo "$@" >>"{calls}"',
            "id": f"echo {user}",
            "ldconfig": "echo 'libGL.so.1 (libc6) => /lib/libGL.so.1'",
        }
        for name, body in stand_ins.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        keyboard, terminal = os.openpty()
        os.write(keyboard, f"{typed}\n".encode())
        done = subprocess.run(
            ["bash", "-c", 'source "$0"; need_system "$@"', SETUP, *entries],
            env={"PATH": f"{tmp_path}:{os.environ['PATH']}", **variables},
            stdin=subprocess.DEVNULL if typed is None else terminal, capture_output=True, text=True, timeout=30,
        )  # fmt: skip
        os.close(keyboard)
        os.close(terminal)
        assert (done.returncode, done.stdout) == (0, "")
        return calls.read_text().splitlines(), done.stderr

    return run


def test_nothing_happens_when_nothing_is_missing(need):
    assert need("libGL.so.1:libgl1", "sh:dash", user=0) == ([], "")


def test_root_installs_only_what_is_missing(need):
    calls, _ = need("libGL.so.1:libgl1", "libEGL.so.1:libegl1", "no-such-command:its-package", user=0)
    assert calls[-1].startswith("apt-get install")
    assert calls[-1].endswith("recommends libegl1 its-package")


@pytest.mark.parametrize("typed", [None, "", "n"])
def test_sudo_is_not_used_without_a_yes(need, typed):
    calls, told = need("libEGL.so.1:libegl1", typed=typed)
    assert calls == []
    assert "apt-get install libegl1" in told


@pytest.mark.parametrize("answer", [{"typed": "y"}, {"CHALKPLOT_APT": "yes"}])
def test_sudo_is_used_after_a_yes(need, answer):
    calls, _ = need("libEGL.so.1:libegl1", **answer)
    assert calls[-1].startswith("sudo")
    assert calls[-1].endswith("libegl1")
