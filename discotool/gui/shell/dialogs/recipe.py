"""The part of the export dialog for AG and PJ: a recipe's settings, and what each of its steps removes."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QFileDialog,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.recipes import PAPER_THRESHOLD, Recipe, list_name
from discotool.gui.services.change_feed import ChangeFeed
from discotool.gui.services.tasks import Task, Tasks, is_running
from discotool.gui.widgets.basics import Table, button, column, label, language_name, named, row, set_role
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.gui.widgets.table_export import Cells
from discotool.project.file.opening import ProjectFile, get_setting, set_setting
from discotool.project.models.encoders import current_encoder
from discotool.project.pairs import browsing, building, connective_lists, goals
from discotool.project.pairs.building import Build
from discotool.project.runners import Runner

# In milliseconds, how long a build waits for the next key in a field, and for more of the models' output.
_AFTER_A_KEY = 100
_AFTER_THE_MODELS = 2000


class RecipePanel(QWidget):
    """Builds in the background whenever a setting or the project changes."""

    sent = Signal()

    def __init__(
        self,
        project: ProjectFile,
        feed: ChangeFeed,
        tasks: Tasks,
        runner: Runner,
        curate: Callable[[QueueFilter], None],
    ) -> None:
        """`curate` turns to Pairs and shows what passes a filter."""
        super().__init__()
        self._project = project
        self._tasks = tasks
        self._runner = runner
        self._curate = curate
        self._method = ""
        self._language = ""
        self._building: Task | None = None
        self._shown: Build | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._build)
        self._add_fields()
        self.links.activated.connect(lambda: self.threshold.setValue(self._usual_threshold))
        self.links.currentIndexChanged.connect(self._start_afresh)
        for number in (self.threshold, self.share, self.seed):
            number.valueChanged.connect(self._start_afresh)
        for box in (self.need_candidate, self.as_listed):
            box.toggled.connect(self._start_afresh)
        feed.changed.connect(self._follow)

    def _add_fields(self) -> None:
        self.links = choice({"This project's": False, "The paper's (slow)": True}, "Word links")
        self.links.setToolTip(
            "The paper links words with multilingual BERT and itermax, and spares no corrected sentence."
        )
        self.threshold = QDoubleSpinBox(maximum=1, singleStep=0.01)
        self.need_candidate = QCheckBox("Drop sentences with no word from the list of connectives")
        self.share = named(QSpinBox(maximum=100, suffix="%"), "Share to drop")
        self.seed = named(QSpinBox(maximum=10**6), "Seed")
        self._settings = QWidget()
        self._settings.setLayout(
            column(
                row(label("Word links"), self.links, label("  Minimum pair score"), self.threshold, None),
                row(self.need_candidate, button("Edit the list…", self._edit_list), None),
                row(
                    label("Drop"),
                    self.share,
                    label("of those where such a word is no connective.  Seed"),
                    self.seed,
                    None,
                ),
            )
        )
        self.as_listed = QCheckBox()
        self.as_listed.setToolTip(
            "A retrain changes which sentences the recipe picks. Checks describe only those in the list."
        )
        self.table = named(Table(0), "Steps of the recipe")
        # Room for the usual steps, the sentences that they spare, and the header.
        self.table.setMinimumHeight(9 * self.table.verticalHeader().defaultSectionSize())
        self.summary = label(role="quiet", wrap=True)
        self.to_queue = button("Send to the queue", self._send)
        self.to_queue.setToolTip(
            "Makes these pairs a list in Pairs, to review them or measure their quality."
        )
        foot = row(self.summary, self.to_queue)
        foot.setStretch(0, 1)
        self.setLayout(column(self._settings, self.as_listed, self.table, foot))

    @property
    def recipe(self) -> Recipe:
        threshold = round(self.threshold.value(), 2)
        return Recipe(
            threshold=None if threshold == round(self._usual_threshold, 2) else threshold,
            need_candidate=self.need_candidate.isChecked(),
            drop_share=self.share.value() / 100,
            seed=self.seed.value(),
            paper=self.links.currentData(),
            as_listed=self.as_listed.isChecked(),
        )

    @property
    def built(self) -> Build | None:
        """The build on screen, unless a setting or the project has changed since it began."""
        return None if self._timer.isActive() or is_running(self._building) else self._shown

    def show_corpus(self, method: str, language: str) -> None:
        """Shows the steps for this corpus, with its last settings. Without a `method`, the panel hides."""
        self.setHidden(not method)
        if (method, language) == (self._method, self._language):
            return
        self._method = method
        self._language = language
        if method:
            self._recall()
        self._start_afresh()

    def remember(self) -> None:
        set_setting(self._project, self._setting, asdict(replace(self.recipe, as_listed=False)))

    def stop(self) -> None:
        self._method = ""
        self._start_afresh()

    @property
    def _name(self) -> str:
        return list_name(self._method, self._language)

    @property
    def _setting(self) -> str:
        return f"recipe {self._name}"

    @property
    def _usual_threshold(self) -> float:
        return PAPER_THRESHOLD if self.links.currentData() else current_encoder(self._project).weak_below

    def _recall(self) -> None:
        recipe = Recipe(**get_setting(self._project, self._setting) or {})
        self.links.setCurrentIndex(self.links.findData(recipe.paper))
        self.threshold.setValue(self._usual_threshold if recipe.threshold is None else recipe.threshold)
        self.need_candidate.setChecked(recipe.need_candidate)
        self.share.setValue(round(recipe.drop_share * 100))
        self.seed.setValue(recipe.seed)
        has_list = self._name in browsing.list_names(self._project)
        goal = goals.current_goal(self._project)
        self.as_listed.setText(f"Keep to the sentences of “{self._name}” in the queue")
        self.as_listed.setVisible(has_list)
        self.as_listed.setChecked(has_list and goal is not None and goal.picked == self._name)

    def _start_afresh(self, *_: object) -> None:
        if self._building:
            self._building.abandon()
        self._timer.stop()
        self._shown = None
        self._settings.setEnabled(not self.as_listed.isChecked())
        self.to_queue.setEnabled(False)
        self.table.fill([], [])
        if self._method:
            self._say("Building…")
            self._timer.start(_AFTER_A_KEY)

    def _follow(self, changes: Changes) -> None:
        matters = changes.touches(Kind.SUGGESTIONS, Kind.MODELS, Kind.ANNOTATIONS, Kind.DOCUMENTS, Kind.TEXT)
        if matters and self._method and not self._timer.isActive():
            self._timer.start(_AFTER_THE_MODELS)

    def _build(self) -> None:
        # While the models read, a long build would never end if each of their batches began it anew.
        if is_running(self._building):
            self._timer.start(_AFTER_THE_MODELS)
            return
        work = partial(building.build, self._project, self._runner, self._method, self._language, self.recipe)
        self._building = self._tasks.start("Building", work, self._show, self._refuse)

    def _show(self, built: Build) -> None:
        self._shown = built
        self.table.fill(["Step", "Setting  ", "Removes  ", "Left  "], _rows(built))
        self.to_queue.setEnabled(bool(built.kept) and not built.recipe.as_listed)
        self._say(" ".join([built.summary, *built.warnings]))

    def _refuse(self, error: DiscotoolError) -> None:
        self._shown = None
        self.to_queue.setEnabled(False)
        self._say(str(error), "problem")

    def _say(self, text: str, role: str = "quiet") -> None:
        self.summary.setText(text)
        set_role(self.summary, role)

    def _send(self) -> None:
        if self._shown is None:
            return
        try:
            wanted = building.send_to_queue(self._project, self._shown)
        except DiscotoolError as error:
            self._say(str(error), "problem")
            return
        self._curate(wanted)
        self.sent.emit()

    def _edit_list(self) -> None:
        dialog = ListDialog(self, self._project, self._language)
        dialog.accepted.connect(self._start_afresh)
        dialog.open()


def _rows(built: Build) -> list[Cells]:
    left = built.pairs
    rows: list[Cells] = [["Pairs that are not discarded", "", "", left]]
    for step in built.steps:
        left -= step.removed
        rows.append([step.name, step.setting, step.removed, left])
    rows += ([f"Of these: {reason.lower()}", "", "", count] for reason, count in built.spared.items())
    return rows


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
                self.text.appendPlainText("\n".join(connective_lists.read_list(LongPath(name))))
            except DiscotoolError as error:
                self.say(str(error), problem=True)
