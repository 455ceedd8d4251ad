"""Settings of the whole process that suit many short calculations beside a window."""

import ctypes
import os
import sys
from typing import Any

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGEST_REUSED = 4 << 20
_KEPT_FREE = 32 << 20


def _from_glibc(name: str) -> Any:
    return getattr(ctypes.CDLL(None), name, None) if sys.platform == "linux" else None


def tune() -> None:
    """Call before numpy is imported."""
    # Our matrix products are small, and threads that wait for each other crawl on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The window waits this long for a worker after every call into Qt or numpy. Python's 5 ms add up.
    sys.setswitchinterval(0.0005)
    if mallopt := _from_glibc("mallopt"):
        # glibc would hand each temporary array back to the system, and fetching it again costs more than the sums.
        mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED)
        mallopt(_M_TRIM_THRESHOLD, _KEPT_FREE)
        # Or each worker could get a heap of its own, which keeps as much again and is never trimmed.
        mallopt(_M_ARENA_MAX, 1)


def release_memory() -> None:
    """Hand freed memory back to the system."""
    if trim := _from_glibc("malloc_trim"):
        trim(0)
