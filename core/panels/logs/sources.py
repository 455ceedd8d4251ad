"""From the scene's runs to their names and their logs."""

from pathlib import Path
from weakref import WeakKeyDictionary

from core.errors import InputError, under
from core.panels.logs.invented import invented_logs
from core.panels.logs.state import MOST_PASTED, Logs, Run
from core.progress import Progress, unwatched
from core.state.params import Patch
from core.tables.logs import Log, cached_log, load_log, log_from_text

_pasted: WeakKeyDictionary[Run, Log] = WeakKeyDictionary()


def run_names(state: Logs) -> list[str]:
    """One for each run, and no two alike. Files of one name, such as metrics.csv, add their folder's."""
    stems = [Path(run.file).stem for run in state.runs]
    names: list[str] = []
    for run, stem in zip(state.runs, stems, strict=True):
        own = f"{Path(run.file).parent.name}/{stem}" if stems.count(stem) > 1 else stem
        wanted = name = run.name or (own if run.file else "pasted")
        copies = 1
        while name in names:
            copies += 1
            name = f"{wanted} {copies}"
        names.append(name)
    return names


def in_memory(run: Run) -> Log | None:
    return cached_log(run.file) if run.file else _pasted.get(run)


def read_logs(state: Logs, progress: Progress = unwatched) -> dict[str, Log]:
    """Each run's log by its name. A file is read again only if it has changed."""
    if not state.runs:
        return invented_logs(state.invented)
    logs: dict[str, Log] = {}
    for name, run in zip(run_names(state), state.runs, strict=True):
        with under(Path(run.file).name or name, joint=": "):
            logs[name] = _read(run, state.follow, lambda part: progress((len(logs) + part) / len(state.runs)))
    return logs


def _read(run: Run, afresh: bool, progress: Progress) -> Log:
    if (log := in_memory(run)) and not (afresh and run.file):
        return log
    return load_log(run.file, progress) if run.file else _pasted.setdefault(run, log_from_text(run.cells))


def logs_at_hand(state: Logs) -> dict[str, Log] | None:
    """As `read_logs`, if that needs no reading."""
    if not state.runs:
        return invented_logs(state.invented)
    logs = {name: log for name, run in zip(run_names(state), state.runs, strict=True) if (log := in_memory(run))}
    return logs if len(logs) == len(state.runs) else None


def with_pasted(state: Logs, text: str) -> Patch:
    """The patch that adds pasted cells as a run. Cells that hold no log are refused."""
    if not text.strip():
        raise InputError("the clipboard holds no text")
    if len(text) > MOST_PASTED:
        raise InputError(f"more than {MOST_PASTED:,} characters cannot be pasted; save them as a file and open that")
    run = Run(cells="\n".join(text.splitlines()))
    _read(run, False, unwatched)
    return {"logs.runs": [*state.runs, run]}
