"""Which columns hold the predictions for a given truth, and whether as probabilities, logits, labels or values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array, Indices
from core.errors import InputError, quoted
from core.files.data_file import UndecidedError, joined
from core.tables import names
from core.tables.labels import Family, Labels, is_bounded, labels_in, named_after, named_alike, yes_and_no
from core.tables.table import Column, Mask

SCORES = ("probabilities", "logits", "labels", "values")
MOST_CLASSES = 100_000


@dataclass(frozen=True, eq=False)
class Scored:
    """An entry for every row of the table; those that are not `usable` hold no matter what."""

    kind: str
    columns: Sequence[Column]
    scores: NDArray[Any]
    targets: NDArray[Any]
    usable: Mask
    classes: Sequence[str] = ()
    notice: str = ""


def scored(truth: Column, columns: Sequence[Column], chosen: bool, kind: str) -> Scored:
    """`columns` are the predictions if `chosen`, and otherwise all that could be. `kind` may be ""."""
    is_class = truth.is_whole or not truth.is_numeric
    if not is_class and kind in ("probabilities", "logits"):
        raise InputError(f"{truth.name} holds fractions, not classes, so it cannot be scored against {kind}")
    if kind in ("labels", "values") or not is_class:
        return _one_to_one(truth, _the_prediction(columns, chosen), kind or "values")
    labels = labels_in(truth, (column.name for column in columns))
    if not labels.names:
        raise InputError(f"{truth.name} holds no labels")
    verdicts = [] if chosen else [c for c in columns if names.is_verdict(c.name) and (c.is_whole or not c.is_numeric)]
    numeric = [column for column in columns if column.is_numeric]
    if family := _family(labels, numeric, chosen):
        return _by_class(family, labels.places_in([labels.key(name) for name in family.classes]), kind)
    if chosen and len(columns) > 1:
        for column in columns:
            column.refuse_words()
        return _by_position(Family(list(columns), [column.name for column in columns], ""), labels, None, kind, True)
    verdict = _most_like(labels, verdicts)
    numeric = [column for column in numeric if column not in verdicts]
    if family := _unmatched_family(numeric):
        try:
            return _by_position(family, labels, verdict, kind, False)
        except InputError as error:
            if kind or not verdict:
                raise
            cause = error.question if isinstance(error, UndecidedError) else error.cause
            return replace(_one_to_one(truth, verdict, "labels"), notice=f"Only labels are scored: {cause}.")
    single = numeric if chosen or len(columns) == 1 else [column for column in numeric if names.is_score(column.name)]
    single = [column for column in single if kind or not column.is_whole or not names.is_verdict(column.name)]
    if len(set(labels.keys)) <= 2 and single and (found := _binary(labels, single, verdict, kind)):
        return found
    if kind:
        raise InputError(f"has no column of {kind} for each of the {len(labels.names):,} classes in {truth.name}")
    return _one_to_one(truth, verdict or _the_prediction(verdicts or columns, chosen), "")


def _the_prediction(columns: Sequence[Column], chosen: bool) -> Column:
    if not columns:
        raise InputError("has no column of predictions")
    if chosen and len(columns) > 1:
        raise InputError(f"labels and values take one predicted column, not {len(columns)}")
    named = [column for column in columns if names.is_verdict(column.name)]
    named = named or [column for column in columns if names.is_score(column.name) or names.truth_rank(column.name)]
    if len(named or columns) > 1:
        choices = [joined([column.name]) for column in named or columns]
        raise UndecidedError("several columns could hold the predictions", "predicted", choices)
    return (named or columns)[0]


def _most_like(labels: Labels, verdicts: Sequence[Column]) -> Column | None:
    """Of pred_id and pred_name, the one written as the truth is."""
    alike = [column for column in verdicts if len(verdicts) == 1 or set(labels_in(column).keys) & set(labels.keys)]
    return alike[0] if len(alike) == 1 else None


def _the_family(families: Sequence[Family]) -> Family | None:
    """Logits lose less to rounding than the probabilities made from them."""
    likely = [family for family in families if family.sums_to(1) or family.sums_to(100)]
    logits = [family for family in families if names.words(family.affix) & names.LOGIT]
    best = logits or likely or families
    if len(best) > 1:
        choices = [joined(column.name for column in family.columns) for family in best]
        raise UndecidedError("several sets of columns could hold the predictions", "predicted", choices)
    return best[0] if best else None


def _family(labels: Labels, numeric: Sequence[Column], chosen: bool) -> Family | None:
    """The columns named after the labels. Features such as x0 and x1 are not classes 0 and 1."""
    families = named_after(labels, numeric)
    if chosen:
        return next((family for family in families if len(family.columns) == len(numeric)), None)
    family = _the_family([one for one in families if not one.affix or names.marks_a_class(one.affix) or one.sums_to(1)])
    if family is None or family.affix or labels.are_whole or family.sums_to(100):
        return family
    # Bare names: a column that is no label may be a class that never came up, or something else altogether.
    certain = [c for c, name in zip(family.columns, family.classes, strict=True) if name in labels.names]
    bounded = [column for column in family.columns if is_bounded(column)]
    options = [
        family.keeping(columns) for columns in (family.columns, bounded, certain) if set(certain) <= set(columns)
    ]
    if summing := [option for option in options if option.sums_to(1) and len(option.columns) > 1]:
        return min(summing, key=lambda option: round(float(np.nanmedian(np.abs(option.totals - 1))), 9))
    if len(certain) == len(family.columns):
        return family
    stray = next(column.name for column in family.columns if column not in certain)
    choices = [joined(column.name for column in columns) for columns in (family.columns, certain)]
    raise UndecidedError(f"{quoted(stray)} is never the truth, so it may not be a class", "predicted", choices)


def _unmatched_family(numeric: Sequence[Column]) -> Family | None:
    families = [
        one for one in named_alike(numeric) if not one.affix or names.marks_a_class(one.affix) or one.sums_to(1)
    ]
    if families:
        return _the_family(families)
    plain = [column for column in numeric if not names.is_known(column.name) and not column.is_whole]
    family = Family(plain, [column.name for column in plain], "")
    return family if len(plain) > 1 and (family.sums_to(1) or not any(c.named for c in plain)) else None


def _by_position(family: Family, labels: Labels, verdict: Column | None, kind: str, chosen: bool) -> Scored:
    """For columns that the labels do not name. A column of predicted labels may show which is which."""
    count = len(family.columns)
    if verdict and (classes := _shown_by(verdict, family, labels)):
        found = _by_class(replace(family, classes=classes), labels.places_in(list(map(labels.key, classes))), kind)
        return replace(found, notice=f"{verdict.name} shows which column is which class.")
    first = next((n for n in (0, 1) if set(labels.keys) <= {str(n + place) for place in range(count)}), None)
    if first is None:
        have = set(map(labels.key, family.classes))
        stray = next((name for name in labels.names if labels.key(name) not in have), labels.names[0])
        raise InputError(f"the label {quoted(stray)} has no column; name each class's column after its label")
    # Label encoders number the classes in sorted order. Where the columns are in another, it could be either.
    numbered = all(map(str.isdecimal, family.classes)) or not any(column.named for column in family.columns)
    if not (chosen or numbered or family.classes == sorted(family.classes)):
        orders = family.columns, sorted(family.columns, key=lambda column: column.name)
        choices = [joined(column.name for column in order) for order in orders]
        raise UndecidedError("the labels are numbers, so the order of the classes is not known", "predicted", choices)
    numbers = [str(first + place) for place in range(count)]
    found = _by_class(replace(family, classes=numbers) if numbered else family, labels.places_in(numbers), kind)
    return replace(found, notice=f"Label {first} is taken to be {family.columns[0].name}, and so on in order.")


def _shown_by(verdict: Column, family: Family, labels: Labels) -> list[str] | None:
    """Each column's class, if the predicted label is always the same where that column is highest."""
    said, scores = labels_in(verdict), _stacked(family.columns)
    clear = (said.codes >= 0) & ((scores == scores.max(axis=1, keepdims=True)).sum(axis=1) == 1)
    pairs = np.unique(scores[clear].argmax(axis=1) * len(said.names) + said.codes[clear]).tolist()
    classes = {pair // len(said.names): said.names[pair % len(said.names)] for pair in pairs}
    if not len(pairs) == len(classes) == len(set(classes.values())):
        return None
    unsaid = [name for name in labels.names if labels.key(name) not in set(map(labels.key, classes.values()))]
    unseen = [place for place in range(len(family.columns)) if place not in classes]
    if unsaid and not len(unsaid) == len(unseen) == 1:
        return None
    classes |= {place: unsaid[0] if unsaid else family.columns[place].name for place in unseen}
    return [classes[place] for place in range(len(family.columns))]


def _stacked(columns: Sequence[Column]) -> Array:
    for column in columns:
        column.refuse_words()
    return np.stack([column.numbers for column in columns]).T


def _by_class(family: Family, targets: Indices, kind: str) -> Scored:
    scores, said = _stacked(family.columns), names.words(family.affix)
    percent = family.sums_to(100) and not said & names.LOGIT
    if not kind:
        if said & names.LOGIT:
            kind = "logits"
        elif percent or family.sums_to(1):
            kind = "probabilities"
        elif family.is_bounded or (said & names.PROBABILITY and (scores > 0).any()):
            raise UndecidedError("the scores do not sum to 1, so they may not be probabilities", "scores", SCORES[:2])
        else:
            kind = "logits"
    if kind == "probabilities" and percent:
        scores = scores / 100
    usable = (targets >= 0) & np.logical_and.reduce([column.is_number for column in family.columns])
    return Scored(kind, family.columns, scores, targets, usable, family.classes)


def _binary(labels: Labels, columns: Sequence[Column], verdict: Column | None, kind: str) -> Scored | None:
    """Two classes and one score, which is the positive class's or else that of whichever was predicted."""
    likely = [column for column in columns if names.words(column.name) & names.PROBABILITY]
    logits = [column for column in columns if names.words(column.name) & names.LOGIT]
    column = _the_prediction(logits or likely or columns, False)
    column.refuse_words()
    score, said = column.numbers, names.words(column.name)
    spelled = dict(zip(labels.keys, labels.names, strict=True))
    picked = labels_in(verdict) if verdict else None
    if picked:
        spelled = dict(zip(picked.keys, picked.names, strict=True)) | spelled
    if len(spelled) > 2 or (column.is_whole and not kind and not said & (names.PROBABILITY | names.LOGIT)):
        return None
    pair = yes_and_no(spelled) or tuple(sorted(spelled))
    own = [key for key in pair if f"_{key}_" in f"_{_spaced(labels.key(column.name))}_"]
    if len(pair) < 2:
        return None
    positive: Any = None
    notice = ""
    if own:
        positive = pair.index(max(own, key=len))
    elif picked:
        picks = picked.places_in(pair)
        low, high = (score[(picks == side) & ~np.isnan(score)] for side in (0, 1))
        if is_bounded(column) and not (score < 0.5).any() and len(low) and not _is_below(low, high, 0.5):
            positive, notice = picks, f"{column.name} is taken as the probability of the predicted class."
        elif len(low) and len(high) and not yes_and_no(pair):
            positive = 1 if low.max() <= high.min() else 0 if high.max() <= low.min() else None
    if positive is None and yes_and_no(pair) and not (said & names.CONFIDENCE and not (score < 0.5).any()):
        positive = 1
    if positive is None:
        if verdict and not kind:
            return None
        example = f"{column.name}_{spelled.get(pair[1], pair[1])}"
        raise InputError(f"nothing says which class {column.name} is for; name it after one, such as {quoted(example)}")
    kind = kind or _binary_kind(column)
    other = np.zeros(len(score)) if kind == "logits" else 1 - np.minimum(score, 1)
    scores = np.where(np.asarray(positive) == 1, [other, score], [score, other]).T
    targets = labels.places_in(pair)
    usable = (targets >= 0) & column.is_number & (np.asarray(positive) >= 0)
    return Scored(kind, [column], scores, targets, usable, [spelled.get(key, key) for key in pair], notice)


def _spaced(key: str) -> str:
    """p(cat) as p_cat_, and p1 as p_1."""
    return re.sub(r"[()\[\]=:]|(?<=[a-z])(?=\d)", "_", key)


def _is_below(low: Array, high: Array, least: float) -> bool:
    """Whether one threshold, above `least`, parts the two."""
    return bool(len(high) > 3 and len(low) > 3 and least <= low.max() < high.min())


def _binary_kind(column: Column) -> str:
    if names.words(column.name) & names.LOGIT:
        return "logits"
    if is_bounded(column):
        return "probabilities"
    raise UndecidedError(f"{column.name} goes outside 0 to 1, so it is no probability", "scores", ("logits", "values"))


def _one_to_one(truth: Column, predicted: Column, kind: str) -> Scored:
    if (kind or _labels_or_values(truth, predicted)) == "values":
        truth.refuse_words()
        predicted.refuse_words()
        usable = truth.is_number & predicted.is_number & ~np.isnan(truth.numbers)
        return Scored("values", [predicted], predicted.numbers, truth.numbers, usable)
    right, said = labels_in(truth), labels_in(predicted)
    both = Labels(list(dict.fromkeys((*right.names, *said.names))), right.codes)
    if len(both.names) > MOST_CLASSES:
        raise InputError(f"has more than the limit of {MOST_CLASSES:,} classes")
    spelled: dict[str, str] = {}
    for key, name in zip(both.keys, both.names, strict=True):
        spelled.setdefault(key, name)
    places = {key: place for place, key in enumerate(spelled)}
    targets, picks = (np.array([*(places[both.key(n)] for n in side.names), -1])[side.codes] for side in (right, said))
    if len(right.names) > 1 and not set(map(both.key, right.names)) & set(map(both.key, said.names)):
        raise InputError(f"{truth.name} and {predicted.name} have no label in common")
    return Scored("labels", [predicted], picks, targets, (targets >= 0) & (picks >= 0), list(spelled.values()))


def _labels_or_values(truth: Column, predicted: Column) -> str:
    """Whole numbers may be either. Classes are few, or often hit exactly."""
    if not (truth.is_numeric and predicted.is_numeric):
        return "labels"
    about_classes = names.is_about_classes(truth.name) or names.is_about_classes(predicted.name)
    if not predicted.is_whole:
        if is_bounded(predicted) and (about_classes or not names.is_verdict(predicted.name)):
            raise UndecidedError(
                f"one column, {predicted.name}, cannot score more than two classes", "scores", ["values"]
            )
        return "values"
    hits = np.mean(truth.numbers == predicted.numbers)
    few = not any((np.abs(column.numbers) > 20).any() for column in (truth, predicted))
    if about_classes or few or hits >= 0.3:
        return "labels"
    if hits <= 0.05:
        return "values"
    raise UndecidedError("whole numbers may be classes or amounts", "scores", SCORES[2:])
