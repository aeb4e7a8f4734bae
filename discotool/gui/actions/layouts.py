"""What a key press means on keyboard layouts other than the American one."""

import sys
from unicodedata import bidirectional

from PySide6.QtCore import QKeyCombination, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent

_ALT_GR, _SHIFT = Qt.KeyboardModifier.GroupSwitchModifier, Qt.KeyboardModifier.ShiftModifier
_LAST_LATIN = 0x24F
# The three rows of letters, by the scan code of each row's first key. X11 and Wayland add 8 to a scan code.
_ROWS = {16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 43: "\\ZXCVBNM,./"}
_BY_SCAN_CODE = {first + place: key for first, row in _ROWS.items() for place, key in enumerate(row)}
# macOS has its own numbers for the keys. A space stands for a key outside those rows.
_BY_MAC_CODE = {
    code: key for code, key in enumerate("ASDFHGZXCV BQWERYT            ]OU[IP LJ'K;\\,/NM.") if key != " "
}
_SHIFTED = dict(zip("[];',./\\", '{}:"<>?|', strict=True))


class SignsByPlace(QObject):
    """Arabic and Hebrew layouts put signs among the letters, such as / on Q and ] on Shift+D.

    Those keys count by their place too. Shift gives Latin capitals on a Hebrew layout, which Qt would match
    as if Shift were up. X11 does not name its layout, so the last letter typed shows it.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ask_the_system()
        QGuiApplication.inputMethod().localeChanged.connect(self._ask_the_system)

    def note(self, event: QKeyEvent) -> None:
        if event.modifiers() == Qt.KeyboardModifier.NoModifier and (letter := event.text()[:1]).isalpha():
            self._is_right_to_left = bidirectional(letter) in ("R", "AL")

    def is_misplaced(self, event: QKeyEvent) -> bool:
        if not (self._is_right_to_left and 0x20 < event.key() <= _LAST_LATIN):
            return False
        if _is_latin_letter(event):
            return _SHIFT in event.modifiers()
        meant = meant_key(event)
        return meant is not None and meant.key() != event.key()

    def _ask_the_system(self) -> None:
        direction = QGuiApplication.inputMethod().locale().textDirection()
        self._is_right_to_left = direction == Qt.LayoutDirection.RightToLeft


def is_misread(event: QKeyEvent) -> bool:
    """Whether Qt would match this press with the wrong shortcut, or with none."""
    is_character = 0x20 < event.key() < Qt.Key.Key_Escape
    return is_character and (event.key() > _LAST_LATIN or _ALT_GR in event.modifiers())


def meant_key(event: QKeyEvent) -> QKeyCombination | None:
    """The shortcut that a misread press stands for, if any.

    With AltGr, that is the sign typed: in a second layout, Qt on X11 takes the digit on the same key. For a
    letter of another alphabet, it is the key in the same place on an American keyboard.
    """
    modifiers = event.modifiers()
    if _ALT_GR in modifiers:
        return QKeyCombination(modifiers & ~_ALT_GR & ~_SHIFT, Qt.Key(event.key()))
    if _is_latin_letter(event):
        return event.keyCombination()
    key = _american_key(event)
    if key is None:
        return None
    if _SHIFT in modifiers and key in _SHIFTED:
        modifiers, key = modifiers & ~_SHIFT, _SHIFTED[key]
    return QKeyCombination(modifiers, Qt.Key(ord(key)))


def _is_latin_letter(event: QKeyEvent) -> bool:
    return event.key() <= _LAST_LATIN and chr(event.key()).isalpha()


def _american_key(event: QKeyEvent) -> str | None:
    if sys.platform == "darwin":
        return _BY_MAC_CODE.get(event.nativeVirtualKey())
    return _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if sys.platform == "win32" else 8))
