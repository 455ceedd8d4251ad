"""Binary cross-entropy against the probability or the logit."""

from core.panels.losses.curves import classification_curves, log_loss_curve
from core.panels.losses.state import Losses
from gui.panels.losses.shared import boxes, draw_losses, draw_slopes, mark_point, mark_slopes
from gui.plot import DASHED, Axis, Hue, Phrase, Plot, Sheet, plain, say

_TERMS = {1.0: r"$-\log \pred$", 0.0: r"$-\log(1-\pred)$"}


def draw(sheet: Sheet, state: Losses) -> None:
    _words(sheet, state)
    curves = classification_curves(state, sheet.display, state.on_logits)
    if not state.compare:
        curves = {"bce": curves["bce"]}
    loss_box, slope_box = boxes(sheet, state, curves)
    if state.on_logits:
        x, middle, steepest = Axis(-6, 6, say("Logit $z$")), 0.0, sheet.display.shown(1.1)
    else:
        x, middle, steepest = Axis(0, 1, say(r"Predicted probability $\pred$"), limits=(0, 1)), 0.5, 10.0
    top = sheet.display.shown(6.0 if state.on_logits else 4.0)
    y = Axis(1e-3, 10, log=True) if state.log_axis else Axis(0, top)
    y = y._replace(label="Loss", unit=sheet.display.unit)
    plot = sheet.plot("loss_plot", loss_box, x, y, zoom="xy", margin=3.2 * sheet.theme.small)

    _draw_terms(sheet, plot, state)
    near = 1e-9 * (plot.x.high - plot.x.low)
    steep_end = 0.25 if state.label >= 0.5 else 0.75
    label_at = {"bce": steep_end, "linear": 0.7, "zero_one": steep_end + 0.05, "brier": steep_end - 0.1}
    draw_losses(plot, state, curves, (middle - near, middle), label_at)
    if 0 < state.label < 1:
        floor = sheet.readings.value("floor")
        plot.hline("floor", floor, Hue.BLUE.faint(0.6))
        plot.label(
            "floor",
            plot.x.value(plot.frame.left + 0.2 * plot.frame.width),
            floor,
            say("floor {floor}"),
            Hue.BLUE,
            sides=("s", "n"),
        )
    mark_point(sheet, plot, state, curves, "$z$ = {logit}" if state.on_logits else r"$\pred$ = {probability}")

    if slope_box:
        y = Axis(-steepest, steepest, "Slope by the logit" if state.on_logits else "Slope by the probability")
        mark_slopes(sheet, draw_slopes(sheet, slope_box, state, curves, x, y, jump=middle), state, curves)


def _draw_terms(sheet: Sheet, plot: Plot, state: Losses) -> None:
    """Each of the two terms that is not the loss itself, as a quiet curve."""
    if not sheet.shows("bce_curve"):
        return
    for label, term in _TERMS.items():
        if label != state.label:
            curve = log_loss_curve(label, state.on_logits, sheet.display)
            plot.graph(
                "terms", curve.loss, Hue.MUTED, width=0.5, dash=DASHED, label=say(term),
                label_at=0.2 if label else 0.8, name=plain(f"If the label is {label:.0f}", shows=("bce",)),
            )  # fmt: skip


def _words(sheet: Sheet, state: Losses) -> None:
    parts = [say("With label {label}, a probability of {probability} costs {bce:unit}.")]
    if 0 < state.label < 1:
        parts.append(say(" No prediction costs less than {floor}."))
    elif state.probability == 1 - state.label:
        parts.append(say(" Being certain and wrong has no finite price.", shows=("bce",)))
    sheet.sentence(*parts)

    def term(markup: str, weight: float) -> Phrase:
        off = weight == 0 and sheet.shows("label")
        return say(markup, Hue.MUTED if off else Hue.BLUE, struck=off)

    one, zero = state.label, 1 - state.label
    sheet.formula(
        say("$L$ ="),
        term(r"$-\truth\log \pred$", one),
        term(r"− $(1-\truth)\log(1-\pred)$", zero),
        say("="),
        term("{label} × {if_one}", one),
        term("+ {other_label} × {if_zero}", zero),
        say("= {bce:unit}"),
    )
