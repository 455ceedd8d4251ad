import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.panels.softmax import edits, typed
from core.panels.softmax.stages import stages_of
from core.state.scene import DEFAULT_SCENE, apply


def state_of(**table):
    return apply(DEFAULT_SCENE, {"softmax": table})["softmax"]


def after(state, edit, *arguments):
    return apply(DEFAULT_SCENE.replaced(softmax=state), edit(state, *arguments))["softmax"]


def probabilities(state):
    return stages_of(state).probabilities


@given(st.lists(st.floats(-8, 8), min_size=3, max_size=6), st.floats(0, 1), st.sampled_from([0.3, 1, 100]))
def test_the_others_keep_their_proportions(logits, wanted, temperature):
    state = state_of(logits=logits, temperature=temperature, shift=1)
    others = probabilities(state)[1:]
    expected = [wanted, *(others / others.sum() * (1 - wanted))]
    assert probabilities(after(state, edits.set_probability, 0, wanted)) == pytest.approx(expected, abs=1e-10)


def test_with_nothing_locked_only_one_logit_moves():
    assert after(state_of(), edits.set_probability, 1, 0.5).logits[[0, 2]].tolist() == [2, -0.5]


@pytest.mark.parametrize(("wanted", "expected"), [(0.5, [0.5, 0.2, 0.3]), (1, [0.8, 0.2, 0]), (0, [0, 0.2, 0.8])])
def test_a_locked_class_keeps_its_share(wanted, expected):
    state = state_of(probabilities=[0.7, 0.2, 0.1], target=[0.7, 0.2, 0.1], locked=["dog"])
    assert probabilities(after(state, edits.set_probability, 0, wanted)) == pytest.approx(expected)
    assert after(state, edits.set_share, 0, wanted).target == pytest.approx(expected)


def test_nothing_can_be_dragged_against_locks_alone():
    with pytest.raises(InputError, match="every other class is locked"):
        edits.set_probability(state_of(locked=["dog", "bird"]), 0, 0.5)


def test_leaving_certainty_shares_the_rest_equally():
    state = after(state_of(probabilities=[1, 0, 0]), edits.set_probability, 0, 0.6)
    assert probabilities(state) == pytest.approx([0.6, 0.2, 0.2])


def test_a_target_dragged_to_the_end_is_one_hot_again():
    assert after(state_of(target=[0.5, 0.3, 0.2]), edits.set_share, 1, 1).target == "dog"


def test_an_edit_starts_from_where_descent_has_got_to():
    state = state_of(steps=7)
    edited = after(state, edits.set_logit, 2, 3)
    assert edited.steps == 0
    assert edited.logits.tolist() == [*stages_of(state).logits[:2], 3]


def test_the_target_and_the_locks_follow_their_classes():
    state = after(state_of(logits=[0, 1, 2], target="dog", locked=["bird"]), edits.rename, 1, " wolf ")
    state = after(after(after(state, edits.add_class), edits.remove_class, 0), edits.sort_classes)
    assert (state.classes, state.target, state.locked) == (("bird", "wolf", "class 4"), "wolf", ("bird",))
    assert state.logits.tolist() == [2, 1, 0]


def test_there_are_2_to_1000_classes():
    with pytest.raises(InputError, match="needs two classes"):
        edits.remove_class(state_of(logits=[0, 1]), 0)
    with pytest.raises(InputError, match="2 to 1,000"):
        after(state_of(logits=np.zeros(1000)), edits.add_class)


def test_swapping_twice_changes_nothing():
    state = state_of(temperature=2, target=[0.5, 0.25, 0.25])
    once = after(state, edits.swap)
    assert stages_of(once).cross_entropy == pytest.approx(stages_of(state).swapped_cross_entropy)
    assert probabilities(after(once, edits.swap)) == pytest.approx(probabilities(state))


@pytest.mark.parametrize(
    "text",
    [
        "2.5, 1, -3",
        "2,5; 1; −3",
        "2,5\r\n1\r\n\r\n-3\r\n",
        "2.5\t1\t-3",
        "Logit\n2.5\n1\n-3",
        "tensor([ 2.5000,  1.0000, -3.0000], grad_fn=<AddBackward0>)",
        "array([ 2.5,\n  1. ,\n -3. ])",
    ],
)
def test_pasted_logits(text):
    assert after(state_of(), typed.pasted, text).logits.tolist() == [2.5, 1, -3]


@pytest.mark.parametrize("text", ["a\t75%\nb\t25%", "Class\tP\na\t0,75\nb\t0,25\n", "a\tb\n0.75\t0.25"])
def test_pasted_probabilities_bring_their_names_and_are_shown_as_pasted(text):
    state = after(state_of(temperature=3), typed.pasted, text)
    assert state.classes == ("a", "b")
    assert probabilities(state) == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1o\n2\n3", "'1o' is not a number"), ("1\t2\t3\n4\t5\t6", "one row or column"), ("", "not 0"), ("1 nan", "nan")],
)
def test_a_bad_paste_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        after(state_of(), typed.pasted, text)


def test_names_with_commas_and_quotes_survive_their_field():
    state = state_of(classes=["a, b", 'say "hi"', "c"])
    assert after(state, typed.typed_names, typed.names_text(state)) == state


def test_a_typed_target_is_a_name_or_a_distribution():
    assert after(state_of(), typed.typed_target, " bird").target == "bird"
    assert after(state_of(), typed.typed_target, "1/2 1/4 1/4").target.tolist() == [0.5, 0.25, 0.25]
    with pytest.raises(InputError, match="did you mean bird"):
        typed.typed_target(state_of(), "brd")
