"""Timing and tables, for every benchmark."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence


def median_ms(work: Callable[[], object], repeats: int = 5) -> float:
    """The median of `repeats` runs, after one that is not counted."""
    times = []
    for _ in range(repeats + 1):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times[1:])


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        return f"{value:,.{1 if value < 100 else 0}f}" if isinstance(value, float) else str(value)

    lines = [header, ["---"] * len(header), *([cell(value) for value in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
