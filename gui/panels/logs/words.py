"""The sentence, the formulas and the small print of the training logs."""

from core.panels.logs.chart import Chart, Curve
from core.panels.logs.state import Logs
from gui.panels.logs.styles import DIVERGED, Style, shortened
from gui.plot import Hue, Phrase, Sheet, plain, say

_SPACE = " " * 4
_INVITATION = plain("Drop your own training log on the window, or paste its cells. ", Hue.TEXT, bold=True)


def write(sheet: Sheet, state: Logs, chart: Chart, styles: dict[Curve, Style]) -> None:
    invented = say("**Invented runs.** " if len(chart.logs) > 1 else "**An invented run.** ")
    sheet.sentence(*([] if state.runs else [invented]), *_summary(sheet, chart, styles), *_divergence(chart, styles))
    if terms := [*_marked_values(sheet, state, chart, styles), *_smoothing(state)]:
        sheet.formula(*terms)
    invites = not state.runs and sheet.theme.name != "projector" and sheet.shows("invitation")
    if notes := [_INVITATION] * invites + [plain(f"{note} ") for note in _notes(state, chart)]:
        sheet.note("note", *notes)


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


def _divergence(chart: Chart, styles: dict[Curve, Style]) -> list[Phrase]:
    if not (curve := chart.first_to_diverge):
        return []
    who = plain(shortened(curve.run), styles[curve].hue, bold=True) if len(chart.names) > 1 else say("The run")
    parts = who, say(f" diverged at {chart.counter} "), say("**{diverged_at}**", DIVERGED), say(".")
    return [part._replace(shows=("diverged_at",)) for part in parts]


def _marked_values(sheet: Sheet, state: Logs, chart: Chart, styles: dict[Curve, Style]) -> list[Phrase]:
    def term(name: str, id: str, hue: Hue | None = None) -> Phrase:
        missing = sheet.shows(id) and sheet.readings.value(id) is None
        return say(f"{name} = " + ("–" if missing else f"{{{id}}}") + _SPACE, hue)

    letter = "s" if state.smoothing else "L" if chart.shows_losses else "v"
    terms = [
        term(rf"${letter}_\text{{{short}}}$", f"marked_{split}", styles[curve].hue)
        for split, short in (("training", "train"), ("validation", "val"))
        if (curve := chart.beside_leader(split))
    ]
    if len(terms) == 2:
        terms.append(term("gap", "gap"))
    return [say(f"At {chart.counter} {{marked_at}}: "), *terms] if terms else []


def _smoothing(state: Logs) -> list[Phrase]:
    average = r"smoothed $s_t = \Sigma_i\, w^{t-i} v_i \,/\, \Sigma_i\, w^{t-i}$, $w$ = {smoothing:6}"
    return [say(average, Hue.MUTED)] if state.smoothing else []


def _notes(state: Logs, chart: Chart) -> list[str]:
    notes = list(dict.fromkeys(log.notice for log in chart.logs.values() if log.notice))[:2]
    if len(chart.names) > 1 and len(chart.splits) > 1 and "validation" in chart.splits:
        notes.append("Dashed lines are validation.")
    if any(len(curve.line.x) < len(curve.raw.x) for curve in chart.curves):
        notes.append("Lines join the mean of each epoch.")
    if state.log_axis and any(curve.raw.lowest <= 0 for curve in chart.curves):
        notes.append("A log axis cannot show values of 0 or less.")
    if chart.left_out:
        notes.append(f"{chart.left_out:,} more curves are not drawn; switch some runs off to see them.")
    return notes
