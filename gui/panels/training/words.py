"""The sentence and the formulas."""

from core.panels.training.descent import is_ill_conditioned
from core.panels.training.optimum import optimum
from core.panels.training.readouts import descent_status, parts, shown_id, shown_weights
from core.panels.training.state import Training
from gui.panels.training.example import draw_example
from gui.panels.training.style import LOSS_HUES, RunStyle
from gui.plot import Phrase, Sheet, say

_NAMES = {
    "squared": "squared error",
    "absolute": "absolute error",
    "huber": "Huber loss",
    "cauchy": "the heavy-tailed loss",
    "bce": "cross-entropy",
}
_SHAPES = {"constant": "constant", "line": "line", "logistic": "sigmoid"}
_MODELS = {"constant": r"\pred = b", "line": r"\pred = b + wx", "logistic": r"\pred = \sigma(b + wx)"}
_GAP = "   "


def write(sheet: Sheet, state: Training) -> None:
    sheet.sentence(*(_descent(sheet, state) if state.descends else _fit(sheet, state)))
    exists = shown_weights(state) is not None
    worked = state.example if state.is_logistic and exists and sheet.shows("example") else None
    if worked is None or sheet.box.height >= 28 * sheet.em:
        _cost_formula(sheet, state, exists)
    if worked is not None:
        draw_example(sheet, state, worked)


def scored_by(state: Training, runs: list[RunStyle]) -> str:
    """Words to follow "cost" where runs on other losses share the plot."""
    return f" by {_NAMES[state.loss]}" if len({run.plan.problem.loss for run in runs}) > 1 else ""


def _fit(sheet: Sheet, state: Training) -> list[Phrase]:
    if len(state.fitted_losses) > 1:
        return [*_comparison(state), *_caveats(sheet, state)]
    if optimum(state.problem).weights is None:
        return _caveats(sheet, state) or [say("Which sigmoid fits these points best?")]
    name, shape = _NAMES[state.loss], _SHAPES[state.model]
    known_as = {"squared": ", the mean", "absolute": ", the median"}.get(state.loss, "")
    if state.model == "constant":
        lead = [say(f"The best constant under {name} is {{optimum.1}}"), say(known_as, shows=("optimum.1",)), say(".")]
    else:
        lead = [say(f"The best {shape} under {name} has a mean loss of {{lowest_cost:unit}}.")]
    return [*lead, *_caveats(sheet, state)]


def _comparison(state: Training) -> list[Phrase]:
    if any(optimum(state.problem_with(loss)).weights is None for loss in state.fitted_losses):
        return []
    what, at = ("constant", 1) if state.model == "constant" else ("slope", 2)
    fits = f"{{squared_fit.{at}}} by squared error, {{absolute_fit.{at}}} by absolute error"
    return [say(f"The best {what} is {fits} and {{huber_fit.{at}}} by Huber.")]


def _caveats(sheet: Sheet, state: Training) -> list[Phrase]:
    """Why the optimum is missing, or is not the only one."""
    if not sheet.shows("status", *parts("optimum")):
        return []
    best = optimum(state.problem)
    if best.limit and best.status == "separable" and best.limit.left == best.limit.right:
        return [say(" Every label is the same, so there is no finite optimum: a surer prediction always costs less.")]
    if best.status == "separable":
        return [say(" The classes are separable, so there is no finite optimum: a steeper sigmoid always costs less.")]
    if best.status == "unbounded":
        return [say(f" Under {_NAMES[state.loss]} a sharp step beats every sigmoid, so there is no finite optimum.")]
    if best.status == "out_of_range":
        return [say(" The best slope is too large for a floating-point number.")]
    tied = [
        loss
        for loss in state.fitted_losses
        if optimum(state.problem_with(loss)).status == "not_unique" and sheet.shows(*parts(f"{loss}_fit"))
    ]
    if tied and state.model != "constant" and state.x.min() == state.x.max():
        return [say(" Every point has the same $x$, so the optimum is not unique: any slope does as well.")]
    if tied and best.other_valleys and best.status == "not_unique":
        return [say(" The optimum is not unique: two valleys are equally deep.")]
    if tied:
        names = " and ".join(_NAMES[loss] for loss in tied)
        return [say(f" The optimum is not unique under {names}: this is the middle of many that tie.")]
    return [say(" The cost has more than one valley.")] if best.other_valleys else []


def _descent(sheet: Sheet, state: Training) -> list[Phrase]:
    trouble = descent_status(state)
    limit = say(" Full-batch descent is stable below a learning rate of {rate_limit}.")
    advice = limit if state.problem.is_quadratic else say(" Lower the learning rate.")
    if trouble == "diverged":
        if not sheet.shows("status"):
            return [say("This is step {steps}.")]
        return [say("Descent has diverged: each step overshot by more than the last."), advice]
    steps = "1 step" if state.steps == 1 and sheet.shows("steps") else "{steps} steps"
    lead = say(f"After {steps} the cost is {{cost:unit}}" if state.steps else "At the start the cost is {cost:unit}")
    if trouble != "ok" and sheet.shows("status", "cost"):
        if trouble == "diverging":
            return [lead, say(", and descent is diverging."), advice]
        if trouble == "trapped":
            return [
                lead,
                say(", not {lowest_cost}", shows=("lowest_cost",)),
                say(": descent is stuck in a local minimum."),
            ]
        cause = "the steps overshoot" if state.batch_count == len(state.x) else "the steps are too long or too noisy"
        return [lead, say(f", more than at the start: {cause}.")]
    if optimum(state.problem).weights is None:
        return [lead, say("."), *_caveats(sheet, state)]
    known = "possible" if state.problem.is_convex else "found"
    lowest = say(f"; the lowest {known} is {{lowest_cost}}", shows=("lowest_cost",))
    crawls = say(" Descent crawls, because $x$ is not centred and scaled.")
    return [lead, lowest, say("."), *(_caveats(sheet, state) or [crawls] * is_ill_conditioned(state.problem))]


def _cost_latex(state: Training) -> str:
    error = r"\pred_i - \truth_i"
    mean = r"\tfrac1N \Sigma\, "
    return {
        "squared": mean + (r"\tfrac12" if state.half else "") + f"({error})^2",
        "absolute": f"{mean}|{error}|",
        "huber": rf"{mean}\mathrm{{huber}}_\delta({error})",
        "cauchy": rf"{mean}\tfrac12\delta^2 \ln(1 + ({error})^2/\delta^2)",
        "bce": rf"{{-}}{mean}[\truth_i\log \pred_i + (1-\truth_i)\log(1-\pred_i)]",
    }[state.loss]


def _cost_formula(sheet: Sheet, state: Training, exists: bool) -> None:
    hue, source = LOSS_HUES[state.loss], shown_id(state)
    model = f"${_MODELS[state.model]}$"
    cost = f"cost = ${_cost_latex(state)}$"
    if not exists:
        sheet.formula(say(model + _GAP), say(cost, hue))
        return
    if state.model == "constant":
        weights = [say(f"{model} = {{{source}.1}}{_GAP}")]
    else:
        weights = [say(model + _GAP), say(f"$b$ = {{{source}.1}}{_GAP}"), say(f"$w$ = {{{source}.2}}{_GAP}")]
    sheet.formula(*weights, say(cost + (" = {cost:unit}" if state.descends else " = {lowest_cost:unit}"), hue))
