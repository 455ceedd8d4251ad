import os
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

import av
import numpy as np
import pytest
import soundfile

from core.audio import decoding, library
from core.audio.opening import opened, report
from core.errors import InputError
from core.progress import Cancelled, unwatched
from core.state.scene import DEFAULT_SCENE, apply
from support.sound import strongest

RATE = 48_000
TONE = 0.5 * np.sin(2 * np.pi * 1000 * np.arange(2 * RATE) / RATE)


def written(path, values=TONE, rate=RATE, **options):
    if path.suffix != ".m4a":
        soundfile.write(path, values, rate, **options)
        return path
    with av.open(path, "w") as container:
        stream = container.add_stream("aac", rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(values[None].astype(np.float32), "fltp", "mono")
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def cut(path, share):
    os.truncate(path, int(path.stat().st_size * share))
    return path


def notice_for(path):
    return opened([path], DEFAULT_SCENE, {}, unwatched).notice


@pytest.mark.parametrize(
    ("name", "subtype", "channels"),
    [
        ("a.wav", "PCM_U8", 1), ("a.WAV", "PCM_16", 2), ("a.wav", "PCM_24", 6), ("a.wav", "PCM_32", 3),
        ("a.wav", "FLOAT", 9), ("a.wav", "DOUBLE", 1), ("a.wav", "ULAW", 2), ("a.wav", "PCM_16", 70),
        ("a.aiff", "PCM_S8", 1), ("a.aiff", "PCM_24", 2), ("a.flac", "PCM_24", 8), ("a.ogg", "VORBIS", 8),
        ("a.ogg", "OPUS", 2), ("a.mp3", "MPEG_LAYER_III", 2),
    ],
)  # fmt: skip
def test_agrees_with_libsndfile(tmp_path, name, subtype, channels):
    path = written(tmp_path / name, np.outer(TONE[:20_000], np.linspace(1, 0.5, channels)), subtype=subtype)
    expected = soundfile.read(path, always_2d=True)[0]
    facts = {"rate": RATE, "channels": channels, "frames": len(expected), "peak": np.abs(expected).max()}
    assert report(path, {}) == {"audio": pytest.approx(facts, rel=1e-3)}
    assert np.abs(library.load(path, unwatched).samples - expected.mean(axis=1)).max() < 2e-3


def test_a_phone_memo_opens_in_the_sampler(tmp_path):
    path = written(tmp_path / "Mémo 100% [a]: 1.m4a")
    result = opened([path], DEFAULT_SCENE, {}, unwatched)
    state = apply(DEFAULT_SCENE, result.patch)["sampler"]
    assert (state.source, state.recording, state.rate) == ("recording", str(path), 8000)
    assert "cut off" not in result.notice
    assert strongest(library.loaded(path).samples, RATE) == pytest.approx((1000, 0.5), rel=0.02)


def test_channels_that_cancel_are_not_averaged(tmp_path):
    path = written(tmp_path / "a.wav", np.column_stack((-0.99 * TONE, TONE)))
    assert "Channel 2 of 2" in notice_for(path)
    assert library.loaded(path).peak == pytest.approx(0.5, rel=1e-3)


def test_samples_that_are_not_numbers_are_counted_and_silenced(tmp_path):
    path = written(tmp_path / "a.wav", np.append(TONE, [np.nan, np.inf]), subtype="FLOAT")
    assert "2 of its samples" in notice_for(path)
    assert library.loaded(path).peak == 0.5


def test_tags_need_not_be_utf8(tmp_path):
    path = written(tmp_path / "a.wav")
    sound = path.read_bytes()
    path.write_bytes(sound[:36] + b"LIST\x10\0\0\0INFOINAM\x04\0\0\0\xe9t\xe9\0" + sound[36:])
    assert report(path, {})["audio"]["frames"] == len(TONE)


@pytest.mark.parametrize("suffix", [".wav", ".aiff", ".flac", ".mp3"])
def test_a_cut_off_file_opens_and_says_how_much_is_missing(tmp_path, suffix):
    path = cut(written(tmp_path / f"a{suffix}", np.random.default_rng(0).uniform(-0.5, 0.5, 2 * RATE)), 0.25)
    notice = notice_for(path)
    assert float(notice.split("cut off: ")[1].split()[0]) == pytest.approx(1.5, abs=0.1)
    assert library.loaded(path).duration == pytest.approx(0.5, abs=0.1)


def test_a_cut_off_ogg_says_so(tmp_path):
    assert "cut off" in notice_for(cut(written(tmp_path / "a.ogg", np.tile(TONE, 5)), 0.8))


@pytest.mark.parametrize("length", [0, 0xFFFFFFFF])
def test_a_streamed_wav_is_whole(tmp_path, length):
    path = written(tmp_path / "a.wav")
    sound = path.read_bytes()
    path.write_bytes(sound[:40] + struct.pack("<I", length) + sound[44:])
    assert report(path, {})["audio"] == {"rate": RATE, "channels": 1, "frames": len(TONE), "peak": 0.5}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_bytes(b""), "is empty, so it holds no audio"),
        (lambda path: written(path, TONE[:0]), "no audio"),
        (lambda path: path.write_text("step,loss\n1,0.5\n" * 50), "no audio"),
        (lambda path: path.write_bytes(np.random.default_rng(0).bytes(50_000)), "no audio"),
        (lambda path: written(path, endian="BIG"), "RIFX"),
        (lambda path: cut(written(path.with_suffix(".m4a")), 0.5).rename(path), "cut off"),
        (lambda path: written(path, TONE[:54_100], 10), "limit of 90 minutes"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: None, "there is no file"),
    ],
)
@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".flac"])
def test_what_cannot_be_used_is_refused_with_its_cause(tmp_path, make, cause, suffix):
    make(path := tmp_path / "a.wav")
    with pytest.raises(InputError, match=cause):
        report(path.rename(path.with_suffix(suffix)) if path.exists() else path, {})


def test_too_long_a_file_is_refused_before_it_is_decoded(tmp_path):
    steps = []
    with pytest.raises(InputError, match="limit of 90 minutes"):
        decoding.decoded(written(tmp_path / "a.wav", np.zeros(600_000), 100), steps.append)
    assert steps == []


@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{url}\n#EXT-X-ENDLIST\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{other}\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile other.mp3\n",
    ],
)
@pytest.mark.parametrize("name", ["a.mp3", "a.m3u8"])
def test_playlists_and_addresses_are_not_followed(tmp_path, monkeypatch, text, name):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/a.mp3"
        (tmp_path / name).write_text(text.format(url=url, other=written(tmp_path / "other.mp3")))
        for path in (tmp_path / name, Path(url), Path("concat:other.mp3")):
            with pytest.raises(InputError, match=r"no audio|no file"):
                library.load(path, unwatched)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.skipif(sys.platform == "win32", reason="no named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.wav")
    with pytest.raises(InputError, match="not an ordinary file"):
        library.load(tmp_path / "a.wav", unwatched)


@pytest.mark.parametrize("suffix", [".wav", ".aiff", ".flac", ".mp3", ".ogg", ".m4a"])
def test_damage_anywhere_gives_sound_or_a_message(tmp_path, suffix):
    random = np.random.default_rng(0)
    path = written(tmp_path / f"a{suffix}", random.uniform(-0.5, 0.5, len(TONE)))
    whole, read = np.fromfile(path, np.uint8), 0
    for trial in range(25):
        damaged = whole.copy()
        damaged[random.integers(0, 80 if trial % 2 else len(whole), 3)] = random.integers(0, 256, 3)
        damaged.tofile(path)
        with suppress(InputError):
            assert np.isfinite(decoding.decoded(path, unwatched).energy).all()
            read += 1
    assert read


def test_loading_reports_progress_and_can_be_cancelled(tmp_path):
    def cancel(fraction):
        raise Cancelled

    path, steps = written(tmp_path / "a.wav", np.tile(TONE, 5)), []
    with pytest.raises(Cancelled):
        library.load(path, cancel)
    assert not library.is_loaded(path)
    library.load(path, steps.append)
    assert steps == sorted(steps)
    assert steps[0] < 0.3 < 0.9 < steps[-1] <= 1


def test_a_changed_file_is_read_again_and_a_removed_one_is_kept(tmp_path):
    path = written(tmp_path / "a.wav")
    library.load(path, unwatched)
    written(path, TONE[:RATE])
    assert not library.is_loaded(path)
    assert library.load(path, unwatched).duration == 1
    path.unlink()
    assert library.is_loaded(path)
