"""Prints the action that each key fires on a real display. F12 turns to the next workspace."""

from itertools import cycle

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from discotool.gui.actions.menus.window import MENUS
from discotool.gui.actions.registry import Actions

WORKSPACES = list(dict.fromkeys(menu.workspace for menu in MENUS if menu.workspace))


def specs_in(workspace):
    return [spec for menu in MENUS if menu.workspace in ("", workspace) for spec in menu.specs()]


class Text(QWidget):
    def focusInEvent(self, event):
        print("ready", flush=True)


def record():
    app, window, text, workspaces = QApplication(), QMainWindow(), Text(), cycle(WORKSPACES)
    actions = Actions(window, lambda id_: print(id_, flush=True))

    def turn():
        workspace = next(workspaces)
        for action in text.actions():
            text.removeAction(action)
        text.addActions(actions.of_the_text(workspace))
        actions.enable({spec.needs for spec in specs_in(workspace)}, workspace)
        print("--", flush=True)

    QShortcut("F12", window, turn)
    window.setCentralWidget(text)
    window.show()
    window.activateWindow()
    text.setFocus()
    # Else a test whose key got lost would wait for ever.
    QTimer.singleShot(120_000, app.quit)
    app.exec()


if __name__ == "__main__":
    record()
