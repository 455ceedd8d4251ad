"""The menu bar and its shortcuts."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from core.readings import NOTATIONS
from gui.controls.basics import menu_text
from gui.controls.menus import Keys, add, on_demand
from gui.preferences import TEXT_SCALES
from gui.window import figure_menu, lesson_menu
from gui.window.arrangement import PRESETS
lazy from gui.window.main_window import MainWindow


def _add_choice(
    parent: QMenu, title: str, options: Mapping[Any, str], current: Callable[[], Any], pick: Callable[[Any], object]
) -> None:
    menu = parent.addMenu(title)
    group = QActionGroup(menu)
    actions = {value: group.addAction(add(menu, label, partial(pick, value))) for value, label in options.items()}
    for action in actions.values():
        action.setCheckable(True)

    def tick() -> None:
        for value, action in actions.items():
            action.setChecked(value == current())

    menu.aboutToShow.connect(tick)


def build(window: MainWindow) -> None:
    bar = window.menuBar()
    _file_menu(window, bar.addMenu("&File"))
    _edit_menu(window, bar.addMenu("&Edit"))
    _view_menu(window, bar.addMenu("&View"))
    examples = bar.addMenu("E&xamples")
    for dock in window.docks.values():
        menu = on_demand(examples.addMenu(dock.windowTitle()), dock.fill_examples)
        menu.triggered.connect(lambda _, name=dock.name: window.show_panel(name))
    lesson_menu.lesson_menu(window, bar.addMenu("&Lesson"))
    lesson_menu.help_menu(window, bar.addMenu("&Help"))


def _file_menu(window: MainWindow, menu: QMenu) -> None:
    files = window.files

    def fill_recent(recent: QMenu) -> None:
        for name in window.preferences.settings.recent:
            recent.addAction(menu_text(name), partial(files.open, [Path(name)]))

    def fill_unsaved(unsaved: QMenu) -> None:
        for path, name in files.recovery.recoverable().items():
            unsaved.addAction(menu_text(name), partial(files.recover, path))

    add(menu, "&New", files.new, Keys.New)
    add(menu, "&Open…", files.ask_to_open, Keys.Open)
    on_demand(menu.addMenu("Open &recent"), fill_recent)
    on_demand(menu.addMenu("Recover &unsaved work"), fill_unsaved)
    menu.addSeparator()
    add(menu, "&Save", files.save, Keys.Save)
    add(menu, "Save &as…", files.save_as, "Ctrl+Shift+S")
    on_demand(menu.addMenu("&Figure"), lambda figure: figure_menu.fill(window.current_dock, figure))
    menu.addSeparator()
    add(menu, "&Quit", window.close, "Ctrl+Q")


def _edit_menu(window: MainWindow, menu: QMenu) -> None:
    store = window.store
    undo = add(menu, "&Undo", store.undo, Keys.Undo)
    redo = add(menu, "&Redo", store.redo, Keys.Redo, "Ctrl+Shift+Z", "Ctrl+Y")

    def enable() -> None:
        undo.setEnabled(store.history.can_undo)
        redo.setEnabled(store.history.can_redo)

    store.changed.connect(enable)
    store.settled.connect(enable)
    enable()
    menu.addSeparator()
    add(menu, "&Copy figure", lambda: figure_menu.copy(window.current_dock), Keys.Copy)
    add(menu, "&Paste numbers", window.paste, Keys.Paste)
    menu.addSeparator()
    add(menu, "Reset pa&nel", lambda: window.current_dock.reset(), "Ctrl+R")


def _view_menu(window: MainWindow, menu: QMenu) -> None:
    store, preferences = window.store, window.preferences
    for number, dock in enumerate(window.docks.values(), 1):
        add(menu, dock.windowTitle(), partial(window.show_panel, dock.name, True), f"Ctrl+{number}")
    menu.addSeparator()
    add(menu, "&Maximise or restore panel", lambda: window.arrangement.toggle_maximised(window.current_dock), "Ctrl+M")
    add(menu, "&Float or dock panel", lambda: window.current_dock.toggle_floating(), "Ctrl+Shift+F")
    add(menu, "&Close panel", lambda: window.current_dock.close(), "Ctrl+W")
    layouts = menu.addMenu("&Layout")
    for preset, label in PRESETS.items():
        add(layouts, label, partial(window.arrangement.use, preset))
    add(menu, "&Reset layout", window.reset_layout)
    menu.addSeparator()

    def add_preference(title: str, key: str, options: Mapping[Any, str]) -> None:
        current = lambda: getattr(preferences.settings, key)  # noqa: E731
        _add_choice(menu, title, options, current, lambda value: preferences.set(**{key: value}))

    def step_text_size(steps: int) -> None:
        now = min(range(len(TEXT_SCALES)), key=lambda n: abs(TEXT_SCALES[n] - preferences.settings.text_scale))
        preferences.set(text_scale=TEXT_SCALES[min(max(now + steps, 0), len(TEXT_SCALES) - 1)])

    add_preference("&Theme", "theme", {"light": "Light", "dark": "Dark"})
    add_preference("&Notation", "notation", {name: f"{t} true, {p} predicted" for name, (t, p) in NOTATIONS.items()})
    units = {"nats": "Nats", "bits": "Bits"}
    _add_choice(menu, "&Unit", units, lambda: store.scene.display.unit, lambda unit: store.do({"display.unit": unit}))
    add_preference("Text &size", "text_scale", {scale: f"{scale:.0%}" for scale in TEXT_SCALES})
    add(menu, "Lar&ger text", partial(step_text_size, 1), "Ctrl++", "Ctrl+=")
    add(menu, "Sm&aller text", partial(step_text_size, -1), "Ctrl+-")
