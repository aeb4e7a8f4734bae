"""Keeps the estimate and the riskiest order current, in the background."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Order, QueueFilter
from discotool.corpus.progress import Progress
from discotool.gui.services.tasks import Task, Tasks, is_running
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import goals
from discotool.project.pairs.goals import Standing

# In milliseconds. Keys wait while the project is counted, so a slower count is followed by a longer rest.
_SOONEST, _REST_FOR_EACH = 200, 15


class GoalTracker(QObject):
    changed = Signal()
    # A filter, and its pairs in their new order.
    ordered = Signal(object, object)
    failed = Signal(object)

    def __init__(self, project: ProjectFile, tasks: Tasks, shown: Callable[[], QueueFilter]) -> None:
        super().__init__()
        self._project, self._tasks, self._shown = project, tasks, shown
        self.goal = goals.current_goal(project)
        self.standing: Standing | None = None
        self._task: Task | None = None
        self._soon = QTimer(self, singleShot=True)
        self._rest = _SOONEST
        self._soon.timeout.connect(self._count)

    def renew_soon(self) -> None:
        if (self.goal or self._shown().order == Order.RISKIEST) and not self._soon.isActive():
            self._soon.start(self._rest)

    def renew_now(self) -> None:
        """Reads the goal again and waits for its estimate."""
        self.stop()
        self.goal = goals.current_goal(self._project)
        self.standing = self._tasks.wait_for("Estimating", lambda: goals.standing(self._project))
        self.changed.emit()

    def start_afresh(self) -> None:
        """Reads the goal again, and shows no estimate until one has been made for it."""
        self.stop()
        self.goal = goals.current_goal(self._project)
        if self.standing and self.standing.goal != self.goal:
            self.standing = None
        self._rest = _SOONEST
        self.renew_soon()

    def stop(self) -> None:
        self._soon.stop()
        if self._task:
            self._task.abandon()

    def _count(self) -> None:
        if is_running(self._task) or self._tasks.is_waiting:
            self._soon.start(self._rest)
            return
        wanted, started = self._shown(), time.monotonic()

        def work(_: Progress) -> tuple[Standing | None, list[int] | None]:
            standing = goals.standing(self._project)
            is_by_risk = wanted.order == Order.RISKIEST
            return standing, goals.by_risk(self._project, wanted, standing) if is_by_risk else None

        def done(found: tuple[Standing | None, list[int] | None]) -> None:
            spent = int((time.monotonic() - started) * 1000)
            self._rest = max(_SOONEST, (spent - _SOONEST) * _REST_FOR_EACH)
            self.standing, ids = found
            self.goal = self.standing.goal if self.standing else None
            if ids is not None:
                self.ordered.emit(wanted, ids)
            self.changed.emit()

        def failed(error: DiscotoolError) -> None:
            self.standing = None
            self.failed.emit(error)
            self.changed.emit()

        self._task = self._tasks.start("", work, done, failed)
