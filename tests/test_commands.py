"""The commands, run as a user's script would run them."""

import json
import math
import subprocess
import sys
import wave
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

MAIN = Path(__file__).parents[1] / "main.py"
SCENES = {
    "certain.toml": "[losses]\ntask = 'classification'\nprobability = 0",
    "animals.toml": "[softmax]\nprobabilities = [0.7, 0.2, 0.1]",
    "bad.toml": "[sampler]\nrate = 0",
    "tone.toml": "[sampler]\nrate = 8000\ntones = [{ frequency = 7000 }]",
}


@pytest.fixture
def chalkplot(tmp_path):
    for name, text in SCENES.items():
        (tmp_path / name).write_text(f"format = 1\n{text}\n")

    def run(*arguments, python=()):
        command = [sys.executable, *python, MAIN, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")

    return run


def test_values_does_every_file_that_it_can(chalkplot):
    done = chalkplot("values", "certain.toml", "bad.toml", "gone.csv", "animals.toml")
    certain, animals = map(json.loads, done.stdout.splitlines())
    assert (certain["file"], certain["losses"]["bce"]) == ("certain.toml", "inf")
    assert list(animals) == ["file", "softmax"]
    assert animals["softmax"]["cross_entropy"] == pytest.approx(-math.log(0.7))
    bad, gone = done.stderr.splitlines()
    assert bad == "bad.toml: sampler.rate: 0 is below 0.001 Hz"
    assert gone.startswith("gone.csv: there is no file")
    assert done.returncode == 1


def test_values_never_imports_qt(chalkplot, lesson_file):
    done = chalkplot("values", lesson_file, "--step", "1", python=["-X", "importtime"])
    assert done.returncode == 0
    assert "numpy" in done.stderr and "PySide6" not in done.stderr


def test_explain_names_the_slip_or_says_that_none_fits(chalkplot):
    assert "bits" in chalkplot("explain", "animals.toml", "softmax.cross_entropy", "0.515").stdout
    assert "sign" in chalkplot("explain", "animals.toml", "softmax.cross_entropy", "-0.357").stdout
    assert "None of" in chalkplot("explain", "animals.toml", "softmax.cross_entropy", "12.34").stdout


def test_export_writes_a_picture_and_a_sound(chalkplot, tmp_path):
    assert chalkplot("export", "animals.toml", "-o", "a.png", "--size", "800x500").returncode == 0
    assert QImage(str(tmp_path / "a.png")).size().toTuple() == (800, 500)
    assert chalkplot("export", "tone.toml", "-o", "a.wav").returncode == 0
    with wave.open(str(tmp_path / "a.wav")) as sound:
        assert sound.getnframes() == sound.getframerate()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bad.toml", "-o", "a.png"], "sampler.rate"),
        (["-o", "a.gif"], "must end in"),
        (["-o", "nowhere/a.svg"], "cannot be saved"),
        (["animals.toml", "--step", "2", "-o", "a.png"], "step"),
    ],
)
def test_a_failed_export_is_one_line_and_no_file(chalkplot, tmp_path, arguments, cause):
    done = chalkplot("export", *arguments)
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert done.returncode == 1 and not list(tmp_path.glob("a.*"))


def test_a_plain_figure_imports_none_of_the_slow_libraries(chalkplot):
    done = chalkplot("export", "--panel", "sampler", "-o", "wave.png", python=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "pyqtgraph" in imported
    assert not imported & {"scipy", "duckdb", "av", "miniaudio", "tomlkit", "ziamath"}
