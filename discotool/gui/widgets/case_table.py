"""A table of counts whose cells open their cases."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QTableWidget

from discotool.corpus.relations.senses import short_name
from discotool.gui.widgets.basics import Table, plain_tip
from discotool.gui.widgets.table_export import Cells
from discotool.gui.widgets.theme import colour

Cases = Mapping[tuple[str, str], Sequence[Any]]


class CaseTable(Table):
    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._cases: Cases = {}
        self._rows: Sequence[str] = ()
        self._columns: Sequence[str] = ()
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectItems)
        self.setToolTip("Double-click a count, or press Enter on it, to see its cases")
        self.activated.connect(self._open)

    def show_cases(self, corner: str, cases: Cases, rows: Sequence[str], columns: Sequence[str]) -> None:
        self._cases = cases
        self._rows = rows
        self._columns = columns
        counts: list[Cells] = [
            [row, *(len(cases.get((row, column), ())) or "" for column in columns)] for row in rows
        ]
        self.fill([corner, *(f"{title} " for title in columns)], counts)

    def show_confusion(self, corner: str, cases: Cases) -> None:
        """Shows the same labels as rows and as columns. A column is headed by the number of its row."""
        names = sorted({name for key in cases for name in key})
        self.show_cases(corner, cases, names, names)
        most = max((len(found) for (row, column), found in cases.items() if row != column), default=1)
        for y, name in enumerate(names):
            if (head := self.horizontalHeaderItem(y + 1)) and (first := self.item(y, 0)):
                head.setText(f"{y + 1}  ")
                head.setToolTip(plain_tip(name))
                first.setText(f"{y + 1}  {short_name(name)}")
            for x, other in enumerate(names):
                if (size := len(cases.get((name, other), ()))) and (cell := self.item(y, x + 1)):
                    if x == y:
                        cell.setBackground(colour("green", 0.15))
                    else:
                        cell.setBackground(colour("amber", round(0.1 + 0.35 * size / most, 2)))
                    cell.setData(Qt.ItemDataRole.ToolTipRole, plain_tip(f"{name} → {other}"))

    def _open(self, index: QModelIndex) -> None:
        row = self._rows[index.row()]
        # The first column holds the row's name, and opens the whole row.
        columns = [self._columns[index.column() - 1]] if index.column() else self._columns
        if cases := [case for column in columns for case in self._cases.get((row, column), ())]:
            self.opened.emit(cases)
