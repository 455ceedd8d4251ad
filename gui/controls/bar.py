"""A panel's controls, flowing in as few rows as its width allows."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.readings import Readings
from gui.controls.basics import surface, tool_button
from gui.controls.specs import Spec
from gui.controls.widgets import ControlWidget, widget_for
from gui.store import Store


class ControlBar(QWidget):
    def __init__(self, panel: str, specs: Sequence[Spec], store: Store) -> None:
        super().__init__()
        surface(self, "chrome")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._panel, self._store, self._em = panel, store, 13
        self._only: Collection[str] | None = None
        self._has_more = True
        self._shown: list[QWidget] = []
        self._specs = sorted(specs, key=lambda spec: spec.folded is True)
        self._widgets: dict[int, ControlWidget] = {}
        self._more = tool_button("More ▾", f"{panel}.more", "More controls")
        self._more.setCheckable(True)
        self._more.toggled.connect(self.refresh)
        self._more.setParent(self)
        self._more.hide()
        self.setFixedHeight(0)

    def show_only(self, keys: Collection[str] | None, more: bool = False) -> None:
        """Show just these controls and, with `more`, fold the rest away. None goes back to the usual ones."""
        self._only, self._has_more = keys, more or keys is None
        self.refresh()

    def set_text_size(self, em: int) -> None:
        self._em = em
        self._arrange()

    def refresh(self) -> None:
        scene = self._store.scene
        state, readings = scene[self._panel], Readings(scene, self._panel)
        applying = [
            spec for spec in self._specs if spec.applies(state) and not readings.hides(self._key(spec), *spec.shows)
        ]
        folded = [spec for spec in applying if self._is_folded(spec, state)]
        shown: list[QWidget] = [self._widget(spec) for spec in applying if not self._is_folded(spec, state)]
        if folded and self._has_more:
            shown += [self._more, *map(self._widget, folded if self._more.isChecked() else [])]
        for widget in shown:
            if isinstance(widget, ControlWidget):
                widget.show_state(state)
        if shown != self._shown:
            self._more.setText("Less ▴" if self._more.isChecked() else "More ▾")
            for widget in {*shown} ^ {*self._shown}:
                widget.setVisible(widget in shown)
            self._shown = shown
            self._order_tabs()
            self._arrange()

    def _key(self, spec: Spec) -> str:
        return f"{self._panel}.{spec.key}"

    def _is_folded(self, spec: Spec, state: object) -> bool:
        return spec.is_folded(state) if self._only is None else self._key(spec) not in self._only

    def _widget(self, spec: Spec) -> ControlWidget:
        """Made when it is first shown, since a change of style takes as long over a hidden widget as any other."""
        if id(spec) not in self._widgets:
            self._widgets[id(spec)] = widget_for(self._panel, spec, self._store)
            self._widgets[id(spec)].setParent(self)
        return self._widgets[id(spec)]

    def _order_tabs(self) -> None:
        """Qt puts a new widget last in the whole window. The More button has always stood in the right place."""
        parts = [*(widget, *widget.findChildren(QWidget)) for widget in self._shown]
        stops = [part for part in parts if part.focusPolicy() and part.window() is self.window()]
        for first, second in pairwise([self._more, *stops]):
            if first is not second:
                QWidget.setTabOrder(first, second)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            QTimer.singleShot(0, self, self._arrange)  # once the controls have their new font too

    def _arrange(self) -> None:
        em = self._em
        margin, gap, between = round(0.7 * em), round(0.9 * em), round(0.35 * em)
        room = max(self.width() - 2 * margin, 1)
        rows: list[dict[QWidget, int]] = []
        for widget in self._shown:
            widget.ensurePolished()
            width = widget.wanted_width(em) if isinstance(widget, ControlWidget) else widget.sizeHint().width()
            if not rows or sum(rows[-1].values()) + gap * len(rows[-1]) + width > room:
                rows.append({})
            rows[-1][widget] = min(width, room)
        height = max((widget.sizeHint().height() for widget in self._shown), default=0)
        top = between
        for widths in rows:
            stretching = [widget for widget in widths if getattr(widget, "stretches", False)]
            spare = room - sum(widths.values()) - gap * (len(widths) - 1)
            left = margin
            for widget, width in widths.items():
                width += min(spare // len(stretching), 16 * em) if widget in stretching else 0
                widget.setGeometry(left, top, width, height)
                left += width + gap
            top += height + between
        self.setFixedHeight(top if rows else 0)
