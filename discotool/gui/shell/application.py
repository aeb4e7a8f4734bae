"""Starts the window."""

import gc
import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.errors import Damaged
from discotool.gui.shell.main_window import MainWindow
from discotool.gui.widgets import theme
from discotool.project.file.opening import open_to_edit
from discotool.project.importing.demo import create_demo


def run(path: Path | None, *, demo: bool = False, from_desktop: bool = False) -> int:
    qInstallMessageHandler(_on_starting_message)
    app = QApplication(["discotool"])
    qInstallMessageHandler(None)
    # Wayland finds the window's icon by the desktop entry.
    app.setDesktopFileName("discotool")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "discotool.svg")))
    theme.apply(app)
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply(app))
    window = new_window()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        window.fail(error)

    sys.excepthook = report
    # Every edit is saved already, so Ctrl+C may end the process at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    path = create_demo(path) if demo else path
    try:
        window.show_project(open_to_edit(path)) if path else window.reopen_last()
    except Exception as error:
        # In a terminal, a wrong path is the command's error. A damaged project is offered its backups.
        if not (from_desktop or isinstance(error, Damaged)):
            raise
        window.fail(error)
    window.show()
    return app.exec()


def new_window() -> MainWindow:
    """Returns the process's one window. All that is loaded by then stays, so the garbage collector skips it.

    Going through the modules would hold up a key for a fifth of a second now and then.
    """
    window = MainWindow()
    gc.freeze()
    return window


def _on_starting_message(kind: QtMsgType, _: object, text: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        where = os.environ.get("QT_QPA_PLATFORM") or os.environ.get("WAYLAND_DISPLAY") or os.getenv("DISPLAY")
        print(f"discotool: No window could be opened on the display “{where}”.", file=sys.stderr, flush=True)
        # Qt aborts as soon as this returns.
        os._exit(1)
