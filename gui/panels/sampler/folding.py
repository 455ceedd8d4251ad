"""The folding diagram: where each source frequency lands."""

from core.maths import sampling
from core.panels.sampler import chain, spectrum
from core.panels.sampler.state import Sampler
from gui.panels.sampler import ranges, tones
from gui.panels.sampler.masks import shows_aliases
from gui.panels.sampler.style import NYQUIST, OUTPUT, SAMPLES, SOURCE, margin
from gui.plot import DOTTED, Axis, Box, Hue, Sheet, say


def draw(sheet: Sheet, box: Box, state: Sampler) -> None:
    x = ranges.frequency_axis(sheet, state)._replace(label="Source frequency")
    known = sheet.shows("nyquist_frequency")
    y = Axis(0, ranges.rounded_up(1.4 * state.nyquist) if known else x.high / 2, "Looks like", "Hz")
    plot = sheet.plot("folding", box, x, y, zoom="x", zoom_id="spectrum", margin=margin(sheet))
    if not known:
        return
    plot.rects("nyquist_frequency", 0, 0, state.nyquist, plot.y.high, NYQUIST.faint(0.07))
    plot.vline("nyquist_frequency", state.nyquist, NYQUIST)
    plot.vline("rate", state.rate, SAMPLES.faint(0.7), dash=DOTTED)
    corners = spectrum.fold_corners(state.rate, plot.x.low, plot.x.high)
    if corners is None:
        plot.rects("fold_curve", plot.x.low, 0, plot.x.high, state.nyquist, OUTPUT.faint(0.3))
    else:
        plot.curve("fold_curve", corners, sampling.alias_frequency(corners, state.rate), OUTPUT, width=0.8)
    if not (shows_aliases(sheet, state) and sheet.shows("frequencies", "fold_points")):
        return
    frequency, alias = chain.source_partials(state).frequency, chain.output_partials(state).frequency
    index, heard = chain.focus(state), chain.survives(state)
    plot.segments("fold_points", frequency[index], 0, frequency[index], alias[index], SOURCE)
    plot.segments("fold_points", 0, alias[index], frequency[index], alias[index], OUTPUT, dash=DOTTED)
    plot.dots("fold_points", frequency[~heard], alias[~heard], Hue.MUTED, size=0.8, hollow=True)
    plot.dots("fold_points", frequency[heard], alias[heard], SOURCE, size=0.9, name="Looks like")
    for tone in range(tones.draggable(state)):
        actions = tones.actions(plot, state, tone, sets_amplitude=False)
        plot.handle(f"fold_points.{tone + 1}", f"Tone {tone + 1}", frequency[tone], alias[tone], SOURCE, actions)
    words = say("{frequency:unit} → {alias:unit}")
    plot.label("fold_points", frequency[index], alias[index], words, sides=("ne", "nw", "n", "e", "w"))
