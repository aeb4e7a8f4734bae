"""The dialogs for returning feedback, and for changing the annotator."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD, is_other_copy
from discotool.gui.widgets.basics import row
from discotool.gui.widgets.fields import FormDialog, PathField, choice
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report
from discotool.project.team import handing_out

Start = Callable[[str, Callable[[Progress], Report]], None]


class FeedbackDialog(FormDialog):
    def __init__(self, parent: QWidget, project: ProjectFile, start: Start) -> None:
        if not (names := [name for name in annotators.in_order(project) if not is_other_copy(name)]):
            raise DiscotoolError("Nobody has annotated anything yet, so there is no feedback to return.")
        super().__init__(parent, "Return Feedback", "Write the files")
        self._project = project
        self._start = start
        names.sort(key=annotators.person(project).__eq__)
        self.annotator = choice({"Everybody, a file each": None, **{name: name for name in names}})
        self.folder = PathField("a folder for the files", "folder")
        self.folder.paths = [project.path.resolve().parent]
        self.form.addRow("To", row(self.annotator, None))
        self.form.addRow("Folder", self.folder)
        self.say(
            "A file holds that annotator's work, and each of your rulings that differs from it or has a "
            "reason. They open it, or merge it into their own file, and step through the rulings under "
            "Feedback."
        )
        self.lay_out(None)

    def submit(self) -> None:
        project = self._project
        folder = self.folder.path
        if name := self.annotator.currentData():
            path = handing_out.free_path(project, folder, f"{name} feedback")
            self._start("Writing the feedback", lambda _: handing_out.return_feedback(project, path, name))
        else:
            self._start("Writing the feedback", partial(handing_out.return_all_feedback, project, folder, ()))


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
        self.name = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        people = {annotators.person(project), *annotators.with_work(project)} - {GOLD}
        self.name.addItems([*sorted(people), GOLD])
        self.name.setMinimumWidth(220)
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
