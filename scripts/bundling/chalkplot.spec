# PyInstaller runs this file, and gives it Analysis, PYZ, EXE, COLLECT and workpath.

import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from scripts.trial import ROOT

# Panels and readers are found at run time, where PyInstaller cannot follow.
own_modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("core", "gui")
    for path in (ROOT / package).rglob("*.py")
]
found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*own_modules, "_cffi_backend", "ziamath.fonts", "ziafont.fonts"],
    datas=[
        (str(ROOT / "resources"), "resources"),
        *(file for package in ("ziamath", "ziafont", "latex2mathml") for file in collect_data_files(package)),
    ],
    hookspath=[str(ROOT / "scripts" / "bundling" / "hooks")],
    excludes=["tkinter", "readline", "setuptools", "PySide6.QtNetwork"],
)
files = found.binaries + found.datas
if sys.platform == "linux":
    # The FAT and exFAT of USB sticks have no links, and each wheel's libraries find each other without them.
    files = [file for file in files if file[2] != "SYMLINK"]
sources = [source for _, source, kind in (*found.scripts, *found.pure, *files) if kind != "SYMLINK" and source != "-"]
Path(workpath, "sources.json").write_text(json.dumps(sources))

# The commands need a console; one that a double click opened is hidden.
console = {"hide_console": "hide-early"} if sys.platform == "win32" else {}
COLLECT(EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="chalkplot", **console), files, name="chalkplot")
