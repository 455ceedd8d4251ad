"""The sentence and the formulas."""

import math

from core.panels.softmax.stages import Stages
from gui.panels.softmax.masks import is_heated, visible
from gui.panels.softmax.style import EXCESS, LOSS, TRUTH
from gui.plot import Hue, Phrase, Sheet, say

_SUM = r"$-\Sigma_k\, \truth_k \log \pred_k$"
_MOST_TERMS = 5
_TERM_WIDTHS = {"−": 8.0, "+": 6.0}
"""In ems. A term after a minus spells out its log."""


def _is_roomy(sheet: Sheet) -> bool:
    return sheet.size[1] > 32 * sheet.em


def for_stages(sheet: Sheet, stages: Stages) -> None:
    show = stages.state.show
    if not {"loss", "trace", "terms", "sigmoid", "gradient"} & {*show}:
        _softmax_words(sheet, stages)
        return
    sheet.sentence(*_loss_sentence(sheet, stages))
    binary = stages.state.count == 2 and "sigmoid" in show
    soft = stages.true_class is None and sheet.shows("shares")
    _sum_formulas(sheet, stages, r"$\log$ {{probabilities.{0}}}", "−", _is_roomy(sheet) or (soft and not binary))
    if binary:
        sheet.formula(
            say(r"$L$ = $-\truth\log \pred-(1-\truth)\log(1-\pred)$ = {bce},"),
            say(r"with $\truth$ = {shares.1}, $\pred=\sigma(z)$ = {sigmoid}"),
            id="binary_formula",
        )


def for_bits(sheet: Sheet, stages: Stages) -> None:
    sheet.sentence(
        say(r"A code built for $\pred$ spends {cross_entropy:unit} a symbol. One built for $\truth$ spends {entropy}."),
        *([say(" Drag the target to send other symbols.", shows=("shares",))] * (stages.true_class is not None)),
    )
    _sum_formulas(sheet, stages, "{{code_lengths.{0}}}", "+", split=True)


def _sum_formulas(sheet: Sheet, stages: Stages, factor: str, sign: str, split: bool) -> None:
    """The sum with its numbers and, if `split`, its two parts in a row above."""
    opening, width = [say("$L$ ="), say(_SUM)], sheet.box.width / sheet.em - 8
    if split and sheet.shows("split_formula"):
        parts = [say("entropy {entropy}", TRUTH), say("+"), say("KL {kl}", EXCESS)]
        sheet.formula(*opening, say("="), *parts, id="split_formula")
        opening = [say("$L$")]
    elif width - 9 < stages.state.count * _TERM_WIDTHS[sign] <= width and sheet.size[1] > 28 * sheet.em:
        sheet.formula(*opening, id="sum_formula")  # in a row of its own, so that every term fits
        opening = [say("$L$")]
    else:
        width -= 9
    terms = _terms(sheet, stages, factor, sign, int(width / _TERM_WIDTHS[sign]))
    sheet.formula(*opening, say("="), *terms, say("="), say("**{cross_entropy:unit}**", LOSS), id="sum_formula")


def _terms(sheet: Sheet, stages: Stages, factor: str, sign: str, room: int) -> list[Phrase]:
    """Each class's share times `factor`. Terms that the target switches off are struck out, or counted if many."""
    count, room = stages.state.count, min(max(room, 3), _MOST_TERMS)
    knows = len(visible(sheet, count, "shares")) == count
    listed = range(count) if count <= room else (stages.possible.tolist() if knows else range(count))[: room - 1]
    terms: list[Phrase] = []
    for index in listed:
        off = knows and stages.target[index] == 0
        lead = f"{sign} " if terms or sign == "−" else ""
        text = f"{lead}{{shares.{index + 1}}} × {factor.format(index + 1)}"
        terms.append(say(text, Hue.MUTED if off else None, struck=off))
    if rest := count - len(listed):
        off = knows and len(listed) == len(stages.possible)
        terms.append(say(f"{sign} {rest:,} {'zero' if off else 'more'} terms", Hue.MUTED, struck=off))
    return terms


def _loss_sentence(sheet: Sheet, stages: Stages) -> list[Phrase]:
    steps = stages.state.steps
    start = say("After {steps} step" + "s" * (steps > 1) + " the " if steps else "The ")
    if not sheet.shows("shares"):
        return [start, say("loss is {cross_entropy:unit}.")]
    if stages.true_class is None:
        parts = [start, say("loss is {cross_entropy:unit}. Against this soft target it cannot fall below {entropy}.")]
    else:
        parts = [start, say("true class, {true_class}, gets {true_probability}, which costs {cross_entropy:unit}.")]
    if math.isinf(stages.cross_entropy):
        parts.append(say(" Ruling out what can happen has no finite price.", shows=("cross_entropy",)))
    return parts


def _softmax_words(sheet: Sheet, stages: Stages) -> None:
    heated = is_heated(sheet, stages.state)
    opening, power = ("At temperature {temperature}, softmax", "/T") if heated else ("Softmax", "")
    sheet.sentence(say(f"{opening} turns the logits into probabilities that sum to 1."))
    number = (stages.true_class or 0) + 1 if sheet.shows("shares") else 1
    # Probabilities that were given are their own exponentials.
    given = () if stages.state.probabilities is None else (f"probabilities.{number}",)
    sheet.formula(
        say(rf"$\pred_k = e^{{z_k{power}}} \,/\, \Sigma_j\, e^{{z_j{power}}}$,"),
        say(f"so {{classes.{number}}} gets"),
        say(f"{{exponentials.{number}}}", shows=given),
        say(f"/ {{total}} = {{probabilities.{number}}}"),
    )
