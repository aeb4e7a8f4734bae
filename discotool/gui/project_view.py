"""An open project: its workspaces, and the jobs that are started on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.gui.actions import Actions
from discotool.gui.assistant import Assistant
from discotool.gui.dialogs.exporting import ExportDialog
from discotool.gui.dialogs.tagging import TagDialog
from discotool.gui.models_view import ModelsView
from discotool.gui.notice import Notice
from discotool.gui.pairs.workspace import PairsWorkspace
from discotool.gui.retrain_button import RetrainButton
from discotool.gui.statistics_view import StatisticsView
from discotool.gui.tasks import Task, Tasks
from discotool.gui.widgets import column, row
from discotool.project import curating, exporting, importing, tagging, training
from discotool.project.encoders import current_encoder, locate
from discotool.project.inputs import ImportRequest
from discotool.project.opening import ProjectFile, languages
from discotool.project.reports import Report


class ProjectView(QWidget):
    # Which models are in use, for the status bar.
    model_text = Signal(str)

    def __init__(self, db: ProjectFile, actions: Actions, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self.db, self._actions, self._tasks, self._notice = db, actions, tasks, notice
        self._training: Task | None = None
        self._languages: list[str] = []
        self.models_notice = Notice()
        self.assistant = Assistant(db, tasks, self.models_notice)
        self.pairs = PairsWorkspace(db, self.assistant, actions)
        self.models = ModelsView(db, self.assistant, self._restore)
        self.statistics = StatisticsView(db)
        self.retrain = RetrainButton(self.start_retrain)
        self._tabs, self._workspaces = QTabBar(), QStackedWidget()
        self._tabs.setDrawBase(False)
        self._tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for title, workspace in (
            ("Pairs", self.pairs),
            ("Models", self.models),
            ("Statistics", self.statistics),
        ):
            self._tabs.addTab(title)
            self._workspaces.addWidget(workspace)
        bar, parts = QFrame(), row(self._tabs, None, self.retrain)
        parts.setContentsMargins(4, 0, 10, 0)
        bar.setProperty("role", "bar")
        bar.setLayout(parts)
        self.setLayout(column(bar, self._workspaces, self.models_notice, spacing=0))

        self.commands: dict[str, Callable[[], object]] = self.pairs.commands() | {
            "export": lambda: ExportDialog(self, db, self._languages, self.start_export).open(),
            "tag": lambda: TagDialog(self, self._languages, self.start_tagging).open(),
            "retrain": self.retrain.start,
            "suggest": self.assistant.wake,
            "encoder_folder": self.assistant.pick_folder,
            "show_pairs": partial(self._tabs.setCurrentIndex, 0),
            "show_models": partial(self._tabs.setCurrentIndex, 1),
            "show_statistics": partial(self._tabs.setCurrentIndex, 2),
        }
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._soon.timeout.connect(self._refresh_models)
        self._wake = QTimer(self, singleShot=True, interval=50)
        self._wake.timeout.connect(self.assistant.wake)
        self._tabs.currentChanged.connect(self._show_workspace)
        self.pairs.curator.changed.connect(self._refresh_actions)
        self.pairs.curator.edited.connect(self._soon.start)
        self.assistant.changed.connect(self._refresh_workspace)

    def begin(self) -> None:
        self._refresh_actions()
        self._refresh_models()
        self.pairs.focus_text()
        # After the first paint.
        self._wake.start()

    def shut(self) -> None:
        self._soon.stop()
        self._wake.stop()
        self.pairs.shut()
        self.assistant.close()
        self._tasks.wait()
        self.db.close()

    def start_import(self, request: ImportRequest) -> None:
        work = partial(importing.import_paths, self.db, request)
        self._tasks.start("Importing", work, self._imported, self._notice.fail)

    def start_export(self, request: exporting.ExportRequest) -> None:
        work = partial(exporting.export, self.db, request)
        self._tasks.start("Exporting", work, self._notice.report, self._notice.fail)

    def start_tagging(self, request: tagging.TagRequest) -> None:
        work = partial(tagging.tag, self.db, self.assistant.worker, request)
        self._tasks.start("Tagging", work, self._notice.report, self._notice.fail)

    def start_retrain(self, language: str) -> None:
        try:
            if self._training and self._training.running:
                raise DiscotoolError("A retrain is running already.")
            training.require_enough(self.db, language)
            if not locate(current_encoder(self.db)):
                self.assistant.wake()
                raise DiscotoolError("A retrain needs the encoder, which is not on this computer yet.")
        except DiscotoolError as error:
            self._notice.fail(error)
            return
        self._notice.hide()
        work = partial(training.train, self.db, self.assistant.worker, language)
        self._training = self._tasks.start("Retraining", work, self._models_changed, self._not_retrained)
        self._refresh_models()

    def _imported(self, report: Report) -> None:
        self._notice.report(report)
        self._tabs.setCurrentIndex(0)
        self.pairs.show_from(report.first_pair)
        self.assistant.wake()

    def _restore(self, language: str, number: int) -> None:
        self._models_changed(training.restore(self.db, language, number))

    def _models_changed(self, report: Report) -> None:
        self._notice.report(report)
        self.pairs.curator.models_changed()
        self.assistant.wake()

    def _not_retrained(self, error: DiscotoolError) -> None:
        self._notice.fail(error)
        self._refresh_models()

    def _show_workspace(self, index: int) -> None:
        self._workspaces.setCurrentIndex(index)
        self._refresh_actions()
        self._refresh_workspace()
        if index == 0:
            self.pairs.focus_text()

    def _refresh_workspace(self) -> None:
        self._refresh_models()
        for view in (self.models, self.statistics):
            if view is self._workspaces.currentWidget():
                view.refresh()

    def _refresh_actions(self) -> None:
        holding = {"project"}
        for id_ in ("undo", "redo"):
            step = curating.next_step(self.db, redo=id_ == "redo")
            name = step.name.replace("&", "&&")[:70] if step else ""
            self._actions[id_].setText(f"&{id_.capitalize()} {name}".strip())
            holding |= {id_} if step else set()
        self._actions.enable(
            holding | self.pairs.holding() if self._tabs.currentIndex() == 0 else {"project"}
        )
        if self._on_screen() != self._languages[: len(self._on_screen())]:
            self._refresh_models()

    def _on_screen(self) -> list[str]:
        """The languages of the pair on screen, the translation's first."""
        cursor = self.pairs.curator.cursor
        return [side.language for side in reversed(cursor.pair.sides)] if cursor else []

    def _refresh_models(self) -> None:
        shown = self._on_screen()
        self._languages = list(dict.fromkeys([*shown, *languages(self.db)]))
        ready = [training.readiness(self.db, language) for language in self._languages]
        self.retrain.refresh(ready, len(shown), busy=bool(self._training and self._training.running))
        self.model_text.emit("   ".join(_model_text(one) for one in reversed(ready[: len(shown)])))


def _model_text(ready: training.Readiness) -> str:
    if ready.active is None:
        return f"{ready.language}: starter model"
    score = ready.active.report["after"]
    return f"{ready.language}: v{ready.active.number}" + ("" if score is None else f", F1 {score * 100:.1f}")
