"""Drives the real window by keys and mouse."""

import os

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QPushButton

from discotool.gui.shell.main_window import MainWindow

LONG = int(os.environ.get("DISCOTOOL_TEST_WAIT", 180_000))


class Driver:
    def __init__(self, qtbot):
        self.bot, self.said = qtbot, ""
        self.window = MainWindow()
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

    def keys(self, *names):
        for name in names:
            key = QKeySequence(name)[0]
            self.bot.keyClick(QApplication.focusWidget() or self.window, key.key(), key.keyboardModifiers())

    def type(self, text):
        self.bot.keyClicks(QApplication.focusWidget(), text)

    def wait(self, condition):
        self.bot.waitUntil(lambda: bool(condition()), timeout=LONG)

    def settle(self):
        self.bot.wait(100)
        self.wait(lambda: self.window.tasks.idle)

    def press(self, parent, title):
        # A button that was just added shows at the next turn of the event loop.
        QApplication.processEvents()
        found = (b for b in parent.findChildren(QPushButton) if b.isVisible() and b.text().startswith(title))
        self.bot.mouseClick(next(found), Qt.MouseButton.LeftButton)

    def drag(self, widget, start, end):
        self.bot.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        self.bot.mouseMove(widget, end)
        self.bot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)
