"""What `discotool stats` prints."""

from typing import Any

from PySide6.QtWidgets import QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.relations.tallies import share
from discotool.corpus.team.layers import GOLD
from discotool.gui.widgets.basics import Table, column, label, language_name, row
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.workspaces.statistics.statistics_loader import StatisticsLoader
from discotool.gui.workspaces.statistics.tally_page import layer_options
from discotool.project.reports import counted
from discotool.project.statistics import overview
from discotool.project.statistics.surveying import Survey

_TABLES = {
    "queue": "Queue by status",
    "flags": "Queue by flag",
    "types": "Relations by type",
    "senses": "Relations by sense",
}


class Overview(QWidget):
    def __init__(self, loader: StatisticsLoader) -> None:
        super().__init__()
        self._loader = loader
        self.layer = FilterBox("Layer", keyboard=True)
        self.layer.setMinimumWidth(170)
        self.layer.activated.connect(self.refresh)
        self.sizes = label(role="title", wrap=True)
        self._advice = label(role="quiet", wrap=True)
        self.tables = {key: Table(0) for key in _TABLES}
        *small, senses = self.tables.values()
        tables = row(column(*small, spacing=12), senses, spacing=12)
        tables.setStretch(0, 2)
        tables.setStretch(1, 3)
        self.setLayout(column(row(self.layer, None), self.sizes, self._advice, tables, spacing=10))

    def refresh(self, *_: object) -> None:
        project = self._loader.project
        options = layer_options(project)
        self.layer.offer(options, self.layer.value if self.layer.count() else None)
        self.layer.setVisible(len(options) > 1)
        layer = self.layer.value
        try:
            within = self._loader.narrowing().ids(project)
            if not overview.is_team(project):
                self._show(overview.sizes(project, within) | overview.of_layer(project, None, within), "")
                return
        except DiscotoolError as error:
            self._explain(error)
            return

        def count(survey: Survey, _: Progress) -> dict[str, Any]:
            if layer == GOLD:
                return overview.sizes(project, within) | overview.of_gold(survey.counted)
            return overview.sizes(project, within) | overview.of_layer(project, layer, within)

        whose = " in the gold" if layer == GOLD else f" by {layer}"
        self._loader.ask(count, lambda figures: self._show(figures, whose), self._explain)

    def _explain(self, error: DiscotoolError) -> None:
        self.sizes.setText(str(error))
        self._advice.hide()
        for table in self.tables.values():
            table.fill([], [])

    def _show(self, figures: dict[str, Any], whose: str) -> None:
        sizes = [
            counted(figures[f"{noun}s"], noun) for noun in ("document", "sentence", "pair", "suggestion")
        ]
        sizes.insert(3, counted(figures["relations"], "relation") + whose)
        self.sizes.setText(",  ".join(sizes))
        advice = ""
        if figures.get("disputed"):
            advice = f"Left out: {counted(figures['disputed'], 'case')} in dispute."
        elif not figures["relations"]:
            advice = "Types and senses appear once you accept connectives in Pairs, or import annotations."
        self._advice.setText(advice)
        self._advice.setVisible(bool(advice))
        for key, table in self.tables.items():
            whole = figures["relations"] if key in ("types", "senses") else sum(figures["queue"].values())
            rows = [[name, count, share(count, whole)] for name, count in figures[key].items()]
            language = figures["curated_language"] if key == "queue" else None
            title = f"{_TABLES[key]} in {language_name(language)}" if language else _TABLES[key]
            table.fill([title, "Count ", "Share  "], rows)
