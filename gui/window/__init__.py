"""The main window: docks, menus and files. It names no panel."""
