"""A line of the inspector to type in."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from discotool.gui.widgets.text_block import one_line


class Field(QLineEdit):
    """Enter or a click elsewhere keeps what was typed; Escape drops it."""

    left = Signal()

    def __init__(self, placeholder: str, keep: Callable[[str], None]) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(placeholder)
        self._keep, self._stored = keep, ""

    def show_stored(self, text: str) -> None:
        if not self.hasFocus():
            self._stored = one_line(text)
            self.setText(self._stored)
            self.setCursorPosition(0)

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._stored)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()

    def commit(self) -> None:
        if self.text() != self._stored:
            self._stored = self.text()
            self._keep(self._stored)
