"""A seeded user who does anything that the window allows, and looks at the screen after each action."""

import random
import shutil
from collections import deque

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDockWidget,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)
from shiboken6 import isValid

from core.files.examples import example_paths, lesson_paths
from core.panels import PANELS
from core.resources import RESOURCES
from gui.plot.canvas import Canvas
from support.pictures import non_numbers
from support.user import LEFT, NO_KEYS

NUMBERS = (
    "0", "-0", "1", "-1", "2", "7", "0,5", "1/3", "1e-6", "44.1k", "25%", "1000", "1e9", "1e-300", "1e300", "-1e300",
    "1e999", "inf", "-inf", "nan", "1/0", "",
)  # fmt: skip
WORDS = (
    "<b>x</b>", "p<q", "a&b", "{0}", r"$\frac$", "=1+1", "猫", "HTTH", "1 0 0 1", "[0.7, 0.2, 0.1]", "800 1 -inf",
    "1,2\n3,5\n4,4", "step\tloss\n1\t2\n2\tnan\n3\t1", "0.2 0.8\n0.5 0.5", "x" * 300,
)  # fmt: skip
KEYS = (
    "Tab", "Tab", "Shift+Tab", "Left", "Right", "Up", "Down", "Shift+Right", "Shift+Down", "Space", "Return", "Del",
    "Esc", "[", "]", "+", "-", "<", ">", "0", "Home", "End", "M", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+G", "Ctrl+M",
    "PgDown", "PgDown", "PgUp", *(f"Ctrl+{number}" for number in range(1, len(PANELS) + 1)),
)  # fmt: skip
PRESENTING_KEYS = ("PgDown", "PgDown", "PgDown", "PgUp", "Esc", "F5", *"BHGRXPESCW?1234567")
FILES = {
    "log.csv": "step,loss,val_loss\n" + "".join(f"{n},{1 / n},{n % 7 or 'nan'}\n" for n in range(1, 3000)),
    "points.csv": "x;y\n1;0\n2,5;1\n3;1\n",
    "scores.csv": "label,cat,dog\ncat,0.9,0.1\ndog,1,0\ndog,0.3,0.7\n",
    "values.csv": "y_true,y_pred\n1.5,1\n2.5,4\n",
    "unclear.csv": "height,weight,age\n1.7,70,30\n1.6,50,20\n",
    "empty.csv": "",
    "broken.toml": "format = 1\n[sampler]\nrate = 0\n",
    "broken.wav": "RIFF",
}
_LEFT_ALONE = ("Quit", "Export handout")
"""One ends the run, and the other takes seconds."""


class RandomUser:
    def __init__(self, user, seed, folder, monkeypatch):
        self.user, self.window, self.random = user, user.window, random.Random(seed)
        self.recent = deque(maxlen=12)
        for name, text in FILES.items():
            (folder / name).write_text(text)
        self._files = [*map(folder.joinpath, (*FILES, "missing.csv", "saved.toml"))]
        self._files.append(folder / shutil.copy(RESOURCES / "sounds" / "bells.flac", folder))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(self.random.choice(self._files))], ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "saved"), ""))
        # Menus and questions wait in an event loop of their own, so they are answered from a timer.
        self._answers = random.Random(seed)
        self._answering = QTimer(self.window, interval=1, timeout=self._answer)
        self._answering.start()
        self._history, self._first = user.store.history, user.scene
        user.store.jumped.connect(self._note_beginning)

    def _note_beginning(self):
        if self.user.store.history is not self._history:
            self._history, self._first = self.user.store.history, self.user.scene

    def _answer(self):
        if waiting := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            key = self._answers.choice([Qt.Key.Key_Down] * 5 + [Qt.Key.Key_Return, Qt.Key.Key_Escape])
            # Posted, as the answer may ask another question, and a timer does not fire inside itself.
            QApplication.postEvent(waiting, QKeyEvent(QEvent.Type.KeyPress, key, NO_KEYS))

    def act(self):
        weights = {
            self.drag: 22, self.click: 8, self.wheel: 5, self.key: 22, self.control: 24, self.menu: 7, self.paste: 2,
            self.example: 4, self.open: 2, self.lesson: 0.5, self.resize: 0.5, self.undo_everything: 0.3,
            self.divider: 1,
        }  # fmt: skip
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.recent.append([action.__name__])
        action()
        # Mostly wait for the picture, but sometimes act while work is still going on.
        if self.random.random() < 0.8:
            self._wait_for_picture()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for canvas in self._in_sight(Canvas):
            assert not canvas.sheet or non_numbers(canvas.sheet) == []

    def _wait_for_picture(self):
        self.user.wait(lambda: not (QApplication.activePopupWidget() or QApplication.activeModalWidget()))

    def _pick(self, options, name=str):
        self.recent[-1].append(name(choice := self.random.choice(options)))
        return choice

    @property
    def _top(self):
        return self.user.stage if self.window.teaching.presenter else self.window

    def _in_sight(self, kind):
        return [
            each for each in self._top.findChildren(kind) if each.isEnabled() and not each.visibleRegion().isEmpty()
        ]

    def _spot(self):
        """A canvas and a place on it, mostly on something that responds."""
        canvas = self._pick(self._in_sight(Canvas) or [self.user.canvas("losses")], QWidget.objectName)
        if canvas.sheet and canvas.sheet.targets and self.random.random() < 0.75:
            target = self._pick(canvas.sheet.targets, lambda target: target.id)
            return canvas.viewport(), QPointF(*target.anchor(self.random.randrange(len(target.boxes)))).toPoint()
        return canvas.viewport(), QPoint(self.random.randrange(canvas.width()), self.random.randrange(canvas.height()))

    def drag(self):
        view, point = self._spot()
        QTest.mousePress(view, LEFT, NO_KEYS, point)
        for _ in range(2):
            reach = self._pick((10, 100, 100, 3000))
            point += QPoint(self.random.randint(-reach, reach), self.random.randint(-reach, reach))
            QTest.mouseMove(view, point)
            QApplication.processEvents()
            if self.random.random() < 0.05:
                self.key()
        QTest.mouseRelease(view, LEFT, NO_KEYS, point)

    def click(self):
        view, point = self._spot()
        how = self._pick(("left", "right", "double", "hover"))
        if how == "hover":
            QTest.mouseMove(view, point)
        elif how == "double":
            QTest.mouseDClick(view, LEFT, NO_KEYS, point)
            self._type(QApplication.focusWidget())
        else:
            QTest.mouseClick(view, LEFT if how == "left" else Qt.MouseButton.RightButton, NO_KEYS, point)

    def wheel(self):
        view, point = self._spot()
        self.user.wheel(view, QPointF(point), self._pick((-40, -3, -1, 1, 3, 40)))

    def key(self):
        presenting = self.window.teaching.presenter and self.random.random() < 0.7
        keys = self._pick(PRESENTING_KEYS if presenting else KEYS)
        QTest.keySequence(QApplication.focusWidget() or self._top, QKeySequence(keys))

    def _type(self, box):
        if isinstance(box, QLineEdit | QPlainTextEdit):
            box.selectAll()
            insert = box.insert if isinstance(box, QLineEdit) else box.insertPlainText
            insert(self._pick(NUMBERS if self.random.random() < 0.75 else WORDS))
            QTest.keyClick(box, Qt.Key.Key_Return)

    def control(self):
        usable = [each for each in self._in_sight(QWidget) if each.focusPolicy() or isinstance(each, QAbstractButton)]
        widget = self._pick(usable or [self._top], QWidget.objectName)
        widget.setFocus()
        if isinstance(widget, QLineEdit | QPlainTextEdit):
            self._type(widget)
        elif isinstance(widget, QComboBox):
            QTest.keyClick(widget, self._pick((Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Home, Qt.Key.Key_End)))
        else:
            across = self.random.randrange(max(widget.width(), 1))
            QTest.mouseClick(widget, LEFT, NO_KEYS, QPoint(across, widget.height() // 2))

    def menu(self):
        menu = self.window.menuBar()
        while not self.window.teaching.presenter:
            entries = [each for each in menu.actions() if each.isEnabled() and each.text()]
            entries = [each for each in entries if not each.text().replace("&", "").startswith(_LEFT_ALONE)]
            if not entries:
                return
            action = self._pick(entries, lambda action: action.text())
            if not isinstance(menu := action.menu(), QMenu):
                action.trigger()
                break
            menu.aboutToShow.emit()
        for dialog in self.window.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if isValid(dialog) and dialog.inherits("QDialog") and self.random.random() < 0.7:
                dialog.close()

    def paste(self):
        self._spot()[0].setFocus()
        QApplication.clipboard().setText(self._pick((*WORDS, *NUMBERS)))
        QTest.keySequence(QApplication.focusWidget() or self._top, QKeySequence("Ctrl+V"))

    def example(self):
        self.window.files.open([self._pick(example_paths(self._pick(list(PANELS))))])

    def lesson(self):
        self.window.files.open([self._pick(lesson_paths())])

    def open(self):
        self.window.files.open([self._pick(self._files) for _ in range(self._pick((1, 1, 1, 2)))])
        if self.random.random() < 0.3:
            QTest.mouseClick(self.window.files.progress.findChild(QAbstractButton), LEFT)

    def divider(self):
        """Rests on the edge of a dock, or holds it, while something else happens."""
        if not (docks := [dock for dock in self._in_sight(QDockWidget) if not dock.isFloating()]):
            return
        box, screen = self._pick(docks, QWidget.objectName).geometry(), self.window.windowHandle()
        point = self._pick((box.topRight() + QPoint(2, 50), box.bottomLeft() + QPoint(50, 2)))
        if not QRect(QPoint(), screen.size()).contains(point):
            return
        QTest.mouseMove(screen, point)
        if held := self._pick((False, True)) and self.window.isSeparator(point):
            QTest.mousePress(screen, LEFT, NO_KEYS, point)
        self._pick((self.key, self.menu, self.lesson, self.example), lambda action: action.__name__)()
        self._wait_for_picture()
        point = QPoint(self.random.randrange(1, screen.width()), self.random.randrange(1, screen.height()))
        QTest.mouseMove(screen, point)
        QApplication.processEvents()
        if held:
            QTest.mouseRelease(screen, LEFT, NO_KEYS)

    def resize(self):
        self._top.setWindowState(Qt.WindowState.WindowNoState)
        self._top.resize(*self._pick(((1024, 768), (1280, 800), (640, 480), (1920, 1080))))

    def undo_everything(self):
        self.user.wait()
        store = self.user.store
        store.finish()
        while store.history.can_undo:
            store.undo()
        assert store.scene == self._first
