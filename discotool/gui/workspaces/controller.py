"""What the workspaces' controllers share: their signals, and how a command's outcome is told."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from discotool.corpus.errors import DiscotoolError
from discotool.project import history
from discotool.project.file.opening import ProjectFile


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
        self.is_performing = True
        try:
            command()
        except DiscotoolError as error:
            self._complain(error)
        finally:
            self.is_performing = False
        self._after_command()

    def _after_command(self) -> None:
        self.changed.emit()

    def _complain(self, error: DiscotoolError) -> None:
        self.said.emit(str(error), True)

    def _announce(self, note: str = "") -> None:
        step = history.next_step(self.project)
        self.said.emit(f"Saved: {step.name}{note}" if step else "Nothing changed.", False)
