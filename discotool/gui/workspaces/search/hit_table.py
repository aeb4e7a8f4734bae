"""Hits as concordance lines, read as they scroll into view."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from discotool.corpus.relations.concordance import Hit
from discotool.corpus.relations.origins import PROJECTION, State
from discotool.gui.widgets.concordance import paint_line
from discotool.gui.widgets.list_table import Index, ListTable
from discotool.gui.widgets.table_export import Cells
from discotool.gui.widgets.titles import label_title
from discotool.project.file.opening import ProjectFile
from discotool.project.search import searching
from discotool.project.search.searching import SearchResult

_CHUNK, _MOST_KEPT = 16, 1000
_COLUMNS = {"Document": 110, "Context": 0, "Label": 200, "By": 150, "Status": 100, "Note": 260}


class HitTable(ListTable):
    # Whether a line goes on into the sentences around its hit.
    shows_neighbours = False

    def __init__(self, project: ProjectFile, columns: Mapping[str, int] = _COLUMNS) -> None:
        """The second of the `columns` has the context."""
        super().__init__(columns, self._cells)
        self._project = project
        self.hits: list[Hit] = []
        self._results: dict[int, SearchResult] = {}
        self.setItemDelegateForColumn(1, _Context(self))
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)

    def show_hits(self, hits: Sequence[Hit], note: str = "") -> None:
        """`note` heads a column for the hits' notes."""
        self.hits = list(hits)
        self.set_heading(len(_COLUMNS) - 1, note)
        for number, title in enumerate(_COLUMNS):
            self.setColumnHidden(number, title in (("By", "Status") if note else ("Note",)))
        self.reread()
        self.scrollToTop()

    def add(self, hits: Sequence[Hit]) -> None:
        self.hits += hits
        self.extend(range(len(self.hits)))

    def reread(self) -> None:
        self._results.clear()
        self.fill(range(len(self.hits)))

    def result(self, row: int) -> SearchResult:
        if row not in self._results:
            if len(self._results) > _MOST_KEPT:
                self._results.clear()
            some = self.hits[row : row + _CHUNK]
            found = searching.results(self._project, some, with_neighbours=self.shows_neighbours)
            self._results |= enumerate(found, start=row)
        return self._results[row]

    def selected_rows(self) -> list[int]:
        ranges = sorted(
            (selected.top(), selected.bottom()) for selected in self.selectionModel().selection().toList()
        )
        return [row for top, bottom in ranges for row in range(top, bottom + 1)]

    def selected_hits(self) -> list[Hit]:
        return [self.hits[row] for row in self.selected_rows()]

    def all_rows(self) -> Iterator[Cells]:
        yield searching.COLUMNS
        yield from (result.cells for result in searching.results(self._project, self.hits))

    def _cells(self, row: int) -> Cells:
        result = self.result(row)
        return (
            result.document,
            " ".join(result.line.parts[1:]),
            label_title(result.hit.type, result.hit.sense),
            result.author,
            result.status,
            result.hit.note,
        )


class _Context(QStyledItemDelegate):
    def __init__(self, table: HitTable) -> None:
        super().__init__(table)
        self._table = table

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        result = self._table.result(index.row())
        proposed = State.PROJECTED if result.hit.origin == PROJECTION else State.SUGGESTED
        state = State.ACCEPTED if result.hit.relation_id else proposed if result.hit.origin else None
        font = self._table.font()
        font.setPointSizeF(font.pointSizeF() * 1.15)
        paint_line(
            painter,
            QRectF(option.rect).adjusted(6, 0, -12, 0),
            result.line,
            font,
            state,
            tentative=result.hit.tentative,
        )
