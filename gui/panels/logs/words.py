"""The sentence, the formulas and the small print of the training logs."""

from core.panels.logs.chart import Chart, Curve
from core.panels.logs.state import Logs
from gui.panels.logs.styles import DIVERGED, Style, shortened
from gui.plot import Hue, Phrase, Sheet, plain, say


def write(sheet: Sheet, state: Logs, chart: Chart, styles: dict[Curve, Style]) -> None:
    invented = say("**Invented runs.** " if len(chart.logs) > 1 else "**An invented run.** ")
    sheet.sentence(*([] if state.runs else [invented]), *_summary(sheet, chart, styles), *_divergence(chart))
    if terms := [*_marked_values(sheet, chart, styles), *_smoothing(state)]:
        sheet.formula(*terms)
    if notes := _notes(state, chart):
        sheet.note("note", " ".join(notes))
    if not state.runs:
        sheet.note(
            "invitation", plain("Drop your own training log on the window, or paste its cells.", Hue.TEXT, bold=True)
        )


def _summary(sheet: Sheet, chart: Chart, styles: dict[Curve, Style]) -> list[Phrase]:
    leader = chart.leader
    if leader is None:
        return [say("Every run is switched off.")]
    if not leader.series.count:
        return []
    hue, kind = styles[leader].hue, "" if leader.series.split == "training" else f"{leader.series.split} "
    name = kind + shortened(leader.quantity)
    if leader.best is None:
        return [plain(f"The {name} ends at "), say("**{last}**", hue), say(". ")]
    several = len({curve.run for curve in chart.curves}) > 1
    parts = [plain(f"The {leader.better} {name} is "), say("**{best}**", hue), say(f", at {chart.counter} {{best_at}}")]
    if several:
        parts += [say(", in ", shows=("best",)), plain(shortened(leader.run), hue, bold=True, shows=("best",))]
    if leader.series.last != leader.best.y and sheet.shows("best", "best_at"):
        parts += [say("; it ends at "), say("**{last}**", hue)]
    return [*parts, say(". ")]


def _divergence(chart: Chart) -> list[Phrase]:
    if not (curve := chart.first_to_diverge):
        return []
    who = f"The run {shortened(curve.run)}" if len(chart.names) > 1 else "The run"
    return [
        plain(f"{who} diverged at {chart.counter} ", shows=("diverged_at",)),
        say("**{diverged_at}**", DIVERGED, shows=("diverged_at",)),
        say(".", shows=("diverged_at",)),
    ]


def _marked_values(sheet: Sheet, chart: Chart, styles: dict[Curve, Style]) -> list[Phrase]:
    terms = []
    for split, symbol in (("training", r"L_\text{train}"), ("validation", r"L_\text{val}")):
        if curve := chart.beside_leader(split):
            symbol = symbol if chart.quantity == "loss" else symbol.replace("L", "v", 1)
            known = sheet.readings.value(f"marked_{split}") is not None
            terms.append(say(f"${symbol}$ = " + (f"{{marked_{split}}}" if known else "–") + "     ", styles[curve].hue))
    if len(terms) == 2:
        terms.append(say("gap = " + ("–" if sheet.readings.value("gap") is None else "{gap}") + "     "))
    return terms


def _smoothing(state: Logs) -> list[Phrase]:
    average = r"$s_t = \sum_i w^{t-i} v_i \,/\, \sum_i w^{t-i}$,  $w$ = {smoothing:6}"
    return [say(average, Hue.MUTED)] if state.smoothing else []


def _notes(state: Logs, chart: Chart) -> list[str]:
    notes = list(dict.fromkeys(log.notice for log in chart.logs.values() if log.notice))[:2]
    if len(chart.names) > 1 and any(curve.series.split == "validation" for curve in chart.curves):
        notes.append("Dashed lines are validation.")
    if any(len(curve.line.x) < len(curve.raw.x) for curve in chart.curves):
        notes.append("Lines join the mean of each epoch.")
    if state.log_axis and any(curve.raw.lowest <= 0 for curve in chart.curves):
        notes.append("A log axis cannot show values of 0 or less.")
    if chart.left_out:
        notes.append(f"{chart.left_out:,} more curves are not drawn; switch some runs off to see them.")
    return notes
