"""Draw an impostor: a freehand wave, snapped onto the samples, beside its spectrum."""

import numpy as np

from core.panels.sampler import chain, impostor
from core.panels.sampler.state import Sampler
from gui.panels.sampler import ranges, spectrum, wave
from gui.panels.sampler.key import Swatch
from gui.panels.sampler.style import IMPOSTOR, OUTPUT, margin
from gui.plot import DASHED, DOTTED, Actions, Axis, Box, Hue, Sheet, plain, say

_WIDEST_BAND = 8


def draw(sheet: Sheet, state: Sampler) -> None:
    _words(sheet, state)
    scale = ranges.full_scale(float(chain.source_partials(state).amplitude.sum()))
    time_box, spectrum_box = sheet.box.split(3, 2, gap=0.6 * sheet.em, wide=1.7)
    _draw_waves(sheet, time_box, state, scale)
    _draw_spectrum(sheet, spectrum_box, state, scale)


def _words(sheet: Sheet, state: Sampler) -> None:
    if state.drawing is None:
        sheet.sentence(say("Draw any wave across the plot. It snaps onto the {sample_count} samples."))
    elif not sheet.shows("impostor_distance"):
        sheet.sentence(say("This wave has the same {sample_count} samples, and nothing above {band_edge:unit}."))
    elif sheet.readings.value("impostor_distance") == 0:
        sheet.sentence(say("With nothing above {nyquist_frequency:unit}, **only one wave** fits these samples."))
    else:
        sheet.sentence(
            say("The impostor fits every sample only by going above {nyquist_frequency:unit}. Narrow its band.")
        )
    sheet.formula(say(r"$\max\,|\text{impostor} - \text{legal}|$ = {impostor_distance}"))
    sheet.note("periodic", "The window is treated as periodic: its end joins its start.")


def _draw_waves(sheet: Sheet, box: Box, state: Sampler, scale: float) -> None:
    legal = Swatch("output_curve", plain("Legal wave"), OUTPUT, 1.15, DASHED)
    layers = [wave.steady_layer(legal, impostor.legal_wave(state))] if state.show_output else []
    if state.drawing is not None:
        swatch = Swatch("impostor_curve", plain("Impostor"), IMPOSTOR, 1)
        layers.insert(0, wave.steady_layer(swatch, impostor.snapped(state)))
    plot = wave.time_plot(sheet, box, state, [layer.swatch for layer in layers], impostor.period(state), 2 * scale)
    pen = Actions(
        trace=lambda time, value: {
            "sampler.drawing": np.round(impostor.with_stroke(state, time, value) / scale, 4) * scale
        }
    )
    plot.grab_background("drawing", "Draw an impostor", pen)
    if state.drawing is not None:
        plot.curve("drawing", impostor.instants(state), impostor.drawn(state), Hue.BORDER.faint(0.7), width=0.33)
    for layer in layers:
        wave.draw_layer(plot, layer)
    wave.draw_samples(sheet, plot, state)


def _draw_spectrum(sheet: Sheet, box: Box, state: Sampler, scale: float) -> None:
    x = Axis(0, 1.04 * _WIDEST_BAND * state.nyquist, "Frequency", "Hz", grid=False)
    plot = sheet.plot("impostor_spectrum", box, x, spectrum.amplitude_axis(sheet, box, scale), margin=margin(sheet))
    edge = state.band * state.nyquist
    spectrum.draw_band(plot, state)
    plot.rects("band_edge", edge, 0, plot.x.high, plot.y.high, Hue.BORDER.faint(0.15))
    plot.vline("band_edge", edge, IMPOSTOR, dash=DOTTED)
    for id, partials, hue, width, marker, shown in (
        ("impostor_curve", impostor.snapped(state), IMPOSTOR, 0.9, "circle", state.drawing is not None),
        ("output_curve", impostor.legal_wave(state), OUTPUT, 0.6, "diamond", state.show_output),
    ):
        if shown:
            present = partials.amplitude > 2e-3 * scale
            lines = partials.frequency[present], partials.amplitude[present]
            spacing = plot.x.length / (x.high * impostor.period(state)) / sheet.em
            spectrum.stems(plot, id, *lines, hue, width=width * min(spacing, 1), marker=marker)
    drag = Actions(drag=lambda at: {"sampler.band": min(max(at.x / state.nyquist, 1), _WIDEST_BAND)}, axes="x")
    height = spectrum.below_top(plot, 1.2)
    plot.handle(
        "band_edge", "Top of the band", edge, height, IMPOSTOR, drag, label=say("Band {band_edge:unit}", IMPOSTOR)
    )
