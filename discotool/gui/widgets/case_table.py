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
        self._cases, self._rows, self._columns = cases, rows, columns
        counts: list[Cells] = [
            [name, *(len(cases.get((name, one), ())) or "" for one in columns)] for name in rows
        ]
        self.fill([corner, *(f"{title} " for title in columns)], counts)

    def show_confusion(self, corner: str, cases: Cases) -> None:
        """Rows and columns have the same labels, and a column is headed by its row's number."""
        names = sorted({name for key in cases for name in key})
        self.show_cases(corner, cases, names, names)
        most = max((len(own) for key, own in cases.items() if key[0] != key[1]), default=1)
        for y, name in enumerate(names):
            if (head := self.horizontalHeaderItem(y + 1)) and (first := self.item(y, 0)):
                head.setText(f"{y + 1}  ")
                head.setToolTip(plain_tip(name))
                first.setText(f"{y + 1}  {short_name(name)}")
            for x, other in enumerate(names):
                if (size := len(cases.get((name, other), ()))) and (cell := self.item(y, x + 1)):
                    cell.setBackground(
                        colour("green", 0.15)
                        if x == y
                        else colour("amber", round(0.1 + 0.35 * size / most, 2))
                    )
                    cell.setData(Qt.ItemDataRole.ToolTipRole, plain_tip(f"{name} → {other}"))

    def _open(self, index: QModelIndex) -> None:
        name, x = self._rows[index.row()], index.column()
        columns = self._columns[x - 1 : x] if x else self._columns
        if cases := [case for one in columns for case in self._cases.get((name, one), ())]:
            self.opened.emit(cases)
