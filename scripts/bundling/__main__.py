"""Builds the folder, adds its licences, and tries a copy of it somewhere else."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.bundling.licences import write_licences
from scripts.trial import ROOT, Trial, try_everything

FOLDER = ROOT / "dist" / "chalkplot"


def main() -> None:
    spec = Path(__file__).with_name("chalkplot.spec")
    if failure := subprocess.call([sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", spec]):
        sys.exit(failure)  # it has said why
    sources = json.loads((ROOT / "build" / "chalkplot" / "sources.json").read_text())
    write_licences(map(Path, sources), FOLDER)
    with tempfile.TemporaryDirectory() as name:
        copy = shutil.copytree(FOLDER, Path(name, "USB stick é"), symlinks=True)
        try_everything(Trial(copy / "chalkplot", Path(name, "trial")), copy / "_internal" / "resources")
    size = sum(path.lstat().st_size for path in FOLDER.rglob("*"))
    print(f"{FOLDER} ({size / 1e6:.0f} MB) runs from another folder, with a clean environment.")


main()
