"""The corpus builder: a recipe's settings, what each step removes, and what to do with the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QFileDialog,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.recipes import PAPER_THRESHOLD, Recipe
from discotool.gui.services.tasks import Task, Tasks
from discotool.gui.widgets.basics import Table, button, label, language_name, row
from discotool.gui.widgets.fields import FormDialog, PathField, choice
from discotool.project.exporting import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import current_encoder
from discotool.project.pairs import building, connective_lists
from discotool.project.pairs.building import Build
from discotool.project.runners import Runner


class BuildDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        project: ProjectFile,
        tasks: Tasks,
        runner: Runner,
        languages: Sequence[str],
        export: Callable[[ExportRequest], None],
        curate: Callable[[QueueFilter], None],
    ) -> None:
        super().__init__(parent, "Build a Corpus", "Export")
        self._project = project
        self._tasks = tasks
        self._runner = runner
        self._export = export
        self._curate = curate
        self._building: Task | None = None
        self.built: Build | None = None
        self.method = choice(
            {"AG: pairs whose connectives all agree": "ag", "PJ: pairs with a projection": "pj"}
        )
        self.language = choice({language_name(tag): tag for tag in languages})
        self.links = choice({"This project's": False, "The paper's: multilingual BERT, itermax (slow)": True})
        self.threshold = QDoubleSpinBox(maximum=1, singleStep=0.01, value=current_encoder(project).weak_below)
        self.need_candidate = QCheckBox("Drop sentences with no word from the list")
        self.need_candidate.setChecked(True)
        self.share, self.seed = QSpinBox(maximum=100, suffix="%", value=50), QSpinBox(maximum=10**6)
        self.folder, self.table = PathField("a folder to export to", "folder"), Table(0)
        self.folder.edit.setText(str(project.path.resolve().with_name(f"{project.path.stem}-synthetic")))
        self.guess = QCheckBox("Guess missing arguments, marked as the model's")
        self.to_queue = button("Send to the queue", self._send)
        for title, field in (
            ("Recipe", row(self.method, label("  for"), self.language, None)),
            ("Word links", row(self.links, label("  Minimum pair score"), self.threshold, None)),
            ("Candidates", row(self.need_candidate, button("Edit the list…", self._edit_list), None)),
            (
                "Drop",
                row(
                    self.share,
                    label("of sentences where a listed word is not a connective.  Seed"),
                    self.seed,
                    None,
                ),
            ),
            ("Folder", row(self.folder)),
            ("", row(self.guess)),
        ):
            self.form.addRow(title, field)
        self._build = button("Build", self.start)
        self.lay_out(self.table, row(self._build, self.to_queue, None))
        self.resize(760, 560)
        self.links.activated.connect(
            lambda paper: self.threshold.setValue(
                PAPER_THRESHOLD if paper else current_encoder(project).weak_below
            )
        )
        for box in (self.method, self.language, self.links):
            box.currentIndexChanged.connect(self._forget)
        for number in (self.threshold, self.share, self.seed):
            number.valueChanged.connect(self._forget)
        self.need_candidate.toggled.connect(self._forget)
        self.finished.connect(self._forget)
        self._forget()

    def start(self) -> None:
        self._forget()
        recipe = Recipe(
            threshold=round(self.threshold.value(), 2),
            need_candidate=self.need_candidate.isChecked(),
            drop_share=self.share.value() / 100,
            seed=self.seed.value(),
            paper=self.links.currentData(),
        )
        language = self.language.currentData() or "any language"
        self.say("Building…")
        work = partial(
            building.build, self._project, self._runner, self.method.currentData(), language, recipe
        )
        self._building = self._tasks.start(
            "Building", work, self._show, lambda error: self.say(str(error), problem=True)
        )

    def submit(self) -> None:
        if (built := self.built) is None:
            raise DiscotoolError("Press Build first, to see what would be exported.")
        self._export(
            ExportRequest(
                output=self.folder.path,
                language=built.language,
                subset=built.method,
                built=built,
                guess_arguments=self.guess.isChecked(),
            )
        )

    def _forget(self, *_: object) -> None:
        if self._building:
            self._building.abandon()
        self.built = None
        self.to_queue.setEnabled(False)
        self._lead_to(self._build)
        self.table.fill([], [])
        self.say("Press Build to see how many sentences each step removes.")

    def _show(self, built: Build) -> None:
        self.built, left = built, built.pairs
        rows: list[list[str | int]] = [["Pairs that are not discarded", "", "", left]]
        for step in built.steps:
            left -= step.removed
            rows.append([step.name, step.setting, step.removed, left])
        self.table.fill(["Step", "Setting    ", "Removes    ", "Left    "], rows)
        self.to_queue.setEnabled(bool(built.kept))
        self._lead_to(self.confirm)
        self.say(" ".join([built.summary, *built.warnings]))

    def _lead_to(self, step: QPushButton) -> None:
        for candidate in (self._build, self.confirm):
            candidate.setDefault(candidate is step)

    def _send(self) -> None:
        if self.built:
            self._curate(building.send_to_queue(self._project, self.built))
            self.close()

    def _edit_list(self) -> None:
        if language := self.language.currentData():
            dialog = ListDialog(self, self._project, language)
            dialog.accepted.connect(self._forget)
            dialog.open()


class ListDialog(FormDialog):
    def __init__(self, parent: QWidget, project: ProjectFile, language: str) -> None:
        super().__init__(parent, f"{language_name(language)} Connectives", "Keep")
        self._project, self._language = project, language
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlainText("\n".join(connective_lists.connective_list(project, language)))
        self.say(
            "One to a line, commonest first. They come from the training data and from what you accepted."
        )
        self.lay_out(self.text, row(button("Add from a file…", self._add_file), None))
        self.resize(600, 520)

    def submit(self) -> None:
        connective_lists.set_connective_list(
            self._project, self._language, self.text.toPlainText().split("\n")
        )

    def _add_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "A list with one connective to a line")[0]:
            try:
                self.text.appendPlainText("\n".join(connective_lists.read_list(Path(name))))
            except DiscotoolError as error:
                self.say(str(error), problem=True)
