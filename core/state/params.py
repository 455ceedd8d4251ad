"""Parameters, each declared once: validation, file key, control and reference page follow from it."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from core.errors import InputError, quoted, under, unknown

type Patch = Mapping[str, Any]
"""New values by dotted key, such as {"sampler.rate": 8, "sampler.tones.1.phase": 30}."""

type Relocate = Callable[[str], str]

UNSET = "unset"
"""TOML has no null, so a patch lists under this key the optional keys that it takes away."""


class Kind:
    """What a parameter may hold, and what to call it."""

    def __init__(self, label: str, help: str = "") -> None:
        self.label = label
        self.help = help

    def read(self, raw: Any) -> Any:
        """The stored form of `raw`, which may be the stored form already. Raises InputError."""
        raise NotImplementedError

    def write(self, value: Any) -> Any:
        """The stored form as plain data for a file."""
        return value

    def describe(self) -> str:
        """The accepted values, in words."""
        raise NotImplementedError

    def with_part(self, value: Any, part: str, raw: Any) -> Any:
        """`value` with one part replaced, for keys such as `tones.1.phase`."""
        raise InputError("takes a value, not a table of keys")

    def relocated(self, raw: Any, move: Relocate) -> Any:
        """Plain data with `move` applied to each file path in it."""
        return raw


def param(default: Any, kind: Kind) -> Any:
    """Declare a field of a State. A default of None makes it optional."""
    return field(default=default, metadata={"kind": kind})


_fields: Callable[[type], dict[str, dataclasses.Field[Any]]] = cache(
    lambda table: {declared.name: declared for declared in dataclasses.fields(table)}
)
_kinds: Callable[[type], dict[str, Kind]] = cache(
    lambda table: {key: declared.metadata["kind"] for key, declared in _fields(table).items()}
)


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """A table of parameters. An instance that exists is valid, and can key a cache."""

    def __post_init__(self) -> None:
        self.validate(_fields(type(self)))

    def validate(self, keys: Iterable[str]) -> None:
        """Put `keys` in their stored form, and check the whole. Only for an instance that is being made."""
        for key in keys:
            raw, declared = getattr(self, key), _fields(type(self))[key]
            if raw is not None or declared.default is not None:
                with under(key):
                    object.__setattr__(self, key, declared.metadata["kind"].read(raw))
        self.check()

    def check(self) -> None:
        """Raise InputError(cause, key) if the values do not fit together."""

    def completed(self, changes: dict[str, Any]) -> dict[str, Any]:
        """`changes`, each already valid by itself, with any further changes that they imply."""
        return changes

    @classmethod
    def kinds(cls) -> Mapping[str, Kind]:
        return _kinds(cls)

    @classmethod
    def from_table(cls, raw: Any) -> Self:
        if isinstance(raw, cls):
            return raw
        if not isinstance(raw, Mapping):
            raise InputError(f"{quoted(raw)} is not a table of {', '.join(_fields(cls))}")
        return cls().patched(raw)

    def patched(self, patch: Patch) -> Self:
        """A copy with `patch` applied and validated as a whole. Keys are relative to this table."""
        kinds = self.kinds()
        changes: dict[str, Any] = {}
        for path, raw in self._flattened(patch):
            key, _, part = path.partition(".")
            if key not in kinds:
                raise InputError(unknown("key", key, kinds), key)
            with under(key):
                if part:
                    raw = kinds[key].with_part(changes.get(key, getattr(self, key)), part, raw)
                changes[key] = None if raw is None else kinds[key].read(raw)
        # Not dataclasses.replace, which would check every unchanged array again on each frame of a drag.
        read = {key: value for key, value in changes.items() if value is not None}
        changes, copy, values = self.completed(changes), object.__new__(type(self)), vars(self)
        vars(copy).update({key: values[key] for key in kinds}, **changes)
        copy.validate([key for key in kinds if key in changes and not (key in read and read[key] is changes[key])])
        return copy

    def _flattened(self, patch: Patch) -> Iterator[tuple[str, Any]]:
        """TOML reads `tones.1.phase = 30` as nested tables. This gives it back as one key."""
        for path, raw in patch.items():
            positions = isinstance(raw, Mapping) and raw and all(str(key).isdecimal() for key in raw)
            if path == UNSET:
                if not isinstance(raw, list) or not all(isinstance(key, str) for key in raw):
                    raise InputError(f"{quoted(raw)} is not a list of keys", UNSET)
                yield from ((key, None) for key in raw)
            elif positions or (isinstance(raw, Mapping) and path.rpartition(".")[2].isdecimal()):
                yield from self._flattened({f"{path}.{key}": value for key, value in raw.items()})
            else:
                yield path, raw

    def to_table(self) -> dict[str, Any]:
        """Every value that is set, as plain data."""
        values = ((key, kind, getattr(self, key)) for key, kind in self.kinds().items())
        return {key: kind.write(value) for key, kind, value in values if value is not None}

    def to_patch(self, keys: Iterable[str] | None = None) -> dict[str, Any]:
        """Plain data that gives any other table these values: those of `keys`, or all."""
        table, keys = self.to_table(), list(self.kinds() if keys is None else keys)
        unset = [key for key in keys if key not in table]
        return {key: table[key] for key in keys if key in table} | ({UNSET: unset} if unset else {})

    def differing_keys(self, other: Self) -> list[str]:
        return [key for key in _fields(type(self)) if not _same(getattr(self, key), getattr(other, key))]

    def __eq__(self, other: object) -> bool:
        if self is other or type(other) is not type(self):
            return self is other
        these, those = vars(self), vars(other)
        return all(these[key] is those[key] or _same(these[key], those[key]) for key in _fields(type(self)))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        values = map(vars(self).get, _fields(type(self)))
        return hash(tuple([value.shape if isinstance(value, np.ndarray) else value for value in values]))

    def __repr__(self) -> str:
        values = ", ".join(f"{key}={getattr(self, key)!r}" for key in _fields(type(self)))
        return f"{type(self).__name__}({values})"


def _same(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.array_equal(first, second)
    return bool(first == second)


def relocated_table(table: type[State], raw: Any, move: Relocate) -> Any:
    """A table of plain data with `move` applied to each file path in it."""
    if not isinstance(raw, Mapping):
        return raw
    kinds = table.kinds()
    return {key: kinds[key].relocated(value, move) if key in kinds else value for key, value in raw.items()}
