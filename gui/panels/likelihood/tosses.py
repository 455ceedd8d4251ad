"""The row of tosses. A click flips one."""

import math

import numpy as np

from core.arrays import Array
from core.numbers import format_number
from core.panels.likelihood import coin
from core.panels.likelihood.readouts import STAGE_READOUTS
from core.panels.likelihood.state import Likelihood
from core.state.params import Patch
from gui.panels.likelihood.shared import DATA, MODEL, patch
from gui.plot import Actions, Box, Hue, Plot, Sheet, plain, say
from gui.plot.fonts import Font

_SMALLEST_CELL = 3
_MOST_CELLS = 2000
_MOST_COINS = 40


def flipped(outcomes: Array, index: int) -> Patch:
    changed = outcomes.copy()
    changed[index] = 1 - changed[index]
    return patch(data=changed)


def draw(sheet: Sheet, state: Likelihood, room: Box) -> Box:
    """Returns the room that is left."""
    if not sheet.shows("data") or room.height < 9 * sheet.em:
        return room
    outcomes, em = coin.tosses(state), sheet.em
    box, rest = room.cut_top(min(max(0.1 * room.height, 3.1 * em), 4.2 * em))
    caption_box, box = box.cut_left(min((4.3 + 0.65 * len(str(len(outcomes)))) * sheet.theme.small, box.width / 3))
    pitch = min(box.width / len(outcomes), max(1.25 * box.height, 3.6 * sheet.theme.small))
    as_coins = len(outcomes) <= _MOST_COINS and pitch >= 1.3 * sheet.theme.small
    area = sheet.area("tosses", box)
    x, y, half = _coins(sheet, area, state, pitch) if as_coins else _cells(area, outcomes)

    caption = sheet.area("tally", caption_box)
    heads = say("{head_count} head" if sheet.readings.text("head_count") == "1" else "{head_count} heads", DATA)
    caption.text("tally", caption_box.left, box.top, heads, align=(0, 0), font=Font(sheet.theme.small, True))
    caption.text("tally", caption_box.left, box.top + 1.3 * sheet.theme.small, say("in {count}"), align=(0, 0))

    actions = Actions(
        click=lambda at: flipped(outcomes, at.item),
        remove=lambda at: _without(state, at.item),
        tip=lambda at: [f"Toss {at.item + 1}: click to flip, right-click to remove"],
    )
    area.grab_rects("data", "Tosses", x - half, y - half, x + half, y + half, actions)
    if len(x) < len(outcomes):
        strip, rest = rest.cut_top(sheet.row_height)
        words = plain(f"The first {len(x):,} are drawn; all count", Hue.MUTED)
        sheet.area("more_tosses", strip).text("data", strip.right, strip.top, words, align=(1, 0))
    return rest.cut_top(0.3 * em)[1]


def _without(state: Likelihood, index: int) -> Patch | None:
    outcomes = coin.tosses(state)
    biases = np.delete(state.biases, index) if index < len(state.biases) else state.biases
    return patch(data=np.delete(outcomes, index), biases=biases) if len(outcomes) > 1 else None


def _coins(sheet: Sheet, area: Plot, state: Likelihood, pitch: float) -> tuple[Array, Array, float]:
    """Discs with letters and, where there is room, what each toss contributes at this step."""
    outcomes, box, small = coin.tosses(state), area.box, sheet.theme.small
    radius = min(0.44 * pitch, (box.height - 1.5 * small) / 2)
    x, y = box.left + pitch * (np.arange(len(outcomes)) + 0.5), box.top + radius + 2
    for side, fill, edge in ((1, DATA, DATA), (0, Hue.PAPER, Hue.MUTED)):
        at = x[outcomes == side]
        area.rects("data", at - radius, y - radius, at + radius, y + radius, fill, edge=edge, radius=radius)
    font = Font(round(max(min(1.1 * radius, 1.3 * small), min(1.4 * radius, small), 1)), True)
    for across, outcome in zip(x.tolist(), outcomes.tolist(), strict=True):
        area.text("data", across, y, "H" if outcome else "T", Hue.PAPER if outcome else Hue.MUTED, font=font)
    if pitch >= 3.2 * small and sheet.shows("biases" if state.unlocked else "mean", STAGE_READOUTS[state.stage]):
        factors = coin.staged(state.stage, -coin.toss_losses(state), 1, sheet.display)
        for across, factor in zip(x.tolist(), factors.tolist(), strict=True):
            area.text("factors", across, box.bottom, format_number(factor, 2), MODEL, align=(0.5, 1), width=pitch - 2)
    return x, np.full(len(x), y), radius


def _cells(area: Plot, outcomes: Array) -> tuple[Array, Array, float]:
    """Small squares, in reading order: as many as fit."""
    box, count = area.box, min(len(outcomes), _MOST_CELLS)
    pitch = max(min(int(math.sqrt(box.width * box.height / count)), int(box.height / 2)), _SMALLEST_CELL)
    while pitch > _SMALLEST_CELL and (box.width // pitch) * (box.height // pitch) < count:
        pitch -= 1
    columns = max(int(box.width // pitch), 1)
    row, column = np.divmod(np.arange(min(count, columns * int(box.height // pitch))), columns)
    left, top, size = round(box.left) + pitch * column, round(box.top) + pitch * row, pitch - max(pitch // 8, 1)
    for side, fill in ((1, DATA), (0, Hue.MUTED.faint(0.25))):
        chosen = outcomes[: len(left)] == side
        area.rects("data", left[chosen], top[chosen], left[chosen] + size, top[chosen] + size, fill)
    return left + size / 2, top + size / 2, pitch / 2
