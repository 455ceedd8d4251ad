"""One colour, one meaning: the prediction, the truth, the loss with its slope, and the avoidable part of the loss."""

from gui.plot import Hue

PREDICTION, TRUTH, LOSS, EXCESS = Hue.BLUE, Hue.GREEN, Hue.ORANGE, Hue.PURPLE

HUES = {
    **dict.fromkeys(("probabilities", "true_probability", "sigmoid"), PREDICTION),
    **dict.fromkeys(("shares", "true_class", "entropy"), TRUTH),
    **dict.fromkeys(("cross_entropy", "start_cross_entropy", "bce", "gradient", "mean_length"), LOSS),
    "kl": EXCESS,
}
