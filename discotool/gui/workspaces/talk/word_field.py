"""The field for an inserted connective, with the list in which a word is chosen together with its sense."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QListWidget

from discotool.corpus.relations.offers import WordChoice
from discotool.corpus.relations.senses import short_name
from discotool.gui.widgets.basics import named
from discotool.gui.widgets.line_field import Field

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class WordField(Field):
    """Enter takes the highlighted row of `list`. The first row is always the word as it was typed."""

    unfolded = Signal(bool)

    def __init__(
        self, choices_for: Callable[[str], list[WordChoice]], take: Callable[[WordChoice], None]
    ) -> None:
        super().__init__("Insert a connective", lambda _: self._take_row())
        self._choices_for = choices_for
        self._take = take
        self.choices: list[WordChoice] = []
        self.list = named(QListWidget(), "Connectives and their senses")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setFocusProxy(self)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.hide()
        self.list.itemClicked.connect(self._click)
        self.textChanged.connect(self._relist)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            QApplication.sendEvent(self.list, event)
            return
        if event.key() == Qt.Key.Key_Escape:
            self.list.setCurrentRow(0)
        super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.list.isHidden():
            self._relist()
            self.list.show()
            self.unfolded.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.list.hide()
            self.unfolded.emit(False)

    def commit(self) -> None:
        if self.list.currentRow() > 0:
            self._stored = self.text()
            self._take_row()
        else:
            super().commit()

    def _click(self) -> None:
        self._stored = self.text()
        self._take_row()
        self.left.emit()

    def _take_row(self) -> None:
        if self.choices:
            choice = self.choices[self.list.currentRow()]
            self.list.setCurrentRow(0)
            self._take(choice)
            self._stored = "; ".join(choice.words)
            self.setText(self._stored)

    def _relist(self) -> None:
        if self.hasFocus():
            self.choices = self._choices_for(self.text())
            self.list.clear()
            self.list.addItems([_title(choice) for choice in self.choices])
            self.list.setCurrentRow(0)


def _title(choice: WordChoice) -> str:
    senses = "; ".join(map(short_name, choice.senses))
    return f"{'; '.join(choice.words) or 'No word'}  –  {senses or 'no sense yet'}"
