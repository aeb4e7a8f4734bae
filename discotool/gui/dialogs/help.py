"""The shortcut sheet and the About box."""

from importlib.metadata import version

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QMessageBox, QScrollArea, QWidget

from discotool.gui.actions import MENUS, key_names
from discotool.gui.widgets import button, column, label, row

_COLUMNS = (("&Annotate",), ("&Go", "&Edit", "&Model"), ("&View", "&File", "&Help"))


def show_shortcuts(parent: QWidget) -> None:
    sheet = QWidget()
    sheet.setLayout(row(*(column(_grid(titles), None) for titles in _COLUMNS), margin=8, spacing=34))
    scroll = QScrollArea(widgetResizable=True)
    scroll.setFrameShape(QScrollArea.Shape.NoFrame)
    scroll.setWidget(sheet)
    dialog = QDialog(parent)
    dialog.setWindowTitle("Keyboard Shortcuts")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    mouse = label(
        "With the mouse: drag to select words, or characters within a word; double-click to mark one; "
        "drag from one side to the other to link or unlink two words; right-click for the rest.",
        "quiet",
        wrap=True,
    )
    dialog.setLayout(column(scroll, mouse, row(None, button("Close", dialog.accept)), margin=14))
    wanted = sheet.sizeHint().grownBy(QMargins(25, 60, 25, 60))
    dialog.resize(wanted.boundedTo(parent.screen().availableSize()))
    dialog.open()


def _grid(titles: tuple[str, ...]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(4)
    for title in titles:
        heading = label(title.replace("&", ""), "heading")
        heading.setContentsMargins(0, 8, 0, 0)
        grid.addWidget(heading, grid.rowCount(), 0)
        for spec in MENUS[title]:
            if spec and spec.keys:
                line = grid.rowCount()
                grid.addWidget(label(spec.title.replace("&", "").rstrip("…")), line, 0)
                grid.addWidget(label("  or  ".join(key_names(spec)[:2]), "quiet"), line, 1)
    return grid


def show_about(parent: QWidget) -> None:
    QMessageBox.about(
        parent,
        "About discotool",
        f"discotool {version('discotool-annotator')}\n\n"
        "Builds discourse corpora: models propose, curators decide.\n\n"
        "The starter models learned from TED-CDB (Long, Webber and Xiong 2020), TED-MDB (Zeyrek et al. 2019) "
        "and GDTB (the GUM annotators, Georgetown University).",
    )
