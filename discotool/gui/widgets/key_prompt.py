"""A layer over a workspace that waits for one key."""

import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from discotool.corpus.relations.sense_keys import SHIFT

MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta, Qt.Key.Key_AltGr)


class KeyPrompt(QWidget):
    """It has the keyboard while it shows, so that the answer cannot fire one of the text's actions.

    Any key but a letter or a digit closes it.
    """

    def __init__(self, parent: QWidget, text: QWidget) -> None:
        """`text` gets the keyboard back."""
        super().__init__(parent)
        self._text = text
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.hide()

    def ask(self) -> None:
        self.show()
        self.raise_()
        self.setFocus()

    def answer(self, stroke: str) -> None:
        """Takes a letter or a digit, such as "D" or "Shift+D". The prompt stays until it is dismissed."""
        raise NotImplementedError

    def dismiss(self) -> None:
        self._text.setFocus()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat() or event.key() in (*MODIFIER_KEYS, Qt.Key.Key_CapsLock):
            return
        if stroke := _stroke(event):
            self.answer(stroke)
        else:
            self.dismiss()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # Nothing else in this window takes the keyboard when a menu or another window does.
        if event.reason() in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._text.setFocus()
        self.hide()


def _stroke(event: QKeyEvent) -> str:
    """Returns the letter or digit that was pressed, or "". A Turkish İ counts as I."""
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    if not 0 < event.key() < Qt.Key.Key_Escape or modifiers & ~Qt.KeyboardModifier.ShiftModifier:
        return ""
    character = unicodedata.normalize("NFD", chr(event.key()))[0].upper()
    if not character.isalnum():
        return ""
    return SHIFT + character if modifiers and character.isalpha() else character
