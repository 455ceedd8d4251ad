"""Why is my number different? The user's own result, compared with a readout and its known slips."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from core.errors import InputError
from core.lessons.explain import explanation, marked
from core.readings import Readings
from gui.controls.basics import Dropdown, describe, plain_label
from gui.store import Store


class ExplainDialog(QDialog):
    """It is not modal, so the scene can be changed to match the user's sum while it is open."""

    def __init__(self, parent: QWidget, store: Store, panel: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Why is my number different?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._store, self._panel = store, panel
        self._readout, self._number, self._answer = Dropdown(), QLineEdit(), plain_label()
        describe(self._readout, "explain.readout", "What you worked out")
        describe(self._number, "explain.number", "Your result")
        self._answer.setObjectName("explain.answer")
        self._answer.setWordWrap(True)
        self._answer.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._answer.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        buttons.rejected.connect(self.reject)
        layout = QFormLayout(self)
        layout.addRow("I worked out", self._readout)
        layout.addRow("and got", self._number)
        layout.addRow(self._answer)
        layout.addRow(buttons)
        self._answer.ensurePolished()
        em = self._answer.fontMetrics().height()
        self._answer.setMinimumSize(28 * em, 8 * em)
        self._list_readouts()
        self._readout.activated.connect(self._explain)
        self._number.textChanged.connect(self._explain)
        store.settled.connect(self._list_readouts)
        self._number.setFocus()

    def _list_readouts(self) -> None:
        readings, chosen = Readings(self._store.scene), self._readout.currentData()
        if readings.is_ready(f"{self._panel}."):
            self._readout.clear()
            for id, label in readings.numbers(self._panel).items():
                self._readout.addItem(label, id)
            self._readout.setCurrentIndex(max(self._readout.findData(chosen), 0))
        self._explain()

    def _explain(self) -> None:
        readings, id, typed = Readings(self._store.scene), self._readout.currentData(), self._number.text().strip()
        try:
            if not id or not readings.is_ready(id):
                words = "This panel has no number to compare with now."
            elif not typed:
                words = "Type your result. Each slip or library convention that gives it will be named here."
            elif readings.hides(id):
                words = marked(readings, id, typed, 0)[1]
            else:
                words = "\n\n• ".join(explanation(readings, id, typed, self._readout.currentText()))
        except InputError as error:
            words = str(error)
        self._answer.setText(words)
