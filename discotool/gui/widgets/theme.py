"""Colours for light and dark, and how flags and states look."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.pairs.pair import Flag
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Role
from discotool.gui import preferences
from discotool.gui.widgets.fonts import for_lists


@dataclass(frozen=True)
class Theme:
    window: str
    paper: str
    line: str
    text: str
    quiet: str
    blue: str
    green: str
    purple: str
    amber: str
    red: str


LIGHT = Theme(
    "#f4f5f7",
    "#ffffff",
    "#d9dce2",
    "#1d2129",
    "#6b7280",
    "#2f62d6",
    "#18794e",
    "#8445c7",
    "#a85f00",
    "#c4352d",
)
DARK = Theme(
    "#23262c",
    "#1a1c21",
    "#3b4049",
    "#e6e8ec",
    "#959ca8",
    "#7aa5ff",
    "#56c690",
    "#c49af5",
    "#f0b050",
    "#ff8378",
)

# An icon, a colour of the theme, and the meaning.
FLAGS = {
    Flag.AGREE: ("=", "green", "Both sides have it, linked, with one sense."),
    Flag.SPAN_DIFFERS: ("↔", "amber", "Linked, but also to the underlined words outside the span."),
    Flag.SENSE_DIFFERS: ("≠", "amber", "Linked, but the two sides have different senses."),
    Flag.PROJECTED: ("→", "purple", "The linked words in the translation were not tagged."),
    Flag.UNLINKED: ("?", "blue", "Nothing answers to it: the translator may have left it implicit."),
    Flag.TARGET_ONLY: ("←", "purple", "Only the translation has this connective."),
    Flag.WEAK_PAIR: ("!", "red", "These sentences may not be translations of each other."),
    Flag.TENTATIVE: ("~", "quiet", "Likelier wrong than right."),
}
# The outline tells the states apart without colour.
STATES = {
    State.SUGGESTED: (Qt.PenStyle.DashLine, "blue"),
    State.PROJECTED: (Qt.PenStyle.DotLine, "purple"),
    State.ACCEPTED: (Qt.PenStyle.SolidLine, "green"),
}
# The strength of whatever is tentative.
FAINT = 0.45
SERIES = ("blue", "amber", "green", "purple", "red", "quiet")
ROLES = dict.fromkeys(Role, "purple") | {Role.SIGNAL: "green", Role.ARG1: "amber", Role.ARG2: "blue"}


@cache
def current() -> Theme:
    system = DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    return {"light": LIGHT, "dark": DARK}.get(preferences.look(), system)


@cache
def colour(name: str, opacity: float = 1.0) -> QColor:
    result = QColor(getattr(current(), name))
    result.setAlphaF(opacity)
    return result


def _wash(name: str, opacity: float) -> str:
    return colour(name, opacity).name(QColor.NameFormat.HexArgb)


def apply(app: QApplication) -> None:
    current.cache_clear()
    colour.cache_clear()
    t, role = current(), QPalette.ColorRole
    palette = QPalette(QColor(t.window), QColor(t.window))
    for roles, value in (
        ((role.Base, role.ToolTipBase, role.HighlightedText), t.paper),
        ((role.AlternateBase,), t.window),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), t.text),
        ((role.PlaceholderText,), t.quiet),
        ((role.Highlight, role.Accent, role.Link), t.blue),
    ):
        for part in roles:
            palette.setColor(part, QColor(value))
    for part in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, colour("quiet", 0.6))
    app.setPalette(palette)
    app.setFont(for_lists(app.font()))
    spans = (f'QLabel[role="{role}"] {{ color: {getattr(t, name)}; }}' for role, name in ROLES.items())
    app.setStyleSheet(f"""
        {" ".join(spans)}
        QPushButton, QLineEdit {{ background: {t.paper}; border: 1px solid {t.line}; border-radius: 6px; }}
        QPushButton {{ padding: 5px 12px; }}
        QPushButton:hover, QPushButton:focus {{ border-color: {t.blue}; }}
        QPushButton:checked {{ background: {_wash("blue", 0.14)}; border-color: {t.blue}; }}
        QPushButton:default, QPushButton[role="primary"] {{
            background: {t.blue}; border-color: {t.blue}; color: {t.paper}; }}
        QPushButton:disabled, QPushButton[role="primary"]:disabled {{
            background: {t.window}; border-color: {t.line}; color: {_wash("quiet", 0.6)}; }}
        QPushButton[role="bare"] {{ background: none; border: none; padding: 2px 6px; color: {t.quiet}; }}
        QPushButton[role="link"] {{
            background: none; border: none; color: {t.blue}; text-decoration: underline; }}
        QLineEdit {{ padding: 5px 6px; }}
        QLineEdit:focus {{ border-color: {t.blue}; }}
        QCheckBox::indicator:unchecked, QListView::indicator:unchecked {{
            border: 1px solid {t.quiet}; border-radius: 2px; background: {t.paper};
            width: 12px; height: 12px; }}
        QCheckBox::indicator:checked, QListView::indicator:checked {{
            border: 1px solid {LIGHT.blue}; border-radius: 2px; background: {LIGHT.blue};
            width: 12px; height: 12px; image: url("{(RESOURCES / "icons" / "tick.svg").as_posix()}"); }}
        QCheckBox::indicator:checked:disabled {{ border-color: {t.line}; background: {t.quiet}; }}
        QRadioButton::indicator:unchecked {{
            border: 1px solid {t.quiet}; border-radius: 7px; background: {t.paper};
            width: 12px; height: 12px; }}
        QComboBox {{ min-height: 24px; }}
        QLabel[role="quiet"] {{ color: {t.quiet}; }}
        QLabel[role="problem"] {{ color: {t.red}; }}
        QLabel[role="good"] {{ color: {t.green}; }}
        QLabel[role="warning"] {{ color: {t.amber}; }}
        QLabel[role="heading"] {{ color: {t.quiet}; font-weight: 600; }}
        QLabel[role="badge"] {{ background: {t.blue}; color: {t.paper}; border-radius: 4px; padding: 0 2px; }}
        QLabel[role="title"] {{ font-size: 15pt; font-weight: 600; }}
        QFrame[role="info"] {{ background: {_wash("blue", 0.11)}; }}
        QFrame[role="hint"] {{ background: {_wash("green", 0.13)}; }}
        QFrame[role="problem"] {{ background: {_wash("amber", 0.17)}; }}
        QLabel[role="problem"] {{ background: none; }}
        QFrame[role="paper"] {{ background: {t.paper}; }}
        QFrame[role="card"] {{ border: 1px solid {t.line}; border-radius: 8px; }}
        QFrame[role="gold"] {{ border: 2px solid {t.green}; border-radius: 8px; }}
        QLabel[role="different"] {{ color: {t.red}; font-weight: 600; text-decoration: underline; }}
        QFrame[role="bar"] {{ border-bottom: 1px solid {t.line}; }}
        QTableView, QListView, QTreeView {{ border: 1px solid {t.line}; }}
        QPlainTextEdit {{ border: 1px solid {t.line}; }}
        QPlainTextEdit:focus {{ border-color: {t.blue}; }}
        QTableView[role="list"]::item {{ padding-left: 5px; }}
        QTableView[role="list"]::item:selected {{ background: {_wash("blue", 0.16)}; color: {t.text}; }}
        QTableView[role="list"] QHeaderView::section {{ padding: 5px 0 5px 8px; }}
        QTreeView::item {{ padding: 2px 0; }}
        QTreeView::item:selected {{ background: {_wash("blue", 0.16)}; color: {t.text}; }}
        QTableView[role="plain"] {{ border: none; background: {t.window}; }}
        QTableView[role="list"] {{
            border: none; outline: none;
            selection-color: {t.text}; selection-background-color: transparent; }}
        QListView[role="pages"] {{
            border: none; border-right: 1px solid {t.line}; background: {t.window}; padding: 10px 6px;
            outline: none; }}
        QListView[role="pages"]::item {{ padding: 0 8px; border-radius: 6px; }}
        QListView[role="pages"]::item:selected {{ background: {_wash("blue", 0.14)}; color: {t.text}; }}
        QHeaderView::section {{
            background: {t.window}; color: {t.quiet}; border: none; border-bottom: 1px solid {t.line};
            padding: 5px 4px; }}
        QTabBar::tab {{
            border: none; border-bottom: 2px solid transparent; padding: 10px 12px; color: {t.quiet}; }}
        QTabBar::tab:selected {{ border-bottom-color: {t.blue}; color: {t.text}; }}
        QSplitter::handle {{ background: {t.line}; }}
        QStatusBar {{ border-top: 1px solid {t.line}; }}
        QStatusBar::item {{ border: none; }}
        QStatusBar QPushButton {{ padding: 1px 8px; }}
        QProgressBar {{ border: none; border-radius: 3px; background: {t.line}; max-height: 6px; }}
        QProgressBar::chunk {{ border-radius: 3px; background: {t.blue}; }}
    """)
