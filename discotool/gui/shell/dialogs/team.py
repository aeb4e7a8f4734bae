"""The dialogs for handing work out, merging it back, and changing the annotator."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD
from discotool.gui.services.tasks import Task, Tasks
from discotool.gui.widgets.basics import Table, label, row
from discotool.gui.widgets.fields import FormDialog, PathField, choice
from discotool.gui.workspaces.talk.chooser import talk_title
from discotool.project.file.opening import SUFFIX, ProjectFile
from discotool.project.reports import Report
from discotool.project.talks import talk_views
from discotool.project.team import annotators, handing_out, merging

Start = Callable[[str, Callable[[Progress], Report]], None]


def _names(project: ProjectFile, *, gold: bool) -> QComboBox:
    box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    box.addItems(
        sorted({annotators.current(project), *annotators.with_work(project)} - {GOLD}) + [GOLD] * gold
    )
    box.setCurrentIndex(-1)
    box.setMinimumWidth(220)
    return box


class HandOutDialog(FormDialog):
    def __init__(
        self, parent: QWidget, project: ProjectFile, queue: Sequence[int], row_shown: int, start: Start
    ) -> None:
        super().__init__(parent, "Hand Out", "Write the file")
        self._project, self._queue, self._start = project, queue, start
        self.annotator, self.blind = _names(project, gold=False), QCheckBox("Blind: without suggestions")
        self.what = choice(
            {"Documents, with their translations": False, "A slice of the queue, as it is filtered": True}
        )
        self.documents = QListWidget()
        self.documents.setAccessibleName("Documents")
        for title in talk_views.titles(project):
            item = QListWidgetItem(talk_title(title), self.documents)
            item.setData(Qt.ItemDataRole.UserRole, title.id)
            item.setCheckState(
                Qt.CheckState.Checked if self.documents.count() == 1 else Qt.CheckState.Unchecked
            )
        self.first = QSpinBox(minimum=1, maximum=max(1, len(queue)), value=row_shown + 1)
        self.last = QSpinBox(minimum=1, maximum=max(1, len(queue)), value=row_shown + 200)
        self._slice, self.file = (
            row(self.first, label("to"), self.last, label(f"of {len(queue):,}"), None),
            PathField("a file to write", "new"),
        )
        for title_, field in (
            ("To", row(self.annotator, self.blind, None, spacing=14)),
            ("What", row(self.what, None)),
            ("Rows", self._slice),
        ):
            self.form.addRow(title_, field)
        self.form.addRow("Documents", self.documents)
        self.form.addRow("File", self.file)
        self.say("The file holds the texts, the sense scheme and that annotator's work, and nobody else's.")
        self.lay_out()
        self.what.currentIndexChanged.connect(self._adapt)
        self.annotator.currentTextChanged.connect(self._name_the_file)
        self._adapt()

    def submit(self) -> None:
        name, path = annotators.tidy_name(self.annotator.currentText()), self.file.path
        items = (self.documents.item(n) for n in range(self.documents.count()))
        ids = [
            item.data(Qt.ItemDataRole.UserRole)
            for item in items
            if item.checkState() == Qt.CheckState.Checked
        ]
        chosen = (
            ((), self._queue[self.first.value() - 1 : self.last.value()])
            if self.what.currentData()
            else (ids, ())
        )
        handing_out.require_possible(path, name, any(chosen))
        work = partial(handing_out.hand_out, self._project, path, name, *chosen, blind=self.blind.isChecked())
        self._start("Handing out", lambda _: work())

    def _adapt(self) -> None:
        self.form.setRowVisible(self._slice, self.what.currentData())
        self.form.setRowVisible(self.documents, not self.what.currentData())

    def _name_the_file(self, name: str) -> None:
        project, safe = self._project.path.resolve(), re.sub(r"\W+", "-", name).strip("-")
        self.file.edit.setText(str(project.with_name(f"{project.stem}-{safe}{SUFFIX}")))


class MergeDialog(FormDialog):
    def __init__(self, parent: QWidget, project: ProjectFile, tasks: Tasks, start: Start) -> None:
        super().__init__(parent, "Merge", "Preview")
        self._project, self._tasks, self._start = project, tasks, start
        self._looking: Task | None = None
        self._previewed = False
        self.files, self.table = PathField("returned files, or a PDTB folder", "files", "folder"), Table(0)
        self.annotator = QLineEdit(placeholderText="As in the file; for a folder, its name")
        self.form.addRow("From", self.files)
        self.form.addRow("Annotator", self.annotator)
        self.say(
            "Each annotator gets a layer of their own. Merging a file again brings only what has changed."
        )
        self.lay_out(self.table)
        self.resize(760, 440)
        for field in (self.files.edit, self.annotator):
            field.textChanged.connect(self._forget)
        self.finished.connect(self._forget)

    def accept(self) -> None:
        """The first time, it only shows what would change."""
        if self._previewed:
            super().accept()
            return
        try:
            work = partial(self._work(), preview=True)
        except DiscotoolError as error:
            self.say(str(error), problem=True)
            return
        self._forget()
        self._looking = self._tasks.start(
            "Previewing", work, self._show, lambda error: self.say(str(error), problem=True)
        )

    def submit(self) -> None:
        self._start("Merging", self._work())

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
        self.say(" ".join([report.summary.partition(". ")[0].rstrip(".") + ".", *report.warnings[:5]]))

    def _forget(self, *_: object) -> None:
        self._previewed = False
        self.confirm.setText("Preview")
        self.table.fill([], [])
        if self._looking:
            self._looking.abandon()


class AnnotatorDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        project: ProjectFile,
        work_as: Callable[[str], None],
        rename: Callable[[str], None],
    ) -> None:
        super().__init__(parent, "Annotator", "OK")
        self._work_as, self._rename = work_as, rename
        me = annotators.current(project)
        self.name, self.renaming = (
            _names(project, gold=True),
            QCheckBox("This is my own new name: keep my work under it"),
        )
        self.name.setCurrentText(me)
        self.form.addRow("Annotate as", row(self.name, None))
        self.form.addRow("", self.renaming)
        self.say(
            "Pairs, Talk and Groups show and edit one annotator's layer. A new name starts an empty one."
        )
        self.lay_out(None)

    def submit(self) -> None:
        (self._rename if self.renaming.isChecked() else self._work_as)(self.name.currentText())
