"""The sentence and the formula for each step from the product to binary cross-entropy."""

import math

from core.panels.likelihood import coin
from core.panels.likelihood.readouts import STAGE_READOUTS
from core.panels.likelihood.state import Likelihood
from gui.panels.likelihood.shared import MODEL
from gui.plot import Phrase, Sheet, say

_SENTENCES = {
    "product": "With μ = {mean}, these tosses have likelihood {true_likelihood}.",
    "log": "The log turns the product into a sum, {log_likelihood:unit}, and leaves the peak in place.",
    "negate": "Negated, the peak is a valley: a summed loss of {nll:unit}.",
    "divide": "Divided by N it is binary cross-entropy, {mean_nll:unit}, with μ as every prediction.",
}
_FRONTS = {"log": "", "negate": "-", "divide": r"-\frac{1}{N}"}
_NAMES = {"log": r"\log L", "negate": r"-\log L", "divide": r"-\frac{1}{N}\log L"}


def write(sheet: Sheet, state: Likelihood) -> None:
    sheet.sentence(*_sentence(sheet, state))
    bias = r"\pred_i" if state.unlocked else r"\mu"
    score = STAGE_READOUTS[state.stage]
    if state.stage == "product":
        name, body = "L", rf"\prod_i {bias}^{{\truth_i}}\,(1-{bias})^{{1-\truth_i}}"
        if state.unlocked:
            body = body.replace(r"\pred_i^", r"{\pred_i}^")
        result = "= {true_likelihood}"
    else:
        terms = rf"\truth_i\log {bias} + (1-\truth_i)\log(1-{bias})"
        name, body = _NAMES[state.stage], rf"{_FRONTS[state.stage]}\sum_i \left[{terms}\right]"
        result = f"= {{{score}:unit}}"
    sheet.formula(say(f"${name}$ ="), say(f"${body}$", MODEL), say(result))


def _sentence(sheet: Sheet, state: Likelihood) -> list[Phrase]:
    score, tally = STAGE_READOUTS[state.stage], coin.counts(state)
    log_likelihood = coin.log_likelihood(state)
    if sheet.shows(score, "mean") and log_likelihood == -math.inf:
        return [say("A toss that happened was given probability 0, so the likelihood is 0 and the loss is ∞.")]
    if sheet.shows(score) and state.stage == "product" and math.exp(log_likelihood) == 0:
        return [
            say("The product, {true_likelihood}, is too small for a computer's numbers and becomes 0."),
            say(" Its log, {log_likelihood:unit}, is no trouble."),
        ]
    if state.unlocked:
        return [
            say("Each toss has its own bias, as a classifier predicts. The mean loss is {mean_nll:unit}"),
            say("; the best shared bias costs {best_nll}", shows=("best_nll",)),
            say("."),
        ]
    if state.stage == "product" and state.shade_area:
        return [say("The area under the likelihood is {area}, not 1: it is no probability distribution over μ.")]
    if sheet.shows("estimate", "mean"):
        if not (tally.heads and tally.tails):
            side = "heads" if tally.heads else "tails"
            return [say(f"All {side}: the best μ is {{estimate}}, on the boundary, where the tangent is not flat.")]
        if state.mean == tally.estimate:
            return [say("The tangent is flat at heads / N = {head_count} / {count} = {estimate}: no μ does better.")]
    return [say(_SENTENCES[state.stage])]
