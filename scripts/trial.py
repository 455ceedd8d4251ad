"""Tries an installed Chalkplot as a stranger would: from another folder, with a clean environment."""

import json
import math
import os
import subprocess
import sys
import time
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

_PATIENCE = 120
_SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}


def expect(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"failed: {fault}")


def files_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("[!.]*") if path.is_file()}


class Trial:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        folder.mkdir()
        # With no PATH, nothing can lean on a Python or a tool that happens to be installed.
        self.environment = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
        self.environment |= dict.fromkeys(("HOME", "USERPROFILE", "PATH"), str(folder))
        self.environment |= {"CHALKPLOT_HOME": str(folder / "home"), "LANG": "C.UTF-8"}
        for decoy in ("core", "gui"):
            (folder / f"{decoy}.py").write_text("raise SystemExit('a file in the working folder was imported')")
        (folder / "scene.toml").write_text("format = 1\n[losses]\nerror = 3\ndelta = 2\n")
        (folder / "history.csv").write_text("epoch,loss,val_loss\n0,0.9,1.0\n1,0.5,0.7\n2,0.25,0.8\n")
        with wave.open(str(folder / "tone.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            samples = (round(16384 * math.sin(math.pi * n / 4)) for n in range(8000))
            sound.writeframes(b"".join(sample.to_bytes(2, "little", signed=True) for sample in samples))

    def output(self, *arguments: str | Path) -> str:
        done = subprocess.run(
            [self.program, *arguments],
            cwd=self.folder, env=self.environment, capture_output=True, encoding="utf-8", errors="replace",
            timeout=_PATIENCE,
        )  # fmt: skip
        expect(done.returncode == 0, f"chalkplot {' '.join(map(str, arguments))}: {done.stderr}")
        return done.stdout

    def values(self) -> None:
        lines = self.output("values", "scene.toml", "history.csv", "tone.wav").splitlines()
        scene, table, recording = map(json.loads, lines)
        expect(scene["losses"]["huber"] == 4, f"the scene gave {scene}")
        expect(table["log"]["series"]["val_loss"]["min"] == 0.7, f"the table gave {table}")
        expect(recording["audio"]["frames"] == 8000, f"the recording gave {recording}")
        explanation = self.output("explain", "scene.toml", "losses.huber", "2.0")
        expect("What gives" in explanation, f"explain gave {explanation}")

    def exports(self) -> None:
        for suffix, signature in _SIGNATURES.items():
            self.output("export", "scene.toml", "-o", f"figure.{suffix}")
            expect((self.folder / f"figure.{suffix}").read_bytes().startswith(signature), f"no {suffix} was written")

    def examples(self, resources: Path) -> None:
        for panel in (resources / "examples").iterdir():
            self.output("export", min(panel.glob("*.toml")), "--panel", panel.name, "-o", f"{panel.name}.png")
        self.output("export", min((resources / "lessons").glob("*.toml")), "--step", "2", "-o", "step.png")

    def window(self) -> None:
        """The window has read both files once they appear in its copy of the unsaved work."""

        def has_both() -> bool:
            kept = "".join(path.read_text("utf-8") for path in (self.folder / "home").rglob("*.draft"))
            return "history.csv" in kept and "tone.wav" in kept

        with _screen() as screen:
            command = [str(self.program), "history.csv", "tone.wav"]
            with _running(command, self.environment | screen, self.folder) as window:
                _wait_for(lambda: window.poll() is not None or has_both(), "the window did not open the files")
                expect(window.poll() is None, "the window ended by itself")
                if screen:
                    search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Chalkplot"]
                    subprocess.run(search, env=os.environ | screen, check=True, capture_output=True, timeout=_PATIENCE)
        errors = "".join(path.read_text("utf-8") for path in (self.folder / "home").glob("*.log"))
        expect(not errors, errors)


def _wait_for(condition: Callable[[], bool], fault: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        expect(time.monotonic() < deadline, fault)
        time.sleep(0.2)


@contextmanager
def _running(
    command: list[str], environment: dict[str, str] | None = None, folder: Path | None = None
) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, env=environment, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _screen() -> Iterator[dict[str, str]]:
    """The environment that leads to a private X server on Linux. Other systems use their own desktop."""
    if sys.platform == "linux":
        with _running(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]) as server:
            assert server.stdout
            yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
    else:
        yield {}


def try_everything(trial: Trial, resources: Path) -> None:
    missing = files_in(ROOT / "resources") - files_in(resources)
    expect(not missing, f"resources were left out: {sorted(map(str, missing))}")
    trial.values()
    trial.exports()
    trial.examples(resources)
    trial.window()
