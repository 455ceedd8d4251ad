"""The wave against time: source, samples, output and error."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.maths import sampling
from core.numbers import round_step, snapped
from core.panels.sampler import chain, traces
from core.panels.sampler.state import Sampler
from core.panels.sampler.traces import Wave, Window
from core.state.params import Patch
from gui.panels.sampler import key, ranges
from gui.panels.sampler.key import Swatch
from gui.panels.sampler.style import ERROR, FILTERED, OTHERS, OUTPUT, SAMPLES, SOURCE, margin
from gui.plot import DASHED, DOTTED, SOLID, Actions, At, Axis, Box, Hue, Plot, Sheet, plain, say

_MOST_PULSES = 32
_CLOSEST_SAMPLES = 4
"""Pixels. Closer dots would merge into patterns that are not in the samples."""


class Layer(NamedTuple):
    """`exact` answers to hovering, unless the readout `reading` is masked. `fill` is an envelope's strength."""

    swatch: Swatch
    wave: Callable[[Window], Wave]
    exact: Callable[[Array], Array]
    reading: str
    fill: float = 0.3


def steady_layer(swatch: Swatch, partials: sampling.Partials) -> Layer:
    return Layer(swatch, lambda _: traces.of_partials(partials), partials.at, swatch.id)


def draw(sheet: Sheet, box: Box, state: Sampler) -> None:
    layers = [layer for layer in _layers(sheet, state) if sheet.shows(layer.swatch.id)]
    plot = time_plot(sheet, box, state, [layer.swatch for layer in layers], state.duration, _reach(sheet, state))
    if state.quantise:
        _draw_levels(plot, state)
    for layer in layers:
        if layer.swatch.id == "output_curve" and state.reconstruction == "sinc" and state.show_pulses:
            _draw_pulses(sheet, plot, state)
        draw_layer(plot, layer)
    draw_samples(sheet, plot, state)
    if state.show_samples:
        _grab_samples(plot, state)
    if state.show_probe or state.is_sweep:
        _draw_probe(sheet, plot, state)


def time_plot(sheet: Sheet, box: Box, state: Sampler, swatches: list[Swatch], end: float, reach: float) -> Plot:
    dots = [Swatch("samples", plain("Samples"), SAMPLES)] if state.show_samples else []
    box = key.draw(sheet, box, "Signal", [*swatches[:1], *dots, *swatches[1:]])
    x = Axis(0, end, "Time", "s", grid=False, limits=(0, end))
    return sheet.plot("time", box, x, Axis(-reach, reach, grid=not state.quantise), zoom="x", margin=margin(sheet))


def _layers(sheet: Sheet, state: Sampler) -> list[Layer]:
    """In painting order: a change of rate leaves the first ones as they were."""
    layers = []
    if state.show_source:
        swatch = Swatch("source_curve", plain("Source"), SOURCE, 0.8)
        layers.append(Layer(swatch, partial(traces.source, state), partial(chain.source_at, state), "original"))
    if state.show_filtered and state.filters_before:
        swatch = Swatch("filtered_curve", plain("Filtered"), FILTERED, 1.15)
        layers.append(Layer(swatch, partial(traces.filtered, state), partial(chain.filtered_at, state), "gain"))
    for number, ((_, wave), (hue, dash)) in enumerate(zip(chain.other_waves(state), OTHERS, strict=False), 1):
        name = say(f"{{other_frequencies.{number}:unit}}")
        layers.append(steady_layer(Swatch(f"other_curves.{number}", name, hue, 0.6, dash), wave))
    if state.show_output:
        # Dashes let a wave that it lies on show through.
        lies_on_input = (
            layers
            and not (state.has_corners or state.quantise)
            and chain.status(state) == "ok"
            and sheet.shows("status")
        )
        swatch = Swatch("output_curve", plain("Output"), OUTPUT, 1.2, DASHED if lies_on_input else SOLID)
        output = partial(chain.output_at, state)
        layers.append(Layer(swatch, partial(traces.output, state), output, "reconstructed", fill=0.8))
    if state.show_error:

        def error(time: Array) -> Array:
            return np.round(chain.output_at(state, time) - chain.source_at(state, time), 12)

        swatch = Swatch("error_curve", plain("Error"), ERROR, 0.8, DOTTED)
        layers.append(Layer(swatch, partial(traces.error, state), error, "error", fill=0.45))
    return layers


def _reach(sheet: Sheet, state: Sampler) -> float:
    """Set by the source alone, with room for overshoot."""
    peak = abs(state.tones[0].amplitude) if state.is_shape else float(chain.source_partials(state).amplitude.sum())
    doubles = state.show_error and sheet.shows("error_curve", "status") and chain.status(state) != "ok"
    return ranges.full_scale(peak) * (2.2 if doubles else 1.25 if state.source == "tones" else 1.6)


def _window(plot: Plot) -> Window:
    return Window(plot.x.low, plot.x.high, plot.x.length)


def draw_layer(plot: Plot, layer: Layer) -> None:
    swatch, window = layer.swatch, _window(plot)
    wave, name = layer.wave(window), swatch.name._replace(shows=(layer.reading,))
    trace, known = traces.traced(wave, window), len(plot.series)
    if isinstance(trace, traces.Line):
        # Crowded strokes thin out to keep paper between them, and lose dashes that would read as noise.
        room = window.pixels / max(trace.cycles(), 1) / plot.theme.line
        width, dash = min(swatch.width, room / 9), swatch.dash if room > 8 else SOLID
        plot.curve(swatch.id, *trace, swatch.color, width=width, dash=dash)
    else:
        plot.envelope(swatch.id, *trace, swatch.color.faint(layer.fill))
    if len(plot.series) > known:
        plot.series[-1] = plot.series[-1]._replace(name=name, function=layer.exact)


def _spacing(plot: Plot, state: Sampler) -> float:
    """Pixels from one sample to the next."""
    return plot.x.length / ((plot.x.high - plot.x.low) * state.rate)


def draw_samples(sheet: Sheet, plot: Plot, state: Sampler) -> None:
    if not state.show_samples:
        return
    spacing = _spacing(plot, state)
    if spacing < _CLOSEST_SAMPLES:
        hint = plain("Zoom in to see the samples", Hue.MUTED)
        plot.label("samples", plot.x.high, plot.y.high, hint, sides=("sw",), bold=False)
        return
    numbers = traces.sample_numbers(state, _window(plot))
    time, values = numbers / state.rate, chain.samples(state)[numbers.astype(np.intp)]
    size = min(max(spacing / sheet.em, 0.4), 1.05)
    plot.segments("samples", time, 0, time, values, SAMPLES.faint(0.6), width=0.45 * size)
    plot.dots("samples", time, values, SAMPLES, size=size, name=plain("Sample", shows=("samples",)))


def _grab_samples(plot: Plot, state: Sampler) -> None:
    """Dragging a sample sideways spreads them all."""
    if _spacing(plot, state) < plot.theme.em:
        return
    numbers = traces.sample_numbers(state, _window(plot))
    numbers = numbers[numbers > 0]

    def spread(at: At) -> Patch:
        rate = numbers[at.item] / max(at.x, 4 * numbers[at.item] * (plot.x.high - plot.x.low) / plot.x.length)
        return {"sampler.rate": ranges.allowed_rate(state, snapped(rate, round_step(rate / 500)))}

    values = chain.samples(state)[numbers.astype(np.intp)]
    plot.grab_points("samples", "Samples", numbers / state.rate, values, Actions(drag=spread, axes="x"))


def _draw_pulses(sheet: Sheet, plot: Plot, state: Sampler) -> None:
    if (plot.x.high - plot.x.low) * state.rate <= _MOST_PULSES and sheet.shows("samples"):
        plot.curve("pulses", *traces.pulses(state, _window(plot)), OUTPUT.faint(0.45), width=0.33)


def _draw_levels(plot: Plot, state: Sampler) -> None:
    step = sampling.quantising_step(state.bits)
    if step * plot.y.length >= 5 * (plot.y.high - plot.y.low):
        plot.hline("levels", np.arange(-1, 1, step), Hue.BORDER.faint(0.7), width=0.3, dash=SOLID)


def _draw_probe(sheet: Sheet, plot: Plot, state: Sampler) -> None:
    plot.vline("probe", state.probe, Hue.MUTED)
    for id, curve, hue, marker, shown in (
        ("original", "source_curve", SOURCE, "square", state.show_source),
        ("reconstructed", "output_curve", OUTPUT, "diamond", state.show_output),
    ):
        if shown and state.show_probe and sheet.shows(curve, "probe") and plot.x.low <= state.probe <= plot.x.high:
            plot.point(id, state.probe, sheet.readings.value(id), hue, marker=marker, label=say(f"{{{id}}}", hue))
    drag = Actions(drag=lambda at: {"sampler.probe": at.x}, axes="x")
    plot.handle("probe", "The probe", state.probe, plot.y.low, Hue.TEXT, drag, label=say("$t$ = {probe:unit}"))
