"""Saves any table of the window as CSV or xlsx."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import (
    QApplication,
    QMenu,
    QMessageBox,
    QProgressDialog,
    QTableView,
    QWidget,
)

from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.gui.widgets.saving import ask_where
from discotool.project.exporting import export_table

Cells = Sequence[str | int]

_KINDS = {"Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv"}


if TYPE_CHECKING:
    _View = QTableView
else:
    # PySide allows one Qt base class.
    _View = object


class Exportable(_View):
    """Mixed into a table view, before its Qt class."""

    def all_rows(self) -> Iterable[Cells]:
        """Returns all rows, the header first."""
        raise NotImplementedError

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Export the Table…", self.ask_to_export)
        menu.popup(event.globalPos())

    def ask_to_export(self) -> None:
        if not (path := ask_where(self, "Export the Table", "table.xlsx", _KINDS)):
            return
        meter = QProgressDialog("Exporting the table…", "Stop", 0, self.model().rowCount() + 1, self)
        meter.setWindowModality(Qt.WindowModality.WindowModal)
        meter.setMinimumDuration(500)
        try:
            export_table(path, self._metered(meter))
        except Cancelled:
            pass
        except DiscotoolError as error:
            warn(self, "Export the Table", str(error))
        finally:
            meter.reset()
            meter.deleteLater()

    def _metered(self, meter: QProgressDialog) -> Iterator[Cells]:
        for number, cells in enumerate(self.all_rows()):
            if number % 200 == 0:
                meter.setValue(number)
            if meter.wasCanceled():
                raise Cancelled
            yield cells


def export_the_table_in(workspace: QWidget) -> None:
    """Exports the table that has the keyboard, or else the largest one."""
    shown = [t for t in workspace.findChildren(QTableView) if isinstance(t, Exportable) and t.isVisible()]
    if not shown:
        raise DiscotoolError("There is no table here to export.")
    max(shown, key=lambda t: (t is QApplication.focusWidget(), t.width() * t.height())).ask_to_export()


def warn(parent: QWidget, title: str, text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.open()


def shown_as(cell: str | int) -> str:
    return cell if isinstance(cell, str) else f"{cell:,}"
