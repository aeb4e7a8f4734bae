"""Holds back a key that would decide something before a person could have seen it."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

TOO_SOON = "That key came before you could see this, so it did nothing."

# In seconds: from the key that brought something into view, and from the moment when it was painted.
# Two keys within a tenth of a second are one slip of the finger. The fastest curators need 0.13.
_AFTER_KEY, _AFTER_PAINT = 0.11, 0.06
# Two clocks drift apart, so only a key that follows this closely is timed from the one before.
_LONGEST_PAUSE = 2.0


class Guard(QObject):
    """Knows since when the newest thing in a window has been on screen."""

    # Something new was painted, and no action had brought it.
    view_changed = Signal()

    def __init__(self, window: QWidget, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(window)
        self.clock = clock
        # Returns what a deciding key would act on. It is called at every paint, so it must be quick.
        self.in_view: Callable[[], Sequence[object]] = tuple
        self._window = window
        self._known: Sequence[object] = ()
        self._asked_at = -math.inf
        # None until the newest thing is painted.
        self._painted_at: float | None = -math.inf
        self._is_painting = False
        # The last key's time by the system's clock, and by ours.
        self._stamp = -math.inf
        self._pressed_at = -math.inf
        self._is_key_down = False
        self._acting_since: float | None = None
        window.installEventFilter(self)

    def note_key(self, timestamp_ms: int) -> None:
        """Works out when a key was pressed, since it may have waited while the window was busy."""
        pause = timestamp_ms / 1000 - self._stamp
        if timestamp_ms and 0 <= pause < _LONGEST_PAUSE:
            self._pressed_at = min(self.clock(), self._pressed_at + pause)
        else:
            self._pressed_at = self.clock()
        self._stamp = timestamp_ms / 1000
        self._is_key_down = True

    def forget_key(self) -> None:
        """The last key was no action's, so the next action is timed by the clock."""
        self._is_key_down = False

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Wraps an action. What it brings into view counts as asked for when its key was pressed."""
        outer = self._acting_since
        since = self._pressed_at if self._is_key_down else self.clock()
        self._acting_since = since
        self.forget_key()
        try:
            yield
        finally:
            self._acting_since = outer
        self._notice_news(since)

    def is_too_soon(self) -> bool:
        """Whether the action under way was asked for before all that is in view could have been seen."""
        self._notice_news(self.clock())
        if self._painted_at is None:
            # Else a window with nothing to paint would hold back every key.
            self._window.update()
            return True
        asked = self.clock() if self._acting_since is None else self._acting_since
        return asked < max(self._asked_at + _AFTER_KEY, self._painted_at + _AFTER_PAINT)

    def note_warning(self) -> None:
        """A warning from the action under way must be seen too, before the same key overrides it."""
        if self._acting_since is not None:
            self._asked_at = self._acting_since
            self._painted_at = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest and not self._is_painting:
            # The window handles it here, so that the time is taken once all its parts are painted.
            self._is_painting = True
            try:
                watched.event(event)
            finally:
                self._is_painting = False
            self._note_painted()
            return True
        # A window that has just been uncovered is painted without a request.
        if event.type() == QEvent.Type.Paint and not self._is_painting:
            self._note_painted()
        return False

    def _note_painted(self) -> None:
        is_unasked = self._painted_at is not None and self._acting_since is None
        if self._notice_news(self.clock()) and is_unasked:
            self.view_changed.emit()
        if self._painted_at is None:
            self._painted_at = self.clock()

    def _notice_news(self, asked_at: float) -> bool:
        """Returns whether something has come into view. What has left the view needs no second look."""
        before = self._known
        self._known = self.in_view()
        if all(thing in before for thing in self._known):
            return False
        self._asked_at = asked_at
        self._painted_at = None
        return True
