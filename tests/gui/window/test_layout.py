import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QComboBox, QLineEdit, QWidget

from core.cli import parse_arguments
from core.files.examples import lesson_paths
from core.panels import PANELS
from core.state.scene import DEFAULT_SCENE
from gui.application import open_window as launch
from gui.plot.canvas import Canvas
from gui.theme import THEME_NAMES, Hue, Theme
from gui.window.dock import PanelDock
from support.user import LEFT, NO_KEYS, User


def in_sight(user):
    user.wait()
    return [name for name, dock in user.window.docks.items() if dock.in_sight]


def test_panels_are_tiled_where_they_fit_and_tabbed_where_not(open_window):
    assert in_sight(open_window((1920, 1080))) == ["losses", "softmax", "sampler"]
    assert in_sight(open_window((1024, 768))) == ["losses"]


def test_maximising_closing_floating_and_resetting(open_window):
    user = open_window((1920, 1080))
    user.press("softmax.maximise")
    assert in_sight(user) == ["softmax"]
    user.press("softmax.maximise")
    user.press("losses.float")
    user.press("sampler.close")
    assert user.window.docks["losses"].isFloating() and "sampler" not in in_sight(user)
    user.choose("View", "Reset layout")
    assert in_sight(user) == ["losses", "softmax", "sampler"] and not user.window.docks["losses"].isFloating()


def test_the_key_that_floats_a_panel_docks_the_same_one_again(open_window):
    user = open_window((1920, 1080))
    dock = user.window.docks["softmax"]
    user.keys("Ctrl+2")
    docked_at = dock.mapToGlobal(dock.rect().topLeft())
    user.keys("Ctrl+Shift+F")
    assert dock.isFloating() and dock.x() > docked_at.x() + 10
    floated = dock.size()
    user.keys("Ctrl+Shift+F")
    assert not any(each.isFloating() for each in user.window.docks.values())
    assert in_sight(user) == ["losses", "softmax", "sampler"]
    user.keys("Ctrl+Shift+F")
    assert dock.size() == floated


def test_an_empty_window_says_where_its_panels_are(user):
    for _ in user.window.docks:
        user.keys("Ctrl+W")
    assert "View menu" in user.message
    user.keys("Ctrl+3")
    assert (in_sight(user), user.message) == (["sampler"], "")


def test_layout_theme_and_text_size_are_remembered(open_window):
    first = open_window((1920, 1080))
    first.choose("View", "Layout", "Tabs")
    first.choose("View", "Theme", "Dark")
    first.choose("View", "Larger text")
    first.keys("Ctrl+5")
    first.window.close()
    second = open_window((1920, 1080))
    assert in_sight(second) == ["training"]
    assert second.canvas("training").sheet.theme == Theme.desk("dark", 1.15)


def test_a_new_look_reaches_the_panels_that_are_out_of_sight(open_window):
    user = open_window((1024, 768))
    window, theme = user.window, Theme.desk("dark", 1.15)
    user.wait(lambda: all(dock.is_ready for dock in window.docks.values()))
    user.choose("View", "Theme", "Dark")
    user.choose("View", "Larger text")
    window.docks["sampler"].set_aside()  # whether or not its turn has come
    assert not window.docks["sampler"].is_ready
    user.type("sampler.rate", "30")
    assert user.scene["sampler"].rate == 30 and user.canvas("sampler").sheet.theme == theme
    user.wait(lambda: window.message.font().pixelSize() == theme.small)
    user.wait(lambda: all(window.findChild(QWidget, f"{name}.figure") for name in PANELS))
    for name in PANELS:
        user.canvas(name)
        boxes = [box for box in window.docks[name].findChildren(QLineEdit) if box.isVisible()]
        looks = {(box.font().pixelSize(), box.palette().text().color().name()) for box in boxes}
        assert looks <= {(theme.small, theme.css(Hue.TEXT))} and window.docks[name].panel.isVisible()
    assert user.control("sampler.rate").font().pixelSize() == theme.small


@pytest.mark.parametrize("panel", ["sampler", "logs"])
def test_the_panel_named_at_launch_is_in_front(panel):
    user = User(launch(parse_arguments(["--panel", panel])))
    assert panel in in_sight(user)
    user.leave()


def test_the_panel_named_at_launch_has_no_say_over_later_files(tmp_path):
    (scene := tmp_path / "a.toml").write_text("[batch]\n")
    user = User(launch(parse_arguments([str(scene), "--panel", "likelihood"])))
    user.wait(lambda: not user.window.files.loading and user.window.current_dock.name == "likelihood")
    user.open(scene)
    assert "batch" in in_sight(user) and "likelihood" not in in_sight(user)
    user.leave()


@pytest.mark.parametrize(
    ("name", "text", "panel"), [("a.toml", "[sampler]\n", "sampler"), ("a.csv", "step,loss\n1,2\n2,1\n", "logs")]
)
def test_keys_go_to_the_panel_of_the_file_just_opened(open_window, tmp_path, name, text, panel):
    user = open_window((1920, 1080))
    user.canvas("losses").setFocus()
    (tmp_path / name).write_text(text)
    user.open(tmp_path / name)
    assert user.window.docks[panel].panel.canvas.hasFocus()


def test_reset_touches_only_its_own_panel(user):
    user.start_with({"losses.delta": 2, "sampler.rate": 30})
    user.press("sampler.reset_panel")
    assert (user.scene["sampler"], user.scene["losses"].delta) == (DEFAULT_SCENE["sampler"], 2)


def test_the_wheel_leaves_a_slider_alone(user):
    slider = user.control("losses.error").parent().findChild(QAbstractSlider)
    user.wheel(slider, QPointF(slider.rect().center()), 3)
    assert user.scene == DEFAULT_SCENE


@pytest.mark.parametrize("panel", PANELS)
def test_every_control_has_a_name_and_tab_reaches_it(user, panel):
    user.press(f"{panel}.more")
    user.canvas(panel).setFocus()
    kinds = QAbstractButton | QComboBox | QLineEdit | QAbstractSlider | Canvas
    controls = user.window.docks[panel].panel.findChildren(QWidget)
    controls = {each for each in controls if isinstance(each, kinds) and each.isVisible() and each.isEnabled()}
    reached = set()
    for _ in range(120):
        user.keys("Tab")
        reached.add(QApplication.focusWidget())
    assert [each.objectName() for each in controls if not each.accessibleName()] == []
    # Of a row of options, Tab stops at one, and the arrows do the rest.
    options = {each for each in controls if isinstance(each, QAbstractButton) and each.group()}
    options = {each for each in options if reached & set(each.group().buttons())}
    assert [each.objectName() for each in controls - reached - options] == []


def test_tab_takes_controls_in_reading_order_whenever_they_first_appeared(user):
    user.press("training.more")
    user.store.do({"training.task": "descent"})
    user.canvas("training").setFocus()
    bar, places = user.window.docks["training"].panel.controls, []
    for _ in range(60):
        user.keys("Tab")
        if bar.isAncestorOf(stop := QApplication.focusWidget()):
            holder = stop if stop.parent() is bar else stop.parent()
            places.append((holder.y(), stop.mapTo(bar, stop.rect().topLeft()).x()))
        elif places:
            break
    assert len(places) > 15
    assert places == sorted(places)


def test_a_panel_can_hold_the_focus_as_soon_as_it_is_built(user):
    """A window that becomes active gives the focus to some other widget if its own is not yet visible."""
    dock = PanelDock("batch", user.store, user.window.preferences)
    user.window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)
    dock.show()
    assert dock.panel.canvas.isVisible()


def test_a_panel_set_aside_as_soon_as_it_returns_opens_no_window_of_its_own(user):
    dock = user.window.docks["training"]
    for _ in range(2):
        panel = dock.panel
        dock.set_aside()
    user.wait()
    assert not panel.isVisible()
    assert user.canvas("training").isVisible()


def test_an_option_is_chosen_with_the_arrows(user):
    user.control("losses.task.regression").setFocus()
    user.keys("Right")
    assert user.control("losses.task.classification").isChecked() and user.scene["losses"].task == "classification"


def test_a_handle_moves_with_the_keys(user):
    user.canvas("losses").setFocus(Qt.FocusReason.TabFocusReason)
    for _ in user.canvas("losses").sheet.targets:
        user.keys("Right", "Tab")
    assert user.scene["losses"].error > 2.5 and user.scene["losses"].delta > 1


def luminance(argb):
    parts = (part / 255 for part in argb.to_bytes(4)[1:])
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("name", THEME_NAMES)
@pytest.mark.parametrize("ground", [Hue.PAPER, Hue.CHROME])
def test_contrast_meets_wcag_aa(name, ground):
    theme = Theme(name)
    for hue in set(Hue) - {Hue.PAPER, Hue.CHROME, Hue.GRID}:
        darker, lighter = sorted(luminance(theme.solid(each)) for each in (hue, ground))
        assert (lighter + 0.05) / (darker + 0.05) >= (3 if hue is Hue.BORDER else 4.5), hue


REARRANGEMENTS = {
    "tabs": lambda user: user.choose("View", "Layout", "Tabs"),
    "reset": lambda user: user.choose("View", "Reset layout"),
    "lesson": lambda user: user.open(lesson_paths()[0]),
    "maximised": lambda user: [user.press("losses.maximise") for _ in range(2)],
    "floating": lambda user: [user.press(f"{name}.float") for name in ("losses", "likelihood", "batch")],
}


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize("change", REARRANGEMENTS)
def test_docks_may_move_while_the_pointer_is_on_a_divider(open_window, change, held):
    """Qt remembers the divider by its place in the layout, and crashes if that has gone."""
    user = open_window((1920, 1080))
    user.choose("View", "Layout", "Two above, one below")
    window, screen = user.window, user.window.windowHandle()
    divider = window.docks["losses"].geometry().topRight() + QPoint(2, 200)
    QTest.mouseMove(screen, divider)
    assert window.cursor().shape() == Qt.CursorShape.SplitHCursor
    if held:
        QTest.mousePress(screen, LEFT, NO_KEYS, divider)
    REARRANGEMENTS[change](user)
    shown = in_sight(user)
    QTest.mouseMove(screen, divider + QPoint(90, 0))
    user.wait()
    QTest.mouseRelease(screen, LEFT, NO_KEYS, divider + QPoint(90, 0))
    user.keys("Tab")
    assert in_sight(user) == shown
