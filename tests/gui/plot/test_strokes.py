import numpy as np
import pytest

from gui.plot import strokes
from gui.plot.box import Box

X = np.arange(1000.0)


def distance_to(segments, points):
    start, end, spots = (each.copy().view(complex) for each in (segments[:, :2], segments[:, 2:], points))
    share = np.clip(((spots.T - start) / (end - start)).real, 0, 1)
    return np.abs(start + share * (end - start) - spots.T).min(axis=0)


@pytest.mark.parametrize(
    "y", [300 * np.sin(X / 40), np.abs(X - 333), 500.0 * (X == 617)], ids=["wave", "corner", "spike"]
)
def test_thinning_keeps_the_line_within_a_quarter_of_a_pixel(y):
    points = np.column_stack((X, y))
    kept = strokes.thinned(points)
    assert len(kept) < len(points) / 3
    assert distance_to(strokes.joined(kept), points).max() < 0.25


def test_a_dash_runs_on_round_a_corner():
    corner = strokes.joined(np.array([[0.0, 0], [7, 0], [7, 6]]))
    assert strokes.dashed(corner, 3, 2).tolist() == [[0, 0, 3, 0], [5, 0, 7, 0], [7, 0, 7, 1], [7, 3, 7, 6]]


def test_clipping_keeps_the_direction_of_a_huge_line_and_drops_nan():
    segments = np.array([[5, 5, strokes.FAR, 5], [1, 1, np.nan, 2], [20, 20, 30, 30]])
    assert strokes.clipped(segments, Box(0, 0, 10, 10)) == pytest.approx(np.array([[5, 5, 10, 5]]))
