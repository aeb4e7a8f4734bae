"""The status bar's message: what was saved, or why nothing was."""

from PySide6.QtCore import QTimer

from discotool.gui.widgets.basics import Elided, set_role
from discotool.gui.widgets.shortening import Keep

_HINT_MS = 2000


class StatusMessage(Elided):
    def __init__(self) -> None:
        super().__init__(Keep.START)
        self._said = ""
        self._is_problem = False
        self._hinting = QTimer(self, singleShot=True, interval=_HINT_MS)
        self._hinting.timeout.connect(self._show_said)

    def say(self, text: str, problem: bool = False) -> None:
        self._said = text
        self._is_problem = problem
        self._show_said()

    def hint(self, text: str) -> None:
        """Shows `text` for a moment, and then the message again. A warning stays, since it says more."""
        if not self._is_problem:
            self.set_full_text(text)
            set_role(self, "warning")
            self._hinting.start()

    def drop_problem(self) -> None:
        """Takes away a problem or a hint, once the screen that it was about has changed."""
        if self._is_problem:
            self.say("")
        elif self._hinting.isActive():
            self._show_said()

    def _show_said(self) -> None:
        self._hinting.stop()
        self.set_full_text(self._said)
        set_role(self, "problem" if self._is_problem else "quiet")
