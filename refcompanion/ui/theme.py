"""Colours and type: ink on paper, or chalk on a night sea."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from refcompanion import folders
from refcompanion.classes import frozen
from refcompanion.ui import settings

SIZES = range(12, 33)  # of the type, in pixels
DEFAULT_SIZE = 15
LEAST = 11  # that any text may be


@frozen
class Colours:
    ground: str
    paper: str
    ink: str
    faint: str  # quieter text, still with strong contrast
    rule: str
    accent: str
    on_accent: str
    chosen: str
    secret: str
    danger: str
    band: str = "#16304f"
    on_band: str = "#f7f2e6"


LIGHT = Colours(
    ground="#ece6d8",
    paper="#fffdf7",
    ink="#1b2129",
    faint="#555b63",
    rule="#c5bca6",
    accent="#1f4f86",
    on_accent="#ffffff",
    chosen="#dbe7f5",
    secret="#7a3b96",
    danger="#a3231b",
)
DARK = Colours(
    ground="#12171e",
    paper="#1e2630",
    ink="#eceae3",
    faint="#aab3be",
    rule="#414d5b",
    accent="#8dbcf0",
    on_accent="#0d1826",
    chosen="#294160",
    secret="#d6a6ee",
    danger="#ff9c92",
)

_now = LIGHT


def colours() -> Colours:
    return _now


def size() -> int:
    chosen = settings.get("type-size", DEFAULT_SIZE)
    return chosen if chosen in SIZES else DEFAULT_SIZE


def scaled(font: QFont, factor: float = 1, *, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPixelSize(max(round(font.pixelSize() * factor), LEAST))
    result.setBold(bold)
    return result


def serif(font: QFont) -> QFont:
    result = QFont(font)
    result.setFamilies(["Georgia", "DejaVu Serif"])
    return result


def apply() -> None:
    """Dresses the application as the settings say: "light", "dark", or as the system is."""
    global _now
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    chosen = settings.get("theme", "system")
    by_system = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _now = DARK if chosen == "dark" or (chosen != "light" and by_system) else LIGHT
    font = app.font()
    font.setPixelSize(size())
    sheet = _style_sheet(_now, font.pixelSize())
    if sheet != app.styleSheet():
        app.setFont(font)
        app.setPalette(_palette(_now))
        app.setStyleSheet(sheet)


def _palette(c: Colours) -> QPalette:
    palette, role = QPalette(QColor(c.paper), QColor(c.ground)), QPalette.ColorRole
    for colour, roles in (
        (c.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.paper, (role.Base, role.ToolTipBase)),
        (c.ground, (role.AlternateBase,)),
        (c.accent, (role.Highlight, role.Link)),
        (c.on_accent, (role.HighlightedText,)),
        (c.faint, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#858a90"))
    return palette


def _style_sheet(c: Colours, px: int) -> str:
    """Widgets choose a look with their "look" property."""
    tick = (folders.resources() / "icons" / "tick.svg").as_posix()
    return f"""
    QWidget {{ font-size: {px}px; }}
    QPushButton {{ background: {c.paper}; color: {c.ink}; border: 1px solid {c.rule};
        border-radius: 6px; padding: 6px 12px; }}
    QPushButton:hover, QPushButton:checked {{ background: {c.chosen}; }}
    QPushButton:focus {{ border: 2px solid {c.accent}; padding: 5px 11px; }}
    QPushButton[look=main] {{ background: {c.accent}; color: {c.on_accent}; font-weight: bold; }}
    QPushButton[look=main]:focus {{ border-color: {c.ink}; }}
    QPushButton[look=small], QPushButton[look=small-main] {{ padding: 3px 8px; }}
    QPushButton[look=small]:focus, QPushButton[look=small-main]:focus {{ padding: 2px 7px; }}
    QPushButton[look=small-main] {{ color: {c.accent}; border-color: {c.accent}; }}
    QPushButton:disabled, QPushButton[barred=true] {{ background: transparent; color: {c.faint};
        border-style: dashed; font-weight: normal; }}
    QFrame[look=strip] {{ background: {c.paper}; border-bottom: 1px solid {c.rule}; }}
    QFrame[look=strip] QPushButton {{ padding: 2px 9px; color: {c.ink}; border-style: solid; }}
    QFrame[look=strip] QPushButton[look=now] {{ background: {c.accent}; color: {c.on_accent};
        font-weight: bold; }}
    QFrame[look=strip] QPushButton[look=secret] {{ color: {c.secret}; border-color: {c.secret}; }}
    QFrame[look=strip] QPushButton[look=words] {{ border: none; padding: 0; }}
    QFrame[look=strip] QPushButton[look=name] {{ border: none; padding: 0 0 0 10px;
        font-weight: bold; }}
    QLineEdit {{ background: {c.paper}; border: 1px solid {c.rule}; border-radius: 6px;
        padding: 5px 7px; }}
    QLineEdit:focus {{ border: 2px solid {c.accent}; padding: 4px 6px; }}
    QComboBox, QSpinBox {{ min-height: {px + 14}px; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{ width: {px}px; height: {px}px;
        background: {c.paper}; border: 1px solid {c.faint}; border-radius: 3px; }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{ background: #2f6db5;
        image: url("{tick}"); }}
    QCheckBox::indicator:disabled {{ border-color: {c.rule}; }}
    QCheckBox:focus {{ color: {c.accent}; text-decoration: underline; }}
    QListView[look=bare], QScrollArea {{ background: transparent; border: none; }}
    QScrollBar {{ background: transparent; border: none; }}
    QScrollBar:vertical {{ width: 12px; }}
    QScrollBar:horizontal {{ height: 12px; }}
    QScrollBar::handle {{ background: {c.rule}; border-radius: 4px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QFrame[look=band] {{ background: {c.band}; }}
    QFrame[look=band] QLabel {{ color: {c.on_band}; }}
    QFrame[look=band] QLabel[brass=true] {{ color: #e9c46a; }}
    QFrame[look=band] QPushButton:disabled, QFrame[look=band] QPushButton[barred=true] {{
        color: #a9b6c6; border-color: #6f819a; }}
    QFrame[look=band] QPushButton[look=main][barred=false] {{
        background: #e9c46a; color: #1b2129; }}
    QFrame[look=band] QPushButton:checked {{ background: {c.secret}; color: {c.paper}; }}
    QPushButton[look=late] {{ background: {c.danger}; color: {c.paper}; font-weight: bold; }}
    QFrame[look=panel] {{ background: {c.paper}; border: 1px solid {c.rule}; border-radius: 8px; }}
    QFrame[look=asking] {{ background: {c.paper}; border: 2px solid {c.accent};
        border-radius: 8px; }}
    QFrame[look=alarm] {{ background: {c.paper}; border: 2px solid {c.danger};
        border-radius: 8px; }}
    QLabel[look=title] {{ font-size: {round(px * 1.5)}px; font-weight: bold; }}
    QLabel[look=heading] {{ font-size: {round(px * 1.1)}px; font-weight: bold; }}
    QLabel[look=faint] {{ color: {c.faint}; }}
    QLabel[look=note] {{ color: {c.faint}; font-size: {max(round(px * 0.88), LEAST)}px; }}
    QLabel[look=error] {{ color: {c.danger}; font-weight: bold; }}
    """
