"""The one signal on which the window learns of every change to the project."""

from PySide6.QtCore import QObject, Signal

from discotool.project.file.opening import ProjectFile


class ChangeFeed(QObject):
    # A `Changes`. One from another thread arrives at the next turn of the event loop.
    changed = Signal(object)
    _saved = Signal(object)

    def __init__(self, project: ProjectFile) -> None:
        super().__init__()
        self._saved.connect(self._pass_on)
        project.subscribe(self._saved.emit)

    def close(self) -> None:
        """What is still on its way is dropped."""
        self.blockSignals(True)

    def _pass_on(self, changes: object) -> None:
        self.changed.emit(changes)
