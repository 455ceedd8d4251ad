"""Runs each benchmark in a process of its own, and prints its tables or writes them into the manual."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "performance.md"
BENCHMARKS = {
    "frames": ("frames", "run()", {}),
    "heavy": ("frames", "run_heavy()", {}),
    "presenting": ("frames", "run(presenting=True, every=3)", {}),
    "scaled": ("frames", "run(every=3)", {"QT_SCALE_FACTOR": "2"}),
    "start": ("start", "run()", {}),
    "pauses": ("pauses", "run()", {}),
    "commands": ("commands", "run()", {}),
    "logs": ("logs", "run()", {}),
    "cross-entropy": ("cross_entropy", "run()", {}),
    "sound": ("sound", "run()", {}),
    "sinc": ("sinc", "run()", {}),
}


def measured(name: str) -> str:
    module, call, variables = BENCHMARKS[name]
    program = f"from core.process import tune; tune(); from benchmarks import {module}; print({module}.{call})"
    command = [sys.executable, "-c", program]
    variables = os.environ | {"CHALKPLOT_SOUND": "none", "PYTHONUTF8": "1"} | variables
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would be timed as a first one
    return subprocess.check_output(command, cwd=ROOT, env=variables, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; all if none")
    parser.add_argument("--write", action="store_true", help="put the results in docs/performance.md")
    arguments = parser.parse_args()
    if strangers := set(arguments.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark called {strangers.pop()}")
    for name in arguments.names or BENCHMARKS:
        tables = measured(name)
        print(f"## {name}\n\n{tables}", flush=True)
        if arguments.write:
            start, end = f"<!-- {name} -->", "<!-- end -->"
            before, rest = PAGE.read_text("utf-8").split(start)
            PAGE.write_text(f"{before}{start}\n\n{tables}\n{rest[rest.index(end) :]}", "utf-8")


if __name__ == "__main__":
    main()
