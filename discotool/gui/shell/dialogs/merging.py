"""Previews a merge, and asks what it cannot decide."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.questions import Question, Topic, WhoseWork
from discotool.gui.services.tasks import Task, Tasks
from discotool.gui.shell.dialogs.team import Start
from discotool.gui.widgets.basics import Table, button, column, label, named, row
from discotool.gui.widgets.fields import FormDialog, PathField
from discotool.gui.widgets.placeholder import Placeholder
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.project.team import merging
from discotool.project.team.merge_report import MergeReport

_ABOUT = "Each annotator gets a layer of their own. Merging a file again brings only what has changed."
_ABOUT_A_HAND_OUT = (
    "Choose your next hand-out, your feedback, or another copy of this file. Your work and its history stay."
)
_HEADERS = "Annotator", "Relations added   ", "Changed   ", "Deleted   ", "Sentences reviewed   "
_TOPICS = {
    Topic.TEXT: "the text is spelled differently",
    Topic.DELETION: "the folder lacks this relation",
    Topic.CHANGE: "the folder has another version of this relation",
    Topic.RETURN: "the folder still has this deleted relation",
}
_MOST_NOTES = 5


class MergeDialog(FormDialog):
    def __init__(self, parent: QWidget, project: ProjectFile, tasks: Tasks, start: Start) -> None:
        super().__init__(parent, "Merge", "Preview")
        self._project = project
        self._about = _ABOUT_A_HAND_OUT if annotators.is_hand_out(project) else _ABOUT
        self._tasks = tasks
        self._start = start
        self._previewing: Task | None = None
        self._preview: MergeReport | None = None
        self.files = PathField("returned files, or a PDTB folder", "files", "folder")
        self.annotator = QLineEdit(placeholderText="Optional. Taken from the file, or from the folder's name")
        self.table = Table(0)
        Placeholder(self.table, "Choose the files and press Preview to see what they would change.")
        self.questions = named(QListWidget(), "Questions")
        self.questions.setWordWrap(True)
        self.questions.setSpacing(3)
        self.questions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        heading = row(
            label("Tick what to take from the file. Elsewhere, what is here stays.", "heading"),
            None,
            button("Tick all", partial(self._tick, Qt.CheckState.Checked)),
            button("Tick none", partial(self._tick, Qt.CheckState.Unchecked)),
        )
        self._asking = QWidget()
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
        if self._preview:
            super().accept()
            return
        try:
            work = partial(self._merging(), preview=True)
        except DiscotoolError as error:
            self.refuse(error)
            return
        self._forget()
        self._previewing = self._tasks.start("Previewing", work, self._show, self.refuse)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A second Enter must not answer questions that have only just appeared, so it goes to them."""
        if self.questions.count() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.questions.setFocus()
        else:
            super().keyPressEvent(event)

    def refuse(self, error: DiscotoolError) -> None:
        super().refuse(error)
        if isinstance(error, WhoseWork):
            self.say(f"{error} Type their name beside Annotator.", problem=True)
            self.annotator.setFocus()

    def submit(self) -> None:
        # Answers go by question and not by number, since a file may have changed after the preview.
        shown = self._preview.questions if self._preview else {}
        answers = {
            question: self.questions.item(number).checkState() == Qt.CheckState.Checked
            for number, question in enumerate(shown)
        }
        self._start("Merging", partial(self._merging(), take=answers))

    def _merging(self) -> Callable[..., MergeReport]:
        annotator = self.annotator.text().strip() or None
        return partial(merging.merge, self._project, self.files.paths, annotator=annotator)

    def _show(self, preview: MergeReport) -> None:
        self._preview = preview
        self.confirm.setText("Merge")
        rows: list[list[str | int]] = [
            [name, tally.added, tally.changed, tally.deleted, tally.reviewed]
            for name, tally in preview.tallies.items()
        ]
        self.table.fill(_HEADERS, rows)
        for question in preview.questions:
            QListWidgetItem(_worded(question), self.questions).setCheckState(Qt.CheckState.Unchecked)
        self._asking.setVisible(bool(preview.questions))
        lines = [" ".join([_headline(preview), *preview.news]), *preview.notes[:_MOST_NOTES]]
        if unshown := preview.notes[_MOST_NOTES:]:
            lines.append(f"The report after the merge has {counted(len(unshown), 'more note')}.")
        self.say("\n".join(lines))

    def _tick(self, state: Qt.CheckState) -> None:
        for number in range(self.questions.count()):
            self.questions.item(number).setCheckState(state)

    def _forget(self, *_: object) -> None:
        self._preview = None
        self.confirm.setText("Preview")
        self.table.fill([], [])
        self.questions.clear()
        self._asking.hide()
        self.say(self._about)
        if self._previewing:
            self._previewing.abandon()


def _headline(preview: MergeReport) -> str:
    if not preview.documents:
        return "Only what you tick would change." if preview.questions else "There is nothing new to merge."
    headline = f"A merge would change {counted(preview.documents, 'document')}"
    if preview.corrections:
        headline += f", with {counted(preview.corrections, 'correction')} of the text"
    return f"{headline}."


def _worded(question: Question) -> str:
    topic = "both sides corrected these words" if question.needs_answer else _TOPICS[question.kind]
    file = Path(question.file).name
    return f"{question.document}: {topic}\nHere: {question.here}\nIn {file}: {question.there}"
