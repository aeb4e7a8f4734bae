"""The dialog that lists a project's backups."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.gui.widgets.basics import Table
from discotool.gui.widgets.fields import FormDialog
from discotool.project.file import backing_up
from discotool.project.file.backing_up import Backup


class RestoreDialog(FormDialog):
    def __init__(self, parent: QWidget, project: Path, restore: Callable[[Backup], None]) -> None:
        super().__init__(parent, "Restore a Backup", "Restore")
        self._backups, self._restore = backing_up.listed(project), restore
        self.table = Table(1)
        self.table.setAccessibleName("Backups")
        rows = [[backing_up.when(backup), backup.reason, backing_up.size(backup)] for backup in self._backups]
        self.table.fill(["Made", "Why", "Size"], rows)
        self.table.selectRow(0)
        self.confirm.setEnabled(bool(rows))
        self.say(
            f"{project.name} goes back to the one that you choose. Its present state becomes a backup too."
            if rows
            else f"{project.name} has no backup yet. One is made every quarter of an hour while you work."
        )
        self.lay_out(self.table)
        self.table.setFocus()
        self.resize(640, 400)

    def submit(self) -> None:
        if self.table.currentRow() < 0:
            raise DiscotoolError("Choose a backup.")
        self._restore(self._backups[self.table.currentRow()])
