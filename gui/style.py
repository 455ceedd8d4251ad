"""The look of Qt's own widgets, from the same tokens as the figures."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from gui.plot.fonts import Font, qt_font
from gui.theme import Hue, Theme

# Not every QWidget: a container hands each change down to all that it holds, which makes restyling far slower.
_WITH_TEXT = (
    "QLabel", "QAbstractButton", "QLineEdit", "QPlainTextEdit", "QComboBox", "QAbstractItemView", "QMenu", "QMenuBar",
    "QTabBar",
)  # fmt: skip
_ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "close": [[(4, 4), (12, 12)], [(12, 4), (4, 12)]],
    "maximise": [[(9, 3), (13, 3), (13, 7)], [(3, 9), (3, 13), (7, 13)], [(13, 3), (9.5, 6.5)], [(3, 13), (6.5, 9.5)]],
    "float": [[(3, 6), (10, 6), (10, 13), (3, 13), (3, 6)], [(6, 3), (13, 3), (13, 10)]],
}


@cache
def icon(name: str, color: str) -> QIcon:
    """Made once, since Qt's own cache holds on to the scaled copies of every icon that there has been."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(4, 4)
        painter.setPen(QPen(QColor(color), 1.4, c=Qt.PenCapStyle.RoundCap))
        for line in _ICONS[name]:
            painter.drawPolyline([QPointF(x, y) for x, y in line])
    return QIcon(pixmap)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.css(Hue.CHROME)), QColor(theme.css(Hue.CHROME)))
    for hue, roles in {
        Hue.PAPER: (role.Base, role.ToolTipBase, role.HighlightedText),
        Hue.CHROME: (role.AlternateBase,),
        Hue.TEXT: (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        Hue.MUTED: (role.PlaceholderText,),
        Hue.BLUE: (role.Highlight, role.Accent, role.Link),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(theme.css(hue)))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.css(Hue.BORDER)))
    return palette


def _style_sheet(theme: Theme) -> str:
    paper, chrome, grid, border, text, muted, accent, red = (
        theme.css(hue) for hue in (Hue.PAPER, Hue.CHROME, Hue.GRID, Hue.BORDER, Hue.TEXT, Hue.MUTED, Hue.BLUE, Hue.RED)
    )
    soft, chosen, alarm = (
        theme.css(tint) for tint in (Hue.BORDER.faint(0.5), Hue.BLUE.faint(0.1), Hue.RED.faint(0.08))
    )
    size = theme.small
    pad, side, groove = round(size / 4.5), round(size / 1.6), 2 * round(size / 7)
    knob = 2 * round(size * 0.55)
    return f"""
    {", ".join(_WITH_TEXT)} {{ font-family: "{qt_font(Font(size)).family()}"; font-size: {size}px; color: {text}; }}
    {", ".join(f"{kind}:disabled" for kind in _WITH_TEXT)} {{ color: {border}; }}
    QMainWindow, QDialog, QDockWidget, QMenuBar, QStatusBar, [surface="chrome"] {{ background: {chrome}; }}
    QDockWidget[surface="edge"] {{ background: {border}; border: 3px solid {border}; }}
    [surface="paper"], QMenu, QAbstractItemView, QPlainTextEdit {{ background: {paper}; }}
    QMainWindow::separator {{ background: {grid}; width: 4px; height: 4px; }}
    QMainWindow::separator:hover {{ background: {accent}; }}
    QStatusBar::item {{ border: none; }}
    QMenuBar::item {{ padding: {pad}px {side}px; background: transparent; }}
    QMenu {{ border: 1px solid {soft}; padding: {pad}px; }}
    QMenu::item {{ padding: {pad + 1}px {2 * size}px {pad + 1}px {side}px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {grid}; }}
    QMenu::separator {{ height: 1px; background: {grid}; margin: {pad}px 0; }}
    QAbstractItemView {{ selection-background-color: {accent}; selection-color: {paper}; }}
    QToolTip {{ background: {paper}; color: {text}; border: 1px solid {border}; padding: {pad}px; }}
    QTabBar {{ qproperty-drawBase: 0; }}
    QTabBar::tab {{ padding: {pad + 2}px {size}px; color: {muted}; border-top: 2px solid transparent; }}
    QTabBar::tab:selected {{ background: {paper}; color: {text}; border-top-color: {accent}; }}
    QTabBar::tab:focus {{ color: {accent}; }}
    QLabel[role="title"] {{ font-weight: 600; }}
    QLabel[role="quiet"] {{ color: {muted}; }}
    QLabel[role="fault"] {{ color: {red}; background: {alarm}; font-weight: 600; padding: 0 {side}px; }}
    QLabel[role="right"] {{ color: {theme.css(Hue.GREEN)}; font-weight: 600; font-size: {theme.em}px; }}
    QLabel[role="wrong"] {{ color: {theme.css(Hue.ORANGE)}; font-size: {theme.em}px; }}
    QLabel[role="toast"] {{ color: {paper}; background: {text}; padding: {pad}px {side}px; }}
    QPlainTextEdit, QListWidget {{ border: 1px solid {soft}; border-radius: {pad + 2}px; }}
    QListWidget::item {{ padding: {pad}px; }}
    QPushButton, QComboBox, QLineEdit {{
        background: {paper}; border: 1px solid {soft}; border-radius: {pad + 2}px; padding: {pad}px {side}px;
    }}
    QLineEdit {{ padding: {pad}px; selection-background-color: {accent}; selection-color: {paper}; }}
    QPushButton:hover, QComboBox:hover {{ border-color: {border}; }}
    QPushButton[primary="true"]:enabled {{ background: {accent}; color: {paper}; font-weight: 600; }}
    QPushButton:pressed {{ background: {grid}; }}
    QPushButton:checked {{ background: {chosen}; color: {accent}; border-color: {accent}; }}
    QPushButton[segment="first"] {{ border-top-right-radius: 0; border-bottom-right-radius: 0; }}
    QPushButton[segment="middle"] {{ border-radius: 0; }}
    QPushButton[segment="last"] {{ border-top-left-radius: 0; border-bottom-left-radius: 0; }}
    QPushButton:focus, QComboBox:focus, QLineEdit:focus {{ border-color: {text}; }}
    QLineEdit[refused="true"] {{ border-color: {red}; background: {alarm}; }}
    QComboBox::drop-down {{ border: none; width: {size + pad}px; }}
    QToolButton {{ border: 1px solid transparent; border-radius: {pad + 2}px; padding: {pad - 1}px {pad + 2}px; }}
    QToolButton {{ color: {muted}; }}
    QToolButton:hover, QToolButton:checked {{ background: {grid}; color: {text}; }}
    QToolButton:focus {{ border-color: {text}; }}
    QToolButton::menu-indicator {{ image: none; width: 0; }}
    QTabBar QToolButton {{ background: {chrome}; }}
    QCheckBox {{ spacing: {side - 2}px; }}
    QCheckBox::indicator {{ width: {size}px; height: {size}px; border-radius: {pad}px; }}
    QCheckBox::indicator {{ border: 1px solid {border}; background: {paper}; }}
    QCheckBox::indicator:checked {{ border-color: {accent}; background: {chosen}; }}
    QCheckBox::indicator:focus {{ border-color: {text}; }}
    QCheckBox:focus {{ color: {accent}; }}
    QSlider {{ min-height: {knob + 4}px; }}
    QSlider::groove:horizontal {{ height: {groove}px; background: {soft}; border-radius: {groove // 2}px; }}
    QSlider::handle:horizontal {{
        background: {paper}; border: 2px solid {accent}; width: {knob - 4}px;
        margin: {(groove - knob) // 2}px 0; border-radius: {knob // 2}px;
    }}
    QSlider::handle:horizontal:hover, QSlider::handle:horizontal:focus {{ background: {accent}; }}
    QProgressBar {{ border: none; background: {grid}; max-height: {groove + 2}px; }}
    QProgressBar::chunk {{ background: {accent}; }}
    """


def dress(window: QWidget, theme: Theme) -> None:
    """Style a top-level widget and everything in it."""
    window.setStyleSheet("")  # Qt takes longer to replace a sheet than to remove one and add another
    window.setPalette(_palette(theme))
    window.setStyleSheet(_style_sheet(theme))


def set_property(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
