"""What the window shows while no project is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from discotool.gui import preferences
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import button, clear, column, label, plain_tip, row


class Welcome(QFrame):
    def __init__(self, actions: Actions, open_path: Callable[[Path], object]) -> None:
        super().__init__()
        self._open = open_path
        self.setProperty("role", "paper")
        title = label("Build a discourse corpus", "title")
        about = label(
            "Import a text, with or without its translation. The models propose connectives and senses,\n"
            "you accept or correct them, and the models learn from what you decide.\n"
            "You can drop files or a project on this window.",
            "quiet",
        )
        self._heading = label("Recent projects", "heading")
        for text in (title, about, self._heading):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choices = row(
            None,
            button("Import text…", actions["import"].trigger, "primary"),
            button("Open a project…", actions["open"].trigger),
            button("Try the demo", actions["demo"].trigger),
            None,
        )
        walk = button("New here? Make your first corpus in ten minutes", actions["walk"].trigger, "link")
        walk.setCursor(Qt.CursorShape.PointingHandCursor)
        self._recent = column(spacing=4)
        recent = row(None, column(self._heading, self._recent, margin=20), None)
        self.setLayout(column(None, title, about, choices, row(None, walk, None), recent, None, spacing=16))

    def refresh(self) -> None:
        clear(self._recent)
        paths = preferences.recent_projects()
        self._heading.setVisible(bool(paths))
        for path in paths:
            title = f"{path.stem}  ·  in {path.parent.name or path.parent}".replace("&", "&&")
            recent = button(title, partial(self._open, path))
            recent.setToolTip(plain_tip(str(path)))
            self._recent.addWidget(recent)
