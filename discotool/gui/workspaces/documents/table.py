"""The documents as a table that can be sorted and filtered."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt

from discotool.corpus.team.layers import is_other_copy
from discotool.corpus.text.spelling import folded
from discotool.gui.widgets.basics import language_name
from discotool.gui.widgets.list_table import ListTable
from discotool.gui.widgets.table_export import Cells
from discotool.project.documents.document_edits import DocumentSummary, GoldCount, metadata_text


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
            _Column("No.", 56, lambda document: document.id),
            _Column("Name", 0, lambda document: document.name),
            _Column("Language", 100, lambda document: self._names[document.language]),
            _Column("Split", 60, lambda document: document.split),
            _Column("Translations", 120, self._translations),
            _Column("Sentences", 92, lambda document: document.sentences),
            _Column("Reviewed", 88, lambda document: f"{int(100 * _progress(document))}%", _progress),
            _Column("Gold relations", 116, self._relations, lambda document: self._relations(document) or 0),
            _Column("Annotators", 130, _people),
            _Column("Disputes", 82, lambda document: self._disputes(document) or "", self._disputes),
            _Column("Metadata", 0, lambda document: metadata_text(document.metadata)),
        )
        super().__init__({column.title: column.width for column in self._columns}, self._cells)
        self.documents: dict[int, DocumentSummary] = {}
        self._gold: Mapping[int, GoldCount] = {}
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
        ranges = sorted((part.top(), part.bottom()) for part in self.selectionModel().selection().toList())
        return [document for top, bottom in ranges for document in self.rows[top : bottom + 1]]

    def show_documents(self, documents: Sequence[DocumentSummary]) -> None:
        self.documents = {document.id: document for document in documents}
        self._names = {tag: language_name(tag) for tag in {document.language for document in documents}}
        self._relist()

    def show_gold(self, counts: Mapping[int, GoldCount]) -> None:
        if counts != self._gold:
            self._gold = counts
            self._relist()

    def gold_relations(self, document: DocumentSummary) -> int | None:
        """Returns None until the layers of a document with several annotators have been compared."""
        if document.relations is None and document.id in self._gold:
            return self._gold[document.id].relations
        return document.relations

    def set_filter(self, text: str) -> None:
        self._words = folded(text).split()
        self._relist()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and must not move the selection."""

    def _relist(self, *_: object) -> None:
        header = self.horizontalHeader()
        before = {document.id for document in self.chosen}
        at = self.currentIndex().row()
        column = self._columns[header.sortIndicatorSection()]
        rows = [document for document in self.documents.values() if not self._words or self._fits(document)]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        rows.sort(key=column.key or (lambda document: _natural(column.cell(document))), reverse=descending)
        self.fill(rows)
        numbers = [n for n, document in enumerate(rows) if document.id in before] or [
            max(0, min(at, len(rows) - 1))
        ]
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

    def _fits(self, document: DocumentSummary) -> bool:
        """Whether each word is in the name, annotators or metadata, or is the language or the split."""
        text = folded(" ".join([document.name, *document.annotators, metadata_text(document.metadata)]))
        whole = document.split, folded(document.language), folded(self._names[document.language])
        return all(word in whole or word in text for word in self._words)

    def _cells(self, document: DocumentSummary) -> Cells:
        return [column.cell(document) for column in self._columns]

    def _relations(self, document: DocumentSummary) -> int | str:
        count = self.gold_relations(document)
        return "" if count is None else count

    def _disputes(self, document: DocumentSummary) -> int:
        return self._gold[document.id].disputes if document.id in self._gold else 0

    def _translations(self, document: DocumentSummary) -> str:
        return ", ".join(sorted({self._names[self.documents[id_].language] for id_ in document.translations}))


def _people(document: DocumentSummary) -> str:
    return ", ".join(name for name in document.annotators if not is_other_copy(name))


def _progress(document: DocumentSummary) -> float:
    return document.reviewed / (document.sentences or 1)


def _natural(cell: str | int) -> list[str | int]:
    """So that talk_9 comes before talk_10."""
    parts = re.split(r"(\d{1,18})", folded(str(cell)))
    return [int(part) if number % 2 else part for number, part in enumerate(parts)]
