"""Mean cross-entropy of a million examples of ten classes, against scikit-learn and SciPy."""

import math
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import log_softmax, softmax
from sklearn.metrics import log_loss

from benchmarks.timing import median_ms, table
from core.arrays import Array, Indices
from core.maths import batch

ROWS, CLASSES = 1_000_000, 10


def _from_probabilities(probabilities: Array, targets: Indices) -> float:
    return batch.mean(batch.losses_from_probabilities(probabilities, targets))


def _from_logits(logits: Array, targets: Indices) -> float:
    return batch.mean(batch.losses_from_logits(logits, targets))


def _scikit_learn(probabilities: Array, targets: Indices) -> float:
    return float(log_loss(targets, probabilities))


def _scipy(logits: Array, targets: Indices) -> float:
    return float(-log_softmax(logits, axis=1)[np.arange(len(targets)), targets].mean())


def _peak_megabytes(work: Callable[[], object]) -> float:
    """Beyond the input, which exists already."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def run() -> str:
    random = np.random.default_rng(0)
    logits, targets = random.normal(0, 2, (ROWS, CLASSES)), random.integers(CLASSES, size=ROWS)
    contests = (
        ("Probabilities", softmax(logits, axis=1), _from_probabilities, "scikit-learn `log_loss`", _scikit_learn, 5),
        ("Logits", logits, _from_logits, "SciPy `log_softmax`", _scipy, 2),
    )
    speeds, growths = [], []
    for name, scores, ours, peer_name, peer, goal in contests:
        whole, theirs = partial(ours, scores, targets), partial(peer, scores, targets)
        if not math.isclose(whole(), theirs(), rel_tol=1e-9):
            raise RuntimeError(f"{peer_name} gives {theirs()}, not {whole()}")
        our_ms, their_ms = median_ms(whole), median_ms(theirs)
        speeds.append((name, our_ms, peer_name, their_ms, f"{their_ms / our_ms:.1f}×", f"{goal}×"))
        tenth = partial(ours, scores[: ROWS // 10], targets[: ROWS // 10])
        for measure, small, large in (
            ("ms", median_ms(tenth), our_ms),
            ("peak MB", _peak_megabytes(tenth), _peak_megabytes(whole)),
        ):
            growths.append((f"{name}, {measure}", small, large, f"{large / small:.1f}×"))
    return "\n\n".join(
        (
            table(("From", "Chalkplot, ms", "Peer", "Peer, ms", "Faster by", "Goal"), speeds),
            table(("Growth", f"{ROWS // 10:,} rows", f"{ROWS:,} rows", "Ratio"), growths),
        )
    )
