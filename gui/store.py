"""The current scene and its history, for widgets to change and to follow."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from core.errors import InputError
from core.panels import PANELS
from core.state.history import History
from core.state.params import Patch
from core.state.scene import DEFAULT_SCENE, Scene, apply


class Store(QObject):
    changed = Signal()
    settled = Signal()
    """A gesture has ended."""
    jumped = Signal()
    """The scene was replaced as a whole, so anything that is playing should stop."""
    reread = Signal()
    """A data file was read again, so the same scene may now look different."""
    refused = Signal(str)
    told = Signal(str)
    wanted = Signal(str)
    """The named panel should come to the front."""
    opening = Signal(object, object)
    """Paths and options for the window to open. With no paths, it asks for some."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(DEFAULT_SCENE)
        self.dragging = False

    @property
    def scene(self) -> Scene:
        return self.history.current

    def change(self, patch: Patch, dragging: bool = True) -> bool:
        """Apply `patch` as part of a gesture. Axes hold still while `dragging`."""
        try:
            scene = apply(self.scene, patch)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        if scene != self.scene:
            self.dragging |= dragging
            self.history.preview(scene)
            self.changed.emit()
        return True

    def finish(self) -> None:
        self.history.commit()
        if self.dragging:
            self.dragging = False
            self.changed.emit()
        self.settled.emit()

    def do(self, patch: Patch) -> bool:
        """Apply `patch` as a whole gesture."""
        accepted = self.change(patch, dragging=False)
        if accepted:
            self.finish()
        return accepted

    def show_others(self, panel: str, patch: Patch) -> None:
        """Bring forward any other panel that a patch from `panel` changes."""
        for name in {key.partition(".")[0] for key in patch} & PANELS.keys() - {panel}:
            self.wanted.emit(name)

    def toggle_ghost(self, panels: Sequence[str]) -> None:
        """Pin `panels` as they are now. If any is pinned already, unpin them."""
        pinned = dict(self.scene.view.ghost)
        others = {name: state for name, state in pinned.items() if name not in panels}
        now = {name: self.scene[name] for name in panels}
        self.do({"view.ghost": others if any(name in pinned for name in panels) else others | now})

    def toggle_mask(self, id: str) -> None:
        hidden = self.scene.view.hidden
        self.do({"view.hidden": [mask for mask in hidden if mask != id] if id in hidden else [*hidden, id]})

    def cancel(self) -> None:
        self.history.abandon()
        self._jump()

    def show(self, scene: Scene) -> None:
        self.history.commit()
        self.history.preview(scene)
        self.history.commit()
        self._jump()

    def start_from(self, scene: Scene) -> None:
        """Show `scene` with nothing to undo."""
        self.history = History(scene)
        self._jump()

    def undo(self) -> None:
        self.history.undo()
        self._jump()

    def redo(self) -> None:
        self.history.redo()
        self._jump()

    def _jump(self) -> None:
        self.dragging = False
        self.jumped.emit()
        self.changed.emit()
        self.settled.emit()
