"""Starts the window."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.errors import DiscotoolError
from discotool.gui import theme
from discotool.gui.main_window import MainWindow
from discotool.project.demo import create_demo
from discotool.project.opening import open_project


def run(path: Path | None, *, demo: bool = False) -> int:
    # Before any window, so that a wrong path is an error on the command line.
    if demo:
        path = create_demo(path)
    db = open_project(path) if path else None

    app = QApplication(["discotool"])
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "discotool.svg")))
    theme.apply(app)
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply(app))
    window = MainWindow()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if not isinstance(error, DiscotoolError):
            traceback.print_exception(kind, error, trace)
            error = DiscotoolError(
                f"That failed through a fault in discotool: {error!r}. Your work is saved."
            )
        window.notice.fail(error)

    sys.excepthook = report
    # Every edit is saved already, so Ctrl+C may end the process at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if db:
        window.show_project(db)
    else:
        window.reopen_last()
    window.show()
    return app.exec()
