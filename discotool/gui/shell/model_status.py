"""Keeps the retrain button and the status bar's line about the models current."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from discotool.corpus.changes import Changes
from discotool.corpus.training.report import CONNECTIVES
from discotool.gui.services.context import Context
from discotool.gui.services.trainer import Trainer
from discotool.gui.shell.retrain_button import RetrainButton
from discotool.project.file.opening import languages
from discotool.project.models import outcomes
from discotool.project.pairs.goals import Standing
from discotool.project.training import retraining


class ModelStatus(QObject):
    said = Signal(str)

    def __init__(
        self,
        context: Context,
        trainer: Trainer,
        button: RetrainButton,
        on_screen: Callable[[], list[str]],
        standing: Callable[[], Standing | None],
    ) -> None:
        super().__init__()
        self._project = context.project
        self._trainer = trainer
        self._button = button
        self._on_screen = on_screen
        self._standing = standing
        self._ready: list[retraining.Readiness] = []
        # The project's, those on screen first.
        self.languages: list[str] = []
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._soon.timeout.connect(self.refresh)
        context.feed.changed.connect(self._follow)
        context.scheduler.changed.connect(self.refresh)
        trainer.changed.connect(self.refresh)

    def refresh(self) -> None:
        shown = self._on_screen()
        self.languages = list(dict.fromkeys([*shown, *languages(self._project)]))
        self._ready = list(map(self._trainer.readiness, self.languages))
        self._button.refresh(self._ready, len(shown), busy=self._trainer.is_retraining)
        self.said.emit("   ".join(_text(readiness) for readiness in reversed(self._ready[: len(shown)])))
        self.retrain_if_due()

    def retrain_if_due(self) -> None:
        self._trainer.retrain_if_due(self._ready, self._standing())

    def notice_screen(self) -> None:
        if (shown := self._on_screen()) != self.languages[: len(shown)]:
            self.refresh()

    def _follow(self, changes: Changes) -> None:
        if not changes.is_only_suggestions:
            self._soon.start()


def _text(ready: retraining.Readiness) -> str:
    if ready.active is None:
        return f"{ready.language}: starter model"
    name = f"{ready.language}: v{ready.active.number}"
    compared = outcomes.scores(ready.active.report, CONNECTIVES)
    if compared is None or compared[1].scope.cases < outcomes.ROUGH_BELOW:
        return name
    return f"{name}, {replace(compared[1], name='F1')}"
