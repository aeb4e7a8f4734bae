"""The keys that mend the text itself: typos, word and sentence breaks, and rows beside a translation."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.bitext import parted
from discotool.gui.widgets.basics import label
from discotool.gui.widgets.fields import FormDialog
from discotool.gui.widgets.notice import Notice
from discotool.gui.widgets.text_block import one_line
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.project.reports import Report, counted
from discotool.project.talks import pairing, recutting
from discotool.project.talks.recutting import Mended

_MOST_LISTED = 8


class Mending:
    def __init__(self, controller: TalkController, notice: Notice, parent: QWidget) -> None:
        self._controller = controller
        self._notice = notice
        self._parent = parent

    def by_action(self) -> dict[str, Callable[[], object]]:
        project = self._controller.project
        return {
            "correct": lambda: CorrectionDialog(self._parent, self._controller, self._done).open(),
            "sentence_break": lambda: self._done(
                recutting.toggle_sentence_break(
                    project, self._controller.here.talk, self._controller.selected[0][0]
                )
            ),
            "make_word": lambda: self._done(
                recutting.make_word(project, self._controller.here.talk, self._controller.selected[0])
            ),
            "merge_rows": self._merge_rows,
            "split_row": self._split_row,
        }

    def _done(self, mended: Mended) -> None:
        self._controller.after_recut(mended.changes)
        if mended.notes:
            self._notice.report(Report("The text is mended.", {}, mended.notes))

    def _merge_rows(self) -> None:
        rows = pairing.rows_to_merge(self._controller.here.talk_view.rows, self._row_index)
        changes = pairing.merge_rows(self._controller.project, self._documents, rows)
        self._controller.after_recut(changes)

    def _split_row(self) -> None:
        here = self._controller.here
        row = here.talk_view.rows[self._row_index]
        sentences = [outline.extents for outline in here.talk_view.outlines]
        offsets = [selection.piece[0] for selection in here.selections]
        halves = parted(row, offsets, sentences)
        # Without a place of its own to split at, the other side stays whole, in the first row.
        if not here.is_in(row, 1 - here.side) or not any(halves[0]):
            offsets[1 - here.side] = len(here.talk_view.outlines[1 - here.side].text)
            halves = parted(row, offsets, sentences)
        changes = pairing.split_row(self._controller.project, self._documents, row, halves)
        self._controller.after_recut(changes)

    @property
    def _row_index(self) -> int:
        if (index := self._controller.here.row_index) is None:
            raise DiscotoolError("Select some text in the row first.")
        return index

    @property
    def _documents(self) -> tuple[int, int]:
        source, target = self._controller.here.talk_view.documents
        return source, target


class CorrectionDialog(FormDialog):
    def __init__(self, parent: QWidget, controller: TalkController, done: Callable[[Mended], None]) -> None:
        piece = controller.selected[0]
        talk = controller.here.talk
        super().__init__(parent, "Correct the Text", "Correct")
        self._controller = controller
        self._done = done
        self._talk = talk
        self._piece = piece
        self.field = QLineEdit(one_line(talk.text[slice(*piece)]))
        self.form.addRow("Now", label(self.field.text(), wrap=True))
        self.form.addRow("Should be", self.field)
        touched = [one_line(line) for line in recutting.touched_spans(talk, piece)]
        more = [f"and {len(touched) - _MOST_LISTED} more"] if len(touched) > _MOST_LISTED else []
        heading = f"This touches {counted(len(touched), 'span')}:" if touched else "This touches no span."
        self.say("\n".join([heading, *touched[:_MOST_LISTED], *more]))
        self.lay_out(None)
        self.field.selectAll()

    def submit(self) -> None:
        mended = recutting.correct(self._controller.project, self._talk, self._piece, self.field.text())
        self._controller.perform(lambda: self._done(mended))
