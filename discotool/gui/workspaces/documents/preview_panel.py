"""The sentences that an import would add, and what it would leave out."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from discotool.gui.widgets.basics import Directed, Table, column, label, language_name, named
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.widgets.text_block import one_line
from discotool.project.importing.previewing import Preview

_LONGEST, _NOTE_LINES, _NAME_WIDTH = 1500, 5, 170


class _Padded(Directed):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        """Wraps a long sentence, where other tables fade it."""
        QStyledItemDelegate.paint(self, painter, option, index)

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 10)


class PreviewPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = named(Table(), "Preview")
        Placeholder(self.table, "The sentences appear here before anything is imported.")
        # A sentence is shown to its end, since that is where a wrong break shows.
        self.table.setWordWrap(True)
        self.table.setItemDelegate(_Padded(self.table))
        self.table.setAlternatingRowColors(True)
        self.table.setVerticalScrollMode(Table.ScrollMode.ScrollPerPixel)
        self.notes = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Left out, and other notes")
        self._heading = label("Left out, and other notes", "heading")
        self.setLayout(column(self.table, self._heading, self.notes, spacing=6))
        self.clear()

    def show_preview(self, found: Preview) -> None:
        header, titles = self.table.horizontalHeader(), [*found.titles, *map(language_name, found.languages)]
        # Else every cell that is set has all rows measured again.
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.fill(titles, [[one_line(cell[:_LONGEST]) for cell in cells] for cells in found.rows])
        for number, title in enumerate(titles):
            is_text = title == "Sentence" or number >= len(found.titles)
            header.setSectionResizeMode(
                number, header.ResizeMode.Stretch if is_text else header.ResizeMode.Interactive
            )
            header.resizeSection(number, _NAME_WIDTH)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.verticalHeader().setVisible(bool(found.rows))
        self.notes.setPlainText("\n".join(f"• {note}" for note in found.notes))
        metrics, width = self.fontMetrics(), max(200, self.width() - 40)
        lines = sum(1 + metrics.horizontalAdvance(note) // width for note in found.notes)
        self.notes.setFixedHeight(min(lines, _NOTE_LINES) * metrics.lineSpacing() + 16)
        for part in (self._heading, self.notes):
            part.setVisible(bool(found.notes))

    def clear(self) -> None:
        self.show_preview(Preview("", [], [], []))
