"""The sampler's picture and controls."""

from core.panels.sampler import chain
from core.panels.sampler.state import Sampler
from gui.controls import Control
from gui.panels import PanelView
from gui.plot import Axis, Hue, Sheet, say


def draw(sheet: Sheet, state: Sampler) -> None:
    sheet.sentence(say("Sampled at {rate:unit}."))
    plot = sheet.plot("time", sheet.box, Axis(0, state.duration, "Time", "s"), Axis(-1.3, 1.3), zoom="x")
    plot.graph("source_curve", lambda time: chain.source_at(state, time), Hue.BLUE)
    plot.graph("output_curve", chain.output_partials(state).at, Hue.ORANGE)


VIEW = PanelView(draw, (Control("rate"), Control("source"), Control("filter"), Control("plots")))
