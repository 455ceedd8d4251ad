"""The sentence and the formulas."""

import math

from core.panels.softmax.stages import Stages
from gui.panels.softmax.style import EXCESS, LOSS, TRUTH
from gui.plot import Hue, Phrase, Sheet, say

_SUM = r"$-\textstyle\sum_k \truth_k \log \pred_k$"
_MOST_TERMS = 5


def _is_roomy(sheet: Sheet) -> bool:
    return sheet.size[1] > 32 * sheet.em


def for_stages(sheet: Sheet, stages: Stages) -> None:
    show = stages.state.show
    if not {"loss", "trace"} & {*show}:
        _softmax_words(sheet, stages)
        return
    sheet.sentence(*_loss_sentence(sheet, stages))
    binary = stages.state.count == 2 and "sigmoid" in show
    terms = _terms(sheet, stages, r"$\log$ {{probabilities.{0}}}", "−")
    sheet.formula(say("$L$ ="), say(_SUM), say("="), *terms, say("= {cross_entropy:unit}"))
    if binary:
        sheet.formula(
            say(r"$L$ = $-\truth\log \pred-(1-\truth)\log(1-\pred)$ = {bce:unit},"),
            say(r"with $\truth$ = {shares.1} and $\pred=\sigma(z)$ = {sigmoid}"),
            id="binary_formula",
        )
    if _is_roomy(sheet) or (stages.true_class is None and not binary and sheet.shows("target")):
        sheet.formula(say("$L$ ="), *_split(), id="split_formula")


def _split() -> list[Phrase]:
    return [say("entropy {entropy}", TRUTH), say("+"), say("KL {kl}", EXCESS)]


def _loss_sentence(sheet: Sheet, stages: Stages) -> list[Phrase]:
    steps = stages.state.steps
    start = say("After {steps} step" + "s" * (steps > 1) + " the " if steps else "The ")
    if not sheet.shows("target"):
        return [start, say("loss is {cross_entropy:unit}.")]
    if stages.true_class is None:
        parts = [start, say("loss is {cross_entropy:unit}. Against this soft target it cannot fall below {entropy}.")]
    else:
        parts = [start, say("true class, {true_class}, gets {true_probability}, which costs {cross_entropy:unit}.")]
    if math.isinf(stages.cross_entropy):
        parts.append(say(" Ruling out what can happen has no finite price.", shows=("cross_entropy",)))
    return parts


def _softmax_words(sheet: Sheet, stages: Stages) -> None:
    state = stages.state
    number = (stages.true_class or 0) + 1 if sheet.shows("target") else 1
    heat = "" if state.temperature == 1 and sheet.shows("temperature") else "At temperature {temperature}, "
    sheet.sentence(say(f"{heat}{'s' if heat else 'S'}oftmax turns the logits into probabilities that sum to 1."))
    power = "/T" if heat else ""
    sheet.formula(
        say(f"$\\pred_k = e^{{z_k{power}}} \\,/\\, \\textstyle\\sum_j e^{{z_j{power}}}$,  "),
        say(f"so {{classes.{number}}} gets"),
        say(f"{{exponentials.{number}}} / {{total}} = {{probabilities.{number}}}"),
    )


def _terms(sheet: Sheet, stages: Stages, factor: str, sign: str) -> list[Phrase]:
    """Each class's share times `factor`. Terms that the target switches off are struck out, or counted if many."""
    count = stages.state.count
    room = min(max(int((sheet.box.width / sheet.em - 18) / 7.5), 3), _MOST_TERMS)
    room = _MOST_TERMS if _is_roomy(sheet) else room
    knows = sheet.shows("shares", *(f"shares.{index + 1}" for index in range(min(count, _MOST_TERMS))))
    listed = range(count) if count <= room else (stages.possible if knows else range(count))[: room - 1]
    terms = []
    for index in listed:
        off = knows and stages.target[index] == 0
        lead = f"{sign} " if terms or sign == "−" else ""
        text = f"{lead}{{shares.{index + 1}}} × {factor.format(index + 1)}"
        terms.append(say(text, Hue.MUTED if off else None, struck=off))
    if rest := count - len(listed):
        off = knows and len(listed) == len(stages.possible)
        text = f"{sign} {rest:,} {'zero' if off else 'more'} terms"
        terms.append(say(text, Hue.MUTED, struck=off))
    return terms


def for_bits(sheet: Sheet, stages: Stages) -> None:
    sheet.sentence(
        say(r"Symbols from $\truth$, in a code built for $\pred$, take {cross_entropy:unit} each on average. "),
        say(r"A code built for $\truth$ takes {entropy}."),
    )
    terms = _terms(sheet, stages, "{{code_lengths.{0}}}", "+")
    sheet.formula(say(_SUM), say("="), *terms, say("= {cross_entropy:unit}"))
    sheet.formula(say("area {cross_entropy}", LOSS), say("="), *_split(), id="split_formula")
