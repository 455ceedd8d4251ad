"""A small cache that can say what it holds, which tells the window whether a state is ready to draw."""

from collections.abc import Callable, Hashable
from threading import Lock

from core.progress import Progress, unwatched

_MOST = 16


class Memo[K: Hashable, V]:
    def __init__(self, compute: Callable[[K, Progress], V]) -> None:
        self._compute = compute
        self._values: dict[K, V] = {}
        self._lock = Lock()

    def __contains__(self, key: K) -> bool:
        return key in self._values

    def __call__(self, key: K, progress: Progress = unwatched) -> V:
        value = self._values.get(key)
        if value is None:
            value = self._compute(key, progress)
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = value
            if len(self._values) > _MOST:
                del self._values[next(iter(self._values))]
        return value
