"""What the user sees of an unexpected error."""

import traceback
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit

from discotool.gui.widgets.basics import button, column, label, named, row
from discotool.project import faults


class FaultDialog(QDialog):
    # An error in painting or in a timer comes again and again.
    _seen: ClassVar[set[tuple[str, int | None]]] = set()

    def __init__(self, entry: str) -> None:
        windows = (widget for widget in QApplication.topLevelWidgets() if widget.inherits("QMainWindow"))
        super().__init__(QApplication.activeWindow() or next((w for w in windows if w.isVisible()), None))
        self.setWindowTitle("Something Went Wrong")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.log = named(QPlainTextEdit(entry, readOnly=True, tabChangesFocus=True), "The log")
        self.log.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        about = label(
            "This is a fault in discotool. Everything up to your last edit is saved, and you can carry on. "
            f"If you report it, include this log. It is also in {faults.log_path()}.",
            wrap=True,
        )
        copy = button("Copy the log", lambda: QApplication.clipboard().setText(entry))
        close = button("Carry on", self.accept)
        self.setLayout(column(about, self.log, row(copy, None, close), margin=18, spacing=12))
        close.setDefault(True)
        close.setFocus()
        self.resize(760, 440)

    @classmethod
    def report(cls, error: BaseException) -> None:
        """Shows the error, unless one from the same line of code has been shown already."""
        frames = traceback.extract_tb(error.__traceback__)
        place = (frames[-1].filename, frames[-1].lineno) if frames else (repr(error), None)
        if place not in cls._seen:
            cls._seen.add(place)
            cls(faults.record(error)).open()
