import math

import numpy as np
import pytest
from PySide6.QtCore import Qt

from core.panels.likelihood import coin
from core.readings import Readings
from gui.plot.shapes import Math
from support.pictures import PAGES, blemishes, forbidden_text, painted, sheet_of, texts_in

RIGHT = Qt.MouseButton.RightButton


def start(user, **keys):
    user.start_with({f"likelihood.{key}": value for key, value in {"tangent": True, **keys}.items()})


def state(user):
    return user.scene["likelihood"]


def value(user, id):
    return Readings(user.scene).value(id)


def words(sheet):
    return " ".join(texts_in(sheet))


def test_dragging_the_bias_clicks_onto_heads_over_n_where_the_tangent_is_flat(user):
    start(user, data="HHT")
    user.drag("likelihood.mean", x=0.2)
    assert state(user).mean == 0.2
    user.drag("likelihood.mean", x=0.667)
    assert state(user).mean == 2 / 3
    assert "tangent is flat" in " ".join(user.texts("likelihood"))
    user.keys("Right")
    assert state(user).mean > 0.67


def test_a_masked_estimate_does_not_attract_the_handle(user):
    user.start_with({"likelihood.data": "HHT", "view.hidden": ["likelihood.estimate"]})
    user.drag("likelihood.mean", x=0.667)
    assert state(user).mean == pytest.approx(2 / 3, abs=0.004)
    assert state(user).mean != 2 / 3


def test_tosses_are_typed_flipped_removed_and_added(user):
    user.type("likelihood.data", "HTTH")
    user.click("likelihood.data", item=1)
    assert state(user).data.tolist() == [1, 1, 0, 1]
    user.click("likelihood.data", item=0, button=RIGHT)
    user.press("likelihood.toss")
    assert coin.tosses(state(user)).tolist()[:-1] == [1, 0, 1]
    assert user.control("likelihood.data").text()[:-1] == "HTH"


def test_a_new_coin_has_another_bias_that_stays_hidden_until_revealed(user):
    before = state(user).true_bias
    user.press("likelihood.new_coin")
    assert state(user).true_bias != before
    assert "true bias" not in " ".join(user.texts("likelihood"))
    user.press("likelihood.reveal")
    assert "true bias" in " ".join(user.texts("likelihood"))


def test_pasting_chooses_the_model_and_bad_text_changes_nothing(user):
    user.paste("likelihood", "height\n158\n163\n171")
    assert (state(user).model, state(user).data.tolist(), state(user).mean) == ("gaussian", [158, 163, 171], 163)
    user.paste("likelihood", "H T T")
    assert (state(user).model, state(user).data.tolist()) == ("bernoulli", [1, 0, 0])
    before = user.scene
    user.paste("likelihood", "H T edge")
    assert "edge" in user.message
    assert user.scene == before


def test_the_steps_end_in_a_batch_with_the_same_loss(user):
    start(user, data="HTH", mean=0.6)
    headings = {"log": "Log-likelihood", "negate": "Summed loss", "divide": "Mean loss"}
    for stage, heading in headings.items():
        user.press(f"likelihood.stage.{stage}")
        assert heading in user.texts("likelihood")
    user.press("likelihood.unlocked")
    user.drag("likelihood.biases", y=0.1, item=1)
    assert coin.biases(state(user)).tolist() == [0.6, 0.1, 0.6]
    user.press("likelihood.open_in_batch")
    assert value(user, "batch.mean_loss") == pytest.approx(-math.log(0.6 * 0.9 * 0.6) / 3)
    assert user.window.docks["batch"].panel.active


def test_the_last_step_is_cross_entropy_symbol_for_symbol():
    sheet = sheet_of("likelihood", {"likelihood.stage": "divide"}, page="column")
    theirs, ours = (
        shape[2] for layer in sheet.layers for shape in layer.shapes if isinstance(shape, Math) and "sum" in shape[2]
    )
    assert ours.replace(r"\mu", "{p}_i") == theirs


def test_either_bar_of_the_mass_function_sets_the_bias(user):
    start(user, coin_plots="mass")
    user.drag("likelihood.tail_chance", y=0.2)
    assert state(user).mean == 0.8


def test_underflow_is_shown_beside_the_log():
    text = words(sheet_of("likelihood", {"likelihood.data": [1, 0] * 1000}))
    assert all(part in text for part in ("rounds to 0", "0 for every μ", "8.71×10⁻⁶⁰³", "−1386.3", "smallest float"))


def test_points_centre_and_width_are_dragged(user):
    start(user, model="gaussian", data=[1, 2, 6], mean=3, scale=1)
    user.drag("likelihood.data", x=5, item=2)
    user.drag("likelihood.scale", x=4.5)
    user.drag("likelihood.mean", x=2)
    assert (state(user).data.tolist(), state(user).mean, state(user).scale) == ([1, 2, 5], 2, 1.5)
    user.click_at("likelihood.density_plot", 4, user.plot("likelihood.density_plot").y.low / 2)
    user.click("likelihood.data", item=0, button=RIGHT)
    assert state(user).data.tolist() == pytest.approx([2, 5, 4], abs=0.03)
    user.press("likelihood.fit")
    user.press("likelihood.fit_scale")
    assert (state(user).mean, state(user).scale) == pytest.approx((state(user).data.mean(), state(user).data.std()))


def test_shaping_the_noise_moves_the_estimate_from_the_mean_to_the_median(user):
    start(user, model="shaped", data=[1, 2, 3, 4, 12], mean=4, scale=1)
    user.drag("likelihood.tails", x=3.5)
    assert (value(user, "likelihood.shape"), value(user, "likelihood.estimate")) == ("Gaussian", 4.4)
    user.drag("likelihood.peak", y=0.55)
    assert (value(user, "likelihood.shape"), value(user, "likelihood.estimate")) == ("Laplace", 3)
    user.drag("likelihood.tails", x=1)
    assert value(user, "likelihood.shape") == "heavy-tailed"


def test_the_interval_is_dragged(user):
    start(user, model="gaussian", mean=4, scale=1, plots="mass", interval=[3, 3.5])
    user.drag("likelihood.interval.end", x=5)
    assert value(user, "likelihood.mass") == pytest.approx(math.erf(0.5**0.5))


def test_a_hundred_thousand_points_are_searched_in_the_background(user):
    start(user, model="shaped", data=np.random.default_rng(0).normal(3, 1, 100_000), mean=2, scale=1)
    user.drag("likelihood.mean", x=4)
    assert state(user).mean == 4
    assert value(user, "likelihood.estimate") == pytest.approx(3, abs=0.02)
    assert "all count" in " ".join(user.texts("likelihood"))


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(
    "keys",
    [
        {"tossed": 1150},
        {"tossed": 100_000, "stage": "negate", "coin_plots": "both"},
        {"tossed": 500, "unlocked": True},
        {"data": "H", "mean": 0, "stage": "divide", "reveal": True},
        {"coin_plots": "mass", "mean": 1},
        {"model": "gaussian", "data": [52_000, 61_000, 48_500], "plots": "all"},
        {"model": "laplace", "data": [2e-4, 3e-4, 7e-4], "plots": "pull"},
        {"model": "shaped", "data": [5], "peak": 0, "tails": 0.25},
        {"model": "gaussian", "plots": "mass", "interval": [3, 3]},
    ],
)
def test_awkward_scenes_are_legible(keys, page):
    sheet = sheet_of("likelihood", {"likelihood": keys}, page=page)
    assert forbidden_text(sheet) + blemishes(sheet) + [text for text in texts_in(sheet) if "…" in text] == []
    painted(sheet)


@pytest.mark.parametrize(
    ("keys", "hidden", "others"),
    [
        ({}, ["data", "estimate", "likelihood_curve", "likelihood", "slope"], {"data": "TTTTTTTTTH"}),
        ({"stage": "divide"}, ["mean", "mean_nll", "slope"], {"mean": 0.7}),
        ({"stage": "log"}, ["true_bias"], {"true_bias": 0.1}),
        ({"model": "gaussian", "plots": "all"}, ["mean", "mean_nll", "slope"], {"mean": 9}),
        ({"model": "laplace"}, ["data", "estimate", "mean_nll"], {"data": [1, 2, 30], "mean": 3.5}),
    ],
)
def test_what_is_masked_leaves_no_trace(keys, hidden, others):
    masks = {"view.hidden": [f"likelihood.{id}" for id in hidden]}
    first, second = (
        sheet_of("likelihood", {"likelihood": keys | more, **masks}, page="column") for more in ({}, others)
    )
    assert texts_in(first) == texts_in(second)
    assert painted(first) == painted(second)
