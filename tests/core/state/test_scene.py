import pytest
from hypothesis import given, settings

from core.errors import InputError
from core.state.scene import DEFAULT_SCENE, apply, difference
from support.scenes import scenes


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ({"sampler.rate": 0}, "sampler.rate: 0 is below 0.001 Hz"),
        ({"sampler.rate": "fast"}, "sampler.rate: .* is not a number"),
        ({"sampler.rate": True}, "sampler.rate: .* is not a number"),
        ({"sampler.rtae": 8}, "sampler.rtae: .*rate"),
        ({"samplr.rate": 8}, "samplr: .*sampler"),
        ({"sampler.tones.2.phase": 8}, "sampler.tones.2: is not a position from 1 to 1"),
        ({"softmax.logits": [1, float("nan")]}, "softmax.logits.2"),
        ({"losses.task": "ranking"}, "losses.task: .* is not one of regression, classification"),
        ({"losses": 3}, "losses: .* is not a table"),
    ],
)
def test_a_bad_value_names_its_key(patch, message):
    with pytest.raises(InputError, match=message):
        apply(DEFAULT_SCENE, patch)


def test_a_patch_is_checked_as_a_whole():
    assert apply(DEFAULT_SCENE, {"sampler.rate": 1e9, "sampler.duration": 1e-6})["sampler"].count == 1000


def test_arrays_in_a_scene_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        apply(DEFAULT_SCENE, {"softmax.logits": [1, 2, 3]})["softmax"].logits[0] = 5


@settings(max_examples=150)
@given(scenes(), scenes())
def test_a_difference_leads_from_any_scene_to_any_other(base, scene):
    reached = apply(base, difference(base, scene))
    assert [name for name in scene.tables if reached[name] != scene[name]] == []
