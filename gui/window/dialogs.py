"""The few questions that the window asks."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QMessageBox, QVBoxLayout, QWidget

from core.errors import InputError
from core.files.disk import write_bytes
from gui.controls.basics import Dropdown, plain_label
from gui.store import Store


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


def write_and_tell(store: Store, path: Path, content: bytes) -> bool:
    try:
        write_bytes(path, content)
    except InputError as error:
        store.refused.emit(f"{path.name}: {error}")
        return False
    store.told.emit(f"Saved {path.name}.")
    return True


def inform(parent: QWidget, title: str, text: str) -> None:
    """A line with a tab in it is a row of a table."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    layout, buttons = QFormLayout(dialog), QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    for line in text.splitlines():
        first, tab, second = line.partition("\t")
        if tab:
            layout.addRow(plain_label(first, "title"), plain_label(second))
        else:
            layout.addRow(plain_label(line))
    buttons.rejected.connect(dialog.reject)
    layout.addRow(buttons)
    dialog.show()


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
