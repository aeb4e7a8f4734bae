"""Who has which document: a grid of documents by annotators, with what is ready to adjudicate."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QTableWidget

from discotool.corpus.team.tasks import Assignment, WorkState, is_ready
from discotool.gui.widgets.basics import Table, language_name, named
from discotool.gui.widgets.table_export import Cells
from discotool.gui.widgets.theme import colour
from discotool.project.documents.document_edits import GoldCount
from discotool.project.reports import counted
from discotool.project.team import tracking

_FIRST_COLUMNS = "Document", "Language", "Cycle"
_COLOURS = {
    WorkState.HANDED_OUT: "quiet",
    WorkState.STARTED: "blue",
    WorkState.FINISHED: "green",
    WorkState.WITHDRAWN: "red",
}


class Grid(Table):
    def __init__(self) -> None:
        super().__init__()
        named(self, "Who has what")
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectItems)
        self.horizontalHeader().setStretchLastSection(True)
        self._names: list[str] = []
        # Each row's assignments.
        self._rows: list[list[Assignment]] = []

    @property
    def of_the_row(self) -> list[Assignment]:
        return self._rows[self.currentRow()] if 0 <= self.currentRow() < len(self._rows) else []

    @property
    def chosen(self) -> Assignment | None:
        """The assignment in the current cell."""
        return next((found for found in self.of_the_row if self._column(found) == self.currentColumn()), None)

    def show_assignments(self, assignments: Sequence[Assignment], gold: Mapping[int, GoldCount]) -> None:
        row = self.currentRow()
        column = self.currentColumn()
        self._names = sorted({assignment.annotator for assignment in assignments})
        self._rows = list(tracking.by_document(assignments).values())
        cells = [self._cells(found, gold.get(found[0].document_id)) for found in self._rows]
        self.fill([*_FIRST_COLUMNS, *self._names, "Adjudication"], cells)
        for number, of_document in enumerate(self._rows):
            for assignment in of_document:
                self._paint(number, self._column(assignment), _COLOURS[assignment.state])
            self._paint(number, self.columnCount() - 1, "text" if is_ready(of_document) else "quiet")
        self.setCurrentCell(
            min(max(row, 0), self.rowCount() - 1), min(max(column, 0), self.columnCount() - 1)
        )

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and must not move the selection."""

    def _column(self, assignment: Assignment) -> int:
        return len(_FIRST_COLUMNS) + self._names.index(assignment.annotator)

    def _paint(self, row: int, column: int, name: str) -> None:
        if item := self.item(row, column):
            item.setForeground(colour(name))

    def _cells(self, assignments: Sequence[Assignment], gold: GoldCount | None) -> Cells:
        first = assignments[0]
        states = {assignment.annotator: _state(assignment) for assignment in assignments}
        return [
            first.document,
            language_name(first.language),
            max(assignment.cycle for assignment in assignments) or "",
            *(states.get(name, "") for name in self._names),
            _adjudication(assignments, gold),
        ]


def _state(assignment: Assignment) -> str:
    checking = ", to check" if assignment.task.check else ""
    return f"{assignment.state}, {assignment.reviewed:,} of {assignment.sentences:,}{checking}"


def _adjudication(assignments: Sequence[Assignment], gold: GoldCount | None) -> str:
    """`gold` is None until the layers have been compared."""
    if waiting := [assignment.annotator for assignment in assignments if assignment.is_open]:
        return f"waiting for {', '.join(waiting)}"
    if all(assignment.state == WorkState.WITHDRAWN for assignment in assignments):
        return "nobody has it"
    if gold and gold.disputes:
        return f"ready: {counted(gold.disputes, 'dispute')}"
    if not is_ready(assignments):
        return "one annotator only"
    return "no disputes" if gold else "ready"
