"""The sentence and the formula for each step from the product to binary cross-entropy."""

import math

from core.panels.likelihood import coin
from core.panels.likelihood.readouts import STAGE_READOUTS, superscript
from core.panels.likelihood.state import Likelihood
from gui.panels.likelihood.shared import MODEL
from gui.plot import Phrase, Sheet, say

_SENTENCES = {
    "product": "With μ = {mean}, these tosses have likelihood {true_likelihood}.",
    "log": "The log turns the product into a sum, {log_likelihood:unit}. The peak stays put.",
    "negate": "Negated, the peak is a valley: a summed loss of {nll:unit}.",
    "divide": "Divided by N, it is binary cross-entropy with μ as every prediction: {mean_nll:unit}.",
}
_SHARED, _EACH = r"\mu", r"\pred_i"
_FRONTS = {"log": "", "negate": "-", "divide": r"-\frac{1}{N}"}
_NAMES = {"product": "L", "log": r"\log L", "negate": r"-\log L", "divide": r"-\frac{1}{N}\log L"}
_TERMS = r"{head_count} $\log${mean} + {tail_count} $\log${tail_chance}"
_WORKINGS = {"log": _TERMS, "negate": f"−({_TERMS})", "divide": f"−({_TERMS}) / {{count}}"}


def write(sheet: Sheet, state: Likelihood) -> None:
    sheet.sentence(*_sentence(sheet, state))
    stage, tall = state.stage, sheet.size[1] >= 30 * sheet.em
    name = say(f"${_NAMES[stage]}$ = ")
    body = say(f"${_body(stage, _EACH if state.unlocked else _SHARED)}$ ", MODEL)
    result = say("= {true_likelihood}" if stage == "product" else f"= {{{STAGE_READOUTS[stage]}:unit}}")
    if tall and stage == "divide" and not state.unlocked and state.coin_plots == "curve":
        sheet.formula(say("cross-entropy = "), say(f"${_body(stage, _EACH)}$"), id="cross_entropy_formula")
    if state.unlocked or not (tall and sheet.shows("working")):
        sheet.formula(name, body, result)
    else:
        sheet.formula(name, body)
        sheet.formula(say(f"= {_working(sheet, state)}"), result, id="working")


def _body(stage: str, bias: str) -> str:
    if stage == "product":
        return rf"\prod_i {{{bias}}}^{{\truth_i}}\,(1-{bias})^{{1-\truth_i}}"
    return rf"{_FRONTS[stage]}\sum_i \left[\truth_i\log {bias} + (1-\truth_i)\log(1-{bias})\right]"


def _working(sheet: Sheet, state: Likelihood) -> str:
    """The same formula, with the heads gathered together and the tails too."""
    if state.stage != "product":
        return _WORKINGS[state.stage]
    if not sheet.shows("head_count"):
        return "?"
    heads, tails = map(superscript, coin.counts(state))
    return f"({{mean}}){heads} × ({{tail_chance}}){tails}"


def _sentence(sheet: Sheet, state: Likelihood) -> list[Phrase]:
    score, tally = STAGE_READOUTS[state.stage], coin.counts(state)
    log_likelihood = coin.log_likelihood(state)
    if sheet.shows(score, "mean") and log_likelihood == -math.inf:
        return [say("A toss that happened was given probability 0, so the likelihood is 0 and the loss is ∞.")]
    if sheet.shows(score) and state.stage == "product" and math.exp(log_likelihood) == 0:
        return [
            say("The product is too small for a float, and rounds to 0."),
            say(" Its log is {log_likelihood:unit}."),
        ]
    if state.coin_plots != "curve":
        return [say("After {count} tosses the summed loss is {nll:unit}, and the mean loss {mean_nll:unit}.")]
    if state.unlocked:
        return [
            say("With a bias each, the mean loss is {mean_nll:unit}"),
            say("; with one for all, at least {best_nll}", shows=("best_nll",)),
            say("."),
        ]
    if state.stage == "product" and state.shade_area:
        return [say("The area under the likelihood is {area}"), say(", not 1", shows=("area",)), say(".")]
    if sheet.shows("estimate", "mean", "slope", "data"):
        if not (tally.heads and tally.tails):
            side = "heads" if tally.heads else "tails"
            return [say(f"All {side}: the best μ is {{estimate}}, on the boundary, where the tangent is not flat.")]
        if state.mean == tally.estimate:
            return [say("The tangent is flat at heads / N = {head_count} / {count} = {estimate}: no μ does better.")]
    return [say(_SENTENCES[state.stage])]
