"""Notes which arguments a random check had on screen, so that they can be scored."""

from PySide6.QtCore import QObject

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.spans import Span
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.project.pairs import checking


class ShownArgumentNotes(QObject):
    def __init__(self, controller: PairsController) -> None:
        super().__init__(controller)
        self._controller = controller
        # By pair, the sides and spans of the connectives whose arguments were last noted as shown.
        self._noted: dict[int, set[tuple[int, Span]]] = {}
        controller.changed.connect(self._note)

    def _note(self) -> None:
        controller = self._controller
        if controller.cursor is None:
            return
        pair = controller.cursor.pair
        shown = {
            (entry.mark.side, entry.mark.span): entry.arguments
            for entry in controller.shown_arguments
            if entry.arguments is not None
        }
        if self._noted.get(pair.id, set()) != set(shown):
            self._noted[pair.id] = set(shown)
            try:
                checking.note_shown_arguments(controller.project, pair, shown)
            except DiscotoolError as error:
                controller.said.emit(str(error), True)
