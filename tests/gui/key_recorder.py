"""Prints the action that each key fires on a real display. F12 turns to the next workspace.

With the argument "senses", it prints the senses that the scheme's keys choose too.
"""

import sys
from itertools import cycle

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from discotool.gui.actions.menus.window import MENUS
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.sense_keys import SenseKeys

WORKSPACES = list(dict.fromkeys(menu.workspace for menu in MENUS if menu.workspace))


def specs_in(workspace):
    return [spec for menu in MENUS if menu.workspace in ("", workspace) for spec in menu.specs()]


class Text(QWidget):
    is_ready = False

    def focusInEvent(self, event):
        if not self.is_ready:
            self.is_ready = True
            print("ready", flush=True)


def record_senses(window, text, actions):
    """Turns to Talk, where each key has time to be seen."""
    actions.guard.is_too_soon = lambda: False
    text.addActions(actions.of_the_text("talk"))
    actions.enable({spec.needs for spec in specs_in("talk")}, "talk")
    sense_keys = SenseKeys(window, actions, "talk.all_senses")
    sense_keys.listen_in(text)
    sense_keys.chosen.connect(lambda sense: print(sense, flush=True))
    actions["talk.all_senses"].triggered.connect(lambda: sense_keys.ask())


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

    window.setCentralWidget(text)
    if sys.argv[1:] == ["senses"]:
        record_senses(window, text, actions)
        QShortcut("F12", window, lambda: print("--", flush=True))
    else:
        QShortcut("F12", window, turn)
    window.show()
    window.activateWindow()
    text.setFocus()
    # Else a test whose key got lost would wait for ever.
    QTimer.singleShot(120_000, app.quit)
    app.exec()


if __name__ == "__main__":
    record()
