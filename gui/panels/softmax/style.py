"""One colour, one meaning: the prediction, the truth, the loss with its slope, and the avoidable part of the loss."""

from gui.plot import Hue

PREDICTION, TRUTH, LOSS, EXCESS = Hue.BLUE, Hue.GREEN, Hue.ORANGE, Hue.PURPLE

HUES = {
    **dict.fromkeys(("probabilities", "true_probability", "sigmoid", "mean_length"), PREDICTION),
    **dict.fromkeys(("shares", "true_class", "entropy"), TRUTH),
    **dict.fromkeys(("cross_entropy", "start_cross_entropy", "bce", "gradient"), LOSS),
    "kl": EXCESS,
}

UNIT_TICKS = ((0, "0"), (1, "1"), (0.5, "0.5"))
"""For an axis from 0 to 1. The middle one gives way first."""
