"""A table of counts beside its chart."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.relations.senses import short_name
from discotool.corpus.relations.tallies import Tally
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.shortening import shortened
from discotool.gui.widgets.basics import Table, button, column, label, language_name, row
from discotool.gui.widgets.chart import Chart, pickable
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.theme import SERIES, Theme
from discotool.gui.workspaces.statistics.statistics_loader import StatisticsLoader
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.reports import counted
from discotool.project.statistics.surveying import Survey

# From a survey and the values of the page's boxes.
Count = Callable[[Survey, dict[str, Any], Progress], Tally]
Options = Callable[[ProjectFile], Mapping[str, Any]]

_MOST_BARS, _MOST_ROWS = 20, 2000


def layer_options(project: ProjectFile) -> dict[str, str]:
    names = [name for name in annotators.with_work(project) if name != GOLD]
    return {"The gold": GOLD} | {name: name for name in names if len(names) > 1}


def language_options(project: ProjectFile) -> dict[str, str]:
    tags = languages(project)
    return {"All languages": ""} | {language_name(tag): tag for tag in tags if len(tags) > 1}


# The list of cases takes some of the height.
_MOST_BARS_OVER_CASES = 8
_WIDEST_COLUMN = 230
# How many characters are kept at each end of a long label.
_LABEL_ENDS = 13
# Of the legend.
_MOST_IN_A_ROW = 4


class TallyPage(QWidget):
    # The row and the column of a count that was clicked, in the table or as a bar.
    cell_chosen = Signal(int, int)

    def __init__(
        self, loader: StatisticsLoader, about: str, unit: str, count: Count, **options: Options
    ) -> None:
        """`unit` is what the chart counts. Each of `options` gives the choices of a box."""
        super().__init__()
        self._loader = loader
        self._about = about
        self._unit = unit
        self._count = count
        self._options = options
        self.boxes = {name: FilterBox(name.capitalize(), keyboard=True) for name in options}
        for box in self.boxes.values():
            box.setMinimumWidth(170)
            box.activated.connect(self.refresh)
        self.message, self.table = label(about, "quiet", wrap=True), Table()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.chart = Chart("Nothing to count yet. Review some sentences, or import annotations.")
        saving = (
            button("Save the table…", self.table.ask_to_export),
            button("Save the chart…", self.chart.ask_to_save),
        )
        self._both = row(self.table, self.chart, spacing=12)
        self._both.setStretch(0, 8)
        self._both.setStretch(1, 7)
        self.tally = Tally((), [], ())
        self._parts = column(row(*self.boxes.values(), None, *saving), self.message, self._both, spacing=10)
        self._parts.setStretch(2, 3)
        self.setLayout(self._parts)
        self.table.currentCellChanged.connect(self._choose)
        self.chart.picked.connect(lambda cell: self.table.setCurrentCell(*cell))

    def add_cases(self, title: QWidget, cases: QWidget) -> None:
        """Puts a list of cases under the table, in which single counts can then be chosen."""
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectItems)
        self.table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self._both.setStretch(0, 12)
        self._parts.addWidget(title)
        self._parts.addWidget(cases, 2)

    def _choose(self, row: int, column: int, *_: object) -> None:
        if (row, column) in self.tally.cases:
            self.cell_chosen.emit(row, column)

    def refresh(self, *_: object) -> None:
        for name, box in self.boxes.items():
            options = self._options[name](self._loader.project)
            box.offer(options, box.value if box.count() else None)
            box.setVisible(len(options) > 1)
        chosen = {name: box.value for name, box in self.boxes.items()}

        def work(survey: Survey, progress: Progress) -> tuple[Tally, int]:
            disputes = survey.disputes(chosen.get("language", "")) if chosen.get("layer") == GOLD else 0
            return self._count(survey, chosen, progress), disputes

        self._loader.ask(work, lambda found: self._show(*found), self._explain)

    def _explain(self, error: DiscotoolError) -> None:
        self._show(Tally((), [], ()), 0)
        self.message.setText(str(error))

    def _show(self, tally: Tally, disputes: int) -> None:
        self.tally = tally
        notes = [*filter(None, [self._about]), *tally.notes]
        if disputes:
            notes.append(f"Left out: {counted(disputes, 'case')} in dispute.")
        self.message.setText(" ".join(notes))
        self.table.setCurrentCell(-1, -1)
        self.table.fill([f"{title}  " for title in tally.header], tally.rows, most=_MOST_ROWS)
        self.chart.show_plot(partial(_bars, tally, self._unit) if tally.rows else None)


def _bars(tally: Tally, unit: str, axes: Any, colours: Theme) -> None:
    rows = tally.rows[: len(tally.rows) - tally.has_total][
        : _MOST_BARS_OVER_CASES if tally.cases else _MOST_BARS
    ]
    left, width = [0.0] * len(rows), 0.76 if tally.stacked else 0.8 / len(tally.charted)
    for number, title in enumerate(tally.charted):
        at = tally.header.index(title, 1)
        sizes = [int(cells[at]) * (100 / int(tally.rows[-1][at]) if tally.in_shares else 1) for cells in rows]
        shift = 0 if tally.stacked else (number - (len(tally.charted) - 1) / 2) * width
        # The colours repeat.
        hatch = "////" if number >= len(SERIES) else None
        bars = axes.barh([y + shift for y in range(len(rows))], sizes, width, left, label=title, hatch=hatch)
        for y, bar in enumerate(bars):
            if tally.cases.get((y, at)):
                pickable(bar, (y, at))
        left = [a + b for a, b in zip(left, sizes, strict=True)] if tally.stacked else left
    names = (short_name(str(cells[0])) if tally.header[0] == "Sense" else str(cells[0]) for cells in rows)
    axes.set_yticks(range(len(rows)), [shortened(name, _LABEL_ENDS) for name in names])
    axes.set(xlabel=unit, ylim=(max(len(rows), 6) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", integer=True)
    axes.grid(True, axis="x")
    axes.figure.legend(loc="outside upper center", ncols=min(len(tally.charted), _MOST_IN_A_ROW))
