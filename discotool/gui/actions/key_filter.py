"""Sees each key before Qt's shortcuts do, so that it reaches the right action or the right field."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QWidget

from discotool.gui.actions.guard import Guard
from discotool.gui.actions.layouts import SignsByPlace, is_misread, meant_key


class KeyFilter(QObject):
    """Follows the keyboard focus. A filter on the whole application would slow every paint."""

    def __init__(self, window: QWidget, actions: Iterable[QAction], guard: Guard) -> None:
        super().__init__(window)
        self._window, self._actions = window, list(actions)
        self._guard = guard
        # The last key that was let go of, and when.
        self._released = 0, 0
        self._signs = SignsByPlace(self)
        self._is_resending = False
        window.installEventFilter(self)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not isinstance(watched, QWidget):
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released = event.keyCombination().toCombined(), event.timestamp()
        elif self._is_unwanted_repeat(watched, event):
            event.accept()
            return True
        if event.type() == QEvent.Type.ShortcutOverride:
            self._guard.note_key(event.timestamp())
            self._signs.note(event)
            if self._is_misread(event) or self._belongs_to(watched, event):
                event.accept()
                return True
            return False
        self._guard.forget_key()
        if event.type() == QEvent.Type.KeyPress and self._is_misread(event):
            return self._resend(watched, event)
        return False

    def _follow(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused:
            focused.installEventFilter(self)

    def _bound(self, event: QKeyEvent) -> list[QAction]:
        key = QKeySequence(event.keyCombination())
        # The senses' keys come with the scheme, so only the text that they work in has them.
        focused = QApplication.focusWidget()
        actions = (*self._actions, *(focused.actions() if focused else ()))
        return [action for action in actions if action.isEnabled() and key in action.shortcuts()]

    def _follows_its_release(self, event: QKeyEvent) -> bool:
        """Whether the press comes from a held key, which X11 repeats as a release and a press at one moment.

        Qt marks it as a repeat only if it has arrived by the time the release is read. Often it has not.
        """
        press = event.keyCombination().toCombined(), event.timestamp()
        return event.timestamp() != 0 and press == self._released

    def _is_unwanted_repeat(self, widget: QWidget, event: QKeyEvent) -> bool:
        if not self._follows_its_release(event):
            return False
        return any(
            not action.autoRepeat() and (action in widget.actions() or not _is_for_the_text(action))
            for action in self._bound(event)
        )

    def _is_misread(self, event: QKeyEvent) -> bool:
        if self._signs.is_misplaced(event):
            return not self._is_resending
        # A user may have given an action a letter of their own alphabet.
        return is_misread(event) and not self._bound(event)

    def _belongs_to(self, widget: QWidget, event: QKeyEvent) -> bool:
        """Whether the key is the widget's own, though an action on the text has it too.

        Qt lets such an action fire from a menu, and the menu bar of macOS fires it from any field that does
        not claim the key.
        """
        if isinstance(widget, QMenu | QMenuBar):
            return True
        if not widget.hasFocus() or widget.window() is not self._window:
            return False
        key = QKeySequence(event.keyCombination())
        if any(key in shortcut.keys() for shortcut in widget.findChildren(QShortcut)):  # noqa: SIM118
            return False
        return any(
            _is_for_the_text(action) and action not in widget.actions() for action in self._bound(event)
        )

    def _resend(self, widget: QWidget, event: QKeyEvent) -> bool:
        """Qt tries its shortcuts on the new event too. A field still gets the text that was typed."""
        meant = meant_key(event)
        if meant is None:
            return False
        # A menu finds the underlined letter by the text.
        text = chr(meant.key()) if isinstance(widget, QMenu | QMenuBar) else event.text()
        is_repeat = event.isAutoRepeat() or self._follows_its_release(event)
        plain = QKeyEvent(event.type(), meant.key(), meant.keyboardModifiers(), text, is_repeat)
        plain.setTimestamp(event.timestamp())
        self._is_resending = True
        try:
            QApplication.sendEvent(widget, plain)
        finally:
            self._is_resending = False
        return True


def _is_for_the_text(action: QAction) -> bool:
    return action.shortcutContext() == Qt.ShortcutContext.WidgetShortcut
