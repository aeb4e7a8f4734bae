"""Agreement between annotators, and the labels that they confuse."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.agreement import LEVELS
from discotool.corpus.team.layers import GOLD
from discotool.gui.widgets.basics import Table, button, column, label, row
from discotool.gui.widgets.case_table import CaseTable
from discotool.gui.widgets.fields import choice
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.table_export import Cells
from discotool.gui.workspaces.statistics.narrowing_bar import keys_to_compare
from discotool.gui.workspaces.statistics.statistics_loader import StatisticsLoader
from discotool.project.file import annotators
from discotool.project.statistics.surveying import Survey
from discotool.project.team import agreement


class _Answer(NamedTuple):
    found: agreement.Agreement
    header: Sequence[str]
    rows: Sequence[Cells]


class AgreementPage(QWidget):
    def __init__(self, loader: StatisticsLoader, open_cases: Callable[[Sequence[int]], None]) -> None:
        """`open_cases` takes the ids of relations."""
        super().__init__()
        self._loader = loader
        self.found: agreement.Agreement | None = None
        self.who = FilterBox("Annotators", keyboard=True)
        self.pair = FilterBox("Pair", keyboard=True)
        self.level = choice({title: level for level, title in LEVELS.items()}, "Level")
        self.level.setCurrentIndex(2)
        self.message = label(role="quiet", wrap=True)
        self.table = Table(1)
        self.confusion = CaseTable()
        self.by = FilterBox("Groups", keyboard=True)
        self.by.setMinimumWidth(170)
        self.by.activated.connect(self.refresh)
        self.who.setMinimumWidth(240)
        self.pair.setMinimumWidth(200)
        self.who.activated.connect(self.refresh)
        for box in (self.pair, self.level):
            box.activated.connect(self._show_confusion)
        self.confusion.opened.connect(lambda cases: open_cases([id_ for _, *ids in cases for id_ in ids]))
        heading = row(
            label("Confusion", "heading"),
            self.pair,
            self.level,
            label("Double-click a count to see its cases.", "quiet"),
            None,
        )
        top = row(self.who, self.by, None, button("Save the table…", self.table.ask_to_export))
        self.setLayout(column(top, self.message, self.table, heading, self.confusion, spacing=10))

    def refresh(self, *_: object) -> None:
        project = self._loader.project
        trainees = {
            f"{name} against the gold": name for name in annotators.with_work(project) if name != GOLD
        }
        self.who.offer({"Between the annotators": "", **trainees}, self.who.value if self.who.count() else "")
        self.by.offer(
            {"All together": "", **keys_to_compare(project)}, self.by.value if self.by.count() else ""
        )
        trainee = self.who.value or None
        key = self.by.value

        def compare(survey: Survey, _: Progress) -> _Answer:
            found = agreement.agreement(project, survey.counted, trainee=trainee)
            if not key:
                return _Answer(found, agreement.HEADERS, found.table)
            apart = agreement.by_group(project, survey.works, key, survey.within, trainee=trainee)
            header, rows = agreement.group_table(key, apart)
            return _Answer(found, header, rows)

        self._loader.ask(compare, self._show, self._explain)

    def _show(self, answer: _Answer) -> None:
        self.found = found = answer.found
        self.message.setText(found.about)
        self.table.fill([f"{title}    " for title in answer.header], answer.rows)
        self.table.setColumnHidden(agreement.HEADERS.index("Alpha"), not found.alpha)
        self.table.setMinimumHeight(self.table.rowHeight(0) * 8 + 4)
        self.pair.offer(
            {" and ".join(comparison.names): comparison.names for comparison in found.comparisons},
            self.pair.value if self.pair.count() else None,
        )
        self._show_confusion()

    def _explain(self, error: DiscotoolError) -> None:
        self.found = None
        self.message.setText(str(error))
        for table in (self.table, self.confusion):
            table.fill([], [])

    def _show_confusion(self, *_: object) -> None:
        if self.found is None:
            return
        for comparison in self.found.comparisons:
            if comparison.names == self.pair.value:
                first, second = comparison.names
                cases = comparison.confusion[self.level.currentData()]
                self.confusion.show_confusion(f"{first} ↓   {second} →", cases)
