import pytest

from core.readings import Readings
from core.state.scene import DEFAULT_SCENE
from gui.plot import Axis, Hue, Sheet
from gui.plot.shapes import Lines, Text
from gui.theme import Theme
from support.pictures import blemishes, texts_in


@pytest.fixture
def sheet():
    return Sheet((300, 300), Readings(DEFAULT_SCENE, "losses"), Theme(), {})


def finished(sheet):
    sheet.finish()
    return [shape for layer in sheet.layers for shape in layer.shapes]


@pytest.mark.parametrize(("count", "leaders"), [(1, False), (6, True)])
def test_crowded_labels_move_apart_and_are_led_to_their_point(sheet, count, leaders):
    plot = sheet.plot("plot", sheet.box, Axis(0, 1), Axis(0, 1))
    for number in range(count):
        plot.label("label", 0.5, 0.5, f"name {number}", Hue.BLUE)
    shapes = finished(sheet)
    assert sum(isinstance(shape, Text) and shape.text.startswith("name") for shape in shapes) == count
    assert any(isinstance(shape, Lines) for shape in shapes) == leaders
    assert blemishes(sheet) == []


def test_during_a_drag_a_label_moves_only_when_something_is_in_its_way():
    def drawn(obstacle, held=None):
        sheet = Sheet((600, 600), Readings(DEFAULT_SCENE, "losses"), Theme(), {}, held and held.layout)
        plot = sheet.plot("plot", sheet.box, Axis(0, 1), Axis(0, 1))
        plot.hline("line", obstacle, Hue.RED)
        plot.label("label", 0.5, 0.5, "name", Hue.BLUE, sides=("n", "s"))
        (name,) = [shape for shape in finished(sheet) if isinstance(shape, Text) and shape.text == "name"]
        return sheet, "above" if name.y < plot.y.pixel(0.5) else "below"

    pushed, side = drawn(0.54)
    assert side == "below"
    assert drawn(0.9)[1] == "above"
    assert drawn(0.9, pushed)[1] == "below"
    assert drawn(0.46, pushed)[1] == "above"


def test_a_tight_margin_gives_way_to_its_numbers(sheet):
    sheet.plot("plot", sheet.box, Axis(0, 1), Axis(-0.006, 0.006), margin=20)
    finished(sheet)
    assert "−0.004" in texts_in(sheet)
