"""The few questions that the window asks."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QVBoxLayout, QWidget

from gui.controls.basics import Dropdown, plain_label


def files_to_open(parent: QWidget, title: str, filters: str, folder: Path | None = None) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, str(folder or ""), filters)[0]]


def file_to_save(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    """A path that ends as `suggestion` does."""
    suffix = suggestion.suffix
    name, _ = QFileDialog.getSaveFileName(parent, title, str(suggestion), f"{kind} (*{suffix})")
    if not name or name.lower().endswith(suffix):
        return Path(name) if name else None
    # The dialog only asked about replacing the name without its ending.
    path = Path(name + suffix)
    return path if not path.exists() or confirm(parent, f"{path.name} exists already.", "Replace it") else None


def confirm(parent: QWidget, text: str, verb: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Warning, "Chalkplot", text, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    agreed = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is agreed


def choose(parent: QWidget, question: str, choices: Sequence[str]) -> str | None:
    dialog, options, label = QDialog(parent), Dropdown(), plain_label(question)
    dialog.setWindowTitle("Chalkplot")
    label.setWordWrap(True)
    options.addItems(list(choices))
    options.setAccessibleName("Answer")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    for widget in (label, options, buttons):
        layout.addWidget(widget)
    answer = choices[options.currentIndex()] if dialog.exec() else None
    dialog.deleteLater()
    return answer
