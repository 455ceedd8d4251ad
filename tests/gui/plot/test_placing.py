import numpy as np
import pytest

from gui.plot import Axis, Box
from gui.plot.frame import Frame
from gui.plot.placing import Placing


def placing(x=(0, 10), y=(1, 100), log=False):
    return Placing(Frame(Box(100, 0, 200, 50), Axis(*x), Axis(*y, log=log)))


@pytest.mark.parametrize("count", [0, 1, 5, 500])
def test_the_same_numbers_land_where_each_plot_puts_them(count):
    x = np.arange(count)
    for _ in range(2):  # the second time, short ones are remembered
        assert placing().points(x, 100).tolist() == [[100 + 10 * each, 0] for each in x]
        assert placing(x=(0, 20)).points(x, 1).tolist() == [[100 + 5 * each, 50] for each in x]
        assert placing(log=True).points(x, 10).tolist() == [[100 + 10 * each, 25] for each in x]


def test_an_array_that_is_changed_is_placed_afresh():
    x = np.array([1.0, 2.0])
    placing().points(x, 1)
    x[0] = 3
    assert placing().points(x, 1)[:, 0].tolist() == [130, 120]


def test_boxes_are_turned_the_right_way_and_cut_to_the_frame():
    corners = [8, 20, np.nan], 1, [2, 30, 5], np.inf
    assert placing().boxes(*corners)[:2].tolist() == [[120, 0, 180, 50], [200, 0, 200, 50]]
    assert placing().solid_boxes(*corners).tolist() == [[120, 0, 180, 50]]
