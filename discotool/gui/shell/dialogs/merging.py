"""Previews a merge, and asks what it cannot decide."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.questions import CHANGE, DELETION, RETURN, TEXT
from discotool.gui.services.tasks import Task, Tasks
from discotool.gui.shell.dialogs.team import Start
from discotool.gui.widgets.basics import Table, button, column, label, named, row
from discotool.gui.widgets.fields import FormDialog, PathField
from discotool.gui.widgets.placeholder import Placeholder
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.project.team import merging

_ABOUT = "Each annotator gets a layer of their own. Merging a file again brings only what has changed."
_KINDS = {
    TEXT: "the text is spelled differently",
    DELETION: "the folder lacks this relation",
    CHANGE: "the folder has another version of this relation",
    RETURN: "the folder still has this deleted relation",
}
_YES, _NO = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class MergeDialog(FormDialog):
    def __init__(self, parent: QWidget, project: ProjectFile, tasks: Tasks, start: Start) -> None:
        super().__init__(parent, "Merge", "Preview")
        self._project, self._tasks, self._start = project, tasks, start
        self._looking: Task | None = None
        self._previewed = False
        self.files, self.table = PathField("returned files, or a PDTB folder", "files", "folder"), Table(0)
        Placeholder(self.table, "Choose the files and press Preview to see what they would change.")
        self.annotator = QLineEdit(placeholderText="Optional. Taken from the file, or from the folder's name")
        self.questions, self._asking = named(QListWidget(), "Questions"), QWidget()
        self.questions.setWordWrap(True)
        self.questions.setSpacing(3)
        self.questions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        heading = row(
            label("Tick what to take from the file. Elsewhere, what is here stays.", "heading"),
            None,
            button("Tick all", partial(self._tick, _YES)),
            button("Tick none", partial(self._tick, _NO)),
        )
        self._asking.setLayout(column(heading, self.questions))
        self.form.addRow("From", self.files)
        self.form.addRow("Annotator", self.annotator)
        self.lay_out(self.table, self._asking)
        self.resize(820, 540)
        for field in (self.files.edit, self.annotator):
            field.textChanged.connect(self._forget)
        self.finished.connect(self._forget)
        self._forget()

    def accept(self) -> None:
        """The first time, it only shows what would change."""
        if self._previewed:
            super().accept()
            return
        try:
            work = partial(self._work(), preview=True, take=False)
        except DiscotoolError as error:
            self.say(str(error), problem=True)
            return
        self._forget()
        self._looking = self._tasks.start(
            "Previewing", work, self._show, lambda error: self.say(str(error), problem=True)
        )

    def submit(self) -> None:
        ticked = [n + 1 for n in range(self.questions.count()) if self.questions.item(n).checkState() == _YES]
        # With no question seen, one that a file has gained since the preview must still be asked.
        self._start(
            "Merging", partial(self._work(), take=(ticked or False) if self.questions.count() else None)
        )

    def _work(self) -> Callable[..., Report]:
        return partial(
            merging.merge, self._project, self.files.paths, annotator=self.annotator.text().strip() or None
        )

    def _show(self, report: Report) -> None:
        self._previewed = True
        self.confirm.setText("Merge")
        rows = [[name, *own.values()] for name, own in report.figures["annotators"].items()]
        self.table.fill(
            ["Annotator", "Relations added   ", "Changed   ", "Deleted   ", "Sentences reviewed   "], rows
        )
        for one in report.figures["questions"]:
            what = "both sides corrected these words" if one["needs_answer"] else _KINDS[one["kind"]]
            about = f"{one['document']}: {what}"
            item = QListWidgetItem(
                f"{about}\nHere: {one['here']}\nIn {Path(one['file']).name}: {one['there']}", self.questions
            )
            item.setCheckState(_NO)
        self._asking.setVisible(bool(self.questions.count()))
        head = report.summary.partition(". ")[0].rstrip(".")
        corrections = (
            f", with {counted(n, 'correction')} of the text" if (n := report.figures["corrections"]) else ""
        )
        self.say("\n".join([f"{head}{corrections}.", *report.warnings[:5]]))

    def _tick(self, state: Qt.CheckState) -> None:
        for number in range(self.questions.count()):
            self.questions.item(number).setCheckState(state)

    def _forget(self, *_: object) -> None:
        self._previewed = False
        self.confirm.setText("Preview")
        self.table.fill([], [])
        self.questions.clear()
        self._asking.hide()
        self.say(_ABOUT)
        if self._looking:
            self._looking.abandon()
