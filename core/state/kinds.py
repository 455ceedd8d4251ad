"""The kinds of value that a parameter can hold."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from core.arrays import Array, frozen, in_pieces
from core.errors import InputError, quoted, under, unknown
from core.state.params import Kind, Relocate, State, relocated_table

type Range = tuple[float, float]

_NUMBER_TYPES = (int, float, np.integer, np.floating)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def _amount(value: float, unit: str = "") -> str:
    return f"{value:.12g} {unit}".rstrip()


def _check_number(raw: Any, valid: Range, unit: str = "") -> float:
    if isinstance(raw, bool) or not isinstance(raw, _NUMBER_TYPES) or raw != raw:
        raise InputError(f"{quoted(raw)} is not a number")
    low, high = valid
    try:
        value = float(raw)
    except OverflowError:
        raise InputError("the number is too large") from None
    if value < low:
        raise InputError(f"{_amount(value)} is below {_amount(low, unit)}")
    if value > high:
        raise InputError(f"{_amount(value)} is above {_amount(high, unit)}")
    return value + 0.0


def _check_list(raw: Any, length: tuple[int, int], what: str) -> None:
    if not isinstance(raw, list | tuple | np.ndarray):
        raise InputError(f"{quoted(raw)} is not a list of {what}")
    if not length[0] <= len(raw) <= length[1]:
        raise InputError(f"needs {_count(length)} {what}, not {len(raw):,}")


def _count(length: tuple[int, int]) -> str:
    fewest, most = length
    return f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}" if fewest else f"up to {most:,}"


def _position(part: str, count: int) -> int:
    if not (part.isdecimal() and len(part) < 9 and 1 <= int(part) <= count):
        raise InputError(f"is not a position from 1 to {count}", part)
    return int(part) - 1


class Number(Kind):
    """A float, or an int if `whole`. `slider` is the range that its control covers, if it has one."""

    def __init__(
        self,
        label: str,
        help: str = "",
        *,
        valid: Range,
        slider: Range | None = None,
        unit: str = "",
        log: bool = False,
        whole: bool = False,
    ) -> None:
        super().__init__(label, help)
        self.valid, self.slider, self.unit, self.log, self.whole = valid, slider, unit, log, whole

    def read(self, raw: Any) -> float:
        value = _check_number(raw, self.valid, self.unit)
        if self.whole and not value.is_integer():
            raise InputError(f"{_amount(value)} is not a whole number")
        return int(value) if self.whole else value

    def clamped(self, value: float) -> float:
        return min(max(value, self.valid[0]), self.valid[1])

    def describe(self) -> str:
        span = f"{_amount(self.valid[0])} to {_amount(self.valid[1], self.unit)}"
        return f"whole number, {span}" if self.whole else span


class Choice(Kind):
    """One of a few names. `options` maps each to its label."""

    def __init__(self, label: str, options: Mapping[str, str], help: str = "") -> None:
        super().__init__(label, help)
        self.options = options

    def read(self, raw: Any) -> str:
        name = raw.strip().lower() if isinstance(raw, str) else None
        if name is None or name not in self.options:
            raise InputError(f"{quoted(raw)} is not one of {', '.join(self.options)}")
        return name

    def describe(self) -> str:
        return ", ".join(f"`{name}`" for name in self.options)


class Flag(Kind):
    def read(self, raw: Any) -> bool:
        if not isinstance(raw, bool | np.bool_):
            raise InputError(f"{quoted(raw)} is not true or false")
        return bool(raw)

    def describe(self) -> str:
        return "`true`, `false`"


class Text(Kind):
    def __init__(self, label: str, help: str = "", *, limit: int = 200, lines: bool = False) -> None:
        super().__init__(label, help)
        self.limit, self.lines = limit, lines

    def read(self, raw: Any) -> str:
        if not isinstance(raw, str):
            raise InputError(f"{quoted(raw)} is not text; put it in quotes")
        if len(raw) > self.limit:
            raise InputError(f"is longer than {self.limit:,} characters")
        if not raw.isprintable() and (_UNPRINTABLE.search(raw) or ("\n" in raw and not self.lines)):
            raise InputError(f"{quoted(raw)} holds a control character; in a file, write \\ as \\\\")
        return raw

    def describe(self) -> str:
        return f"text, up to {self.limit:,} characters"


class FilePath(Text):
    """Absolute in a scene; relative to the scene's folder in its file. Empty means no file."""

    def __init__(self, label: str, help: str = "") -> None:
        super().__init__(label, help, limit=4096)

    def relocated(self, raw: Any, move: Relocate) -> Any:
        return move(raw) if isinstance(raw, str) and raw else raw

    def describe(self) -> str:
        return "path, relative to the scene file"


class ListOf(Kind):
    """A tuple of values of one kind: names, flags, or tables."""

    def __init__(self, label: str, item: Kind, help: str = "", *, length: tuple[int, int]) -> None:
        super().__init__(label, help)
        self.item, self.length = item, length

    def read(self, raw: Any) -> tuple[Any, ...]:
        _check_list(raw, self.length, "entries")
        values = []
        try:
            for entry in raw:
                values.append(self.item.read(entry))
        except InputError:
            with under(str(len(values) + 1)):
                raise
        return tuple(values)

    def write(self, value: tuple[Any, ...]) -> list[Any]:
        return [self.item.write(entry) for entry in value]

    def with_part(self, value: Any, part: str, raw: Any) -> list[Any]:
        position, _, rest = part.partition(".")
        entries = list(value or ())
        index = _position(position, len(entries))
        with under(position):
            entries[index] = self.item.with_part(entries[index], rest, raw) if rest else raw
        return entries

    def relocated(self, raw: Any, move: Relocate) -> Any:
        if isinstance(raw, Mapping):
            return {position: self.item.relocated(entry, move) for position, entry in raw.items()}
        return [self.item.relocated(entry, move) for entry in raw] if isinstance(raw, list) else raw

    def describe(self) -> str:
        return f"list of {_count(self.length)}: {self.item.describe()}"


class Table(Kind):
    """A nested State, such as one tone."""

    def __init__(self, label: str, table: type[State], help: str = "") -> None:
        super().__init__(label, help)
        self.table = table

    def read(self, raw: Any) -> State:
        return self.table.from_table(raw)

    def write(self, value: State) -> dict[str, Any]:
        return value.to_table()

    def with_part(self, value: State | None, part: str, raw: Any) -> State:
        return (value or self.table()).patched({part: raw})

    def relocated(self, raw: Any, move: Relocate) -> Any:
        return relocated_table(self.table, raw, move)

    def describe(self) -> str:
        return "table of " + ", ".join(f"`{key}`" for key in self.table.kinds())


class Numbers(Kind):
    """A read-only array: a list of numbers or, with `columns`, a list of equally long rows."""

    def __init__(
        self,
        label: str,
        help: str = "",
        *,
        valid: Range,
        length: tuple[int, int],
        columns: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(label, help)
        self.valid, self.length, self.columns = valid, length, columns

    def read(self, raw: Any) -> Array:
        _check_list(raw, self.length, "rows" if self.columns else "numbers")
        if self.columns:
            for number, row in enumerate(raw[:1] if isinstance(raw, np.ndarray) else raw, 1):
                with under(str(number)):
                    _check_list(row, self.columns, "numbers")
                    if len(row) != len(raw[0]):
                        raise InputError(f"has {len(row)} numbers, but the first row has {len(raw[0])}")
        array = self._converted(raw)
        if array is None or (array.size and not self.valid[0] <= array.min() <= array.max() <= self.valid[1]):
            self._name_the_fault(raw)
        assert array is not None
        return array

    def _converted(self, raw: Any) -> Array | None:
        if isinstance(raw, np.ndarray):
            if raw.ndim != (2 if self.columns else 1) or raw.dtype.kind not in "biuf":
                return None
            shared = raw.dtype == np.float64 and not raw.flags.writeable
            return raw if shared else frozen(raw.astype(np.float64))
        cells = (cell for row in raw for cell in row) if self.columns else raw
        if any(kind is bool or not issubclass(kind, _NUMBER_TYPES) for kind in set(map(type, cells))):
            return None
        try:
            return frozen(np.array(raw, dtype=np.float64))
        except OverflowError:
            return None

    def _name_the_fault(self, raw: Any) -> None:
        rows = raw.tolist() if isinstance(raw, np.ndarray) else raw
        for number, row in enumerate(rows, 1):
            try:
                for cell in row if self.columns else [row]:
                    _check_number(cell, self.valid)
            except InputError as error:
                raise InputError(error.cause, str(number)) from None
        raise InputError("is not a list of numbers")

    def write(self, value: Array) -> Any:
        return [*value[piece].tolist() for piece in in_pieces(len(value))]

    def with_part(self, value: Array | None, part: str, raw: Any) -> Array:
        array = np.array(() if value is None else value)
        positions = part.split(".")
        if len(positions) != array.ndim:
            raise InputError("does not name one number", part)
        with under(part):
            cell = _check_number(raw, self.valid)
        array[tuple(_position(*pair) for pair in zip(positions, array.shape, strict=True))] = cell
        return frozen(array)

    def describe(self) -> str:
        shape = f"{_count(self.length)} rows of {_count(self.columns)}" if self.columns else _count(self.length)
        low, high = self.valid
        bounds = "" if math.isinf(low) and math.isinf(high) else f", {_amount(low)} to {_amount(high)}"
        return f"{shape} numbers{bounds}"


def kind_at(table: type[State], key: str) -> Kind:
    """The kind of a dotted key such as `tones.1.phase`."""
    kind: Kind = Table("", table)
    for part in key.split("."):
        if isinstance(kind, ListOf):
            kind = kind.item
        elif isinstance(kind, Table) and part in kind.table.kinds():
            kind = kind.table.kinds()[part]
        else:
            raise InputError(unknown("key", part, table.kinds()), key)
    return kind


def value_at(value: Any, key: str) -> Any:
    """The value under a dotted key. Positions count from 1."""
    for part in key.split("."):
        if isinstance(value, State):
            if part not in value.kinds():
                raise InputError(unknown("key", part, value.kinds()), part)
            value = getattr(value, part)
        elif isinstance(value, tuple | list | np.ndarray):
            value = value[_position(part, len(value))]
        else:
            raise InputError("has no parts", part)
    return value
