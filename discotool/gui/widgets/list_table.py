"""A long read-only table whose cells are made as they come into view."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from discotool.gui.widgets.basics import Directed
from discotool.gui.widgets.shortening import MOST_ON_A_LINE
from discotool.gui.widgets.table_export import Cells, Exportable, shown_as
from discotool.gui.widgets.text_block import one_line

_ROOT = QModelIndex()
Index = QModelIndex | QPersistentModelIndex


class _Model(QAbstractTableModel):
    def __init__(self, headers: Sequence[str], cells: Callable[[Any], Cells]) -> None:
        super().__init__()
        self.rows: Sequence[Any] = ()
        self.made: dict[int, list[str]] = {}
        self.headers, self.cells = list(headers), cells

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return self.headers[section] if role == 0 and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = 0) -> str | None:
        if role != 0:
            return None
        if index.row() not in self.made:
            self.made[index.row()] = [
                one_line(shown_as(c)[:MOST_ON_A_LINE]) for c in self.cells(self.rows[index.row()])
            ]
        return self.made[index.row()][index.column()]


class ListTable(Exportable, QTableView):
    """A click or Enter opens a row and hands the keyboard back; the arrow keys open rows in passing."""

    opened = Signal(object)
    left = Signal()

    def __init__(self, widths: Mapping[str, int], cells: Callable[[Any], Cells]) -> None:
        """Columns of width 0 share the room that is left."""
        super().__init__()
        self._model = _Model(list(widths), cells)
        self.setModel(self._model)
        self.setItemDelegate(Directed(self))
        self.setAccessibleName(", ".join(filter(None, widths)))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setProperty("role", "list")
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for number, width in enumerate(widths.values()):
            header.resizeSection(number, width)
            if not width:
                header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._open)
        self.clicked.connect(self.left)

    @property
    def rows(self) -> Sequence[Any]:
        return self._model.rows

    def fill(self, rows: Sequence[Any]) -> None:
        scrolled, current = self.verticalScrollBar().value(), self.currentIndex().row()
        self._model.beginResetModel()
        self._model.rows, self._model.made = rows, {}
        self._model.endResetModel()
        if self.hasFocus():
            self.selectRow(min(current, len(rows) - 1))
        self.verticalScrollBar().setValue(scrolled)

    def extend(self, rows: Sequence[Any]) -> None:
        """Adds rows at the end. `rows` must begin with those that the table has."""
        if len(rows) > len(self.rows):
            self._model.beginInsertRows(_ROOT, len(self.rows), len(rows) - 1)
            self._model.rows = rows
            self._model.endInsertRows()

    def set_heading(self, number: int, title: str) -> None:
        self._model.headers[number] = title

    def all_rows(self) -> Iterator[Cells]:
        yield self._model.headers
        yield from map(self._model.cells, self.rows)

    def point_at(self, wanted: object) -> None:
        number = next((n for n, row in enumerate(self.rows) if row is wanted), None)
        if number is None:
            self.clearSelection()
        else:
            self.setCurrentIndex(self._model.index(number, 0))

    def enter(self) -> None:
        """Takes the keyboard, and opens the first row."""
        if self.rows:
            self.setFocus()
            self.selectRow(0)
            self._open(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.left.emit()
            return
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        if self.currentIndex().row() != before:
            self._open(self.currentIndex())

    def _open(self, index: Index) -> None:
        if index.isValid():
            self.opened.emit(self.rows[index.row()])
