import wave

import numpy as np
import pytest
import soundfile
import soxr
from scipy import signal

from core.audio import conversion, spectrogram
from core.audio.conversion import Converter
from core.audio.export import write_wav
from core.audio.recording import Recording
from core.audio.sound import Sound, speed_of
from core.audio.spectra import amplitudes
from core.audio.tape import CEILING, LEVEL, Performance, Tape
from core.errors import InputError
from core.panels.sampler.recording import SLOW, readouts, recording_of
from core.panels.sampler.state import Sampler
from core.progress import Cancelled, unwatched
from core.state.scene import DEFAULT_SCENE
from scripts import make_sounds
from support.sound import decibels_besides, height_at, spectrum, strongest

RATE = 48_000


def tones(*frequencies, **keys):
    return Sampler.from_table({"rate": 8000, "tones": [{"frequency": each} for each in frequencies], **keys})


@pytest.fixture
def recorded(tmp_path):
    def make(*frequencies, seconds=2, own_rate=44_100, **keys):
        path, time = tmp_path / f"{frequencies}.wav", np.arange(seconds * own_rate) / own_rate
        soundfile.write(path, sum(np.sin(2 * np.pi * each * time) for each in frequencies), own_rate, "FLOAT")
        state = Sampler.from_table({"source": "recording", "recording": str(path), "rate": 8000, **keys})
        SLOW.prepare(state, unwatched)
        return state

    return make


@pytest.fixture(params=["computed", "recorded"])
def source(request, recorded):
    return tones if request.param == "computed" else recorded


def sound_of(state, part="output"):
    return Sound(state, part, speed_of(state), RATE)


def heard(state, part="output"):
    """In several pieces, so that any seam between them shows."""
    return np.concatenate([sound_of(state, part).frames(24_000 + 5000 * piece, 5000) for piece in range(8)])


@pytest.mark.parametrize(("rate", "alias"), [(8000, 1000), (11_025, 4025), (7777.7, 777.7), (96_000, 7000)])
def test_the_alias_is_heard_and_nothing_else(source, rate, alias):
    output = heard(source(7000, rate=rate))
    assert strongest(output, RATE) == pytest.approx((alias, 1), rel=1e-3)
    assert decibels_besides(output, RATE, alias) < -100


@pytest.mark.parametrize("unwanted", [4000, 4001, 4100, 7000, 15_321, 21_000])
def test_the_ideal_path_leaves_aliases_below_90_db(source, unwanted):
    output = heard(source(3900, unwanted, filter="ideal"))
    assert height_at(output, RATE, 3900) == pytest.approx(1, rel=1e-3)
    assert decibels_besides(output, RATE, 3900) < -90


def test_a_filtered_sweep_is_silent_once_it_is_above_the_cutoff():
    sweep = Sampler(source="sweep", sweep_end=8000, duration=4, rate=8000, filter="ideal")
    assert np.abs(sound_of(sweep).frames(round(2.1 * RATE), RATE)).max() < 10 ** (-90 / 20)
    folded = sound_of(sweep.patched({"filter": "none"})).frames(round(3.5 * RATE) - 500, 1000)
    assert strongest(folded, RATE)[0] == pytest.approx(1000, abs=5)


def test_butterworth_matches_scipy_and_is_too_late_afterwards(source):
    gains = abs(signal.freqs(*signal.butter(3, 3000, analog=True), [7000, 1000])[1])
    for position, gain in zip(("before", "after"), gains, strict=True):
        state = source(7000, filter="butterworth", cutoff=3000, order=3, filter_position=position)
        assert height_at(heard(state), RATE, 1000) == pytest.approx(gain, rel=1e-3)


@pytest.mark.parametrize(("kind", "power"), [("hold", 1), ("linear", 2)])
def test_corners_give_their_own_images_and_none_from_playback(source, kind, power):
    output = heard(source(1000, rate=7000, reconstruction=kind))
    images = [1000, 6000, 8000, 13_000, 15_000, 20_000]
    expected = np.abs(np.sinc(np.divide(images, 7000))) ** power
    assert [height_at(output, RATE, each) for each in images] == pytest.approx(expected, rel=1e-3)
    assert decibels_besides(output, RATE, *images, 22_000) < -90


def test_holding_lags_by_half_a_sample():
    time = np.arange(4800) / RATE
    output = sound_of(tones(1000, reconstruction="hold")).frames(0, 4800)
    assert 2 * np.mean(output * np.sin(2 * np.pi * 1000 * (time - 1 / 16_000))) == pytest.approx(np.sinc(1 / 8))


def test_ultrasound_is_silent_but_its_alias_is_not(source, recorded):
    state = recorded(30_000, own_rate=96_000, rate=44_100) if source is recorded else tones(30_000, rate=44_100)
    assert np.abs(heard(state, "source")).max() < 1e-5
    assert strongest(heard(state), RATE) == pytest.approx((14_100, 1), rel=1e-3)


def test_what_was_lost_is_what_the_filter_took(source):
    lost = heard(source(1000, 7000, filter="ideal"), "lost")
    assert height_at(lost, RATE, 7000) == pytest.approx(1, rel=1e-3)
    assert decibels_besides(lost, RATE, 7000) < -90


def test_rounding_adds_the_textbook_noise():
    state = Sampler.from_table({"rate": 8000, "tones": [{"frequency": 997.3, "amplitude": 0.9}], "quantise": True})
    assert heard(state.patched({"bits": 8}), "lost").std() == pytest.approx(2**-7 / 12**0.5, rel=0.05)


@pytest.mark.parametrize(
    ("frequency", "speed"), [(0.1, 1e4), (1, 100), (3, 100), (60, 100), (61, 1), (30_000, 1), (1e6, 0.01)]
)
def test_one_factor_brings_tone_and_rate_into_hearing(frequency, speed):
    state = tones(frequency, rate=1.5 * frequency, duration=1 / frequency)
    assert speed_of(state) == speed
    assert strongest(heard(state), RATE)[0] == pytest.approx(frequency * speed / 2, abs=0.2)


def test_a_rate_too_high_to_simulate_is_refused():
    with pytest.raises(InputError, match=r"up to 1\sMHz"):
        heard(tones(1000, rate=1e9, duration=1e-4, reconstruction="hold"))


def test_resampling_agrees_with_slicing_and_with_soxr():
    noise = np.random.default_rng(1).standard_normal(2 * RATE).astype(np.float32)
    sliced = conversion.samples(Recording("", RATE, noise), Converter(8000), -3, 16_006)
    assert sliced == pytest.approx(np.pad(noise[::6], 3), abs=1e-4)
    low = soxr.resample(noise[:10_000], 5000, RATE, "VHQ")
    ours = conversion.samples(Recording("", RATE, low), Converter(11_025, "ideal", 5512.5), 0, 22_050)
    assert ours[500:-500] == pytest.approx(soxr.resample(low, RATE, 11_025, "VHQ")[500:-500], abs=1e-4)


@pytest.mark.parametrize("rate", [1e-3, 1, 50, 1e6])
@pytest.mark.parametrize("kind", ["ideal", "hold"])
def test_a_recording_plays_at_any_rate(recorded, rate, kind):
    state = recorded(440, rate=rate, reconstruction=kind, filter="butterworth")
    assert np.abs(sound_of(state).frames(24_000, 2000)).max() == pytest.approx(float(rate > 1000), abs=0.02)


def test_a_recordings_readouts(recorded):
    def values(**keys):
        return {id: each.value for id, each in readouts(recorded(1100, 7000, probe=0.50003, **keys)).items()}

    plain, filtered = values(), values(filter="ideal")
    low, alias, high = np.sin(2 * np.pi * np.array([1100, -1000, 7000]) * 0.50003)
    assert (plain["status"], filtered["status"]) == ("aliased", "ok")
    assert (plain["aliased_share"], filtered["removed_share"]) == pytest.approx((0.5, 0.5), abs=1e-3)
    assert (plain["original"], plain["reconstructed"]) == pytest.approx((low + high, low + alias), abs=1e-5)
    assert filtered["reconstructed"] == pytest.approx(low, abs=1e-5)
    assert len(plain["samples"]) == 8000
    assert values(filter="ideal", filter_position="after")["status"] == "aliased"


@pytest.mark.parametrize("columns", [7, 300, 100_000])
def test_the_overview_misses_no_spike(columns):
    samples = np.zeros(300_001, np.float32)
    samples[[123_457, -1]] = 0.7, -0.4
    times, lows, highs = Recording("", 1000, samples).extremes(0, 300.001, columns)
    assert (highs.max(), lows[-1], np.count_nonzero(highs > 0)) == pytest.approx((0.7, -0.4, 1))
    assert times[highs.argmax()] == pytest.approx(123.457, abs=300 / columns)


@pytest.mark.parametrize("name", make_sounds.SOUNDS)
def test_the_shipped_sounds_are_what_the_script_makes(name):
    state = Sampler(source="recording", sound=name)
    SLOW.prepare(state, unwatched)
    assert np.abs(recording_of(state).samples - make_sounds.finished(name)).max() < 1e-4


# Spectrograms


def test_amplitudes_are_right_at_0_hz_and_at_the_nyquist_bin():
    n = np.arange(64)
    heights = amplitudes(np.array([0.3 + 0.5 * np.sin(2 * np.pi * n / 4 + 1) + 0.7 * (-1.0) ** n]))[0]
    assert heights[[0, 16, 32]] == pytest.approx([0.3, 0.5, 0.7])


def test_the_spectrogram_shows_a_sweep_folding():
    state = Sampler(source="sweep", sweep_end=10_000, duration=4, rate=8000)
    source, output = (each(state, 0.2, 3.8, 10_000) for each in (spectrogram.of_source, spectrogram.of_output))
    passing = 2500 * source.times
    assert source.frequencies[source.heights.argmax(axis=0)] == pytest.approx(passing, abs=60)
    folded = np.abs((passing + 4000) % 8000 - 4000)
    assert output.frequencies[output.heights.argmax(axis=0)] == pytest.approx(folded, abs=120)


@pytest.mark.parametrize("frequency", [4000, 8000])
def test_the_outputs_spectrogram_is_right_at_its_edges(frequency):
    state = Sampler.from_table({"rate": 8000, "tones": [{"frequency": frequency, "phase": 30}]})
    assert spectrogram.of_output(state, 0, 1, 9000).heights[-1 if frequency == 4000 else 0] == pytest.approx(0.5)


@pytest.mark.parametrize(
    "keys", [{}, {"filter": "butterworth"}, {"reconstruction": "hold"}, {"quantise": True, "bits": 6}], ids=str
)
def test_a_long_stretch_looks_like_a_short_one(recorded, keys):
    state = recorded(6931.7, seconds=10, rate=11_025, **keys)
    short, long = (spectrogram.of_output(state, 1, end, 12_000) for end in (2, 9))
    for low, high in ((1000, 3000), (3500, 4500), (6500, 7500)):
        powers = [
            np.sum(each.heights[(each.frequencies > low) & (each.frequencies < high)] ** 2, axis=0).mean()
            * each.spacing
            for each in (short, long)
        ]
        # The rounding error of a long stretch is drawn as even noise, which is right to about 3 dB.
        assert powers[0] == pytest.approx(powers[1], rel=1 if state.quantise else 0.03, abs=1e-6)


# Playing


def played(changes, first, steps=60):
    """What a device gets, if `changes` are made to the performance at the steps that key them."""
    tape = Tape(RATE)
    performance, blocks = Performance(tape, sound_of(first)), []
    for step in range(steps):
        changes.get(step, lambda _: None)(performance)
        performance.keep_ahead()
        blocks.append(tape.take(941))
    return np.frombuffer(b"".join(blocks), np.float32)


def change_to(state, part="output"):
    return lambda performance: performance.change(sound_of(state, part))


def assert_no_jump(values, highest):
    assert np.abs(np.diff(values, prepend=0)).max() < 1.3 * LEVEL * 2 * np.pi * highest / RATE
    frequency, height = spectrum(values, RATE)
    assert height[frequency > 3000].max() < 1e-6


def test_changing_a_parameter_mid_sound_leaves_no_jump(source):
    first = source(7700)
    changes = {
        20: change_to(first.patched({"rate": 8137})),
        21: change_to(first.patched({"rate": 7500})),
        27: change_to(first.patched({"filter": "ideal"})),
        33: change_to(first),
        39: lambda performance: performance.mute(True),
        45: lambda performance: performance.mute(False),
    }
    values = played(changes, first)
    assert_no_jump(values[15 * 941 :] * np.minimum(np.arange(45 * 941) / 2000, 1), 437)
    blocks = np.abs(values.reshape(60, -1)).max(axis=1)
    assert blocks[[19, 25, 36, 59]] == pytest.approx(LEVEL, rel=0.01)
    assert blocks[[28, 40, 44]].max() < 1e-5


def test_it_fades_in_and_then_carries_on_unbroken():
    values = played({}, tones(440))
    assert np.abs(values[:480]).max() < LEVEL / 20
    assert values[6000:] == pytest.approx(
        LEVEL * np.sin(2 * np.pi * 440 * np.arange(6000, len(values)) / RATE), abs=1e-6
    )


def test_a_dragged_tone_does_not_flutter():
    values = played({step: change_to(tones(440 + 0.7 * step)) for step in range(10, 60)}, tones(440))
    assert np.abs(values[9400:56_400].reshape(-1, 125)).max(axis=1).min() > 0.97 * LEVEL


def test_a_tape_that_runs_out_fades_and_recovers():
    tape = Tape(RATE)
    performance = Performance(tape, sound_of(tones(437)))
    starved = tape.take(RATE)
    performance.keep_ahead()
    values = np.frombuffer(starved + tape.take(RATE), np.float32)
    assert_no_jump(values, 437)
    assert np.abs(values[RATE:]).max() == pytest.approx(LEVEL, rel=0.01)


def test_switching_keeps_the_place_and_the_end_repeats():
    sweep = Sampler(source="sweep", sweep_end=2000, duration=1, rate=8000)
    steady, switched = played({}, sweep, 110), played({25: change_to(sweep, "source")}, sweep, 110)
    assert switched == pytest.approx(steady, abs=1e-3)
    assert steady[RATE * 3 // 2 + 6000 :][:20_000] == pytest.approx(steady[6000:26_000], abs=1e-5)


@pytest.mark.parametrize("keys", [{"amplitude": 1e12}, {"amplitude": -50, "phase": 90}])
@pytest.mark.parametrize("part", ["source", "output", "lost"])
def test_the_level_is_limited(keys, part):
    state = Sampler.from_table({"rate": 8000, "tones": [{"frequency": 7000, **keys}] * 16})
    assert LEVEL / 2 < np.abs(played({1: change_to(state, part)}, state, 20)).max() <= CEILING


# Export


def exported(state, path, progress=unwatched):
    write_wav(DEFAULT_SCENE.replaced(sampler=state), path, progress)
    with wave.open(str(path)) as wav:
        assert wav.getparams()[:3] == (1, 2, RATE)
    return soundfile.read(path)[0]


def test_the_wav_holds_the_output_at_its_own_level(source, tmp_path):
    values = exported(source(7000, duration=2, filter="butterworth", cutoff=7000), tmp_path / "out.wav")
    assert len(values) == 2 * RATE
    assert strongest(values, RATE) == pytest.approx((1000, 0.5**0.5), rel=1e-3)


def test_a_loud_wav_is_scaled_and_not_clipped(tmp_path):
    values = exported(tones(500, 730, 1100), tmp_path / "out.wav")
    assert np.abs(values).max() > 0.999
    assert decibels_besides(values, RATE, 500, 730, 1100) < -90


def test_an_export_never_harms_what_is_there(recorded, tmp_path):
    def cancel(fraction):
        if fraction > 0.9:
            raise Cancelled

    state = recorded(440)
    (path,) = tmp_path.glob("*.wav")
    before = path.read_bytes()
    with pytest.raises(InputError, match="the recording itself"):
        exported(state, path)
    with pytest.raises(Cancelled):
        exported(tones(440), path, cancel)
    with pytest.raises(InputError, match="90 minutes"):
        exported(tones(440, rate=1, duration=1e5), path)
    assert [each.read_bytes() for each in tmp_path.iterdir() if each.is_file()] == [before]
