"""One example of the logistic model, worked from its feature to its loss."""

import numpy as np

from core.panels.training.state import Training
from gui.panels.training.style import LOSS_HUES
from gui.plot import Box, Hue, Sheet, say
from gui.plot.fonts import Font

_TERMS = {1.0: r" $-\log \pred$", 0.0: r" $-\log(1-\pred)$"}


def draw_example(sheet: Sheet, state: Training, index: int) -> None:
    term = _TERMS.get(float(state.y[index]), "") if state.loss == "bce" and sheet.shows("target") else ""
    stages = (
        ("Feature $x$", "{feature}", Hue.TEXT),
        ("Logit $b + wx$", "{logit}", Hue.TEXT),
        (r"Probability $\pred$", "{prediction}", Hue.TEXT),
        (f"Loss{term}", "{example_loss:unit}", LOSS_HUES[state.loss]),
    )
    em = sheet.em
    strip, sheet.box = sheet.box.cut_top(min(3.3 * em, sheet.box.height / 3))
    area = sheet.area("example", strip)
    reach = min(strip.width / 2, 22 * em)
    row = Box(strip.center[0] - reach, strip.top, strip.center[0] + reach, strip.top + 0.88 * strip.height)
    gap = min(1.6 * em, row.width / 20)
    cards = row.columns(1, 1.1, 1.1, 1.3, gap=gap)
    for card, (name, value, hue) in zip(cards, stages, strict=True):
        area.rects("example", *card, Hue.CHROME, radius=0.3 * em)
        middle = card.center[0]
        area.text("example", middle, card.top + 0.27 * card.height, say(name), Hue.MUTED, width=card.width)
        area.text(
            "example", middle, card.top + 0.73 * card.height, say(value), hue, width=card.width, font=Font(em, True)
        )
    ends, level = np.array([card.right for card in cards[:-1]]), row.center[1]
    area.arrows("example", ends + gap / 6, level, ends + gap * 5 / 6, level, Hue.MUTED, width=0.6)
