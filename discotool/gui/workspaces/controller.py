"""What the workspaces' controllers share: their signals, and how a command's outcome is told."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.project.file.opening import ProjectFile


def saved_message(changes: Changes | None, note: str = "") -> str:
    """Returns what to tell of the step that a command made. None stands for a command that made none."""
    return f"Saved: {changes.name}{note}" if changes else f"Nothing changed{note or '.'}"


class Controller(QObject):
    # What is on screen is different.
    changed = Signal()
    # A message for the status bar, and whether it tells of a problem.
    said = Signal(str, bool)

    def __init__(self, project: ProjectFile) -> None:
        super().__init__()
        self.project = project
        # A command shows its own edit, in the quickest way, and so need not follow it.
        self.is_performing = False

    def perform(self, command: Callable[[], object]) -> None:
        """Runs a command. The last one's message leaves, and this one's error takes its place."""
        self.said.emit("", False)
        self.is_performing = True
        try:
            command()
        except DiscotoolError as error:
            self._complain(error)
        finally:
            self.is_performing = False
        self._after_command()

    def announce(self, changes: Changes | None, note: str = "") -> None:
        self.said.emit(saved_message(changes, note), False)

    def _after_command(self) -> None:
        self.changed.emit()

    def _complain(self, error: DiscotoolError) -> None:
        self.said.emit(str(error), True)
