"""The connectives that a new model gains and loses, with examples."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from discotool.corpus.training.report import TrainingReport
from discotool.gui.widgets.basics import Table, button, column, label, row
from discotool.project.models import model_changes, versions

_HEADERS = ("Change", "Words", "Count", "You corrected them", "Example")


class ChangesDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, report: TrainingReport) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"What {name} Changes")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.table = Table(len(_HEADERS) - 1)
        self.table.fill([f"{title}  " for title in _HEADERS], list(model_changes.rows(report.changes)))
        about = label(f"Against {report.compared_with}: {versions.outcome_text(report)}", wrap=True)
        self.setLayout(column(about, self.table, row(None, button("Close", self.accept)), margin=14))
        self.resize(980, 520)
