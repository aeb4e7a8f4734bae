"""Small makers of widgets. Labels are always plain text, so that a user's `<b>` stays as typed."""

import html
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from PySide6.QtCore import QLocale, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from discotool.corpus.text.languages import base_language
from discotool.gui.widgets.table_export import Cells, Exportable, shown_as
from discotool.gui.widgets.text_block import isolated

AnyWidget = TypeVar("AnyWidget", bound=QWidget)
# None stands for stretch.
Part = QWidget | QLayout | None


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    result.setProperty("role", role)
    return result


def named(widget: AnyWidget, name: str) -> AnyWidget:
    """Names a widget for screen readers, where no label stands beside it."""
    widget.setAccessibleName(name)
    return widget


def let_shrink(widget: QLabel) -> QLabel:
    """A long text is cut off, and does not widen the window."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


class Elided(QLabel):
    """One line, which loses its middle where there is no room."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._full = ""
        let_shrink(self)

    def set_full_text(self, text: str) -> None:
        self._full = text if len(text) < 200 else f"{text[:100]}…{text[-100:]}"
        self.setText(self.fontMetrics().elidedText(self._full, Qt.TextElideMode.ElideMiddle, self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_full_text(self._full)


def plain_tip(text: str) -> str:
    """Escapes a tooltip, since Qt reads one as HTML if it looks so."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def button(text: str, clicked: Callable[[], object], role: str = "", *, focus: bool = True) -> QPushButton:
    """Without `focus`, a click leaves the keyboard with the text."""
    result = QPushButton(text)
    result.setProperty("role", role)
    result.setAutoDefault(False)
    result.clicked.connect(lambda: clicked())
    if not focus:
        result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return result


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(layout: QBoxLayout, parts: Sequence[Part], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Directed(QStyledItemDelegate):
    """Shows a cell of Arabic or Hebrew in its own word order."""

    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return isolated(str(value))


class _Roomy(Directed):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + QSize(10, 0)


class Table(Exportable, QTableWidget):
    """A short read-only table of text."""

    def __init__(self, *wide_columns: int) -> None:
        super().__init__()
        self._wide = wide_columns
        self.setAccessibleName("Table")
        self._unshown: Sequence[Cells] = ()
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setItemDelegate(_Roomy(self))
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(60)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def fill(self, headers: Sequence[str], rows: Sequence[Cells], *, most: int | None = None) -> None:
        """Rows past `most` are only exported."""
        rows, self._unshown = rows[:most], rows[most:] if most else ()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setColumnCount(len(headers))
        self.setHorizontalHeaderLabels(list(headers))
        self.setRowCount(len(rows))
        self.setAccessibleDescription(", ".join(map(str.strip, headers)))
        for y, cells in enumerate(rows):
            for x, cell in enumerate(cells):
                item = QTableWidgetItem(shown_as(cell))
                item.setData(Qt.ItemDataRole.UserRole, cell if isinstance(cell, int) else None)
                self.setItem(y, x, item)
        mode = QHeaderView.ResizeMode
        for x in range(len(headers)):
            self.horizontalHeader().setSectionResizeMode(
                x, mode.Stretch if x in self._wide else mode.ResizeToContents
            )

    def all_rows(self) -> Iterator[Cells]:
        model, columns = self.model(), range(self.columnCount())
        yield [model.headerData(x, Qt.Orientation.Horizontal).strip() for x in columns]
        for y in range(self.rowCount()):
            cells = [
                (model.index(y, x).data(Qt.ItemDataRole.UserRole), model.index(y, x).data()) for x in columns
            ]
            yield [text or "" if number is None else number for number, text in cells]
        yield from self._unshown


def language_name(tag: str) -> str:
    language = QLocale.codeToLanguage(base_language(tag))
    if language == QLocale.Language.AnyLanguage:
        return tag
    return QLocale.languageToString(language) + (f" ({tag})" if "-" in tag else "")
