"""What `discotool stats` prints."""

from PySide6.QtWidgets import QWidget

from discotool.gui.widgets.basics import Table, column, label, row
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.project.statistics.overview import stats

_TABLES = {
    "queue": "Queue",
    "flags": "Pairs by flag",
    "types": "Relations by type",
    "senses": "Relations by sense",
}


class Overview(QWidget):
    def __init__(self, project: ProjectFile) -> None:
        super().__init__()
        self._project = project
        self.sizes, self._advice = label(role="title", wrap=True), label(role="quiet", wrap=True)
        self.tables = {key: Table(0) for key in _TABLES}
        *small, senses = self.tables.values()
        tables = row(column(*small, spacing=12), senses, spacing=12)
        tables.setStretch(0, 2)
        tables.setStretch(1, 3)
        self.setLayout(column(self.sizes, self._advice, tables, spacing=10))

    def refresh(self) -> None:
        figures = stats(self._project).figures
        layers = figures["layers"] if len(figures["layers"]) > 1 else {"Count": figures}
        sizes = [
            counted(figures[noun + "s"], noun) for noun in ("document", "sentence", "pair", "suggestion")
        ]
        if len(layers) == 1:
            sizes.insert(3, counted(figures["relations"], "relation"))
        self.sizes.setText(",  ".join(sizes))
        each = ", ".join(f"{name} {own['relations']:,}" for name, own in layers.items())
        self._advice.setText(
            f"Relations in each layer: {each}. The other pages count the gold as it would be exported."
            if figures["relations"]
            else "Types and senses appear once you accept connectives in Pairs, or import annotations."
        )
        self._advice.setVisible(len(layers) > 1 or not figures["relations"])
        for key, table in self.tables.items():
            columns = layers if key in ("types", "senses") else {"Count": figures}
            rows = [[name, *(own[key].get(name, 0) for own in columns.values())] for name in figures[key]]
            table.fill([_TABLES[key], *(f"{title}    " for title in columns)], rows)
