"""The dialogs for handing work out, returning feedback, and changing the annotator."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QListWidgetItem, QSpinBox, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD, is_other_copy
from discotool.gui.widgets.basics import label, row
from discotool.gui.widgets.fields import FormDialog, PathField, choice
from discotool.gui.widgets.titles import talk_title
from discotool.project.documents.finding import titles
from discotool.project.file import annotators
from discotool.project.file.opening import SUFFIX, ProjectFile
from discotool.project.reports import Report
from discotool.project.team import handing_out

Start = Callable[[str, Callable[[Progress], Report]], None]


def _names(project: ProjectFile, *, gold: bool) -> QComboBox:
    box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    box.addItems(sorted({annotators.person(project), *annotators.with_work(project)} - {GOLD}))
    if gold:
        box.addItem(GOLD)
    box.setCurrentIndex(-1)
    box.setMinimumWidth(220)
    return box


class HandOutDialog(FormDialog):
    def __init__(
        self, parent: QWidget, project: ProjectFile, queue: Sequence[int], row_shown: int, start: Start
    ) -> None:
        super().__init__(parent, "Hand Out", "Write the file")
        self._project, self._queue, self._start = project, queue, start
        self.annotator = _names(project, gold=False)
        self.blind = QCheckBox("Blind: without suggestions")
        layers = {"Check the gold": GOLD} | {
            f"Check {name}'s work": name for name in annotators.in_order(project)
        }
        self.task = choice({"Annotate": None} | (dict(layers) if len(layers) > 1 else {}))
        self.what = choice(
            {"Documents, with their translations": False, "A slice of the queue, as it is filtered": True}
        )
        self.documents = QListWidget()
        self.documents.setAccessibleName("Documents")
        for title in titles(project):
            item = QListWidgetItem(talk_title(title), self.documents)
            item.setData(Qt.ItemDataRole.UserRole, title.id)
            item.setCheckState(
                Qt.CheckState.Checked if self.documents.count() == 1 else Qt.CheckState.Unchecked
            )
        self.first = QSpinBox(minimum=1, maximum=max(1, len(queue)), value=row_shown + 1)
        self.last = QSpinBox(minimum=1, maximum=max(1, len(queue)), value=row_shown + 200)
        self._slice = row(self.first, label("to"), self.last, label(f"of {len(queue):,}"), None)
        self.file = PathField("a file to write", "new")
        for title_, field in (
            ("To", row(self.annotator, self.blind, None, spacing=14)),
            ("Task", row(self.task, None)),
            ("What", row(self.what, None)),
            ("Rows", self._slice),
        ):
            self.form.addRow(title_, field)
        self.form.addRow("Documents", self.documents)
        self.form.addRow("File", self.file)
        self.lay_out()
        for box in (self.what, self.task):
            box.currentIndexChanged.connect(self._adapt)
        self.annotator.currentTextChanged.connect(
            lambda name: self.file.edit.setText(_free_name(project, name))
        )
        self._adapt()

    def submit(self) -> None:
        name = annotators.tidy_name(self.annotator.currentText())
        documents: Sequence[int] = ()
        rows: Sequence[int] = ()
        if self.what.currentData():
            rows = self._queue[self.first.value() - 1 : self.last.value()]
        else:
            items = (self.documents.item(n) for n in range(self.documents.count()))
            ticked = (item for item in items if item.checkState() == Qt.CheckState.Checked)
            documents = [item.data(Qt.ItemDataRole.UserRole) for item in ticked]
        handing_out.require_possible(self.file.path, name, bool(documents or rows))
        work = partial(
            handing_out.hand_out,
            self._project,
            self.file.path,
            name,
            documents,
            rows,
            blind=self.blind.isEnabled() and self.blind.isChecked(),
            check=self.task.currentData(),
        )
        self._start("Handing out", lambda _: work())

    def _adapt(self) -> None:
        self.form.setRowVisible(self._slice, self.what.currentData())
        self.form.setRowVisible(self.documents, not self.what.currentData())
        self.blind.setEnabled(not self.task.currentData())
        self.say(
            "The checker begins from these relations. What they change comes to Adjudicate when you "
            "merge the file."
            if self.task.currentData()
            else "The file holds the texts, the sense scheme, the guidelines and that annotator's "
            "work, and nobody else's."
        )


class FeedbackDialog(FormDialog):
    def __init__(self, parent: QWidget, project: ProjectFile, start: Start) -> None:
        if not (names := [name for name in annotators.in_order(project) if not is_other_copy(name)]):
            raise DiscotoolError("Nobody has annotated anything yet, so there is no feedback to return.")
        super().__init__(parent, "Return Feedback", "Write the file")
        self._project, self._start = project, start
        names.sort(key=annotators.person(project).__eq__)
        self.annotator = choice({name: name for name in names})
        self.file = PathField("a file to write", "new")
        self.form.addRow("To", row(self.annotator, None))
        self.form.addRow("File", self.file)
        self.say(
            "The file holds their work, and each of your rulings that differs from it or has a reason. "
            "They open it, or merge it into their own file, and step through the rulings under Feedback."
        )
        self.lay_out(None)
        self.annotator.currentIndexChanged.connect(self._name_the_file)
        self._name_the_file()

    def submit(self) -> None:
        name, path = self.annotator.currentData(), self.file.path
        handing_out.require_possible(path, name, True)
        work = partial(handing_out.return_feedback, self._project, path, name)
        self._start("Writing the feedback", lambda _: work())

    def _name_the_file(self) -> None:
        self.file.edit.setText(_free_name(self._project, f"{self.annotator.currentData()} feedback"))


def _free_name(project: ProjectFile, words: str) -> str:
    path, safe = project.path.resolve(), re.sub(r"\W+", "-", words).strip("-")
    first = path.with_name(f"{path.stem}-{safe}{SUFFIX}")
    names = chain([first], (first.with_stem(f"{first.stem}-{number}") for number in count(2)))
    return str(next(name for name in names if not name.exists()))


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
        self.name = _names(project, gold=True)
        self.renaming = QCheckBox("This is my own new name: keep my work under it")
        self.name.setCurrentText(me)
        self.form.addRow("Annotate as", row(self.name, None))
        self.form.addRow("", self.renaming)
        self.say(
            "Pairs, Talk and Groups show and edit one annotator's layer, or the gold. A new name "
            "starts an empty layer."
        )
        self.lay_out(None)

    def submit(self) -> None:
        (self._rename if self.renaming.isChecked() else self._work_as)(self.name.currentText())
