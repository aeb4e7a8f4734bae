"""Runs quick retrains, on request or automatically, and thorough trainings in a process of their own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.corpus.progress import Progress
from discotool.gui.services.context import Context
from discotool.gui.services.tasks import Task, is_running
from discotool.gui.widgets.model_changes import ChangesDialog
from discotool.project.file.opening import get_setting, set_setting
from discotool.project.models import versions
from discotool.project.models.encoders import current_encoder, locate
from discotool.project.pairs import browsing
from discotool.project.pairs.goals import Standing
from discotool.project.runners import Runner
from discotool.project.training import retraining, thorough
from discotool.project.worker import Worker

_ON_BULK, _EVERY = "train on bulk-accepted", "retrain every"


class Trainer(QObject):
    # A training has begun or ended, or a setting is different.
    changed = Signal()
    # How an automatic retrain came out. A notice would move the text that the curator is reading.
    said = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._project, self._scheduler, self._tasks = context.project, context.scheduler, context.tasks
        self._notice, self._disputes = context.notice, context.disputes
        self._quick: Task | None = None
        self._thorough: Task | None = None
        self._workers: set[Worker] = set()
        # By language, the count of new sentences at which a retrain was stopped or failed.
        self._given_up: dict[str, int] = {}
        self.on_bulk = bool(get_setting(self._project, _ON_BULK))
        # Retrain automatically after this many newly reviewed sentences: 0 for never, None as a target needs.
        self.every: int | None = get_setting(self._project, _EVERY)

    @property
    def is_retraining(self) -> bool:
        return is_running(self._quick)

    @property
    def fine_tuning(self) -> bool:
        return is_running(self._thorough)

    def set_on_bulk(self, on_bulk: bool) -> None:
        self.on_bulk = on_bulk
        set_setting(self._project, _ON_BULK, on_bulk)
        self.changed.emit()

    def set_every(self, sentences: int | None) -> None:
        self.every = sentences
        set_setting(self._project, _EVERY, sentences)
        self.changed.emit()

    def readiness(self, language: str) -> retraining.Readiness:
        return retraining.readiness(self._project, language, bulk_accepted=self.on_bulk)

    def retrain_if_due(self, ready: Sequence[retraining.Readiness], now: Standing | None) -> None:
        """`now` is the progress towards the target, while the curator is reading for it."""
        if self.every == 0 or not self._scheduler.available:
            return
        for readiness in ready:
            new = readiness.new - self._given_up.get(readiness.language, 0)
            if self.every:
                is_due = new >= self.every and not readiness.missing
            else:
                is_due = retraining.is_due(replace(readiness, new=new), now)
                is_due = is_due and not browsing.waiting_count(self._project)
            if is_due and not self.is_retraining:
                self.retrain(readiness.language, automatic=True)

    def retrain(self, language: str, *, automatic: bool = False) -> None:
        try:
            if self.is_retraining:
                raise DiscotoolError("A retrain is running already.")
            retraining.require_enough(self._project, language, bulk_accepted=self.on_bulk)
            self.require_encoder()
        except DiscotoolError as error:
            self._notice.fail(error)
            return
        if not automatic:
            self._notice.hide()
        self._scheduler.keep_screen(automatic)
        self._given_up[language] = self.readiness(language).new

        def done(report: retraining.Trained) -> None:
            del self._given_up[language]
            if automatic:
                self.said.emit(f"Retrained by itself: {report.headline}")
                self.changed.emit()
            else:
                self._done(report)

        def failed(error: DiscotoolError) -> None:
            self._scheduler.keep_screen(False)
            if automatic and not self.every:
                self.said.emit(f"Not retrained. {error}")
                self.changed.emit()
            else:
                self._failed(partial(self.retrain, language, automatic=automatic), error)

        work = partial(
            retraining.train,
            self._project,
            self._scheduler.worker,
            language,
            bulk_accepted=self.on_bulk,
            prefer=self._disputes.prefer,
            automatic=automatic,
        )
        self._quick = self._tasks.start("Retraining", work, done, failed)
        self.changed.emit()

    def fine_tune(self, request: thorough.Request) -> None:
        if self.fine_tuning:
            raise DiscotoolError("A thorough training is running already.")
        self.require_encoder()
        work = self.apart(
            lambda runner, progress: thorough.train(
                self._project, runner, request, progress, prefer=self._disputes.prefer
            )
        )
        self._thorough = self._tasks.start("Fine-tuning", work, self._done, partial(self._stopped, request))
        self.changed.emit()

    def apart(self, work: Callable[[Runner, Progress], object]) -> Callable[[Progress], object]:
        """Wraps `work` to run in a process of its own, whose memory is given back when the work ends."""

        def in_own_process(progress: Progress) -> object:
            worker = Worker()
            self._workers.add(worker)
            try:
                return work(worker, progress)
            finally:
                worker.close()
                self._workers.discard(worker)

        return in_own_process

    def require_encoder(self) -> None:
        if not locate(current_encoder(self._project)):
            self._scheduler.wake()
            raise DiscotoolError("A retrain needs the encoder, which is not on this computer yet.")

    def close(self) -> None:
        for worker in list(self._workers):
            worker.close()

    def _done(self, report: retraining.Trained) -> None:
        each = (report, *report.others)
        reports = {trained.name: trained.training for trained in each}
        notes = [note for note in (*report.warnings, report.pruned) if note]
        choices: dict[str, Callable[[], object]] = {
            "Show what changed": lambda: ChangesDialog(self._notice, reports, notes).open()
        }
        if held_back := [trained for trained in each if not trained.training.promoted]:
            choices["Use it anyway"] = partial(self._use, held_back)
        self._notice.say(report.headline, choices, problem=bool(held_back))
        self.changed.emit()

    def _use(self, held_back: Sequence[retraining.Trained]) -> None:
        try:
            used = [versions.use(self._project, held.training.language, held.number) for held in held_back]
            self._notice.say(" ".join(report.summary for report in used))
        except DiscotoolError as error:
            self._notice.fail(error)
        self.changed.emit()

    def _failed(self, again: Callable[[], object], error: DiscotoolError) -> None:
        self._disputes.fail_or_ask(again, error)
        self.changed.emit()

    def _stopped(self, request: thorough.Request, error: DiscotoolError) -> None:
        self._failed(partial(self.fine_tune, request), error)
        if isinstance(error, Cancelled):
            self._notice.say("Thorough training is stopped. Resume it under Models, in Thorough training.")
