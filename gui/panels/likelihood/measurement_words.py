"""The sentence and the formula that tie a density to its loss."""

from core.panels.likelihood.state import Likelihood
from gui.panels.likelihood.shared import MODEL
from gui.plot import Phrase, Sheet, say

SCALE_SYMBOLS = {"gaussian": r"\sigma", "laplace": "b", "shaped": "s"}

_SENTENCES = {
    "Gaussian": "Gaussian noise gives squared error. The best μ is the mean, {estimate}.",
    "Laplace": "Laplace noise gives absolute error. The best μ is the median, {estimate}.",
    "Huber": "This noise gives the Huber loss, which caps each pull. The best μ is {estimate}.",
    "in-between": "With these tails, a far point's pull grows only slowly. The best μ is {estimate}.",
    "heavy-tailed": "With heavy tails, a further point pulls less. The best μ is {estimate}.",
}
_PENALTIES = {
    "Gaussian": r"\tfrac12 z^2",
    "Laplace": "|z|",
    "Huber": r"\tfrac{1}{\delta}\,\mathrm{Huber}_\delta(z)",
}


def write(sheet: Sheet, state: Likelihood) -> None:
    sheet.sentence(*_sentence(sheet, state))
    per_bit = r"\ln 2" if sheet.display.unit == "bits" else ""
    if state.model == "gaussian":
        factor, error, constant = rf"\sigma^2{per_bit}", r"\tfrac12(x-\mu)^2", r"\log(\sigma\sqrt{2\pi})"
    elif state.model == "laplace":
        factor, error, constant = f"b{per_bit}", r"|x-\mu|", r"\log(2b)"
    else:
        factor, error, constant = per_bit, _PENALTIES.get(state.noise.name, r"\rho(z)"), r"\log(sZ)"
    terms = [say(r"$-\log f(x)$ = "), say(rf"$\frac{{1}}{{{factor}}}$ ×")][: 2 if factor else 1]
    terms += [say(f"${error}$", MODEL), say(f" + ${constant}$")]
    if state.model == "shaped":
        terms.append(say(r"  with $z = (x-\mu)/s$"))
    sheet.formula(*terms)
    if sheet.size[1] >= 24 * sheet.em:
        error = "{mean_error:4} / {divisor:4}" if factor else "{mean_error}"
        negative = sheet.shows("constant") and sheet.readings.value("constant") < 0
        constant = "({constant})" if negative else "{constant}"
        sheet.formula(say("mean loss ="), say(f"{error} + {constant}"), say("= {mean_nll:unit}"), id="working")
    if state.model == "shaped" and sheet.size[1] >= 24 * sheet.em:
        words = r"The loss is a parabola out to $|z| = \delta$, and then grows like $|z|^\alpha/\alpha$."
        sheet.note("penalty_note", say(words))


def _sentence(sheet: Sheet, state: Likelihood) -> list[Phrase]:
    if state.shows_mass:
        return [say("The density peaks at {peak_density}. Only an area is a probability: here {mass}.")]
    if not sheet.shows("shape"):
        return [say("The best μ is {estimate}.")]
    parts = [say(_SENTENCES[state.noise.name])]
    if sheet.readings.value("status") == "tied":
        others = " Another valley is just as deep." if state.noise.tails < 1 else " Its neighbours are just as good."
        parts.append(say(others, shows=("status",)))
    elif sheet.readings.value("mean_nll") < 0:
        parts.append(say(" A density above 1 makes the loss negative.", shows=("mean_nll",)))
    return parts
