"""The sentence, the formulas with their numbers, and the small print."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.panels.batch.source import loaded
from core.readings import MASK
from gui.panels.batch.digits import short_of_one
from gui.panels.batch.model import Model
from gui.plot import Box, Hue, Phrase, Sheet, plain, say
from gui.plot.fonts import Font
from gui.plot.prose import Label

_MOST_TERMS = 4
_SUM_ACROSS = r"\textstyle -{\sum}_k \truth_k \log \pred_k"


def write_words(models: Sequence[Model]) -> None:
    model, sheet = models[0], models[0].sheet
    _small_print(model)
    if len(models) > 1:
        sheet.sentence(*_comparison(sheet))
        return
    sheet.sentence(*_summary(model))
    examples = model.examples
    if examples.kind == "values":
        sheet.formula(*_cost(model, r"(\pred_i - \truth_i)^2"), say("   with no ½", Hue.MUTED))
    elif examples.has_cross_entropy and examples.class_count == 2 and model.editable:
        _two_formulas(model)
    elif examples.has_cross_entropy:
        if model.editable and (model.state.plots == "grid" or (model.state.plots == "all" and not model.many)):
            sheet.formula(*_one_row(model), id="row_formula")
        cost = _cost(model, r"{\sum}_k \truth_{ik} \log \pred_{ik}", sign="-")
        perplexity = r"$2^{\text{mean}}$" if model.unit == "bits" else r"$e^{\text{mean}}$"
        extra = [say(f"     perplexity {perplexity} = {{perplexity}}")] if model.state.words and model.editable else []
        sheet.formula(*cost, *extra, id="cost_formula")


def _summary(model: Model) -> list[Phrase]:
    examples, summed = model.examples, model.state.reduction == "sum"
    if examples.kind == "labels":
        return [say("{right} of {count} are right: {accuracy}. Labels alone give no cross-entropy.")]
    if examples.kind == "values":
        return [say("Over {count} examples the mean squared error is {mean_loss}, and the mean absolute error "
                    "{mean_absolute_error}.")]  # fmt: skip
    cost = "{total_loss:unit} in all" if summed else "{mean_loss:unit} on average"
    if model.state.words and model.editable:
        return [say(f"The words cost {cost}: a perplexity of {{perplexity:2}}.")]
    subject = "The one example costs" if examples.count == 1 else "The {count} examples cost"
    parts = [say(f"{subject} {cost}, and the accuracy is {{accuracy}}.")]
    if examples.mean_loss == np.inf:
        parts.append(say(" One true class at probability 0 is enough.", shows=("mean_loss", "total_loss")))
    return parts


def _comparison(sheet: Sheet) -> list[Phrase]:
    ids = ("accuracy", "rival_accuracy", "mean_loss", "rival_mean_loss")
    accuracy, rival_accuracy, loss, rival_loss = map(sheet.readings.value, ids)
    parts = [say("A gets {accuracy} right at a mean loss of {mean_loss:unit}; "
                 "B gets {rival_accuracy} at {rival_mean_loss}.")]  # fmt: skip
    if accuracy != rival_accuracy and loss != rival_loss and (accuracy > rival_accuracy) == (loss > rival_loss):
        parts.append(say(" The more accurate model has the higher loss.", shows=ids))
    return parts


def _cost(model: Model, term: str, sign: str = "") -> list[Phrase]:
    if model.state.reduction == "sum":
        return [say(rf"Sum:  $\textstyle {sign}{{\sum}}_i {term}$"), say("= {total_loss:unit}")]
    formula = say(rf"Mean:  $\textstyle {sign}\frac1N{{\sum}}_i {term}$")
    return [formula, say("= {total_loss} ÷ {count}"), say("= {mean_loss:unit}")]


def _probability(model: Model, column: int) -> str:
    if not model.sheet.shows(*model.cell_ids(model.selected, column)):
        return MASK
    return short_of_one(model.examples.probabilities(model.selected)[column])


def _weight(model: Model, column: int) -> str:
    """The selected example's one-hot truth for a class."""
    row = model.selected
    return str(int(model.examples.truth[row] == column)) if model.sheet.shows(model.truth_id(row)) else MASK


def _term(model: Model, column: int) -> str:
    return rf"− {_weight(model, column)} $\log$ {_probability(model, column)}"


def _one_row(model: Model) -> list[Phrase]:
    """With many classes only the true one's term is written, since the others are 0."""
    examples, sheet = model.examples, model.sheet
    columns: Sequence[int] = range(examples.class_count)
    if examples.class_count > (_MOST_TERMS if sheet.box.width > 40 * sheet.em else _MOST_TERMS - 1):
        columns = [examples.truth[model.selected]] if sheet.shows(model.truth_id(model.selected)) else []
    off = [_weight(model, column) == "0" for column in columns]
    terms = [say(_term(model, k), Hue.MUTED if zero else None) for k, zero in zip(columns, off, strict=True)]
    return [
        say(f"{'Word' if model.state.words else 'Example'} {{example}}:  ${_SUM_ACROSS}$"),
        *([say("=")] if terms else []),
        *terms,
        say("= {selected_loss}"),
    ]


def _two_formulas(model: Model) -> None:
    """The selected example and the whole batch, worked by each formula. The second class is label 1."""
    sheet = model.sheet
    if not sheet.shows("formula", "two_formulas"):
        return
    y, p = _weight(model, 1), _probability(model, 1)
    cost = "Sum of all {count}" if model.state.reduction == "sum" else "Mean of all {count}"
    total = "total_loss" if model.state.reduction == "sum" else "mean_loss"
    cards = {
        "categorical": (
            r"-\truth_0\log \pred_0 - \truth_1\log \pred_1",
            f"{_term(model, 0)} {_term(model, 1)} = {{selected_loss}}",
            f"{cost} = {{{total}}}",
        ),
        "binary": (
            r"-(1-\truth)\log(1-\pred) - \truth\log \pred",
            rf"− (1 − {y}) $\log$(1 − {p}) − {y} $\log$ {p} = {{binary_selected_loss}}",
            f"{cost} = {{binary_{total}}}",
        ),
    }
    titles = {
        "categorical": sheet.readings.fill("Categorical, on example {example}"),
        "binary": sheet.readings.fill("Binary: {truth} = 1 means ") + model.examples.class_name(1),
    }
    size = max(round(min(1.25 * sheet.em, sheet.box.width / 38, sheet.box.height / 17.5)), 1)
    strip, sheet.box = sheet.box.cut_top(6.3 * size)
    width = min(strip.width, 56 * size)
    strip = Box(strip.center[0] - width / 2, strip.top, strip.center[0] + width / 2, strip.bottom - 0.4 * size)
    for (name, (formula, worked, mean)), box in zip(
        cards.items(), strip.columns(0.44, 0.56, gap=size / 2), strict=True
    ):
        id = f"{name}_formula"
        area = sheet.area(id, box)
        area.rects(id, *box, Hue.CHROME, radius=size / 3)
        lines: list[tuple[Label, Font]] = [
            (plain(titles[name], bold=True), Font(max(round(0.85 * size), min(size, sheet.theme.small)))),
            *((say(markup), Font(size, serif=True)) for markup in (f"${formula}$", worked, mean)),
        ]
        for number, (label, font) in enumerate(lines):
            # Long numbers shrink their line, since cutting it short would lose the result.
            share = (box.width - size) / sheet.typist.line(label, font).width if font.serif else 1
            fitting = font._replace(size=max(int(font.size * min(share, 1)), 1))
            area.text(id, box.center[0], box.top + (0.9 + 1.38 * number) * size, label, font=fitting)


def _small_print(model: Model) -> None:
    state, sheet = model.state, model.sheet
    if predictions := loaded(state):
        source = predictions.source
        columns = [f"“{name}”" for name in source.predicted]
        listed = ", ".join(columns) if len(columns) <= 3 else f"{len(columns)} columns, {columns[0]} to {columns[-1]}"
        truth = f"“{source.truth}”" if source.truth else "the one-hot columns"
        elsewhere = f" in {Path(source.truth_file).name}" if source.truth_file else ""
        kind = "class labels" if source.scores == "labels" else source.scores
        sheet.note(
            "columns",
            f"{Path(source.file).name}: the truth is {truth}{elsewhere}; the predictions are {listed}, "
            f"read as {kind}. {predictions.notice}",
        )
    elif state.caption:
        sheet.note("caption", state.caption)
