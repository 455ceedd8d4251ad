"""Chalkplot: teach and explore loss functions, softmax, likelihood and sampling."""

import sys
from pathlib import Path

lazy from core.cli import run
lazy from core.process import tune
lazy from gui.launch import launch


def main() -> int:
    # First on the path, so that a student's own `core` or `gui` is never taken for ours.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    tune()
    return run(sys.argv[1:], launch)


if __name__ == "__main__":
    sys.exit(main())
