"""The dialog that takes documents from an annotator, and passes them on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.tasks import Assignment
from discotool.gui.widgets.basics import language_name, named, row
from discotool.gui.widgets.fields import FormDialog, PathField, choice
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report
from discotool.project.team import cycles
from discotool.project.team.cycles import Campaign

_ABOUT = (
    "What they have annotated stays, and counts in the gold and the agreement as before. You can undo this."
)


class WithdrawDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        project: ProjectFile,
        annotator: str | None,
        start: Callable[[Callable[[Progress], Report]], None],
    ) -> None:
        campaign = Campaign(project)
        everybody = sorted({assignment.annotator for assignment in campaign.assignments})
        unfinished = {name: found for name in everybody if (found := cycles.to_withdraw(campaign, name))}
        if not unfinished:
            raise DiscotoolError("Nobody has unfinished documents, so there is nothing to withdraw.")
        super().__init__(parent, "Withdraw or Reassign", "Withdraw")
        self._project = project
        self._campaign = campaign
        self._unfinished = unfinished
        self._start = start
        self.annotator = choice({name: name for name in unfinished})
        self.annotator.setCurrentIndex(max(0, self.annotator.findData(annotator)))
        self.documents = named(QListWidget(), "Documents")
        self.successors = QLineEdit(placeholderText="Nobody. Or give names, with commas between them")
        self.folder = PathField("a folder for the files", "folder")
        self.folder.paths = [project.path.resolve().parent]
        self.form.addRow("From", row(self.annotator, None))
        self.form.addRow("Documents", self.documents)
        self.form.addRow("Give them to", self.successors)
        self.form.addRow("Folder", self.folder)
        self.lay_out()
        self._list()
        self.annotator.currentIndexChanged.connect(self._list)
        self.documents.itemChanged.connect(self._preview)
        self.successors.textChanged.connect(self._preview)

    def submit(self) -> None:
        chosen = self._chosen()
        successors = self.successors.text().strip()
        folder = None
        if successors:
            self._campaign.pass_on(chosen, self._campaign.people(successors))
            folder = self.folder.path
        ids = [assignment.document_id for assignment in chosen]
        name = self.annotator.currentData()
        self._start(partial(cycles.withdraw, self._project, name, ids, successors=successors, folder=folder))

    def _chosen(self) -> list[Assignment]:
        listed = enumerate(self._unfinished[self.annotator.currentData()])
        chosen = [
            found for n, found in listed if self.documents.item(n).checkState() == Qt.CheckState.Checked
        ]
        if not chosen:
            raise DiscotoolError("Tick the documents to withdraw.")
        return chosen

    def _list(self, *_: object) -> None:
        self.documents.clear()
        for found in self._unfinished[self.annotator.currentData()]:
            state = f"{found.state}, {found.reviewed:,} of {found.sentences:,}"
            item = QListWidgetItem(f"{found.document}  ·  {language_name(found.language)}  ·  {state}")
            item.setCheckState(Qt.CheckState.Checked)
            self.documents.addItem(item)
        self._preview()

    def _preview(self, *_: object) -> None:
        successors = self.successors.text().strip()
        self.confirm.setText("Reassign" if successors else "Withdraw")
        self.folder.setEnabled(bool(successors))
        try:
            dealt = (
                self._campaign.pass_on(self._chosen(), self._campaign.people(successors))
                if successors
                else {}
            )
        except DiscotoolError as error:
            self.say(f"{_ABOUT}\n{error}")
        else:
            each = (f"{name} gets {cycles.described(shares)}." for name, shares in dealt.items())
            self.say(f"{_ABOUT}\n{' '.join(each)}")
