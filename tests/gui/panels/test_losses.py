import pytest
from PySide6.QtCore import Qt

from gui.panels.losses.tags import spread
from gui.plot.shapes import Lines
from support.pictures import painted, sheet_of, texts_in


def test_dragging_the_error_moves_every_value_and_is_one_undo_step(user):
    user.drag("losses.error", x=-3)
    assert user.scene["losses"].error == -3
    assert {"4.5", "3", "2.5"} <= set(user.texts("losses"))
    user.keys("Ctrl+Z")
    assert user.scene["losses"].error == 2.5
    assert not user.store.history.can_undo


def test_delta_is_dragged_on_the_plot_and_stays_positive(user):
    user.drag("losses.delta", x=2)
    assert user.scene["losses"].delta == 2
    user.drag("losses.delta", x=0)
    assert 0 < user.scene["losses"].delta < 0.1


@pytest.mark.parametrize(("beyond", "probability", "loss"), [(-0.02, 0, "∞"), (1.02, 1, "0")])
def test_probability_reaches_its_ends_exactly(user, beyond, probability, loss):
    user.press("losses.task.classification")
    user.drag("losses.probability", x=beyond)
    assert user.scene["losses"].probability == probability
    assert f"{loss}\N{NO-BREAK SPACE}nats" in user.texts("losses")


def test_dragging_on_the_logit_axis_goes_through_the_sigmoid(user):
    user.start_with({"losses.task": "classification", "losses.axis": "logit"})
    user.drag("losses.probability", x=-5)
    assert user.scene["losses"].probability == pytest.approx(0.0066928509242848554)
    assert "−0.993" in user.texts("losses")


def test_hover_gives_exact_values(user):
    assert "Squared 4.5 Huber 2.5 Absolute 3" in user.hover("losses.loss_plot", -3, 5)


def test_a_click_pins_a_point_and_a_right_click_unpins_it(user):
    user.click_at("losses.loss_plot", -3, 6)
    assert user.scene["losses"].pinned_errors.tolist() == [-3]
    assert "4.5" in user.texts("losses")
    user.click("losses.pins", button=Qt.MouseButton.RightButton)
    assert user.scene["losses"].pinned_errors.size == 0


@pytest.mark.parametrize(("label", "strikes"), [(1, 2), (0, 2), (0.7, 0)])
def test_the_label_strikes_out_the_term_that_it_switches_off(label, strikes):
    sheet = sheet_of("losses", {"losses.task": "classification", "losses.label": label})
    formula = next(layer for layer in sheet.layers if layer.id == "losses.formula 1")
    assert sum(isinstance(shape, Lines) for shape in formula.shapes) == strikes


def test_the_corner_has_no_slope():
    sheet = sheet_of("losses", {"losses.error": 0, "losses.tangents": True})
    assert sheet.readings.value("absolute_slope") is None
    assert "corner" in " ".join(texts_in(sheet))


def test_the_line_is_dragged_on_the_slope_plot_and_by_keyboard(user):
    user.drag("losses.error.slope_plot", x=-1)
    assert user.scene["losses"].error == -1
    user.keys("Right")
    assert user.scene["losses"].error == -0.9


def test_a_logit_can_be_typed_and_the_axis_makes_room_for_it(user):
    user.start_with({"losses.task": "classification", "losses.axis": "logit"})
    user.type("losses.logit", "-12")
    assert user.plot("losses.loss_plot").x.low < -12
    assert "12.000\N{NO-BREAK SPACE}nats" in user.texts("losses")
    user.type("losses.probability", "0")
    assert "∞\N{NO-BREAK SPACE}nats" in user.texts("losses")


def test_a_loss_that_is_switched_off_leaves_the_whole_picture(user):
    user.start_with({"losses.pinned_errors": [1]})
    user.press("losses.show_huber")
    assert not [text for text in user.texts("losses") if "Huber" in text or "capped" in text]
    assert "losses.delta" not in [target.id for target in user.canvas("losses").sheet.targets]


def test_crowded_tags_keep_their_order_and_stay_inside():
    assert spread([10, 50, 52, 99, 100], 10, 0, 100) == [10, 46, 56, 90, 100]


@pytest.mark.parametrize(
    ("keys", "hidden", "others"),
    [
        (
            {},
            ["error", *(name + part for name in ("squared", "absolute", "huber") for part in ("", "_slope"))],
            {"error": 0},
        ),
        ({}, ["delta", "huber", "huber_slope", "huber_curve", "huber_slope_curve"], {"delta": 9}),
        ({"task": "classification", "slopes": False}, ["label", "bce", "bce_curve"], {"label": 0.4}),
        ({"task": "classification", "axis": "logit"}, ["probability", "bce", "bce_slope"], {"probability": 1e-9}),
    ],
)
def test_what_is_masked_leaves_no_trace(keys, hidden, others):
    masks = {"view.hidden": [f"losses.{id}" for id in hidden]}
    first, second = (sheet_of("losses", {"losses": keys | more, **masks}) for more in ({}, others))
    assert texts_in(first) == texts_in(second)
    assert painted(first) == painted(second)
