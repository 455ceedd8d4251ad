"""Installs Chalkplot outside the checkout, from a wheel and from the repository's URL, and runs it."""

import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.trial import ROOT, Trial, expect, files_in, try_everything


def _uv(*arguments: str | Path) -> None:
    subprocess.run(["uv", "--quiet", *arguments], cwd=ROOT, check=True)


def _installed(source: str | Path, environment: Path, versions: Path) -> tuple[Path, Path]:
    """The `chalkplot` command and the package's folder, in a new environment."""
    _uv("venv", "--python", sys.executable, environment)
    _uv("pip", "install", "--python", environment, "--constraints", versions, source)
    (package,) = environment.glob("**/site-packages/chalkplot")
    expect(not any((package.parent / name).exists() for name in ("core", "gui")), "core or gui is installed bare")
    return environment / ("Scripts" if sys.platform == "win32" else "bin") / "chalkplot", package


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        versions = folder / "versions.txt"
        _uv("export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file", versions)
        _uv("build", "--wheel", "--out-dir", folder)
        program, package = _installed(next(folder.glob("*.whl")), folder / "from-wheel", versions)
        try_everything(Trial(program, folder / "wheel trial"), package / "resources")
        print("The wheel installs and runs.")
        if not (ROOT / ".git").exists():
            print("This is not a git checkout, so installing from its URL was not tried.")
            return
        # This installs the last commit, whose resources may differ from those in the working folder.
        program, package = _installed(f"git+{ROOT.as_uri()}", folder / "from-git", versions)
        expect(files_in(package / "resources"), "the resources were left out")
        Trial(program, folder / "git trial").exports()
        print("The repository's URL installs and runs.")


if __name__ == "__main__":
    main()
