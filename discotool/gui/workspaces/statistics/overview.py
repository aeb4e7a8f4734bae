"""What `discotool stats` prints."""

from PySide6.QtWidgets import QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.tallies import share
from discotool.corpus.team.layers import GOLD
from discotool.gui.widgets.basics import Table, column, label, row
from discotool.gui.workspaces.statistics.statistics_loader import StatisticsLoader
from discotool.project.reports import counted
from discotool.project.statistics.overview import layer_figures

_TABLES = {
    "queue": "Queue by status",
    "flags": "Queue by flag",
    "types": "Relations by type",
    "senses": "Relations by sense",
}


class Overview(QWidget):
    def __init__(self, loader: StatisticsLoader) -> None:
        super().__init__()
        self._project, self._narrowing = loader.project, loader.narrowing
        self.sizes, self._advice = label(role="title", wrap=True), label(role="quiet", wrap=True)
        self.tables = {key: Table(0) for key in _TABLES}
        *small, senses = self.tables.values()
        tables = row(column(*small, spacing=12), senses, spacing=12)
        tables.setStretch(0, 2)
        tables.setStretch(1, 3)
        self.setLayout(column(self.sizes, self._advice, tables, spacing=10))

    def refresh(self) -> None:
        try:
            figures = layer_figures(self._project, self._narrowing().ids(self._project))
        except DiscotoolError as error:
            self.sizes.setText(str(error))
            self._advice.hide()
            for table in self.tables.values():
                table.fill([], [])
            return
        # That layer has only what was settled, and not what stands undisputed.
        layers = {"Settled" if name == GOLD else name: own for name, own in figures["layers"].items()}
        layers = layers if len(layers) > 1 else {"Count": figures}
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
            wholes = [
                own["relations"] if key in ("types", "senses") else sum(own["queue"].values())
                for own in columns.values()
            ]
            counts = {name: [own[key].get(name, 0) for own in columns.values()] for name in figures[key]}
            rows = [
                [name, *(cell for n, whole in zip(own, wholes, strict=True) for cell in (n, share(n, whole)))]
                for name, own in counts.items()
            ]
            table.fill(
                [_TABLES[key], *(part for title in columns for part in (f"{title} ", "Share  "))], rows
            )
