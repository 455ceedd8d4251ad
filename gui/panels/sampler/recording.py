"""The sampler's whole figure while its source is a recording."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from core.maths.sampling import decibels
from core.panels.sampler.recording import converter_of, recording_of
from core.panels.sampler.state import Sampler
from core.state.kinds import Choice
from core.state.params import Patch
from gui.controls import Control, Custom
from gui.controls.basics import describe
from gui.panels.sampler import recording_wave, spectrogram
from gui.panels.sampler.spectrum import draw_band
from gui.panels.sampler.style import FILTERED, OUTPUT, SOURCE, margin
from gui.plot import Actions, Axis, Box, Sheet, plain, say
from gui.store import Store
lazy from core.audio import spectrogram as spectra

_OWN = "own"


def draw(sheet: Sheet, state: Sampler) -> None:
    _write(sheet, state)
    plots = {"time": (recording_wave.draw, 2), "spectrum": (_draw_spectrum, 2), "spectrogram": (spectrogram.draw, 4)}
    tall = sheet.size[1] >= 32 * sheet.em
    if state.plots == "auto":
        names = ["time", "spectrogram"] if tall else ["spectrogram"]
    else:
        # A recording has no single tones to follow through the folding diagram.
        names = list(dict.fromkeys(state.plots.replace("folding", "spectrum").split("+")))
    divide = sheet.box.rows if tall else sheet.box.split
    for name, box in zip(names, divide(*(plots[name][1] for name in names), gap=sheet.em / 2), strict=True):
        plots[name][0](sheet, box, state)


def _write(sheet: Sheet, state: Sampler) -> None:
    recording, folds = recording_of(state), sheet.readings.value("status") == "aliased"
    name = recording.name if state.recording else _sounds()[state.sound]
    if folds:
        fate = ": {aliased_share} of its energy gets in above {nyquist_frequency:unit} and folds down."
        fate += " The filter comes too late." if state.filters_after else ""
    elif state.filters_before:
        fate = ": the filter takes out {removed_share} of its energy, and nothing is left to fold."
    else:
        fate = ": it has nothing above {nyquist_frequency:unit}, so nothing folds."
    if state.quantise:
        fate += " Rounding to {bits} bits adds noise of its own."
    ending = say(fate) if sheet.shows("status", "aliased_share") else "."
    sheet.sentence(
        plain(name if len(name) <= 48 else name[:47] + "…", SOURCE, bold=True), say(" sampled at {rate:unit}"), ending
    )
    sheet.formula(say("$x[n] = x(n / f_s)$     "), say("$f_s / 2$ = {nyquist_frequency:unit}"))
    notes = [recording.remarks, "The filter shifts no phase." if state.filter != "none" else ""]
    if any(notes):
        sheet.note("remarks", " ".join(notes).strip())


def _draw_spectrum(sheet: Sheet, box: Box, state: Sampler) -> None:
    """Averaged over the stretch that the time axis is zoomed to."""
    recording, (quietest, loudest) = recording_of(state), spectra.decibel_range(state)
    zoom = sheet.readings.scene.view.zoom_of("sampler.time")
    length = min(zoom.x[1] - zoom.x[0], recording.duration) if zoom else recording.duration
    start = min(max(zoom.x[0], 0), recording.duration - length) if zoom else 0
    x = Axis(0, spectra.top_frequency(state), "Frequency", "Hz", limits=(0, max(recording.rate / 2, 1)))
    y = Axis(quietest - 10, max(loudest, 0) + 15, "Average level", "dB")
    plot = sheet.plot("recording_spectrum", box, x, y, zoom="x", margin=margin(sheet))
    draw_band(plot, state)
    for shown, compute, name, hue, width, label_at in (
        (state.show_source, spectra.of_source, "Source", SOURCE, 0.8, 0.85),
        (state.show_output, spectra.of_output, "Output", OUTPUT, 0.5, 0.3),
    ):
        if shown and sheet.shows(id := f"{name.lower()}_curve"):
            picture = compute(state, start, start + length, plot.x.high)
            levels = picture.average_decibels().clip(min=y.low - 100)
            plot.curve(id, picture.frequencies, levels, hue, width=width, label=name, label_at=label_at, name=name)
    if state.filter != "none" and sheet.shows("cutoff_frequency"):
        response = converter_of(state)._replace(after=False).gain
        frequency = plot.xs(0.5)
        plot.curve("response", frequency, decibels(response(frequency) + 1e-9), FILTERED, width=0.7)
        drag = Actions(drag=lambda at: {"sampler.cutoff": max(at.x, spectrogram.least(plot.x))}, axes="x")
        plot.handle("cutoff_frequency", "Cutoff", state.cutoff_frequency, -3, FILTERED, drag, label="Filter")


def _sounds() -> dict[str, str]:
    kind = Sampler.kinds()["sound"]
    assert isinstance(kind, Choice)
    return dict(kind.options)


def _choices(state: Sampler) -> dict[str, str]:
    return _sounds() | ({_OWN: Path(state.recording).name} if state.recording else {})


def _chosen(_: Sampler, name: str) -> Patch:
    return {} if name == _OWN else {"sampler.sound": name, "sampler.recording": ""}


def _open_button(store: Store) -> QPushButton:
    button = QPushButton("Open a recording…")
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    describe(button, "sampler.open_recording", "Open a recording", "A sound file can also be dropped on the window.")
    button.clicked.connect(lambda: store.opening.emit((), {}))
    return button


CONTROLS = (
    Control(
        "sound",
        get=lambda state: _OWN if state.recording else state.sound,
        put=_chosen,
        options=_choices,
        when=lambda state: state.is_recording,
    ),
    Custom("open_recording", _open_button, folded=True),
)
