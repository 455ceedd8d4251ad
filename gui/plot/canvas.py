"""The widget that shows a sheet and turns the mouse and the keyboard into patches. It knows no store."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from core.errors import InputError
from core.state.params import Patch
from core.state.view import Stroke
from gui.plot import hover
from gui.plot.box import Box
from gui.plot.inline_entry import InlineEntry
from gui.plot.navigation import Navigator, zoom_patch
from gui.plot.plot import Plot
from gui.plot.renderer import Renderer
from gui.plot.shapes import Layer, Shape
from gui.plot.sheet import Sheet
from gui.plot.targets import Act, Hit, hit_among
from gui.theme import Hue

Key = Qt.Key
Cursor = Qt.CursorShape

_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, 1),
    Key.Key_Down: (0, -1),
}
_TABS: dict[int, int] = {Key.Key_Tab: 1, Key.Key_Backtab: -1}
_BRACKETS: dict[int, int] = {Key.Key_BracketLeft: -1, Key.Key_BracketRight: 1}
_PAN_KEYS: dict[int, float] = {Key.Key_Less: -0.2, Key.Key_Greater: 0.2}
_ZOOM_KEYS: dict[int, float] = {Key.Key_Plus: 0.7, Key.Key_Equal: 0.7, Key.Key_Minus: 1 / 0.7}
_DRAG_CURSORS = {"x": Cursor.SizeHorCursor, "y": Cursor.SizeVerCursor, "xy": Cursor.SizeAllCursor}
_CLICK_SLOP = 3
_PAUSE_MS = 400
"""The wheel and the arrow keys have no release, so a pause this long ends their gesture."""


@dataclass
class _Press:
    sheet: Sheet
    hit: Hit | None
    plot: Plot | None
    path: list[tuple[float, float]] = field(default_factory=list)
    moved: bool = False
    panning: bool = False


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    changing = Signal(object)
    """A patch, as part of a gesture."""
    finished = Signal()
    cancelled = Signal()
    refused = Signal(str)
    resized = Signal()

    def __init__(self) -> None:
        super().__init__(background=None)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.sheet: Sheet | None = None
        self.pen_down = False
        self._renderer = Renderer()
        self._navigator: Navigator | None = None
        self._press: _Press | None = None
        self._pointer: tuple[float, float] | None = None
        self._focus: tuple[str, int] | None = None
        self._focus_shown = False
        self._turned = 0.0
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.finished)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.setAccessibleDescription(sheet.description)
        self._refresh()

    def release_images(self) -> None:
        self._renderer.release_images()

    def _refresh(self) -> None:
        if self.sheet:
            overlay = Layer("overlay", Box(0, 0, *self.sheet.size), self.overlay())
            damage = self._renderer.show([*self.sheet.layers, overlay], self.sheet.theme.solid(Hue.PAPER))
            self.viewport().update(self.viewport().rect() if damage is None else damage)

    def overlay(self) -> list[Shape]:
        """What the pointer and the focus add to the sheet."""
        sheet = self.sheet
        assert sheet
        focused = self._focused() if self._focus_shown and self.hasFocus() else None
        shapes = hover.highlight(sheet, focused, focused=True) if focused else []
        if self._press or not self._pointer or self.pen_down:
            return shapes
        x, y = self._pointer
        hit, plot = hit_among(sheet.targets, x, y), sheet.plot_at(x, y)
        if hit:
            shapes += hover.highlight(sheet, hit, focused=False)
            if tip := hit.target.actions.tip:
                return shapes + hover.tip(sheet, x, y, tip(hit.target.at(x, y, hit.item)))
        if plot and plot.frame.grown(2).contains(x, y) and not (hit and hit.target.handle):
            shapes += hover.values_under(sheet, plot, x, y)
        return shapes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if self.sheet:
                self._renderer.paint(painter, event.region(), self.devicePixelRatioF())
            else:
                painter.fillRect(event.rect(), self.palette().base())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:
            self.resized.emit()

    def _emit(self, make: Callable[[], Patch | None]) -> None:
        try:
            patch = make()
        except InputError as error:
            self.refused.emit(str(error))
        else:
            if patch:
                self.changing.emit(patch)

    def _act(self, act: Act | None, hit: Hit, x: float, y: float) -> None:
        """Do something that is a whole gesture by itself."""
        if act:
            self._emit(lambda: act(hit.target.at(x, y, hit.item)))
            self.finished.emit()

    def _open_entry(self, hit: Hit, x: float, y: float) -> bool:
        make = hit.target.actions.entry
        entry = make(hit.target.at(x, y, hit.item)) if make else None
        if entry and self.sheet:
            box = InlineEntry(self, entry, hit.target.name, hit.target.anchor(hit.item), self.sheet.em)
            box.entered.connect(self.changing)
            box.entered.connect(self.finished)
            box.refused.connect(self.refused)
        return entry is not None

    # The mouse

    def _responding(self, x: float, y: float) -> Hit | None:
        targets = [target for target in self.sheet.targets if target.actions.respond] if self.sheet else []
        return hit_among(targets, x, y)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, y = _position(event.position())
        if not self.sheet or self._press:
            return
        self._end_paused_gesture()
        hit, plot = None if self.pen_down else self._responding(x, y), self.sheet.plot_at(x, y)
        if event.button() == Qt.MouseButton.RightButton and hit:
            self._act(hit.target.actions.remove, hit, x, y)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._focus, self._focus_shown = (hit.target.id, hit.item) if hit else None, False
        self._press = _Press(self.sheet, hit, plot, [(x, y)])
        takes_drags = self.pen_down or (hit and (hit.target.actions.drag or hit.target.actions.trace))
        if plot and plot.zoom_axes and not takes_drags:
            self._press.panning = True
            self._navigate(plot)
            super().mousePressEvent(event)
        self._refresh()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = self._pointer = _position(event.position())
        press = self._press
        if press is None:
            self.viewport().setCursor(self._cursor_at(x, y))
            self._refresh()
            return
        press.moved |= abs(x - press.path[0][0]) + abs(y - press.path[0][1]) > _CLICK_SLOP
        press.path.append((x, y))
        if press.panning:
            super().mouseMoveEvent(event)
        elif press.moved:
            self._emit(lambda: _dragged(press, self.pen_down))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not (press := self._press):
            return
        self._press = None
        if press.panning:
            super().mouseReleaseEvent(event)
        if press.hit and not press.moved:
            actions = press.hit.target.actions
            # A click on a bar sets it, unless the click may be the first half of a double one.
            jump = None if press.hit.target.handle or actions.entry else actions.drag
            self._act(actions.click or jump, press.hit, *press.path[0])
        self.finished.emit()
        self._refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x, y = _position(event.position())
        hit, plot = self._responding(x, y), self.sheet.plot_at(x, y) if self.sheet else None
        plain = event.button() == Qt.MouseButton.LeftButton and not self.pen_down
        if not (plain and ((hit and self._open_entry(hit, x, y)) or (plot and self._reset_zoom(plot)))):
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._refresh()

    def _cursor_at(self, x: float, y: float) -> Cursor:
        hit, plot = self._responding(x, y), self.sheet.plot_at(x, y) if self.sheet else None
        if self.pen_down or (hit and hit.target.actions.trace):
            return Cursor.CrossCursor
        if hit:
            actions = hit.target.actions
            return _DRAG_CURSORS[actions.axes] if actions.drag else Cursor.PointingHandCursor
        pans = plot and plot.zoom_axes and plot.frame.contains(x, y)
        return Cursor.OpenHandCursor if pans else Cursor.ArrowCursor

    # Panning and zooming

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.sheet or self._press:
            return
        x, y = _position(event.position())
        hit = hit_among([target for target in self.sheet.targets if target.actions.wheel], x, y)
        if hit and (turn := hit.target.actions.wheel):
            # A touchpad sends a notch in small parts.
            self._turned -= event.angleDelta().y() / 120
            notches, self._turned = int(self._turned), self._turned - int(self._turned)
            self._emit(lambda: turn(notches) if notches else None)
            self._pause.start()
        elif (plot := self.sheet.plot_at(x, y)) and plot.zoom_axes:
            self._navigate(plot)
            super().wheelEvent(event)
            self._pause.start()

    def _navigate(self, plot: Plot) -> None:
        self._navigator = self._navigator or Navigator(self, self._zoom_to)
        self._navigator.begin(plot)

    def _zoom_to(self, plot: Plot, wanted: Box) -> None:
        self._emit(lambda: zoom_patch(plot.typist.readings.scene.view, plot, wanted))

    def _reset_zoom(self, plot: Plot) -> bool:
        view = plot.typist.readings.scene.view
        zoomed = view.zoom_of(plot.zoom_id) is not None
        if zoomed:
            self.changing.emit(view.zoomed(plot.zoom_id, None))
            self.finished.emit()
        return zoomed

    def _end_paused_gesture(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self.finished.emit()

    # The keyboard

    def _stops(self) -> list[Hit]:
        """What Tab visits: the first item of each target. [ and ] reach the others."""
        targets = self.sheet.targets if self.sheet else []
        return [Hit(target, 0) for target in targets if target.actions.respond and not target.actions.trace]

    def _focused(self) -> Hit | None:
        for target, _ in self._stops():
            if self._focus and target.id == self._focus[0]:
                return Hit(target, min(self._focus[1], len(target.boxes) - 1))
        return None

    def _focus_on(self, hit: Hit | None) -> None:
        self._focus, self._focus_shown = (hit.target.id, hit.item) if hit else None, True
        self._refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        stops = self._stops()
        if stops and event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._focus_on(stops[0 if event.reason() == Qt.FocusReason.TabFocusReason else -1])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_paused_gesture()
        self._refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            step = _TABS.get(event.key())
            if step:
                return self._tab(step) or bool(self.window().focusNextPrevChild(step > 0))
        return bool(super().event(event))

    def _tab(self, step: int) -> bool:
        ids = list(dict.fromkeys(target.id for target, _ in self._stops()))
        current = self._focus[0] if self._focus else None
        position = ids.index(current) + step if current in ids else 0 if step > 0 else -1
        self._focus = (ids[position], 0) if 0 <= position < len(ids) else None
        self._focus_on(self._focused())
        return self._focus is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, hit = event.key(), self._focused()
        if key == Key.Key_Escape and self._press:
            self._press.hit, self._press.plot = None, None
            self.cancelled.emit()
        elif self._press or not ((hit and self._key_on(hit, key, event)) or self._zoom_key(key)):
            event.ignore()

    def _key_on(self, hit: Hit, key: int, event: QKeyEvent) -> bool:
        target, actions = hit.target, hit.target.actions
        x, y = target.anchor(hit.item)
        across, up = _ARROWS.get(key, (0, 0))
        if (drag := actions.drag) and ((across and "x" in actions.axes) or (up and "y" in actions.axes)):
            size = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            x = target.x.nudged(x, across * size) if across else x
            y = target.y.nudged(y, up * size) if up else y
            self._focus_shown = True
            self._emit(lambda: drag(target.at(x, y, hit.item)))
            self._pause.start()
        elif step := across or -up or _BRACKETS.get(key, 0):
            if len(target.boxes) == 1:
                return False
            self._focus_on(Hit(target, (hit.item + step) % len(target.boxes)))
        elif key in (Key.Key_Return, Key.Key_Enter) and actions.entry:
            self._open_entry(hit, x, y)
        elif key in (Key.Key_Space, Key.Key_Return, Key.Key_Enter) and actions.click:
            self._act(actions.click, hit, x, y)
        elif key in (Key.Key_Delete, Key.Key_Backspace) and actions.remove:
            self._act(actions.remove, hit, x, y)
        else:
            return False
        return True

    def _zoom_key(self, key: int) -> bool:
        plot = next((plot for plot in self.sheet.plots if plot.zoom_axes), None) if self.sheet else None
        if plot is None or key not in (*_ZOOM_KEYS, *_PAN_KEYS, Key.Key_0):
            return False
        if key == Key.Key_0:
            return self._reset_zoom(plot)
        shift = _PAN_KEYS.get(key, 0) * plot.frame.width
        (x, y), factor = plot.frame.center, _ZOOM_KEYS.get(key, 1) / 2
        across, down = factor * plot.frame.width, factor * plot.frame.height
        self._zoom_to(plot, Box(x + shift - across, y - down, x + shift + across, y + down))
        self._pause.start()
        return True


def _position(point: QPointF) -> tuple[float, float]:
    return point.x(), point.y()


def _dragged(press: _Press, pen_down: bool) -> Patch | None:
    if pen_down and (plot := press.plot):
        xs, ys = np.array(press.path[:10_000]).T
        points = np.clip(np.column_stack((plot.x.value(xs), plot.y.value(ys))), -1e300, 1e300)
        return {"view.ink": [*press.sheet.readings.scene.view.ink, Stroke(plot.id, points)]}
    if not press.hit:
        return None
    target, item = press.hit
    if target.actions.trace:
        xs, ys = np.array([(target.x.inside(x), target.y.inside(y)) for x, y in press.path]).T
        return target.actions.trace(np.asarray(target.x.value(xs)), np.asarray(target.y.value(ys)))
    (start_x, start_y), (x, y) = press.path[0], press.path[-1]
    if target.handle:
        x, y = x + target.anchor(item)[0] - start_x, y + target.anchor(item)[1] - start_y
    return target.actions.drag(target.at(x, y, item)) if target.actions.drag else None
