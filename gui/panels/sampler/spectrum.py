"""The spectrum: the source's lines, their copies, the band that is kept, and the filter."""

import numpy as np
from numpy.typing import ArrayLike

from core.panels.sampler import chain, spectrum
from core.panels.sampler.state import FREQUENCIES, Sampler
from gui.panels.sampler import ranges, tones
from gui.panels.sampler.masks import shows_aliases
from gui.panels.sampler.style import FILTERED, NYQUIST, OTHERS, OUTPUT, SAMPLES, SOURCE, margin
from gui.plot import DASHED, DOTTED, SOLID, Actions, At, Axis, Box, Color, Hue, Plot, Sheet, plain, say
from gui.plot.fonts import Font

_MOST_LABELS = 4


def draw(sheet: Sheet, box: Box, state: Sampler) -> None:
    source = chain.source_partials(state)
    scale = ranges.full_scale(abs(state.tones[0].amplitude) if state.is_shape else float(source.amplitude.max()))
    tallest = float(source.amplitude.max())
    if shows_aliases(sheet, state):
        tallest = spectrum.in_band(state).amplitude.max(initial=tallest)
    y = amplitude_axis(sheet, box, max(tallest, scale))
    plot = sheet.plot("spectrum", box, ranges.frequency_axis(sheet, state), y, zoom="x", margin=margin(sheet))
    draw_band(plot, state)
    # Labels choose their places in this order.
    _grab_source(sheet, plot, state)
    draw_rate(plot, state)
    if state.show_hearing:
        _draw_hearing(plot, state)
    if state.filter != "none":
        draw_filter(plot, state, scale)
    if shows_aliases(sheet, state) and state.show_copies and sheet.shows("samples"):
        _draw_copies(plot, state)
    _draw_source(sheet, plot, state)
    if shows_aliases(sheet, state) and state.show_output and sheet.shows("output_curve"):
        _draw_output(plot, state)
    for number, ((frequency, wave), (hue, _)) in enumerate(zip(chain.other_waves(state), OTHERS, strict=False), 1):
        if sheet.shows(f"other_frequencies.{number}"):
            stems(plot, f"other_curves.{number}", abs(frequency), wave.amplitude[chain.focus(state)], hue, width=0.8)


def amplitude_axis(sheet: Sheet, box: Box, tallest: float) -> Axis:
    """With two rows of labels' room above the tallest line."""
    height = max(box.height - 5.2 * sheet.theme.small, 1)
    return Axis(0, tallest / max(1 - 4.0 * sheet.theme.small / height, 0.55), "Spectrum")


def below_top(plot: Plot, rows: float) -> float:
    return plot.y.value(plot.frame.top + rows * plot.theme.small)


def stems(
    plot: Plot, id: str, frequency: ArrayLike, amplitude: ArrayLike, color: Color, *,
    width: float = 1, marker: str = "circle",
) -> None:  # fmt: skip
    plot.segments(id, frequency, 0, frequency, amplitude, color, width=width)
    plot.dots(id, frequency, amplitude, color, size=0.25 + 0.7 * width, marker=marker)


def draw_band(plot: Plot, state: Sampler) -> None:
    """The Nyquist band, whose edge can be dragged."""
    id, edge = "nyquist_frequency", state.nyquist
    plot.rects(id, 0, plot.y.low, edge, plot.y.high, NYQUIST.faint(0.07))
    plot.vline(id, edge, NYQUIST)
    if plot.x.low <= edge <= plot.x.high:
        # Above the frame and clear of the heading, where no other label competes with it.
        words, font = say("Nyquist {nyquist_frequency:unit}", NYQUIST), Font(plot.theme.small, bold=True)
        heading, width = (plot.typist.line(label, font).width for label in (plot.y.axis.label, words))
        left = max(plot.x.pixel(edge) - width / 2, plot.box.left + heading + font.size * (3 if plot.y.axis.unit else 1))
        room = plot.box.right - plot.box.left - heading - font.size
        plot.text(id, plot.x.value(left), below_top(plot, -1.25), words, align=(0, 0.5), width=room, font=font)
    drag = Actions(drag=lambda at: {"sampler.rate": ranges.allowed_rate(state, 2 * _off_zero(plot, at))}, axes="x")
    plot.grab_rects(id, "Nyquist frequency", edge, plot.y.low, edge, plot.y.high, drag, reach=0.3 * plot.theme.em)


def draw_rate(plot: Plot, state: Sampler) -> None:
    drag = Actions(drag=lambda at: {"sampler.rate": ranges.allowed_rate(state, _off_zero(plot, at))}, axes="x")
    height = below_top(plot, 0.9)
    plot.segments("rate", state.rate, plot.y.low, state.rate, height, SAMPLES.faint(0.7), dash=DOTTED)
    plot.handle("rate", "Sample rate", state.rate, height, SAMPLES, drag)
    plot.label("rate", state.rate, height, say("Rate {rate:unit}"), sides=("e", "w", "se", "sw"))


def _off_zero(plot: Plot, at: At) -> float:
    return max(at.x, plot.x.round_value(plot.x.pixel(0) + 6))


def draw_filter(plot: Plot, state: Sampler, scale: float = 1.0) -> None:
    """The filter's response, with a gain of 1 at the height `scale`."""
    cutoff = state.cutoff_frequency
    if not plot.typist.readings.hides("cutoff_frequency"):
        x = plot.xs(0.5, through=(cutoff * (1 - 1e-12), cutoff))
        plot.curve("response", x, scale * chain.gain(state, x), FILTERED, width=0.7)
    drag = Actions(drag=lambda at: {"sampler.cutoff": min(max(_off_zero(plot, at), 1e-6), FREQUENCIES[1])}, axes="x")
    height = scale * (float(chain.gain(state, cutoff)) or 0.5)
    plot.handle("cutoff_frequency", "Cutoff", cutoff, height, FILTERED, drag)
    words = plain("Filter, after" if state.filters_after else "Filter", FILTERED)
    plot.label("cutoff_frequency", cutoff, height, words, sides=("w", "e", "sw", "ne"))


def _draw_hearing(plot: Plot, state: Sampler) -> None:
    low, high = spectrum.HEARING
    level = below_top(plot, 1.6)
    plot.rects("hearing", low, level, high, plot.y.high, Hue.GOLD.faint(0.16))
    middle = (max(low, plot.x.low) + min(high, plot.x.high)) / 2
    if (width := plot.x.pixel(min(high, plot.x.high)) - plot.x.pixel(max(low, plot.x.low))) > 3 * plot.theme.small:
        plot.text("hearing", middle, below_top(plot, 0.8), plain("Hearing", Hue.GOLD, bold=True), width=width)
    if state.nyquist > high and not plot.typist.readings.hides("nyquist_frequency"):
        plot.rects("transition", high, 0, state.nyquist, plot.y.high, Hue.GOLD.faint(0.35))
        words = plain("Transition band" if width > 9 * plot.theme.small else "Transition", Hue.GOLD)
        plot.label("transition", state.nyquist, below_top(plot, 0.8), words, sides=("e", "se"))


def _draw_copies(plot: Plot, state: Sampler) -> None:
    copies, color = spectrum.copies(state, plot.x.low, plot.x.high), Hue.BORDER
    if copies is None:
        tallest = spectrum.in_band(state).amplitude.max(initial=0)
        plot.rects("copies", state.nyquist, 0, plot.x.high, tallest, color.faint(0.3))
        return
    stems(plot, "copies", *copies, color, width=0.5)
    if not state.show_output:
        stems(plot, "copies", *spectrum.in_band(state), color, width=0.5)
    edge = plot.x.value(plot.frame.right - 2 * plot.theme.small)
    free = (copies.frequency > state.nyquist) & (copies.frequency < edge)
    if free.any() and not state.has_corners and not state.show_hearing:
        place = int(np.argmax(free * copies.amplitude * copies.frequency))
        words = plain("copies", Hue.MUTED)
        plot.label("copies", copies.frequency[place], copies.amplitude[place], words, sides=("n", "e"), bold=False)


def _line_width(state: Sampler) -> float:
    return 1.0 if len(chain.source_partials(state).frequency) <= 16 else 0.6


def _draw_source(sheet: Sheet, plot: Plot, state: Sampler) -> None:
    if not (state.show_source and sheet.shows("frequencies")):
        return
    source = chain.source_partials(state)
    if state.is_sweep:
        plot.rects("source_lines", state.sweep_start, 0, state.sweep_end, 1, SOURCE.faint(0.1))
    width = _line_width(state)
    plot.segments("source_lines", source.frequency, 0, source.frequency, source.amplitude, SOURCE, width=width)
    plot.dots("source_lines", source.frequency, source.amplitude, SOURCE, size=0.7, name="Source")
    if state.filters_before and state.show_filtered and sheet.shows("gain", "filtered_curve"):
        passed = chain.filtered_partials(state)
        plot.dots("filtered_lines", passed.frequency, passed.amplitude, FILTERED, marker="square", name="Filtered")


def _draw_output(plot: Plot, state: Sampler) -> None:
    if state.has_corners and (plot.x.high - plot.x.low) / state.rate < 20:
        x = plot.xs(0.5)
        tallest = spectrum.in_band(state).amplitude.max(initial=0)
        plot.curve("rebuilding", x, tallest * spectrum.rebuilding_gain(state, x), OUTPUT, width=0.4, dash=DASHED)
    lines = spectrum.output(state, plot.x.low, plot.x.high)
    covering = np.isin(lines.frequency, chain.source_partials(state).frequency) & state.show_source
    for part, dash in ((covering, (1.6, 1.6)), (~covering, SOLID)):
        x = lines.frequency[part]
        plot.segments("output_lines", x, 0, x, lines.amplitude[part], OUTPUT, width=_line_width(state), dash=dash)
    plot.dots("output_lines", *lines, OUTPUT, size=_line_width(state), marker="diamond", name="Output")
    if not state.has_corners:
        _draw_strays(plot, state, lines)


def _draw_strays(plot: Plot, state: Sampler, lines: spectrum.Lines) -> None:
    """Names the loudest false tones, and shows where a lone one came from."""
    source, output = chain.source_partials(state), chain.output_partials(state)
    strays = np.flatnonzero(chain.is_too_high(state) & (output.amplitude > 0.01 * plot.y.high))
    named, fitting = set(), (plot.x.pixel(state.nyquist) - plot.frame.left) / (4.5 * plot.theme.small)
    for index in strays[np.argsort(-output.amplitude[strays], kind="stable")][
        : int(min(max(fitting, 1), _MOST_LABELS))
    ]:
        alias = output.frequency[index]
        line = np.flatnonzero(np.isclose(lines.frequency, alias, rtol=1e-9, atol=0))
        if len(line) and line[0] not in named and plot.x.low <= alias <= plot.x.high:
            named.add(line[0])
            words = say(f"{{alias_frequencies.{index + 1}:unit}}", OUTPUT)
            plot.label("output_lines", alias, lines.amplitude[line[0]], words, sides=("n", "ne", "nw"))
    if len(strays) == 1 and state.show_source and not plot.typist.readings.hides("frequencies"):
        start, end = source.frequency[strays[0]], output.frequency[strays[0]]
        gap, height = (plot.x.high - plot.x.low) * 0.4 * plot.theme.em / plot.x.length, output.amplitude[strays[0]] / 2
        if start - end > 5 * gap and height > 0.03 * plot.y.high:
            plot.arrows("fold_arrow", start - gap, height, end + gap, height, OUTPUT, width=0.6)


def _grab_source(sheet: Sheet, plot: Plot, state: Sampler) -> None:
    if not (state.show_source and sheet.shows("frequencies", "source_lines")):
        return
    source, count = chain.source_partials(state), tones.draggable(state)
    for index in range(count):
        frequency, amplitude = source.frequency[index], source.amplitude[index]
        id = f"tones.{index + 1}"
        plot.handle(
            id,
            f"Tone {index + 1}",
            frequency,
            amplitude,
            SOURCE,
            tones.actions(plot, state, index, state.source == "tones"),
        )
        if count <= _MOST_LABELS or index + 1 == state.tone_number:
            words = say(f"{{frequencies.{index + 1}:unit}}", SOURCE)
            plot.label(id, frequency, amplitude, words, sides=("n", "e"))
