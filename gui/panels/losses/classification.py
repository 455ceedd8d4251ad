"""Binary cross-entropy against the probability or the logit."""

from core.panels.losses.curves import chosen_curves, log_loss_curve
from core.panels.losses.state import Losses
from gui.panels.losses.shared import draw_losses, draw_slopes, loss_plot, mark_point, mark_slopes
from gui.panels.losses.style import HUES
from gui.plot import DASHED, Axis, Hue, Phrase, Plot, Sheet, fitted, plain, say
from gui.plot.prose import Label

_TERMS = {1.0: r"$-\log \pred$", 0.0: r"$-\log(1-\pred)$"}
_LINEAR = {1.0: r"$1-\pred$", 0.0: r"$\pred$"}


def draw(sheet: Sheet, state: Losses) -> None:
    sheet.sentence(*_sentence(sheet, state))
    _write_formulas(sheet, state)
    if state.on_logits:
        logit = abs(sheet.readings.value("logit")) if sheet.shows("logit") else 0
        reach = max(fitted(0, logit)[1], 6.0) if logit > 6 else 6.0
        x, middle, top = Axis(-reach, reach, say("Logit $z$")), 0.0, reach
    else:
        x, middle, top = Axis(0, 1, say(r"Predicted probability $\pred$"), limits=(0, 1)), 0.5, 4.0
    if state.compare:
        top *= 0.9 if state.on_logits else 0.65  # the other losses stay below 1
    y = Axis(1e-3, max(10, 2 * top), log=True) if state.log_axis else Axis(0, sheet.display.shown(top))
    # The other losses have no unit, so beside them it goes on the curve's label.
    y = y._replace(label="Loss") if state.compare else y._replace(label="Cross-entropy", unit=sheet.display.unit)
    plot, slope_box = loss_plot(sheet, state, x, y)

    if not state.compare:
        _draw_terms(sheet, plot, state)
    near = 1e-9 * (plot.x.high - plot.x.low)
    draw_losses(sheet, plot, state, (middle - near, middle), _labels(sheet, state))
    has_floor = 0 < state.label < 1 and sheet.shows("label")
    if has_floor:
        plot.hline("floor", floor := sheet.readings.value("floor"), Hue.BLUE.faint(0.6))
    mark_point(sheet, plot, state, "$z$ = {logit}" if state.on_logits else r"$\pred$ = {probability}")
    if has_floor:
        beside = plot.x.value(plot.frame.left + (0.15 if state.label >= 0.5 else 0.85) * plot.frame.width)
        plot.label("floor", beside, floor, say("floor {floor}"), Hue.BLUE, sides=("s",))
    if slope_box:
        mark_slopes(sheet, draw_slopes(sheet, slope_box, state, x, _slope_axis(sheet, state), jump=middle), state)


def _slope_axis(sheet: Sheet, state: Losses) -> Axis:
    steepest = sheet.display.shown(1.1) if state.on_logits else 10.0
    low, high = -steepest, steepest
    if state.compare and state.label in (0, 1) and sheet.shows("label"):
        # The slopes crowd near 0 and all have one sign, so give that side the room.
        low, high = (low, high / 4) if state.label else (low / 4, high)
    return Axis(low, high, "Slope by the logit" if state.on_logits else "Slope by the probability")


def _labels(sheet: Sheet, state: Losses) -> dict[str, tuple[Label, float]]:
    label = state.label if sheet.shows("label") else 0.5
    own = "Cross-entropy ({unit})" if state.compare else _TERMS.get(label, "")
    labels = {
        "bce": (own, 0.25 if state.compare else 0.42),
        "linear": (_linear(sheet, state), 0.7),
        "zero_one": ("0–1", 0.38),
        "brier": ("Squared", 0.38),
    }
    return {
        name: (say(text) if text else "", along if label >= 0.5 else 1 - along)
        for name, (text, along) in labels.items()
    }


def _linear(sheet: Sheet, state: Losses) -> str:
    return _LINEAR.get(state.label, "Linear") if sheet.shows("label") else "Linear"


def _draw_terms(sheet: Sheet, plot: Plot, state: Losses) -> None:
    """Each of the two terms that is not the loss itself, as a quiet curve."""
    if not sheet.shows("bce_curve", "label"):
        return
    for label, term in _TERMS.items():
        if label != state.label:
            curve = log_loss_curve(label, state.on_logits, sheet.display)
            plot.graph(
                "terms", curve.loss, Hue.MUTED, width=0.5, dash=DASHED, label=say(term),
                label_at=0.2 if label else 0.8, name=plain(f"If the label is {label:.0f}", shows=("bce",)),
            )  # fmt: skip


def _sentence(sheet: Sheet, state: Losses) -> list[Phrase]:
    if state.compare and state.show_brier and state.on_logits and state.slopes:
        return [
            say("At logit {logit}, the slope is {bce_slope} for cross-entropy and {brier_slope} for squared error.")
        ]
    parts = [say("With label {label}, a probability of {probability} costs {bce:unit}.")]
    if 0 < state.label < 1:
        parts.append(say(" The floor is {floor}.", shows=("label",)))
    elif state.probability == 1 - state.label:
        parts.append(say(" Certain and wrong has no finite price.", shows=("bce", "label", "probability")))
    return parts


def _write_formulas(sheet: Sheet, state: Losses) -> None:
    def term(markup: str, weight: float) -> Phrase:
        off = weight == 0 and sheet.shows("label")
        return say(markup, Hue.MUTED if off else Hue.BLUE, struck=off)

    one, zero = state.label, 1 - state.label
    sheet.formula(
        say("$L$ = "),
        term(r"$-\truth\log \pred$ ", one),
        term(r"− $(1-\truth)\log(1-\pred)$", zero),
        say(" ="),
        term("{label} × {if_one}", one),
        term("+ {other_label} × {if_zero}", zero),
        say("= {bce:unit}"),
    )
    others = [say(r"$\pred = 1/(1+e^{-z})$ = {probability}     ")] if state.on_logits else []
    half = r"\tfrac12" if state.half else ""
    formulas = {"linear": _linear(sheet, state), "zero_one": "0–1 loss", "brier": rf"${half}(\pred-\truth)^2$"}
    compared = [name for name in chosen_curves(state, sheet.display) if name in formulas]
    others += [say(f"{formulas[name]} = {{{name}}}     ", HUES[name]) for name in compared]
    if others:
        sheet.formula(*others, id="other_formulas")
