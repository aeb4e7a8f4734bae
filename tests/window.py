"""Drives the real window by keys and mouse."""

import os

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QPushButton

from discotool.gui.shell.main_window import MainWindow

LONG = int(os.environ.get("DISCOTOOL_TEST_WAIT", 180_000))
# A timer of at most so many milliseconds only puts its work off until the window is painted.
AT_ONCE = 100


class Driver:
    def __init__(self, qtbot):
        self.bot, self.said = qtbot, ""
        self.window = MainWindow()
        # The guard against hurried keys reads this clock, so that no test has to sleep.
        self.now = 0.0
        self.window.actions_by_id.guard.clock = lambda: self.now
        qtbot.addWidget(self.window)
        self.window.show()
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.bot.waitUntil(self.window.isActiveWindow)

    def open(self, path):
        assert self.window.open_path(path), self.window.notice.text
        self.view.said.connect(lambda text, _: setattr(self, "said", text))
        return self

    @property
    def view(self):
        return self.window.view

    @property
    def cursor(self):
        return self.view.pairs.controller.cursor

    @property
    def pair(self):
        return self.cursor.pair

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def look(self, seconds=1.0):
        """Paints what is new, and lets that much time pass. No timer or job gets its turn meanwhile."""
        for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
            QApplication.sendPostedEvents(None, kind)
        self.now += seconds

    def keys(self, *names, pause=1.0):
        """Presses each key after looking at the screen for `pause` seconds."""
        for name in names:
            self.look(pause)
            self.hit(name)

    def hit(self, name):
        """Presses a key at once, without waiting for the screen."""
        key = QKeySequence(name)[0]
        self.bot.keyClick(QApplication.focusWidget() or self.window, key.key(), key.keyboardModifiers())

    def type(self, text):
        self.bot.keyClicks(QApplication.focusWidget(), text)

    def wait(self, condition):
        self.bot.waitUntil(lambda: bool(condition()), timeout=LONG)
        self.look()

    def turn(self):
        """Lets the event loop deliver all that is waiting."""
        loop = QEventLoop()
        QTimer.singleShot(0, loop.quit)
        loop.exec()

    def settle(self):
        """Waits until the jobs have ended, those that are about to start included."""

        def is_at_rest():
            self.turn()
            timers = (timer for timer in self.window.findChildren(QTimer) if timer.isSingleShot())
            return self.window.tasks.idle and not any(
                t.isActive() and t.interval() <= AT_ONCE for t in timers
            )

        self.wait(lambda: is_at_rest() and is_at_rest())

    def press(self, parent, title):
        # A button that was just added shows at the next turn of the event loop.
        QApplication.processEvents()
        self.look()
        found = (b for b in parent.findChildren(QPushButton) if b.isVisible() and b.text().startswith(title))
        self.bot.mouseClick(next(found), Qt.MouseButton.LeftButton)

    def drag(self, widget, start, end):
        self.bot.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        self.bot.mouseMove(widget, end)
        self.bot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)
