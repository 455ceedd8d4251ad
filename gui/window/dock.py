"""A panel's dock, with its title bar. The panel itself is built when it is first needed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDockWidget, QMenu, QSizePolicy, QToolButton, QWidget

from core.files.examples import examples
from core.panels import PANELS
from core.state.scene import DEFAULT_SCENE, Scene, with_panel_from
from gui.controls.basics import menu_text, plain_label, row, surface, tool_button
from gui.controls.menus import on_demand
from gui.panel_widget import PanelWidget
from gui.preferences import Preferences
from gui.store import Store
from gui.style import icon
from gui.theme import Hue
from gui.window import figure_menu


class PanelDock(QDockWidget):
    maximise_toggled = Signal(object)
    built = Signal(object)

    def __init__(self, name: str, store: Store, preferences: Preferences) -> None:
        super().__init__(PANELS[name].title)
        self.name, self.store, self.preferences = name, store, preferences
        self.in_sight = False
        self._panel: PanelWidget | None = None
        self.setObjectName(name)
        surface(self, "edge")  # seen only around a floating dock, which has no frame of the system's
        self._holder = QWidget()
        self._holder.setMinimumSize(260, 200)
        surface(self._holder, "paper")
        self._layout = row(self._holder)
        self.setWidget(self._holder)
        self._title = plain_label(self.windowTitle(), "title")
        self._icons: dict[str, QToolButton] = {}
        self.setTitleBarWidget(self._title_bar())
        self.visibilityChanged.connect(self._set_in_sight)
        preferences.look_changed.connect(self._restyle)
        self._restyle()

    def _title_bar(self) -> QWidget:
        name, title, bar = self.name, self.windowTitle(), QWidget()
        surface(bar, "paper")
        self._title.setContentsMargins(6, 0, 8, 0)
        reset = tool_button("Reset", f"{name}.reset_panel", f"Reset {title}", "Back to the first scene")
        reset.clicked.connect(self.reset)
        layout = row(bar, self._title, self._menu_button("Examples", self.fill_examples), reset, spacing=0)
        layout.setContentsMargins(3, 2, 3, 0)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        layout.addWidget(gap)
        layout.addWidget(self._menu_button("Figure", partial(figure_menu.fill, self)))
        for key, words, act in (
            ("float", "Float or dock", self.toggle_floating),
            ("maximise", "Maximise or restore", self._toggle_maximised),
            ("close", "Close", self.close),
        ):
            button = self._icons[key] = tool_button("", f"{name}.{key}", f"{words} {title}", words)
            button.clicked.connect(act)
            layout.addWidget(button)
        return bar

    def _menu_button(self, text: str, fill: Callable[[QMenu], object]) -> QToolButton:
        button = tool_button(f"{text} ▾", f"{self.name}.{text.lower()}_menu", f"{self.windowTitle()}: {text}")
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setMenu(on_demand(QMenu(button), fill))
        return button

    @property
    def is_built(self) -> bool:
        return self._panel is not None

    @property
    def is_ready(self) -> bool:
        """Whether its panel can be shown with no more work."""
        return self._panel is not None and self._panel.parent() is not None

    @property
    def panel(self) -> PanelWidget:
        if self._panel is None:
            self._panel = PanelWidget(self.name, self.store, self.preferences)
            self.built.emit(self._panel)
        if not self.is_ready:
            self._layout.addWidget(self._panel)
            self._panel.show()  # the layout would wait a turn, and until then the panel cannot keep the focus
        return self._panel

    def set_aside(self) -> None:
        """Take a panel that is out of sight out of the window, until it is next asked for."""
        if self._panel and not self.in_sight and self._panel.parent() is self._holder:
            self._panel.hide()  # or a show that the layout has queued would open it as a window
            self._panel.setParent(None)

    def take_back(self) -> None:
        """Hold the panel again, after it has been shown elsewhere."""
        self._layout.addWidget(self.panel)
        self.panel.controls.show_only(None)
        self.panel.show()
        self.panel.set_active(self.in_sight)

    def _set_in_sight(self, in_sight: bool) -> None:
        self.in_sight = in_sight
        if (in_sight or self.is_built) and self.panel.parent() is self._holder:
            self.panel.set_active(in_sight)

    def _restyle(self) -> None:
        for key, button in self._icons.items():
            button.setIcon(icon(key, self.preferences.desk_look.theme.css(Hue.MUTED)))

    def show_title(self, shown: bool) -> None:
        """A tab names the panel already."""
        self._title.setVisible(shown)

    def fill_examples(self, menu: QMenu) -> None:
        for example in examples(self.name):
            menu.addAction(menu_text(example.title), partial(self._take_from, example.scene))

    def reset(self) -> None:
        self._take_from(DEFAULT_SCENE)

    def _take_from(self, scene: Scene) -> None:
        self.store.show(with_panel_from(self.store.scene, scene, self.name))

    def toggle_floating(self) -> None:
        corner, inset = self.mapToGlobal(self.rect().topLeft()), 2 * self.preferences.desk_look.theme.em
        self.setFloating(not self.isFloating())
        # The first time, Qt leaves it where it was docked, and it would seem not to have floated at all.
        if self.isFloating() and (self.pos() - corner).manhattanLength() < inset:
            self.setGeometry(self.geometry().adjusted(inset, inset, 0, -inset))
        self.raise_()
        self.activateWindow()
        self.panel.setFocus()

    def _toggle_maximised(self) -> None:
        self.maximise_toggled.emit(self)
