"""The command line. Commands that need Qt are handed to `launch`."""

import argparse
import io
import json
import math
import os
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import InputError, under
from core.files import scene_file
from core.files.data_file import TABLE_OPTIONS, Options, is_scene_file, reader_for
from core.panels import PANELS
from core.progress import unwatched
from core.readings import Readings
from core.state.scene import DEFAULT_SCENE, Scene, apply, prepare
lazy from core.lessons.explain import explanation

_COMMANDS = {
    "values": "print the readouts of each file as one line of JSON",
    "export": "write a figure as .png, .svg or .pdf, a lesson's handout as .pdf, or the sampler's .wav",
    "explain": "say which slip or convention turns a readout's right value into NUMBER",
}


def run(argv: list[str], launch: Callable[[argparse.Namespace], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console that lacks ∞ should not end the run
    arguments = parse_arguments(argv)
    try:
        return {"values": _print_values, "explain": _print_explanation}.get(arguments.command, launch)(arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails too
        return 1
    except Exception as error:
        _complain("chalkplot", error)
        return 1


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    command = argv[0] if argv and argv[0] in _COMMANDS else "window"
    if command == "window":
        others = "\n".join(f"  chalkplot {name:8}{purpose}" for name, purpose in _COMMANDS.items())
        parser = argparse.ArgumentParser(
            "chalkplot",
            description="Open the window, with a scene, lesson, table or recording.",
            epilog=f"other commands:\n{others}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("files", nargs="*", metavar="FILE")
        parser.add_argument("--present", action="store_true", help="start in full screen, for a projector")
    else:
        parser = argparse.ArgumentParser(f"chalkplot {command}", description=_COMMANDS[command])
        count: Any = {"values": "+", "export": "*", "explain": 1}[command]
        parser.add_argument("files", nargs=count, metavar="FILE")
        parser.add_argument("--step", type=int, metavar="N", help="a lesson's step, counted from 1")
    if command == "explain":
        parser.add_argument("readout", metavar="PANEL.READOUT")
        parser.add_argument("number", metavar="NUMBER")
        # Or -1e-3 and -inf would be taken for options.
        argv = [re.sub(r"^-(?=[\d.,]|inf)", "−", word) for word in argv]
    if command == "export":
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
        parser.add_argument("--size", type=_size, default=(1280, 720), metavar="WxH", help="in pixels")
        parser.add_argument("--answers", action="store_true", help="show what a lesson masks")
        parser.add_argument("--present", action="store_true", help="write the projector's whole screen, as .png")
    if command in ("window", "export"):
        parser.add_argument("--panel", choices=list(PANELS), type=str.lower, help="the panel to show")
    for option, purpose in TABLE_OPTIONS.items():
        parser.add_argument(f"--{option}", dest=option, metavar="NAME", help=purpose)
    arguments = parser.parse_intermixed_args(argv if command == "window" else argv[1:])
    arguments.command = command
    arguments.options = {name: vars(arguments)[name] for name in TABLE_OPTIONS if vars(arguments)[name]}
    return arguments


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)
    if not sides or not all(200 <= int(side) <= 8000 for side in sides.groups()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1280x720, from 200 to 8000 a side")
    return int(sides[1]), int(sides[2])


def _complain(name: str, error: Exception) -> None:
    cause = str(error) if isinstance(error, InputError) else f"unexpected {type(error).__name__}: {error}"
    print(" ".join(f"{name}: {cause}".splitlines()), file=sys.stderr)


def _print_values(arguments: argparse.Namespace) -> int:
    status = 0
    for name in arguments.files:
        try:
            values = values_of(Path(name), arguments.options, arguments.step)
            line = json.dumps({"file": name, **_plain(values)}, allow_nan=False)
        except Exception as error:
            _complain(name, error)
            status = 1
        else:
            print(line, flush=True)
    return status


def values_of(path: Path, options: Options, step: int | None = None) -> Mapping[str, Any]:
    if not is_scene_file(path):
        return reader_for(path).report(path, options)
    document = scene_file.load(path)
    scene, shown = document.at_step(step)
    patched = (document.steps[step - 1].patch or {}) if step else {}
    readings, values = Readings(scene), {}
    for name in dict.fromkeys((*document.named, *shown, *(name for name in patched if name in PANELS))):
        with under(name):
            prepare(scene, name)
            values[name] = {key: readout.value for key, readout in readings.readouts(name).items()}
    return values


def _print_explanation(arguments: argparse.Namespace) -> int:
    name, readout = arguments.files[0], arguments.readout.lower()
    try:
        scene, _ = scene_in([Path(name)], arguments.options, arguments.step)
        prepare(scene, readout.partition(".")[0])
        lines = explanation(Readings(scene), readout, arguments.number)
    except InputError as error:
        _complain(name, error)
        return 1
    print("\n- ".join(lines))
    return 0


def scene_in(paths: list[Path], options: Options, step: int | None) -> tuple[Scene, tuple[str, ...]]:
    """The scene that opening `paths` would show, and the panels that it is about."""
    if paths and not is_scene_file(paths[0]):
        opened = reader_for(paths[0]).opened([path.absolute() for path in paths], DEFAULT_SCENE, options, unwatched)
        return apply(DEFAULT_SCENE, opened.patch), (opened.panel,)
    if len(paths) > 1:
        raise InputError("only one scene can be used at a time")
    return (scene_file.load(paths[0]) if paths else scene_file.Document()).at_step(step)


def _plain(value: Any) -> Any:
    """`value` in JSON's own types, which have no infinity."""
    if isinstance(value, np.ndarray | np.generic):
        array: NDArray[Any] = np.asarray(value)
        finite = array.dtype.kind == "f" and np.isfinite(array).all()
        return (array + 0.0).tolist() if finite else _plain(array.tolist())
    if isinstance(value, Mapping):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    if isinstance(value, float):
        return None if math.isnan(value) else str(value) if math.isinf(value) else value + 0.0
    return value
