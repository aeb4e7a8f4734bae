"""The documents as a table that can be sorted and filtered."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt

from discotool.corpus.text.spelling import folded
from discotool.gui.widgets.basics import language_name
from discotool.gui.widgets.list_table import ListTable
from discotool.gui.widgets.table_export import Cells
from discotool.project.documents.document_edits import DocumentSummary, metadata_text


class _Column(NamedTuple):
    title: str
    # 0 shares the room that is left.
    width: int
    cell: Callable[[DocumentSummary], str | int]
    # Where it is not sorted by its cells.
    key: Callable[[DocumentSummary], Any] | None = None


class DocumentTable(ListTable):
    def __init__(self) -> None:
        self._columns = (
            _Column("No.", 56, lambda one: one.id),
            _Column("Name", 0, lambda one: one.name),
            _Column("Language", 100, lambda one: self._names[one.language]),
            _Column("Split", 60, lambda one: one.split),
            _Column("Translations", 120, self._translations),
            _Column("Sentences", 92, lambda one: one.sentences),
            _Column("Reviewed", 88, lambda one: f"{int(100 * _progress(one))}%", _progress),
            _Column("Relations", 86, lambda one: one.relations),
            _Column("Annotators", 130, lambda one: ", ".join(one.annotators)),
            _Column(
                "Disputes",
                82,
                lambda one: self._disputes.get(one.id) or "",
                lambda one: self._disputes.get(one.id, 0),
            ),
            _Column("Metadata", 0, lambda one: metadata_text(one.metadata)),
        )
        super().__init__({one.title: one.width for one in self._columns}, self._cells)
        self.documents: dict[int, DocumentSummary] = {}
        self._disputes: Mapping[int, int] = {}
        self._names: dict[str, str] = {}
        self._words: list[str] = []
        self.setSelectionMode(ListTable.SelectionMode.ExtendedSelection)
        header = self.horizontalHeader()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSectionsClickable(True)
        header.sortIndicatorChanged.connect(self._relist)

    @property
    def chosen(self) -> list[DocumentSummary]:
        ranges = sorted((one.top(), one.bottom()) for one in self.selectionModel().selection().toList())
        return [one for top, bottom in ranges for one in self.rows[top : bottom + 1]]

    def show_documents(self, documents: Sequence[DocumentSummary]) -> None:
        self.documents = {one.id: one for one in documents}
        self._names = {tag: language_name(tag) for tag in {one.language for one in documents}}
        self._relist()

    def show_disputes(self, counts: Mapping[int, int]) -> None:
        if counts != self._disputes:
            self._disputes = counts
            self._relist()

    def set_filter(self, text: str) -> None:
        self._words = folded(text).split()
        self._relist()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and must not move the selection."""

    def _relist(self, *_: object) -> None:
        header, before, at = (
            self.horizontalHeader(),
            {one.id for one in self.chosen},
            self.currentIndex().row(),
        )
        column = self._columns[header.sortIndicatorSection()]
        rows = [one for one in self.documents.values() if not self._words or self._fits(one)]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        rows.sort(key=column.key or (lambda one: _natural(column.cell(one))), reverse=descending)
        self.fill(rows)
        numbers = [n for n, one in enumerate(rows) if one.id in before] or [max(0, min(at, len(rows) - 1))]
        if rows:
            self._select(numbers)

    def _select(self, numbers: Sequence[int]) -> None:
        selection, model, flag = QItemSelection(), self.model(), QItemSelectionModel.SelectionFlag
        chosen = set(numbers)
        firsts, lasts = ([n for n in numbers if n + step not in chosen] for step in (-1, 1))
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(model.index(first, 0), model.index(last, model.columnCount() - 1))
        self.selectionModel().setCurrentIndex(model.index(numbers[0], 0), flag.NoUpdate)
        self.selectionModel().select(selection, flag.ClearAndSelect)

    def _fits(self, one: DocumentSummary) -> bool:
        """A word is found in the name, the annotators or the metadata, or is the language or the split."""
        text = folded(" ".join([one.name, *one.annotators, metadata_text(one.metadata)]))
        whole = one.split, folded(one.language), folded(self._names[one.language])
        return all(word in whole or word in text for word in self._words)

    def _cells(self, one: DocumentSummary) -> Cells:
        return [column.cell(one) for column in self._columns]

    def _translations(self, one: DocumentSummary) -> str:
        return ", ".join(sorted({self._names[self.documents[id_].language] for id_ in one.translations}))


def _progress(one: DocumentSummary) -> float:
    return one.reviewed / (one.sentences or 1)


def _natural(cell: str | int) -> list[str | int]:
    """So that talk_9 comes before talk_10."""
    parts = re.split(r"(\d{1,18})", folded(str(cell)))
    return [int(part) if number % 2 else part for number, part in enumerate(parts)]
