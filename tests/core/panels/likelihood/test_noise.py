import numpy as np
import pytest
from scipy import integrate, special, stats

from core.panels.likelihood.noise import TAIL_MASS, Noise

SHAPES = [Noise(1.7, peak, tails) for peak in (0, 0.05, 1, 3) for tails in (0.25, 0.6, 1, 1.5, 2)]
ERRORS = np.array([-40, -3.1, -0.4, 0.01, 1.2, 9])


@pytest.mark.parametrize(
    ("noise", "theirs"),
    [
        (Noise(2, 0, 2), stats.norm(scale=2)),
        (Noise(2, 0.7, 2), stats.norm(scale=2)),
        (Noise(2, 0, 1), stats.laplace(scale=2)),
        (Noise(1, 0, 0.25), stats.gennorm(0.25, scale=0.25**4)),
        (Noise(1, 0, 1.5), stats.gennorm(1.5, scale=1.5 ** (1 / 1.5))),
    ],
)
def test_named_members_agree_with_scipy(noise, theirs):
    assert noise.loss(ERRORS) == pytest.approx(-theirs.logpdf(ERRORS), rel=1e-12)
    assert [noise.mass_beyond(error) for error in ERRORS] == pytest.approx(theirs.sf(ERRORS), rel=1e-10, abs=0)
    assert noise.mass(-21, -20) == pytest.approx(theirs.cdf(-20) - theirs.cdf(-21), rel=1e-9, abs=0)


def test_tails_of_one_give_the_huber_loss():
    assert Noise(1, 2, 1).penalty(ERRORS) == pytest.approx(special.huber(2, ERRORS) / 2)


@pytest.mark.parametrize("noise", SHAPES, ids=str)
def test_is_a_density_whose_pull_is_the_slope_of_its_loss(noise):
    def area(low, high):
        return integrate.quad(noise.density, low, high, limit=200)[0]

    bend = noise.scale * (noise.peak or 1)
    assert 2 * (area(0, bend) + area(bend, np.inf)) == pytest.approx(1, rel=1e-7)
    assert area(noise.tail_start, np.inf) == pytest.approx(TAIL_MASS, rel=1e-6)
    slopes = (noise.loss(ERRORS + 1e-6) - noise.loss(ERRORS - 1e-6)) / 2e-6
    assert noise.pull(ERRORS) == pytest.approx(slopes, rel=1e-5)


@pytest.mark.parametrize("tails", [0.3, 1, 1.6])
def test_dragging_a_handle_to_a_shape_gives_that_shape(tails):
    wanted = Noise(2, 0.8, tails)
    assert wanted._replace(tails=0.7).with_tail_start(wanted.tail_start) == wanted
    assert wanted._replace(peak=2).with_height(float(wanted.density(0))) == wanted


def test_dragging_to_the_ends_gives_laplace_and_gaussian():
    assert Noise(1, 1, 2).with_height(10).name == Noise(1, 1, 1).with_height(10).name == "Laplace"
    assert Noise(1, 1, 1).with_tail_start(0).name == "Gaussian"
