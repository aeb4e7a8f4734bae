"""Small makers of widgets. Labels are always plain text, so that a user's `<b>` stays as typed."""

import html
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from PySide6.QtCore import QLocale, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from discotool.corpus.text.direction import (
    RIGHT_TO_LEFT_MARK,
    is_mostly_right_to_left,
    isolated,
    with_words_isolated,
)
from discotool.corpus.text.languages import base_language
from discotool.gui.widgets.shortening import MOST_ON_A_LINE, Keep, paint_fitted
from discotool.gui.widgets.table_export import Cells, Exportable, shown_as
from discotool.gui.widgets.text_block import one_line

AnyWidget = TypeVar("AnyWidget", bound=QWidget)
# None stands for stretch.
Part = QWidget | QLayout | None
# What Qt leaves free on each side of a cell's text.
_TEXT_MARGIN = 3


class _Label(QLabel):
    def setText(self, text: str) -> None:
        """Qt goes by the first letter, and so would turn round a message that begins with an Arabic word."""
        is_right_to_left = is_mostly_right_to_left(text)
        super().setText(RIGHT_TO_LEFT_MARK + text if is_right_to_left else with_words_isolated(text))


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    result = _Label()
    if role == "title":
        result.setAlignment(result.alignment() | Qt.AlignmentFlag.AlignAbsolute)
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
    """One line, which fades where there is no room for all of it."""

    def __init__(self, keep: Keep = Keep.BOTH_ENDS) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._keep = keep
        let_shrink(self)

    def set_full_text(self, text: str) -> None:
        # No screen is wide enough for more, and a whole talk would be slow to lay out.
        if len(text) > 2 * MOST_ON_A_LINE:
            text = text[:MOST_ON_A_LINE] + text[-MOST_ON_A_LINE:]
        self.setText(one_line(text))

    def fit_within(self, widest: int) -> None:
        """Becomes as wide as its text, up to `widest`."""
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setFixedWidth(min(self.fontMetrics().horizontalAdvance(self.text()) + 1, widest))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            paint_fitted(painter, QRectF(self.contentsRect()), self.text(), self._keep)


def plain_tip(text: str) -> str:
    """Escapes a tooltip, since Qt reads one as HTML if it looks so."""
    return f"<qt>{html.escape(isolated(text))}</qt>" if text else ""


class _OneClickButton(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Drops the second click, which would act on whatever the first has brought into view."""


def button(text: str, clicked: Callable[[], object], role: str = "", *, focus: bool = True) -> QPushButton:
    """Without `focus`, a click leaves the keyboard with the text, and a double click counts as one."""
    result = QPushButton(text) if focus else _OneClickButton(text)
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
    """Shows a cell of Arabic or Hebrew in its own word order, and fades one that is too long."""

    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return isolated(str(value))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        cell = QStyleOptionViewItem(option)
        self.initStyleOption(cell, index)
        style = cell.widget.style()
        room = style.subElementRect(QStyle.SubElement.SE_ItemViewItemText, cell, cell.widget)
        area = QRectF(room).adjusted(_TEXT_MARGIN, 0, -_TEXT_MARGIN, 0)
        text = str(index.data())[:MOST_ON_A_LINE] if cell.text else ""
        is_cut = cell.fontMetrics.horizontalAdvance(text) > area.width()
        if is_cut:
            cell.text = ""
        cell.textElideMode = Qt.TextElideMode.ElideNone
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, cell, painter, cell.widget)
        if is_cut:
            # The style sheet keeps the colour of a list's selected row.
            is_inverted = (
                QStyle.StateFlag.State_Selected in cell.state and cell.widget.property("role") != "list"
            )
            painter.save()
            painter.setFont(cell.font)
            painter.setPen((cell.palette.highlightedText() if is_inverted else cell.palette.text()).color())
            paint_fitted(painter, area, text)
            painter.restore()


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
