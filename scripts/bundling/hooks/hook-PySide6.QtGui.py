"""Takes the place of PyInstaller's own hook, whose plugins would bring in GTK, a VNC server and more."""

import re

from PyInstaller.utils.hooks.qt import add_qt6_dependencies  # type: ignore[import-untyped]

_WANTED = re.compile(
    r"q(xcb|wayland|offscreen|windows|cocoa|svg|svgicon|xdgdesktopportal)\.|xdg-shell|bradient|compose|ibus"
)

hiddenimports, _plugins, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in _plugins if "plugins" not in folder or _WANTED.search(source)]
