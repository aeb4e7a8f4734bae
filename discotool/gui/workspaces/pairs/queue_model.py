"""The queue as a list of ids, with pairs loaded as they scroll into view."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from discotool.corpus.errors import Outdated
from discotool.corpus.pairs.pair import Order, Pair, QueueFilter
from discotool.gui.workspaces.pairs.badges import Badge, pair_badges
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import curated, goals
from discotool.project.pairs.browsing import DisputeReader
from discotool.project.pairs.goals import Standing

_CHUNK, _MOST_KEPT = 6, 500
_ROOT = QModelIndex()


class QueueModel(QAbstractListModel):
    def __init__(self, project: ProjectFile, reader: DisputeReader) -> None:
        super().__init__()
        self.filter = QueueFilter()
        self.ids: list[int] = []
        self.highest = 0
        self._project = project
        self._reader = reader
        self._rows: dict[int, int] = {}
        self._loaded: dict[int, Pair] = {}
        self._badges: dict[int, list[Badge]] = {}

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        pair = self.find(index.row())
        return pair.sides[pair.leading_side].sentence if pair else None

    def find(self, row: int) -> Pair | None:
        """Returns None for a pair that a step has just removed, of which the window has yet to learn."""
        if self.ids[row] not in self._loaded:
            self._load(self.ids[row : row + _CHUNK])
        return self._loaded.get(self.ids[row])

    def pair_at(self, row: int) -> Pair:
        if pair := self.find(row):
            return pair
        raise Outdated

    def read(self, row: int) -> Pair:
        """Returns the pair as it is stored now, and loads the rows around it in the same query."""
        self._loaded.pop(self.ids[row], None)
        self._load(self.ids[max(0, row - 1) : row + _CHUNK])
        return self.pair_at(row)

    def badges_at(self, row: int) -> list[Badge]:
        pair = self.pair_at(row)
        if pair.id not in self._badges:
            self._badges[pair.id] = pair_badges(pair)
        return self._badges[pair.id]

    def _load(self, ids: Sequence[int]) -> None:
        if len(self._loaded) > _MOST_KEPT:
            self._loaded.clear()
            self._badges.clear()
        for pair in self._reader.pairs([id_ for id_ in ids if id_ not in self._loaded]):
            self._loaded[pair.id] = pair
            self._badges.pop(pair.id, None)

    def row_from(self, pair_id: int) -> int:
        """The row of that pair. Failing that the first, or in document order the next after it."""
        if self.filter.order != Order.DOCUMENT:
            return self._rows.get(pair_id, min(0, len(self.ids) - 1))
        return min(bisect_left(self.ids, pair_id), len(self.ids) - 1)

    def set_filter(self, wanted: QueueFilter, now: Standing | None = None) -> None:
        self.filter = curated.as_chosen(self._project, wanted)
        self._loaded.clear()
        self._set_ids(goals.in_order(self._project, self.filter, now))

    def reorder(self, row: int, by_risk: list[int], now: Standing | None) -> None:
        """The rows after `row` take the new order. A check that was skipped comes again."""
        is_open = row >= 0 and self.ids[row] in by_risk
        skipped = set(now.to_check).intersection(by_risk) if now else set()
        kept = [id_ for id_ in self.ids[: max(row, 0)] if id_ not in skipped] + self.ids[row : row + 1]
        passed = set(kept)
        rest = goals.with_checks([id_ for id_ in by_risk if id_ not in passed], now, after=is_open)
        if kept + rest != self.ids:
            self._set_ids(kept + rest)

    def include(self, ids: Iterable[int], at: int | None = None) -> None:
        """Rows only join. One that no longer fits the filter stays, so that the curator can go back.

        Unless the order is the document's, they join at the row `at`, or last.
        """
        known = set(self.ids)
        if new := [id_ for id_ in ids if id_ not in known]:
            at = len(self.ids) if at is None else at
            joined = self.ids[:at] + new + self.ids[at:]
            self._set_ids(sorted(joined) if self.filter.order == Order.DOCUMENT else joined)

    def keep_only(self, ids: Iterable[int]) -> None:
        if gone := set(self.ids).difference(ids):
            self._set_ids([id_ for id_ in self.ids if id_ not in gone])

    def forget(self, ids: Iterable[int]) -> None:
        if [id_ for id_ in ids if self._loaded.pop(id_, None)]:
            self.dataChanged.emit(self.index(0), self.index(len(self.ids) - 1))

    def forget_all(self) -> None:
        self.forget(list(self._loaded))

    def _set_ids(self, ids: list[int]) -> None:
        self.beginResetModel()
        self.ids, self.highest = ids, max(ids, default=0)
        self._rows = (
            {} if self.filter.order == Order.DOCUMENT else dict(zip(ids, range(len(ids)), strict=True))
        )
        self.endResetModel()
