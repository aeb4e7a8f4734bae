"""What `discotool stats` prints."""

from PySide6.QtWidgets import QWidget

from discotool.gui.widgets import Table, column, label, row
from discotool.project.opening import ProjectFile
from discotool.project.reports import counted
from discotool.project.statistics import stats

_TABLES = {
    "queue": "Queue",
    "flags": "Pairs by flag",
    "types": "Relations by type",
    "senses": "Relations by sense",
}


class Overview(QWidget):
    def __init__(self, db: ProjectFile) -> None:
        super().__init__()
        self._db = db
        self.sizes, self._advice = label(role="title", wrap=True), label(role="quiet")
        self.tables = {key: Table(0) for key in _TABLES}
        *small, senses = self.tables.values()
        tables = row(column(*small, spacing=12), senses, spacing=12)
        tables.setStretch(0, 2)
        tables.setStretch(1, 3)
        self.setLayout(column(self.sizes, self._advice, tables, spacing=10))

    def refresh(self) -> None:
        figures = stats(self._db).figures
        nouns = ("document", "sentence", "pair", "relation", "suggestion")
        self.sizes.setText(",  ".join(counted(figures[noun + "s"], noun) for noun in nouns))
        self._advice.setText(
            "Types and senses appear once you accept connectives in Pairs, or import annotations."
        )
        self._advice.setVisible(not figures["relations"])
        for key, table in self.tables.items():
            table.fill([_TABLES[key], "Count    "], list(figures[key].items()))
