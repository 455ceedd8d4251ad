"""Drives a real window with mouse and key events."""

import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gui import jobs
from gui.window.main_window import MainWindow
from support.pictures import texts_in

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class User:
    """Ids are whole: `losses.error` is a control or a handle, `losses.loss_plot` a plot."""

    def __init__(self, window):
        self.window, self.store = window, window.store

    @classmethod
    def at_new_window(cls, home, size):
        window = MainWindow(home)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(*size)
        if not window.preferences.settings.layout:
            window.reset_layout()
        window.show()
        window.activateWindow()
        user = cls(window)
        user.wait()
        return user

    def leave(self):
        self.window.close()
        jobs.stop_all()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    @property
    def scene(self):
        return self.store.scene

    @property
    def message(self):
        return self.window.message.text()

    def wait(self, until=lambda: True, seconds=60):
        """Until background work is done, the frame is drawn and `until` holds."""
        deadline, calm = time.monotonic() + seconds, 0
        while calm < 3:
            QApplication.processEvents()
            calm = calm + 1 if not jobs.any_running() and until() else 0
            if not calm:
                assert time.monotonic() < deadline, "gave up waiting"
                time.sleep(0.002)

    def start_with(self, patch):
        """Set the scene up, as opening a file would, and bring forward the panels that `patch` names."""
        assert self.store.do(patch), self.message
        self.store.start_from(self.scene)
        self.store.show_others("", patch)
        self.wait()

    def open(self, *paths):
        self.window.files.open(paths)
        self.wait()

    @property
    def stage(self):
        return self.window.teaching.presenter.stage

    def present(self, size=None):
        """Press F5. The offscreen platform's screen is small, so `size` stands in for a projector."""
        self.keys("F5")
        if size:
            self.stage.setWindowState(Qt.WindowState.WindowNoState)
            self.stage.resize(*size)
        self.wait()

    def choose(self, *path):
        """Pick an entry of the menu bar, by the words of each menu on the way."""
        menu = self.window.menuBar()
        for words in path:
            action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(words))
            if menu := action.menu():
                menu.aboutToShow.emit()
        assert action.isEnabled(), f"{path} is disabled"
        action.trigger()
        self.wait()

    def canvas(self, id):
        name = id.partition(".")[0]
        if not self.window.docks[name].panel.isVisible() or not self.window.docks[name].panel.active:
            self.window.show_panel(name)
        self.wait()
        return self.window.docks[name].panel.canvas

    def texts(self, panel):
        return texts_in(self.canvas(panel).sheet)

    def plot(self, id):
        return next(plot for plot in self.canvas(id).sheet.plots if plot.id == id)

    def target(self, id):
        return next(target for target in self.canvas(id).sheet.targets if target.id == id)

    def control(self, key):
        """The widget named `key`, in sight: its panel is brought forward and unfolded if need be."""
        name = key.partition(".")[0]
        if name in self.window.docks:
            self.canvas(name)
        top = self.stage if self.window.teaching.presenter else self.window
        widget = top.findChild(QWidget, key)
        if not (widget and widget.isVisible()) and name in self.window.docks:
            QTest.mouseClick(self.window.findChild(QWidget, f"{name}.more"), LEFT)
            self.wait()
            widget = top.findChild(QWidget, key)
        assert widget is not None, f"there is no control {key}"
        assert widget.isVisible(), f"{key} is hidden"
        return widget

    def press(self, key):
        """Click a button, a check box or one option of a choice, such as `losses.task.regression`."""
        widget = self.control(key)
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        self.wait()

    def type(self, key, text):
        entry = self.control(key)
        entry.setFocus()
        self.type_here(text)

    def type_here(self, text):
        entry = QApplication.focusWidget()
        entry.selectAll()
        if text.isascii():
            QTest.keyClicks(entry, text)
        else:
            entry.insert(text)
        self.keys("Return")

    def keys(self, *shortcuts):
        for shortcut in shortcuts:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(shortcut))
            self.wait()

    def paste(self, panel, text):
        self.canvas(panel).setFocus()
        QApplication.clipboard().setText(text)
        self.keys("Ctrl+V")

    def drag(self, id, x=None, y=None, item=0, release=True):
        """Drag a target's item to values on its plot's axes."""
        target = self.target(id)
        start = target.anchor(item)
        end = start[0] if x is None else target.x.pixel(x), start[1] if y is None else target.y.pixel(y)
        self.drag_pixels(id, start, end, release)

    def drag_pixels(self, id, start, end, release=True):
        view = self.canvas(id).viewport()
        first, last = QPointF(*start), QPointF(*end)
        QTest.mousePress(view, LEFT, NO_KEYS, first.toPoint())
        for step in (1, 2, 3, 4):
            QTest.mouseMove(view, (first + (last - first) * step / 4).toPoint())
            self.wait()
        if release:
            QTest.mouseRelease(view, LEFT, NO_KEYS, last.toPoint())
            self.wait()

    def click(self, id, item=0, button=LEFT, double=False):
        point = QPointF(*self.target(id).anchor(item)).toPoint()
        view = self.canvas(id).viewport()
        view.setFocus()
        (QTest.mouseDClick if double else QTest.mouseClick)(view, button, NO_KEYS, point)
        self.wait()

    def _point_in(self, plot_id, x, y):
        plot = self.plot(plot_id)
        return QPointF(plot.x.pixel(x), plot.y.pixel(y))

    def click_at(self, plot_id, x, y):
        QTest.mouseClick(self.canvas(plot_id).viewport(), LEFT, NO_KEYS, self._point_in(plot_id, x, y).toPoint())
        self.wait()

    def hover(self, plot_id, x, y):
        """The text that appears with the pointer at values on a plot's axes."""
        canvas = self.canvas(plot_id)
        for shift in (QPoint(1, 1), QPoint()):
            QTest.mouseMove(canvas.viewport(), self._point_in(plot_id, x, y).toPoint() + shift)
        self.wait()
        return " ".join(shape.text.strip() for shape in canvas.overlay() if hasattr(shape, "text"))

    def wheel(self, widget, point, notches):
        turn = QPoint(0, 120 * notches)
        wheel = QWheelEvent(
            point, widget.mapToGlobal(point), QPoint(), turn, Qt.MouseButton.NoButton, NO_KEYS,
            Qt.ScrollPhase.NoScrollPhase, False,
        )  # fmt: skip
        QApplication.sendEvent(widget, wheel)
        self.wait()

    def zoom(self, plot_id, x, y, notches):
        self.wheel(self.canvas(plot_id).viewport(), self._point_in(plot_id, x, y), notches)
