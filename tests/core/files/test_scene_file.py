import json
import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.files import drafts, scene_file
from core.files.examples import lesson_paths
from core.files.scene_file import Document, from_text, to_text
from core.state.scene import DEFAULT_SCENE, apply
from support.scenes import KINDS, scenes

FOLDER = Path("/course/week 1").absolute()
LESSON = (Path(__file__).parents[2] / "data" / "lesson.toml").read_text(encoding="utf-8")
ANYTHING = st.recursive(
    st.floats() | st.integers(-(10**18), 10**18) | st.booleans() | st.dates() | st.text("a1.{}$\\<=' ", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["1", "0", "x", "file"]), inner),
    max_leaves=5,
)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(scene=scenes())
def test_any_scene_survives_saving_and_a_draft(scene, tmp_path):
    text = to_text(Document(scene), FOLDER)
    assert text.startswith("format = 1\n")
    assert from_text(text, FOLDER).scene == scene
    drafts.write(drafts.Draft(Document(scene), None), tmp_path / "draft")
    assert drafts.read(tmp_path / "draft").document.scene == scene


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_lesson_is_saved_as_it_was_written(path):
    lesson = scene_file.load(path)
    again = from_text(to_text(lesson, path.parent), path.parent)
    assert again.scene == lesson.scene
    assert [replace(step, source="") for step in again.steps] == [replace(step, source="") for step in lesson.steps]


def test_a_ghost_does_not_gain_a_key_that_was_set_after_it_was_pinned():
    scene = apply(apply(DEFAULT_SCENE, {"view.ghost": {"sampler": {}}}), {"sampler.cutoff": 3})
    assert from_text(to_text(Document(scene), FOLDER), FOLDER).scene == scene


def test_comments_are_kept():
    document = from_text("format = 1\n# For Monday\n[sampler]\nrate = 8  # too low\n", FOLDER)
    text = to_text(replace(document, scene=apply(document.scene, {"sampler.rate": 9})), FOLDER)
    assert "# For Monday" in text and "# too low" in text
    assert tomllib.loads(text)["sampler"]["rate"] == 9


def test_a_scene_moves_with_its_data(tmp_path):
    (old := tmp_path / "old").mkdir()
    scene = apply(DEFAULT_SCENE, {"logs.runs": [{"file": str(old / "data" / "run.csv")}]})
    (old / "scene.toml").write_text(to_text(Document(scene), old), encoding="utf-8")
    new = shutil.move(old, tmp_path / "new")
    assert scene_file.load(new / "scene.toml").scene["logs"].files == [str(new / "data" / "run.csv")]


@pytest.mark.parametrize("address", [r"\\host\share\a.wav", "//host/share/a.wav", "https://host/a.wav"])
def test_a_path_on_another_computer_is_looked_for_beside_the_scene(address):
    assert Path(from_text(f"[sampler]\nrecording = '{address}'", FOLDER).scene["sampler"].recording) == FOLDER / "a.wav"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nanything = 1", "format: 2 is newer"),
        ("format = 1\n[sampler\nrate = 8", "line 2"),
        ("[[step]]\n[[step]]\nsampler.rate = 0", "step 2.*sampler.rate"),
        ("[[step]]\ntext = '{losses.hubr}'", "step 1.*huber"),
        ("[[step]]\n[step.claim]\nsays = 'x'\nholds = ['__import__(\"os\").getpid() > 0']", "step 1.*holds"),
        ("a = " + "[" * 5000, "."),
    ],
)
def test_a_mistake_is_placed(text, message):
    with pytest.raises(InputError, match=message):
        from_text(text, FOLDER)


def opens_or_says_why(text):
    try:
        return bool(to_text(from_text(text, FOLDER), FOLDER))
    except InputError as error:
        return bool(str(error))


@settings(max_examples=400)
@given(st.sampled_from(list(KINDS)), ANYTHING)
def test_any_value_under_any_key(key, value):
    table, name = key.split(".")
    assert opens_or_says_why(tomlkit.dumps({table: {name: value}}))


def test_any_key_unset():
    for key in KINDS:
        assert opens_or_says_why("{}.unset = ['{}']".format(*key.split("."))), key


@settings(max_examples=300)
@given(st.data())
def test_any_damage_to_a_lesson(data):
    lines = LESSON.splitlines()
    place = data.draw(st.integers(0, len(lines) - 1))
    value = tomlkit.inline_table().add("v", data.draw(ANYTHING)).as_string()[4:-1]
    key = lines[place].partition("=")[0]
    lines[place] = data.draw(st.sampled_from(["", f"{key}={value}", f"{key}={value}", *lines[::7]]))
    assert opens_or_says_why("\n".join(lines))


def test_a_draft_keeps_long_arrays_bit_for_bit_and_compactly(tmp_path):
    random = np.random.default_rng(0)
    logits = random.normal(size=(5000, 3))
    logits[0, 1], logits[1] = -np.inf, [5e-324, -0.0, 1e100]
    strokes = [{"plot": "batch.curve", "points": random.normal(size=(count, 2))} for count in (300, 2)]
    batch = {"logits": logits, "targets": np.zeros(5000), "names": [str(number / 2) for number in range(5000)]}
    scene = apply(DEFAULT_SCENE, {"batch": batch, "view": {"ink": strokes}})
    drafts.write(drafts.Draft(Document(scene), None), path := tmp_path / "draft")
    restored = drafts.read(path).document.scene
    assert restored == scene
    assert restored["batch"].logits.tobytes() == logits.tobytes()
    assert path.stat().st_size < len(json.dumps(scene["batch"].to_table()))


@pytest.mark.parametrize(
    "damage", [('"shape": [300]', '"shape": [301]'), ('floats": "', 'floats": "A'), ("shape", "s")]
)
def test_a_draft_with_a_damaged_array_says_so(tmp_path, damage):
    scene = apply(DEFAULT_SCENE, {"training": {"x": np.arange(300.0), "y": np.arange(300.0)}})
    drafts.write(drafts.Draft(Document(scene), None), path := tmp_path / "draft")
    path.write_text(path.read_text().replace(*damage))
    with pytest.raises(InputError, match="damaged"):
        drafts.read(path)
