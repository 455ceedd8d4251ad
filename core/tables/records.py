"""JSON and JSON Lines to columns: a list of records, a list of rows, or a list for each name."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any

from core.errors import InputError
from core.progress import Progress
from core.tables import names
from core.tables.table import Column, Table, check_size, column_of, table_of

MOST_JSON_BYTES = 250_000_000

_START = re.compile(r"""\s*(\{\s*["'}]|\[\s*([\[{"\]]|(-?[\d.]+(e[-+]?\d+)?|nan|null|-?inf\w*)\s*[\s,\]]))""", re.I)
_GAP = re.compile(r"[\s,]*")
_DEEPEST = 6


def is_json(start: str) -> bool:
    return _START.match(start) is not None


def read_records(text: str, progress: Progress) -> Table:
    notices: list[str] = []
    documents = list(_documents(text, notices, lambda part: progress(0.6 * part)))
    found = _lists_in(documents[0] if len(documents) == 1 else documents)
    columns: list[Column] = []
    for done, (name, values) in enumerate(found.items()):
        progress(0.6 + 0.4 * done / len(found))
        columns += column_of(name, values)
    return table_of(columns, notices)


def _documents(text: str, notices: list[str], progress: Progress) -> Iterator[Any]:
    at = count = 0

    def watched(record: dict[str, Any]) -> dict[str, Any]:
        nonlocal count
        count += 1
        if count % 5000 == 0:
            progress(at / len(text))
        return record

    decoder = json.JSONDecoder(parse_int=float, object_hook=watched, strict=False)
    first = at = len(text) - len(text.lstrip())
    while at < len(text):
        try:
            document, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            end = text.find("\n", at) % (len(text) + 1)
            document = _printed(text[at:end], decoder)
            if document is None:
                if at == first or text[end:].strip():
                    raise InputError(f"is not valid JSON: {error.msg}", f"line {error.lineno}") from None
                notices.append("Left out the last line, which is unfinished.")
                return
            at = end
        except RecursionError:
            raise InputError("is nested too deeply to be a table") from None
        yield document
        at = _GAP.match(text, at).end()  # type: ignore[union-attr]


def _printed(line: str, decoder: json.JSONDecoder) -> Any:
    """A line that Python's print() wrote, with single quotes, None and nan."""
    try:
        return decoder.decode(json.dumps(ast.literal_eval(re.sub(r"(?<=[ \[])(-?inf|nan)(?=[,\]}])", r"'\1'", line))))
    except ValueError, SyntaxError, TypeError, RecursionError, MemoryError:
        return None


def _lists_in(document: Any) -> dict[str, list[Any]]:
    """The cells of each column, all of one length."""
    if isinstance(document, list):
        return _by_column(document)
    if not isinstance(document, dict):
        raise InputError("holds no list of records or numbers")
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        rows = (row for row in document["data"] if isinstance(row, list))
        return _by_column([dict(zip(map(str, document["columns"]), row, strict=False)) for row in rows])
    if _is_numbered(document) and all(isinstance(record, dict) for record in document.values()):
        return _by_column(list(document.values()))
    lists = {name: value for name, value in _flat(document, lists=False).items() if isinstance(value, list) and value}
    if not lists:
        return _by_column([document])
    longest = max(lists, key=lambda name: (isinstance(lists[name][0], dict), len(lists[name])))
    if isinstance(lists[longest][0], dict):
        return _records_in({name: value for name, value in lists.items() if isinstance(value[0], dict)}, longest)
    length = len(lists[longest])
    check_size(length, len(lists))
    columns: dict[str, list[Any]] = {}
    for name, values in lists.items():
        padded = values + [None] * (length - len(values))
        nested = isinstance(values[0], list)
        columns |= _by_column([{name: value} for value in padded]) if nested else {name: padded}
    return columns


def _records_in(lists: dict[str, list[Any]], longest: str) -> dict[str, list[Any]]:
    """The longest list, such as log_history, unless there is one for training and one for validation."""
    splits = [name for name in lists if names.words(name) & (names.TRAINING | names.VALIDATION | names.TEST)]
    if len(splits) < 2:
        return _by_column(lists[longest])
    return _by_column([{**row, "split": name} for name in splits for row in lists[name] if isinstance(row, dict)])


def _is_numbered(value: dict[str, Any]) -> bool:
    """pandas writes a list as {"0": …, "1": …}."""
    return bool(value) and all(map(str.isdigit, value))


def _flat(record: dict[str, Any], lists: bool = True, prefix: str = "", depth: int = 0) -> dict[str, Any]:
    """Nested names joined as train/loss and, if `lists`, a list's entries numbered as logits_0."""
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict):
            if not lists and _is_numbered(value):
                flat[prefix + key] = list(value.values())
            elif depth < _DEEPEST:
                flat |= _flat(value, lists, f"{prefix}{key}/", depth + 1)
        elif lists and isinstance(value, list):
            if len(value) == 1 and not isinstance(value[0], dict | list):
                flat[prefix + key] = value[0]
            elif all(type(entry) is float for entry in value):
                flat |= {f"{prefix}{key}_{place}": entry for place, entry in enumerate(value)}
        else:
            flat[prefix + key] = value
    return flat


def _by_column(rows: list[Any]) -> dict[str, list[Any]]:
    if not any(isinstance(row, dict) for row in rows):
        if not any(isinstance(row, list) for row in rows):
            return {"": rows}
        rows = [row if isinstance(row, list) else [row] for row in rows]
        width = max(map(len, rows))
        check_size(len(rows), width)
        # Blank names of different lengths: no header, yet a key for each column.
        return {" " * place: [row[place] if place < len(row) else None for row in rows] for place in range(width)}
    records = [row for row in rows if isinstance(row, dict)]
    if any(type(value) in (dict, list) for record in records for value in record.values()):
        records = [_flat(record) for record in records]
    keys = dict.fromkeys(*record for record in records)
    check_size(len(records), len(keys))
    return {key: [record.get(key) for record in records] for key in keys}
