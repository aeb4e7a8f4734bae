"""Asks where to save a file."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from discotool.corpus.disk.paths import LongPath


def ask_where(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` gives each filter its suffix. The user has agreed to replace the file, if it exists."""
    typed, kind = QFileDialog.getSaveFileName(parent, title, name, ";;".join(kinds))
    if not typed or LongPath(typed).suffix:
        return LongPath(typed) if typed else None
    # The dialog asked only about the name as typed.
    path, yes = LongPath(typed + kinds[kind]), QMessageBox.StandardButton.Yes
    free = not path.exists() or QMessageBox.question(parent, title, f"Replace {path.name}?") == yes
    return path if free else None
