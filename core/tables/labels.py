"""A column as class labels, and the columns of scores that are named after them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Array, Indices
from core.tables import cells, names
from core.tables.table import Column

_YES_AND_NO = (("0", "1"), ("-1", "1"), ("no", "yes"), ("n", "y"), ("neg", "pos"), ("negative", "positive"))


def key_of(label: str, keep_case: bool = False) -> str:
    """The same for Tabby cat and tabby_cat, for 1.0 and 1, and for True and 1."""
    text = unicodedata.normalize("NFC", label)
    text = re.sub(r"(?<=\d)\.0+$", "", text if keep_case else text.casefold())
    text = re.sub(r"(?<![a-z])(true|false)$", lambda found: "1" if len(found[0]) == 4 else "0", text, flags=re.I)
    return re.sub(r"(?<=[^\W_])[\s_.-](?=[^\W_])", "_", text)


@dataclass(frozen=True, eq=False)
class Labels:
    """`codes` has each row's place in `names`, or −1 where the cell is blank."""

    names: list[str]
    codes: Indices

    @cached_property
    def keep_case(self) -> bool:
        """Handwritten a and A are two classes, but cat and Cat are one."""
        letters = [name for name in self.names if len(name) == 1]
        return len({letter.casefold() for letter in letters}) < len(letters)

    def key(self, label: str) -> str:
        return key_of(label, self.keep_case)

    @cached_property
    def keys(self) -> list[str]:
        return [self.key(name) for name in self.names]

    @property
    def are_whole(self) -> bool:
        return all(re.fullmatch(r"-?\d+", key) for key in self.keys)

    def places_in(self, classes: Sequence[str]) -> Indices:
        """Each row's place among the keys `classes`, or −1."""
        places = {key: place for place, key in enumerate(classes)}
        return np.array([*(places.get(key, -1) for key in self.keys), -1], np.intp)[self.codes]


def labels_in(column: Column, classes: Iterable[str] = ()) -> Labels:
    """NA is blank unless it is one of `classes`. Among words, None and punctuation are labels like any other."""
    found, codes = column.distinct
    spared = set(classes)

    def is_label(cell: str) -> bool:
        if cell in spared or (not column.is_numeric and re.fullmatch(r"none|[-?.]", cell, re.I)):
            return True
        return cell != "nan" and not cells.is_blank(cell)

    kept = np.array([is_label(cell) for cell in found])
    renumbered = np.where(kept, np.cumsum(kept) - 1, -1)
    return Labels([cell for cell, keep in zip(found, kept, strict=True) if keep], renumbered[codes])


def yes_and_no(keys: Iterable[str]) -> tuple[str, str] | None:
    """The negative and the positive class, if the labels are a pair that everyone reads that way."""
    present = set(keys)
    return next((pair for pair in _YES_AND_NO if present <= set(pair)), None)


@dataclass(frozen=True, eq=False)
class Family:
    """Columns that are named alike, one a class, such as prob_cat and prob_dog. `affix` is what they share."""

    columns: list[Column]
    classes: list[str]
    affix: str

    @cached_property
    def totals(self) -> Array:
        totals = np.zeros(len(self.columns[0].numbers))
        with np.errstate(over="ignore", invalid="ignore"):
            for column in self.columns:
                totals += column.numbers
        return totals

    @cached_property
    def is_bounded(self) -> bool:
        return all(is_bounded(column) for column in self.columns)

    def sums_to(self, whole: float) -> bool:
        """Roughly, in most rows. The exact test comes once the columns are chosen."""
        totals = self.totals[~np.isnan(self.totals)]
        near = int(np.count_nonzero(np.abs(totals - whole) <= 0.06 * whole))
        return 2 * near > len(totals) and not any((column.numbers < 0).any() for column in self.columns)

    def keeping(self, columns: Sequence[Column]) -> Family:
        return Family(list(columns), [self.classes[self.columns.index(column)] for column in columns], self.affix)


def is_bounded(column: Column) -> bool:
    return not ((column.numbers < 0) | (column.numbers > 1 + 1e-6)).any()


def named_after(labels: Labels, columns: Sequence[Column]) -> list[Family]:
    """Every family with a column for each label. It takes in the classes that are never the truth, too."""
    keys = {column: labels.key(column.name) for column in columns}
    probe, whole = max(labels.keys, key=len), labels.are_whole
    affixes = dict.fromkeys(
        (key[: found.start()], key[found.end() :])
        for key in keys.values()
        for found in re.finditer(rf"(?<!\d){re.escape(probe)}(?!\d)", key)
    )
    spelled = dict(zip(labels.keys, labels.names, strict=True))
    families = []
    for prefix, suffix in affixes:
        members: dict[str, Column] = {}
        for column, key in keys.items():
            middle = key.removeprefix(prefix).removesuffix(suffix)
            is_class = re.fullmatch(r"-?\d+", middle) if whole else middle in spelled or not _has_another_job(middle)
            if key == prefix + middle + suffix and middle and is_class:
                members.setdefault(middle, column)
        if len(members) > 1 and members.keys() >= spelled.keys():
            classes = [spelled.get(middle, middle) for middle in members]
            families.append(Family(list(members.values()), classes, f"{prefix} {suffix}".strip()))
    return families


def _has_another_job(name: str) -> bool:
    return names.is_known(name) or bool(names.words(name) & {"max", "sum", "total", "correct", "margin", "true"})


def named_alike(columns: Sequence[Column]) -> list[Family]:
    """The families of scores whatever the labels: prob_a and prob_b, or logit0 and logit1."""
    groups: dict[str, dict[str, Column]] = {}
    for column in columns:
        for pattern in (r"(?P<affix>.*?)(?P<own>\d+)\W?", r"(?P<affix>\W?[^\W_]+[\W_]+)(?P<own>.+?)\)?", _SUFFIXED):
            found = re.fullmatch(pattern, column.name)
            if (
                found
                and not _has_another_job(found["own"])
                and (names.marks_a_class(found["affix"]) or found["own"].isdigit())
            ):
                groups.setdefault(found["affix"], {})[found["own"]] = column
                break
    families = []
    for affix, members in groups.items():
        classes = sorted(members, key=lambda own: int(own[:18])) if all(map(str.isdecimal, members)) else list(members)
        if len(classes) > 1:
            families.append(Family([members[own] for own in classes], classes, affix))
    return families


_SUFFIXED = r"(?P<own>.+)(?P<affix>[\W_][^\W_]+)"
