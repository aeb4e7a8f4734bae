"""The whole sense tree, narrowed by typing."""

import textwrap

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from discotool.corpus.relations.senses import Ranking, Scheme, default_scheme, short_name
from discotool.gui.actions.keys import follow, sense_key_name, with_key, working_keys
from discotool.gui.widgets.basics import column, named, plain_tip
from discotool.gui.widgets.theme import colour

_SENSE = Qt.ItemDataRole.UserRole
_KEY = Qt.ItemDataRole.UserRole + 1


class _WithKey(QStyledItemDelegate):
    """Shows a sense's key at the right of its row."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        key = index.data(_KEY) or ""
        name = QStyleOptionViewItem(option)
        name.rect = option.rect.adjusted(0, 0, -option.fontMetrics.horizontalAdvance(key) - 8, 0)
        super().paint(painter, name, index)
        painter.setPen(colour("quiet"))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(option.rect.adjusted(0, 0, -4, 0), right, key)


class SenseFinder(QWidget):
    chosen = Signal(str)
    # The sense under the keyboard, or "" when there is none.
    pointed = Signal(str)
    left = Signal()
    unfolded = Signal(bool)

    def __init__(self, action: str, *, folded: bool = False, purpose: str = "Find a sense") -> None:
        """`action` gives the field the keyboard. If `folded`, the tree shows only while it has that."""
        super().__init__()
        self._scheme, self._folded = default_scheme(), folded
        self._ranking: Ranking = ()
        self.field = with_key(QLineEdit(placeholderText=purpose), action)
        self.list = named(QListWidget(), "Senses")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(60)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setItemDelegate(_WithKey(self.list))
        self.setFocusProxy(self.field)
        self.field.textChanged.connect(self._narrow)
        self.field.installEventFilter(self)
        self.list.itemClicked.connect(self._choose)
        self.list.currentItemChanged.connect(self._point)
        self.setLayout(column(self.field, self.list, spacing=4))
        self.list.setVisible(not folded)
        follow(self, lambda: self._narrow(self.field.text()))

    def set_scheme(self, scheme: Scheme, ranking: Ranking = ()) -> None:
        """`ranking` orders the senses that fit what is typed equally well."""
        self._ranking = ranking
        if scheme != self._scheme:
            self._scheme = scheme
            self._narrow(self.field.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and QApplication.focusWidget():
            self.field.clear()
        if self._folded and event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.list.setVisible(event.type() == QEvent.Type.FocusIn)
            self.unfolded.emit(event.type() == QEvent.Type.FocusIn)
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self.list, event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if item := self.list.currentItem():
                self._choose(item)
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Tab):
            self._leave()
        else:
            return False
        return True

    def _narrow(self, query: str) -> None:
        scheme = self._scheme
        keys = working_keys(scheme)
        self.list.clear()
        for sense in scheme.search(query, self._ranking):
            depth = sense.count(".")
            indented = textwrap.indent(sense.rpartition(".")[2], "".ljust(4 * depth))
            item = QListWidgetItem(short_name(sense) if query.strip() else indented)
            item.setData(_SENSE, sense)
            item.setData(_KEY, sense_key_name(keys[sense]) if sense in keys else "")
            item.setToolTip(plain_tip(scheme.definitions[sense]))
            font = item.font()
            font.setBold(depth == 0)
            item.setFont(font)
            self.list.addItem(item)
        self.list.setCurrentRow(0 if query.strip() else -1)

    def _point(self, item: QListWidgetItem | None) -> None:
        self.pointed.emit(item.data(_SENSE) if item else "")

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(item.data(_SENSE))
        self._leave()

    def _leave(self) -> None:
        self.field.clear()
        self.list.setCurrentRow(-1)
        self.left.emit()
