"""The queue's list, under its filters."""

from collections.abc import Iterator

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from discotool.corpus.pairs.matches import pair_flags
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.reviews import Status
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import column, label
from discotool.gui.widgets.shortening import paint_fitted
from discotool.gui.widgets.table_export import Cells, Exportable
from discotool.gui.widgets.text_block import one_line
from discotool.gui.widgets.theme import colour
from discotool.gui.workspaces.pairs.badges import paint_badges
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.pairs.goal_panel import GoalPanel
from discotool.gui.workspaces.pairs.queue_filters import QueueFilters

_CHECK = "#", "green", "random check"
_LACKING = "?", "amber", "lacks arguments"
# In characters: more than the list has room for.
_MOST_IN_A_ROW = 120


class _Row(QStyledItemDelegate):
    def __init__(self, controller: PairsController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        pair = self._controller.queue.find(index.row())
        if pair is None:
            return
        area = QRectF(option.rect)
        metrics = painter.fontMetrics()
        painter.save()
        if index.row() == self._controller.row:
            painter.fillRect(area, colour("blue", 0.13))
            painter.fillRect(QRectF(area.left(), area.top(), 3, area.height()), colour("blue"))
        indent = metrics.horizontalAdvance(str(self._controller.queue.highest)) + 22
        upper = QRectF(area.left() + indent, area.top() + 5, area.width() - indent - 8, area.height() / 2 - 5)
        painter.setPen(colour("quiet"))
        number = QRectF(area.left(), upper.top(), indent - 10, upper.height())
        painter.drawText(number, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, str(pair.id))
        painter.setPen(colour("text" if pair.queue_status == Status.UNSEEN else "quiet"))
        paint_fitted(painter, upper, one_line(pair.sides[pair.leading_side].sentence[:_MOST_IN_A_ROW]))
        badges = self._controller.queue.badges_at(index.row())
        accepted = (mark for number in pair.curated_sides for mark in pair.sides[number].accepted)
        if self._controller.queue.filter.lacking_arguments and any(mark.lacks_arguments for mark in accepted):
            badges = [_LACKING, *badges]
        if self._controller.is_check(pair.id) and pair.queue_status != Status.REVIEWED:
            badges = [_CHECK, *badges]
        paint_badges(painter, upper.translated(0, upper.height()), badges)
        painter.restore()


class _QueueTable(Exportable, QTableView):
    def __init__(self, controller: PairsController) -> None:
        super().__init__()
        self._controller, self._queue = controller, controller.queue

    def reveal(self) -> None:
        """Scrolls to the current row, and to the next ones too."""
        if (row := self._controller.row) >= 0:
            for shown in (min(row + 3, len(self._queue.ids) - 1), row):
                self.scrollTo(self._queue.index(shown))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.reveal()

    def all_rows(self) -> Iterator[Cells]:
        yield "Pair", "Document", "Status", "Flags", "Source", "Target"
        for pair in map(self._queue.pair_at, range(len(self._queue.ids))):
            flags = ", ".join(dict.fromkeys(pair_flags(pair, match_pair(pair))))
            yield (
                pair.id,
                pair.sides[0].document_name,
                pair.queue_status.value,
                flags,
                *(s.sentence for s in pair.sides),
            )


class QueuePanel(QWidget):
    def __init__(self, controller: PairsController, actions: Actions) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self.goal, self.filters = GoalPanel(controller, actions), QueueFilters(controller)
        self.position = label(role="quiet")
        self.table = _QueueTable(controller)
        self.table.setAccessibleName("Queue")
        self.table.setProperty("role", "plain")
        self.table.setModel(controller.queue)
        self.table.setItemDelegate(_Row(controller, self))
        self.table.setShowGrid(False)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        rows = self.table.verticalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(2 * self.fontMetrics().height() + 14)
        self.table.pressed.connect(lambda at: controller.perform(lambda: controller.go_to_row(at.row())))
        self.setLayout(
            column(self.goal, self.filters, self.table, column(self.position, margin=10), spacing=0)
        )
        self.setMinimumWidth(230)

    def refresh(self) -> None:
        self.goal.refresh()
        row, total = self._controller.row, len(self._controller.queue.ids)
        self.position.setText(f"{row + 1:,} of {total:,}" if total else "Nothing in this list")
        if (row, total) != self._shown:
            self.table.reveal()
        self._shown = row, total
        self.table.viewport().update()
