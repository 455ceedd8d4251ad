"""Traces every bundled file to where it came from, and copies the licences that cover it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from string import Template
from typing import NamedTuple

lazy import ziafont

from scripts.trial import ROOT, expect

_HERE = Path(__file__).parent
_LICENCE_NAME = re.compile(r"^(licen[cs]e|copying|notice|authors)| license ", re.IGNORECASE)


class Part(NamedTuple):
    """`texts` holds each of its licence files, by the name that the copy gets."""

    name: str
    version: str
    terms: str
    texts: dict[str, str]


def write_licences(sources: Iterable[Path], folder: Path) -> None:
    parts = sorted(parts_holding(sources), key=lambda part: part.name.lower())
    shutil.copytree(_HERE / "texts", folder / "licences")
    for part in parts:
        for name, text in part.texts.items():
            copy = folder / "licences" / part.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text, "utf-8")
    terms = Template((_HERE / "TERMS.txt").read_text("utf-8")).substitute(
        version=metadata.version("chalkplot"),
        system=f"{platform.platform()}, Python {platform.python_version()}",
        parts="\n".join(f"  {part.name} {part.version}: {part.terms}" for part in parts),
    )
    (folder / "TERMS.txt").write_text(terms, "utf-8")


def parts_holding(sources: Iterable[Path]) -> Iterator[Part]:
    """Stops the build at a file that cannot be traced."""
    left = {source.resolve() for source in sources}
    for package in metadata.distributions():
        files = {Path(str(file.locate())).resolve() for file in package.files or ()}
        if files & left:
            yield _wheel(package)
            left -= files
    own = ROOT / "LICENSE", ROOT / "resources" / "fonts" / "LICENSE.txt"
    yield Part("Chalkplot", metadata.version("chalkplot"), "MIT", _texts(own[0]))
    yield Part("Inter", "font", "OFL-1.1", _texts(own[1]))
    yield from _typesetters_fonts()
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    yield Part("Python", platform.python_version(), "PSF-2.0", _texts(*(home / "LICENSE.txt" for home in homes)))
    ours = [ROOT / name for name in ("main.py", "core", "gui", "resources", "build/chalkplot")]
    # A system's own Python shares its prefix with every other library.
    pythons = homes[:1] if sys.base_prefix == "/usr" else homes
    yield from _system_libraries({file for file in left if not any(map(file.is_relative_to, (*ours, *pythons)))})


def _texts(*files: Path) -> dict[str, str]:
    return {file.name: file.read_text("utf-8", "replace") for file in files if file.exists()}


def _wheel(package: metadata.Distribution) -> Part:
    about = package.metadata
    classes = [line.split(" :: ")[-1] for line in about.get_all("Classifier", []) if line.startswith("License")]
    terms = ", ".join(about.get_all("License-Expression") or classes) or about["License"].splitlines()[0]
    texts = {
        re.sub(r"^[^/]*\.dist-info/(licenses/)?", "", file.as_posix()): file.read_binary().decode(errors="replace")
        for file in package.files or ()
        if _LICENCE_NAME.search(file.name) and not file.suffix.startswith(".py")
    }
    # Some wheels name their licence and leave out its text.
    return Part(package.name, package.version, terms, texts or {"METADATA.txt": package.read_text("METADATA") or ""})


def _typesetters_fonts() -> Iterator[Part]:
    """These fonts carry their notices inside them."""
    for package in ("ziafont", "ziamath"):
        for file in metadata.files(package) or ():
            if file.suffix == ".ttf":
                names = ziafont.Font(str(file.locate())).info.names
                yield Part(file.stem, "font", "see its notice", {"NOTICE.txt": f"{names.copyright}\n\n{names.license}"})


def _system_libraries(files: set[Path]) -> Iterator[Part]:
    if sys.platform == "win32":
        runtime = {file for file in files if file.name.lower().startswith(("api-ms-", "ucrt", "vcruntime", "msvcp"))}
        yield Part("Microsoft C runtime", "libraries", "Microsoft's terms for distributable code", {})
        files -= runtime
    expect(not files or shutil.which("dpkg-query"), f"no licence is known for {sorted(map(str, files))}")
    for package in {_debian_package(file) for file in files}:
        name = package.partition(":")[0]
        version = _dpkg("--show", "--showformat", "${Version}", package)
        texts = _texts(Path("/usr/share/doc", name, "copyright"))
        expect(texts, f"the package {name} was installed without its copyright file")
        yield Part(name, version, "a system library; see its copyright file", texts)


def _debian_package(file: Path) -> str:
    # dpkg may know /usr/lib as /lib.
    owner = _dpkg("--search", "*" + str(file).removeprefix("/usr")).partition(": ")[0]
    expect(owner, f"no licence is known for {file}")
    return owner


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=False).stdout
