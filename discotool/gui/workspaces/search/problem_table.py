"""Problems as concordance lines."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QItemSelectionModel

from discotool.corpus.relations.concordance import Hit
from discotool.corpus.validation.problems import Problem
from discotool.gui.widgets.problem_rows import described, mend_title, row_to_keep
from discotool.gui.widgets.table_export import Cells
from discotool.gui.workspaces.search.hit_table import HitTable
from discotool.project.file.opening import ProjectFile
from discotool.project.search import searching

_COLUMNS = {"Document": 110, "Context": 0, "Level": 70, "Problem": 0, "Mend": 190}


def hit_of(problem: Problem) -> Hit:
    """A relation without a signal, or a gap, is shown as a point, as Search shows it."""
    span = problem.span
    if problem.is_between_clauses:
        span = ((problem.start, problem.start),)
    return Hit(problem.document_id, span, relation_id=problem.relation_id, note=problem.message)


class ProblemTable(HitTable):
    # Many problems lie between two sentences.
    shows_neighbours = True

    def __init__(self, project: ProjectFile) -> None:
        super().__init__(project, _COLUMNS)
        self.problems: Sequence[Problem] = []
        self.setSelectionMode(HitTable.SelectionMode.ExtendedSelection)

    @property
    def current(self) -> Problem | None:
        row = self.currentIndex().row()
        return self.problems[row] if 0 <= row < len(self.problems) else None

    def selected_problems(self) -> list[Problem]:
        return [self.problems[row] for row in self.selected_rows()]

    def show_problems(self, problems: Sequence[Problem], *, from_the_top: bool = False) -> None:
        if problems == self.problems and not from_the_top:
            return
        row = 0 if from_the_top else row_to_keep(self.current, self.currentIndex().row(), problems)
        self.problems = problems
        self.hits = list(map(hit_of, problems))
        self.reread()
        # `selectRow` would extend the selection while Shift or Ctrl is still held.
        flags = QItemSelectionModel.SelectionFlag
        index = self.model().index(max(0, row), 0)
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def all_rows(self) -> Iterator[Cells]:
        yield ("Level", "Rule", "Problem", "Mend", *searching.COLUMNS[:-1])
        for problem, result in zip(self.problems, searching.results(self._project, self.hits), strict=True):
            about = problem.rule.level.value, problem.rule.value, described(problem), mend_title(problem)
            yield (*about, *result.cells[:-1])

    def _cells(self, row: int) -> Cells:
        result = self.result(row)
        problem = self.problems[row]
        context = " ".join(result.line.parts[1:])
        return result.document, context, problem.rule.level, described(problem), mend_title(problem)
