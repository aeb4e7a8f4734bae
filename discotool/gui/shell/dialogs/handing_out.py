"""The dialog that deals work to one annotator or to a team, and writes their hand-outs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.team.layers import GOLD, is_other_copy
from discotool.corpus.team.tasks import Task
from discotool.gui.shell.dialogs.team import Start
from discotool.gui.widgets.basics import label, language_name, named, row
from discotool.gui.widgets.fields import FormDialog, PathField, choice
from discotool.project.documents.document_edits import DocumentSummary
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.project.team import cycles, handing_out
from discotool.project.team.cycles import AssignRequest, Campaign

_CHECKED = Qt.CheckState.Checked
_UNCHECKED = Qt.CheckState.Unchecked
_ABOUT = "Each file holds the texts, the scheme, the guidelines and that annotator's work, and nobody else's."
_ABOUT_CHECKING = (
    "A checker begins from these relations. What they change comes to Adjudicate when you merge."
)


class HandOutDialog(FormDialog):
    def __init__(
        self, parent: QWidget, project: ProjectFile, queue: Sequence[int], row_shown: int, start: Start
    ) -> None:
        super().__init__(parent, "Hand Out", "Write the files")
        self._project = project
        self._queue = queue
        self._start = start
        self._campaign = Campaign(project)
        people = [name for name in annotators.in_order(project) if not is_other_copy(name)]
        self._add_people(people)
        self._add_task(people)
        self._add_work(row_shown)
        self.note = QLineEdit(placeholderText="Optional. They see it above the text")
        self.folder = PathField("a folder for the files", "folder")
        self.folder.paths = [project.path.resolve().parent]
        self.form.addRow("Message", self.note)
        self.form.addRow("Folder", self.folder)
        self.lay_out()
        self.resize(760, 600)
        self._offer_documents()
        self._follow_names()
        self.annotator.currentTextChanged.connect(self._follow_names)
        for box in (self.language, self.task):
            box.currentIndexChanged.connect(self._offer_documents)
        self.count.valueChanged.connect(self._tick)
        self.what.currentIndexChanged.connect(self._follow_what)
        self.documents.itemChanged.connect(self._preview)
        for number in (self.overlap, self.first, self.last):
            number.valueChanged.connect(self._preview)

    def submit(self) -> None:
        request = self._request()
        self._campaign.deal(request)
        self._start("Handing out", partial(cycles.assign, self._project, self.folder.path, request))

    def _add_people(self, people: Sequence[str]) -> None:
        self.annotator = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        team = ", ".join(self._campaign.team)
        self.annotator.addItems(list(filter(None, dict.fromkeys([team, *people]))))
        self.annotator.setCurrentIndex(0 if team else -1)
        # Completion would turn one name into the whole team.
        self.annotator.setCompleter(None)  # type: ignore[arg-type]
        if edit := self.annotator.lineEdit():
            edit.setPlaceholderText("One name, or several with commas between them")
            edit.selectAll()
        self.overlap = named(QSpinBox(minimum=1, maximum=1), "Overlap")
        self._unit = label()
        self.form.addRow("To", self.annotator)
        self.form.addRow("Overlap", row(self.overlap, self._unit, None))

    def _add_task(self, people: Sequence[str]) -> None:
        checks = {"Check the gold": GOLD} | {f"Check {name}'s work": name for name in people}
        self.task = choice({"Annotate": None, **(checks if people else {})})
        self.covers = choice({"all relations": Covers.ALL, "connectives only": Covers.ALTLEX}, "Relations")
        likely = handing_out.likely_covers(self._project, list(self._campaign.documents))
        self.covers.setCurrentIndex(self.covers.findData(likely))
        tags = sorted({document.language for document in self._campaign.documents.values()})
        languages = {f"in {language_name(tag)}": tag for tag in tags}
        self.language = choice({"in every language": None, **languages}, "Language")
        self.blind = QCheckBox("Blind: no model, no suggestions")
        self.form.addRow("Task", row(self.task, self.covers, self.language, self.blind, None))
        self.language.setHidden(len(tags) < 2)
        # The next cycle most likely has the last one's task.
        if last := max(self._campaign.assignments, key=lambda found: found.handed, default=None):
            self.language.setCurrentIndex(max(0, self.language.findData(last.task.language)))
            self.covers.setCurrentIndex(self.covers.findData(last.task.covers or likely))

    def _add_work(self, row_shown: int) -> None:
        size = len(self._queue)
        self.what = choice(
            {"Documents, with their translations": False, "A slice of the queue, as it is filtered": True}
        )
        self.count = named(QSpinBox(), "How many to tick")
        self._free = label()
        self._ticking = row(label("the first"), self.count, self._free, None)
        self.documents = named(QListWidget(), "Documents")
        self.first = QSpinBox(minimum=1, maximum=max(1, size), value=row_shown + 1)
        self.last = QSpinBox(minimum=1, maximum=max(1, size), value=row_shown + 200)
        self._slice = row(self.first, label("to"), self.last, label(f"of {size:,}"), None)
        self.form.addRow("What", row(self.what, None))
        self.form.addRow("Rows", self._slice)
        self.form.addRow("Tick", self._ticking)
        self.form.addRow("Documents", self.documents)

    def _chosen_task(self) -> Task:
        check = self.task.currentData()
        return Task(
            language=self.language.currentData(),
            covers=Covers(self.covers.currentData()),
            blind=self.blind.isChecked() and not check,
            check=check,
        )

    def _request(self) -> AssignRequest:
        people = self._campaign.people(self.annotator.currentText())
        documents: Sequence[int] = ()
        rows: Sequence[int] = ()
        if self.what.currentData():
            rows = self._queue[self.first.value() - 1 : self.last.value()]
        else:
            ticked = (item for item in self._items if item.checkState() == _CHECKED)
            documents = [item.data(Qt.ItemDataRole.UserRole) for item in ticked]
        if not (documents or rows):
            raise DiscotoolError("Choose some documents, or some rows of the queue.")
        task = replace(self._chosen_task(), message=self.note.text().strip())
        return AssignRequest(
            annotators=people, overlap=self.overlap.value(), documents=documents, rows=rows, task=task
        )

    def _offer_documents(self, *_: object) -> None:
        """Lists the documents that have the task's language, first those that are most likely wanted."""
        task = self._chosen_task()
        offered = [family for family in self._campaign.families if cycles.to_annotate(family, task)]
        free = [family for family in offered if self._is_wanted(family, task)]
        self.documents.clear()
        self._items = []
        for family in (*free, *(family for family in offered if not self._is_wanted(family, task))):
            item = QListWidgetItem(self._title(family, task))
            item.setData(Qt.ItemDataRole.UserRole, family[0].id)
            item.setCheckState(_UNCHECKED)
            self.documents.addItem(item)
            self._items.append(item)
        self._free.setText(f"of {len(offered):,}  ·  {len(free):,} still to hand out")
        self.count.setMaximum(len(offered))
        self.count.setValue(1 if len(offered) == 1 else len(free))
        self.blind.setEnabled(not task.check)
        self._tick()

    def _is_wanted(self, family: Sequence[DocumentSummary], task: Task) -> bool:
        is_done = all(found.reviewed >= found.sentences for found in cycles.to_annotate(family, task))
        return self._campaign.is_free(family, task) and (bool(task.check) or not is_done)

    def _title(self, family: Sequence[DocumentSummary], task: Task) -> str:
        wanted = cycles.to_annotate(family, task)
        languages = ", ".join(language_name(document.language) for document in family)
        size = counted(sum(document.sentences for document in wanted), "sentence")
        parts = [wanted[0].name, f"{languages}, {wanted[0].split}", size]
        if holders := self._campaign.holders(wanted):
            parts.append(f"with {', '.join(holders)}")
        elif authors := sorted({name for document in wanted for name in document.layers}):
            parts.append(f"annotated by {', '.join(authors)}")
        return "  ·  ".join(parts)

    def _tick(self, *_: object) -> None:
        self.documents.blockSignals(True)
        for number, item in enumerate(self._items):
            item.setCheckState(_CHECKED if number < self.count.value() else _UNCHECKED)
        self.documents.blockSignals(False)
        self._preview()

    def _follow_names(self, *_: object) -> None:
        """Lets the overlap go up to the number of people. For a team it starts at 2, to measure agreement."""
        try:
            people = len(self._campaign.people(self.annotator.currentText()))
        except DiscotoolError:
            people = self.overlap.maximum()
        was_alone = self.overlap.maximum() == 1
        self.overlap.setMaximum(people)
        if was_alone and not self.task.currentData():
            self.overlap.setValue(2)
        self._preview()

    def _follow_what(self, *_: object) -> None:
        if self.what.currentData():
            # A slice is read in Pairs, since Talk shows whole documents.
            self.covers.setCurrentIndex(self.covers.findData(Covers.ALTLEX))
        self._preview()

    def _preview(self, *_: object) -> None:
        is_slice = self.what.currentData()
        self.form.setRowVisible(self._slice, is_slice)
        for part in (self._ticking, self.documents):
            self.form.setRowVisible(part, not is_slice)
        people = "person annotates" if self.overlap.value() == 1 else "people annotate"
        self._unit.setText(f"{people} each {'row' if is_slice else 'document'}")
        about = _ABOUT_CHECKING if self.task.currentData() else _ABOUT
        try:
            dealt = self._campaign.deal(self._request())
        except DiscotoolError as error:
            self.say(f"{about}\n{error}")
        else:
            each = (f"{name} gets {cycles.described(shares)}." for name, shares in dealt.items())
            self.say(f"{about}\n{' '.join(each)}")
