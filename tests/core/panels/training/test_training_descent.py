import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special
from sklearn.linear_model import SGDRegressor

from core.files import scene_file
from core.files.examples import example_paths
from core.panels.training import work
from core.panels.training.descent import batch_losses, full_costs, path
from core.panels.training.plan import batch_at, batch_problem, plan_of
from core.panels.training.readouts import readouts
from core.panels.training.state import LOSSES, Training
from core.panels.training.surface import relief
from core.progress import Cancelled
from core.state.display import Display

OUTLIER = {"x": [1, 2, 3, 4, 5], "y": [1, 2, 3, 4, 50]}
LABELS = {"model": "logistic", "x": [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4], "y": [0, 0, 1, 0, 1, 0, 1, 1]}
PAIRS = [(model, loss) for model in ("constant", "line", "logistic") for loss in LOSSES if loss != "bce"]
PAIRS.append(("logistic", "bce"))


def values(unit="nats", **keys):
    return {name: each.value for name, each in readouts(Training.from_table(keys), Display(unit=unit)).items()}


def example(name):
    return scene_file.load(next(each for each in example_paths("training") if name in each.stem)).scene["training"]


def cloud(count, **keys):
    rng = np.random.default_rng(count)
    x = rng.normal(size=count)
    return Training.from_table({"x": x, "y": 2 + x + rng.normal(size=count), "task": "descent", **keys})


@pytest.mark.parametrize("half", [True, False])
@pytest.mark.parametrize(("model", "loss"), PAIRS)
def test_gradient_and_first_step_match_finite_differences(model, loss, half):
    rng = np.random.default_rng(3)
    start = rng.normal(size=1 if model == "constant" else 2)
    keys = {"model": model, "loss": loss, "half": half, "delta": 0.3, "x": rng.normal(size=12), "y": rng.random(12)}
    cost = Training.from_table(keys).problem.cost
    expected = np.array([(cost(start + h) - cost(start - h)) / 2e-6 for h in 1e-6 * np.eye(len(start))])
    assert values(**keys, start=start)["gradient"] == pytest.approx(expected, abs=1e-8)
    after = values(**keys, start=start, learning_rate=0.1, steps=1)["weights"]
    assert after == pytest.approx(start - 0.1 * expected, abs=1e-8)


@pytest.mark.parametrize(
    ("keys", "weights", "cost"),
    [
        ({**OUTLIER, "learning_rate": 0.05, "steps": 20}, [-1.721978289913751, 5.4912489214632805], 105.11495115676625),
        ({**LABELS, "learning_rate": 0.5, "steps": 50}, [-1.4929700332136415, 0.7379691080630247], 0.5505876544826313),
    ],
)
def test_reference_descents(keys, weights, cost):
    found = values(**keys)
    assert [*found["weights"], found["cost"]] == pytest.approx([*weights, cost], rel=1e-12)


def test_single_examples_match_scikit_learn_in_the_same_order():
    state = cloud(30, batch_size=1, learning_rate=0.05, length=75)
    plan = plan_of(state)
    order = np.concatenate([batch_at(plan, step) for step in range(75)])
    peer = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.05, shuffle=False)
    peer.partial_fit(state.x[order, None], state.y[order])
    assert path(plan)[-1] == pytest.approx([peer.intercept_[0], peer.coef_[0]], rel=1e-10)


@pytest.mark.parametrize("loss", ["squared", "huber"])
@pytest.mark.parametrize(("count", "size", "shift"), [(10, 4, 0), (3000, 700, 0), (9000, 4000, 2000), (50, 50, 1e6)])
def test_every_step_follows_the_gradient_of_its_own_batch(loss, count, size, shift):
    x = shift + cloud(count).x
    state = cloud(count, x=x, loss=loss, batch_size=size, learning_rate=0.2 / (1 + shift**2), length=30)
    plan = plan_of(state)
    visited, means = path(plan), batch_losses(plan)
    for step in range(30):
        batch = batch_problem(plan, step)
        expected = visited[step] - plan.learning_rate * batch.gradient(visited[step])
        assert visited[step + 1] == pytest.approx(expected, rel=1e-11, abs=0)
        assert means[step] == pytest.approx(batch.cost(visited[step]))


def test_descent_stays_on_a_line_that_passes_through_every_point():
    x = np.arange(1.0, 40)
    assert values(x=x, y=0.7 + 0.1 * x, loss="absolute", start=[0.7, 0.1], steps=3)["weights"].tolist() == [0.7, 0.1]


def test_each_epoch_uses_every_point_once_in_an_order_set_by_the_seed():
    def epoch(number, seed):
        plan = plan_of(cloud(10, batch_size=4, seed=seed))
        return [batch_at(plan, 3 * number + turn).tolist() for turn in range(3)]

    for number in (0, 1, 5000):
        assert [len(batch) for batch in epoch(number, 1)] == [4, 4, 2]
        assert sorted(np.concatenate(epoch(number, 1))) == list(range(10))
    assert epoch(0, 2) != epoch(0, 1) != epoch(1, 1)
    assert values(**OUTLIER, batch_size=2, steps=4)["points_seen"] == 7


@pytest.mark.parametrize("steps", [0, 2, 99, 100])
def test_the_curves_pass_through_the_readouts(steps):
    state = cloud(10, batch_size=4, steps=steps)
    shown = readouts(state, Display())
    assert batch_losses(plan_of(state))[steps] == pytest.approx(shown["batch_loss"].value)
    assert full_costs((plan_of(state), state.problem))[1][steps] == pytest.approx(shown["cost"].value)


@pytest.mark.parametrize("model", ["constant", "line"])
@pytest.mark.parametrize("shift", [0, 2000])
def test_the_curve_of_squared_error_is_exact_though_it_skips_the_points(model, shift):
    rng = np.random.default_rng(0)
    x, y = shift + rng.normal(0, 1, 500), rng.standard_t(2, 500)
    state = Training.from_table({"model": model, "x": x, "y": y, "learning_rate": 0.3 / (1 + shift**2), "length": 60})
    weights = path(plan_of(state))
    errors = weights @ np.vander(x, weights.shape[1], increasing=True).T - y
    assert full_costs((plan_of(state), state.problem))[1] == pytest.approx((errors**2 / 2).mean(axis=1), rel=1e-12)


def test_bits_change_what_is_shown_and_not_the_descent():
    nats, bits = (values(unit, **LABELS, steps=9) for unit in ("nats", "bits"))
    assert bits["weights"].tolist() == nats["weights"].tolist()
    for name in ("cost", "lowest_cost", "gradient", "batch_loss"):
        assert bits[name] == pytest.approx(nats[name] / math.log(2))


@pytest.mark.parametrize("half", [True, False])
def test_descent_diverges_just_above_the_stated_rate(half):
    limit = values(**OUTLIER, half=half)["rate_limit"]

    def run(factor, steps):
        return values(**OUTLIER, half=half, learning_rate=factor * limit, steps=steps)

    assert run(0.99, 3000)["weights"] == pytest.approx([-18, 10])
    assert run(1.01, 50)["status"] == "diverging"
    assert [run(1.01, 3000)[name] for name in ("status", "weights", "cost")] == ["diverged", None, None]


def test_a_sure_mistake_is_not_clipped():
    assert values(model="logistic", x=[1], y=[1], start=[0, -800])["cost"] == 800


def test_a_perfect_fit_costs_exactly_nothing():
    assert values(x=[0.1, 0.2, 0.7], y=[0.4, 0.7, 2.2])["lowest_cost"] == 0


def test_the_examples_show_what_their_titles_say():
    def read(name, readout, **patch):
        return readouts(example(name).patched(patch), Display())[readout].value

    assert read("two-valleys", "descent_status") == "trapped"
    assert read("two-valleys", "descent_status", start=[-1]) == "ok"
    assert read("divergence", "status") == "diverging"
    assert read("separable", "status") == "separable"
    assert read("tied-medians", "status") == "not_unique"
    of_32, of_1, of_64 = read("batch-sizes", "late_excess")
    assert of_1 > 10 * of_32 > 10 * of_64
    by_cross_entropy, by_squares = read("flat-sigmoid", "late_excess")
    assert by_squares > 1 > 1e-6 > by_cross_entropy


SIZES = st.sampled_from([0, 1e-300, 1e-9, 0.5, 1, 3, 1e9, 1e50])
NUMBERS = st.builds(lambda size, sign: size * sign, SIZES, st.sampled_from([-1, 1]))


@pytest.mark.parametrize(("model", "loss"), PAIRS)
@given(
    points=st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=5),
    start=st.tuples(NUMBERS, NUMBERS),
    rate=st.sampled_from([1e-30, 0.1, 1e30]),
    delta=st.sampled_from([1e-12, 1, 1e100]),
)
def test_no_readout_is_ever_nan(model, loss, points, start, rate, delta):
    x, y = np.array(points, dtype=float).T
    found = values(
        model=model, loss=loss, x=x, y=y.clip(0, 1) if model == "logistic" else y, start=start, learning_rate=rate,
        delta=delta, steps=3, length=4, batch_size=2, selected=1,
    )  # fmt: skip
    json.dumps(found, allow_nan=False, default=np.ndarray.tolist)
    assert found["status"] in ("ok", "diverging", "not_unique") or None in (found["cost"], found["lowest_cost"])


@pytest.mark.parametrize(("loss", "spread"), [("squared", 0.02), ("huber", 0.04)])
def test_contours_drawn_from_a_summary_are_level_in_the_true_cost(loss, spread):
    problem = cloud(3000, loss=loss).problem
    heights, contours = relief(problem, (-1.0, 5.0), (-2.0, 4.0))
    costs = np.sort(problem.costs(contours[::7, :2]))
    levels = np.split(costs, np.flatnonzero(np.diff(costs) > spread * costs[1:]) + 1)
    assert len(levels) >= 9
    assert max(np.ptp(level) / level[0] for level in levels) < 2 * spread
    row, column = np.unravel_index(heights.argmin(), heights.shape)
    bottom = np.array([column, row]) * 6 / (len(heights) - 1) - (1, 2)
    assert bottom == pytest.approx(optimize.minimize(problem.cost, [0, 0]).x, abs=0.15)


@pytest.mark.parametrize("count", [3, 21])
def test_the_relief_follows_each_point_that_moves(count):
    x, y = cloud(count).x.copy(), np.arange(count) % 2
    for moved in range(count):
        x[moved] += 0.5
        heights, _ = relief(Training(model="logistic", loss="bce", x=x.copy(), y=y).problem, (-1.0, 2.0), (-3.0, 1.0))
        intercepts, slopes = np.meshgrid(np.linspace(-1, 2, len(heights)), np.linspace(-3, 1, len(heights)))
        logits = intercepts[..., None] + slopes[..., None] * x
        costs = -special.log_expit(np.where(y, logits, -logits)).mean(axis=-1)
        np.testing.assert_allclose(heights**2, (costs - costs.min()) / np.ptp(costs), atol=1e-12)


def test_large_work_goes_to_the_worker_can_be_cancelled_and_serves_the_whole_run():
    state = cloud(100_000, batch_size=32, loss="huber")
    assert not work.is_ready(state)

    def cancel_partway(fraction):
        if fraction > 0.6:
            raise Cancelled

    with pytest.raises(Cancelled):
        work.prepare(state, cancel_partway)
    assert not work.is_ready(state)
    work.prepare(state, lambda _: None)
    assert work.is_ready(state.patched({"steps": state.length}))
