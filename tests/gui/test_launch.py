"""Where Qt would abort, the user gets one line that says what to do."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

MAIN = Path(__file__).resolve().parents[2] / "main.py"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries")


def complaint(*arguments, **variables):
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QPA" not in name}
    command = [sys.executable, MAIN, *arguments]
    done = subprocess.run(command, env=kept | variables, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("variables", [{}, {"DISPLAY": "no display"}, {"WAYLAND_DISPLAY": "no-such-socket"}])
def test_no_display(variables):
    assert "there is no display" in complaint(**variables)


def test_an_unknown_platform():
    assert "unset QT_QPA_PLATFORM" in complaint(QT_QPA_PLATFORM="chalk")


def test_a_library_that_windows_need_is_named(tmp_path):
    """A copy of Qt's X11 support that asks for a library which no system has is found before the real one."""
    import PySide6

    name = "libQt6XcbQpa.so.6"
    original = (Path(PySide6.__file__).parent / "Qt" / "lib" / name).read_bytes()
    (tmp_path / name).write_bytes(original.replace(b"libxcb-icccm.so.4", b"libxcb-chalk.so.4"))
    line = complaint(DISPLAY="no display", LD_LIBRARY_PATH=str(tmp_path))
    assert "the system library libxcb-chalk.so.4 is missing" in line


def test_a_library_that_importing_qt_needs_is_named(tmp_path):
    loaders_words = "libEGL.so.1: cannot open shared object file: No such file or directory"
    (tmp_path / "PySide6.py").write_text(f"raise ImportError({loaders_words!r})")
    line = complaint("export", "-o", tmp_path / "a.png", PYTHONPATH=str(tmp_path))
    assert "the system library libEGL.so.1 is missing" in line
