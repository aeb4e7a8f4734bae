"""The shortcut sheet and the About box."""

import re
from collections.abc import Iterator
from importlib.metadata import version
from itertools import groupby

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QMessageBox, QScrollArea, QWidget

from discotool.gui.action_spec import Menu
from discotool.gui.actions import key_names
from discotool.gui.menus import MENUS
from discotool.gui.widgets import button, column, label, row

_COLUMNS = 3


def show_shortcuts(parent: QWidget, workspace: str) -> None:
    menus = sorted((m for m in MENUS if m.workspace in ("", workspace)), key=lambda menu: not menu.workspace)
    lines = [line for menu in menus for line in _lines(menu)]
    sheet, grids = QWidget(), [QGridLayout() for _ in range(_COLUMNS)]
    for number, (title, keys) in enumerate(lines):
        # A heading stays with the line after it.
        grid = grids[min((number + (not keys)) * _COLUMNS // len(lines), _COLUMNS - 1)]
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        y, name = grid.rowCount(), label(title, "" if keys else "heading")
        name.setContentsMargins(0, 0 if keys else 8, 0, 0)
        grid.addWidget(name, y, 0)
        grid.addWidget(label(keys, "quiet"), y, 1)
    sheet.setLayout(row(*(column(grid, None) for grid in grids), margin=8, spacing=28))
    scroll = QScrollArea(widgetResizable=True)
    scroll.setFrameShape(QScrollArea.Shape.NoFrame)
    scroll.setWidget(sheet)
    dialog = QDialog(parent)
    dialog.setWindowTitle("Keyboard Shortcuts")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    mouse = label(
        "With the mouse: drag to select words, or characters within a word; double-click to mark a "
        "connective; right-click for the rest. In Pairs, drag from one side to the other to link or unlink.",
        "quiet",
        wrap=True,
    )
    dialog.setLayout(column(scroll, mouse, row(None, button("Close", dialog.accept)), margin=14))
    wanted = sheet.sizeHint().grownBy(QMargins(25, 60, 25, 60))
    dialog.resize(wanted.boundedTo(parent.screen().availableSize().shrunkBy(QMargins(0, 20, 0, 20))))
    dialog.open()


def _lines(menu: Menu) -> Iterator[tuple[str, str]]:
    """A title and its keys; a heading has none. Numbered actions share a line."""
    yield menu.title.replace("&", ""), ""
    keyed = (spec for spec in menu.specs() if spec.keys)
    for title, group in groupby(keyed, key=lambda spec: re.sub(r" \d$", "", spec.title)):
        first, *more = group
        keys = f"{first.keys[0]} to {more[-1].keys[0]}" if more else "  or  ".join(key_names(first)[:2])
        yield title if more else first.title.replace("&", "").rstrip("…"), keys


def show_about(parent: QWidget) -> None:
    QMessageBox.about(
        parent,
        "About discotool",
        f"discotool {version('discotool-annotator')}\n\n"
        "Builds discourse corpora: models propose, curators decide.\n\n"
        "The starter models learned from TED-CDB (Long, Webber and Xiong 2020), TED-MDB (Zeyrek et al. 2019) "
        "and GDTB (the GUM annotators, Georgetown University).",
    )
