"""TOML text to plain data and back, keeping an author's comments and layout."""

import tomllib
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any

lazy import tomlkit
lazy from tomlkit.items import Item, Trivia

from core.errors import InputError

_LONG_ARRAY = 12
_LONG_TEXT = 20_000


def parse(text: str) -> dict[str, Any]:
    try:
        return _undotted(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        last_line = f"at line {text.rstrip().count(chr(10)) + 1}, the end"
        raise InputError("is not valid TOML: " + cause.replace("at end of document", last_line)) from None


def _undotted(table: dict[str, Any]) -> dict[str, Any]:
    """With a quoted key such as "batch.file" read as if it had no quotes, so that nothing slips past in one."""
    plain: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            value = _undotted(value)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            value = [_undotted(entry) if isinstance(entry, dict) else entry for entry in value]
        for part in reversed(key.split(".")):
            value = {part: value}
        _merge(plain, value)
    return plain


def _merge(table: dict[str, Any], more: dict[str, Any]) -> None:
    for key, value in more.items():
        if key not in table:
            table[key] = value
        elif isinstance(value, dict) and isinstance(table[key], dict):
            _merge(table[key], value)
        else:
            raise ValueError(f"{key} is given twice")


def written(data: Mapping[str, Any], original: str = "") -> str:
    """`data` as TOML. Whatever it has in common with the text `original` is left as it was there."""
    # tomlkit reads long arrays slowly, which only a comment is worth.
    if original and ("#" in original or len(original) < _LONG_TEXT):
        with suppress(ValueError, KeyError, TypeError, tomlkit.exceptions.TOMLKitError):
            document = tomlkit.parse(original)
            update(document, parse(original), data)
            if parse(text := tomlkit.dumps(document)) == data:
                return text
    # A layout that cannot be edited in place gives way, but its comments stay.
    comments = "".join(f"{line.strip()}\n" for line in original.splitlines() if line.lstrip().startswith("#"))
    document = tomlkit.document()
    update(document, {}, data)
    return comments + tomlkit.dumps(document)


def update(table: MutableMapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """Edit a tomlkit table that holds `old` until it holds `new`."""
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if isinstance(value, Mapping) and isinstance(old.get(key), Mapping):
            update(table[key], old[key], value)
        elif key not in old or old[key] != value:
            table[key] = _item(value)


def _item(value: Any, inline: bool = False) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table() if inline or not value else tomlkit.table()
        for key, entry in value.items():
            table[key] = _item(entry, inline)
        return table
    if isinstance(value, list):
        if value and (isinstance(value[0], list) or len(value) > _LONG_ARRAY) and _all_floats(value):
            return _number_block(value)
        array = tomlkit.array()
        array.extend(_item(entry, inline=True) for entry in value)
        return array.multiline(bool(value) and isinstance(value[0], Mapping) and not inline)
    if isinstance(value, str):
        # Literal strings spare the author from doubling every backslash of LaTeX.
        literal = "\\" in value and "'''" not in value and not value.endswith("'")
        lines = "\n" in value or (literal and "'" in value)
        if not value.startswith("\n"):
            return tomlkit.string(value, literal=literal, multiline=lines)
    return value


def _all_floats(values: list[Any]) -> bool:
    return all(_all_floats(entry) if isinstance(entry, list) else isinstance(entry, float) for entry in values)


def _number_block(values: list[Any]) -> Any:
    """A long array as one piece of text. tomlkit takes seconds to build 100,000 items one by one."""
    per_line = 1 if isinstance(values[0], list) else 8
    lines = (repr(values[start : start + per_line])[1:-1] for start in range(0, len(values), per_line))
    text = "[\n" + "".join(f"    {line},\n" for line in lines) + "]"

    class Block(Item):
        discriminant = 8

        def as_string(self) -> str:
            return text

        def unwrap(self) -> list[Any]:
            return values

        value = property(unwrap)

    return Block(Trivia())
