"""Long jobs in threads, with their progress and a Stop button in the status bar."""

import sys
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from discotool.corpus.disk.sharing import explained
from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.corpus.progress import Progress
from discotool.gui.widgets.basics import button, label, row
from discotool.project import faults

Job = Callable[[Progress], Any]
T = TypeVar("T")


class Task(QObject):
    """Calls `done` or `failed` once, in the window's thread."""

    _ended = Signal(object)

    def __init__(
        self, work: Job, done: Callable[[Any], object], failed: Callable[[DiscotoolError], object]
    ) -> None:
        super().__init__()
        self.report = "", 0, 0
        self.running = True
        self._done, self._failed = done, failed
        self._cancelled = False
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        self.thread_ = threading.Thread(target=self._run, args=(work,), daemon=True)
        self.thread_.start()

    def cancel(self) -> None:
        self._cancelled = True

    def abandon(self) -> None:
        """Cancels, and calls neither callback."""
        self.cancel()
        self.running = False

    def _progress(self, stage: str, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self.report = stage, done, total

    def _run(self, work: Job) -> None:
        try:
            outcome = work(self._progress)
        except DiscotoolError as error:
            outcome = error
        except OSError as error:
            outcome = explained(error)
        except Exception as error:
            outcome = error
        self._ended.emit(outcome)

    def _finish(self, outcome: Any) -> None:
        if self.running:
            self.running = False
            if isinstance(outcome, Exception) and not isinstance(outcome, DiscotoolError):
                sys.excepthook(type(outcome), outcome, outcome.__traceback__)
                outcome = DiscotoolError(faults.summary(outcome))
            (self._failed if isinstance(outcome, DiscotoolError) else self._done)(outcome)


def is_running(task: Task | None) -> bool:
    return task is not None and task.running


class _Meter(QWidget):
    def __init__(self, title: str, task: Task, stop: Callable[[], None] | None) -> None:
        super().__init__()
        self._title, self._task = title, task
        self._text, self._bar = label(title, "quiet"), QProgressBar()
        self._bar.setFixedWidth(110)
        self._bar.setTextVisible(False)
        self._since = "", 0, 0.0
        self.setLayout(row(self._text, self._bar, *([button("Stop", stop, focus=False)] if stop else [])))

    def refresh(self) -> None:
        stage, done, total = self._task.report
        if stage != self._since[0] or not self._since[1]:
            self._since = stage, done, time.monotonic()
        text = stage or self._title
        if total and total != 100:
            text += f" {done:,} of {total:,}"
        elapsed, advanced = time.monotonic() - self._since[2], done - self._since[1]
        if elapsed > 3 and advanced > 0:
            left = (total - done) * elapsed / advanced
            text += f", {advanced / elapsed:,.0f} a second" if total != 100 and advanced > elapsed else ""
            text += f", {left / 60:.0f} min left" if left > 60 else f", {left:.0f} s left"
        self._text.setText(text)
        self._bar.setRange(0, total)
        self._bar.setValue(done)


class Tasks(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._meters: dict[Task, _Meter | None] = {}
        # Whether one long step has the project, so that whoever reads it now would freeze the window.
        self.is_waiting = False
        self._row = row(spacing=18)
        self.setLayout(self._row)
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._refresh)

    @property
    def idle(self) -> bool:
        return not any(task.running for task in self._meters)

    def start(
        self,
        title: str,
        work: Job,
        done: Callable[[Any], object],
        failed: Callable[[DiscotoolError], object],
        stop: Callable[[], None] | None = None,
        *,
        stoppable: bool = True,
    ) -> Task:
        """A task without a title runs unseen."""
        task = Task(work, done, failed)
        meter = self._meters[task] = (
            _Meter(title, task, (stop or task.cancel) if stoppable else None) if title else None
        )
        if meter:
            self._row.addWidget(meter)
        self._timer.start()
        self._refresh()
        return task

    def wait_for(self, title: str, work: Callable[[], T]) -> T:
        """Runs one long step in a thread. The window is painted meanwhile, and keys wait until it is done."""
        loop, outcome = QEventLoop(), list[Any]()

        def end(result: Any) -> None:
            outcome.append(result)
            loop.quit()

        self.start(title, lambda _: work(), end, end, stoppable=False)
        self.is_waiting = True
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self.is_waiting = False
        # Quitting the application ends the loop early.
        result = outcome[0] if outcome else Cancelled()
        if isinstance(result, DiscotoolError):
            raise result
        return cast(T, result)

    def abandon_all(self) -> None:
        for task in self._meters:
            task.abandon()

    def wait(self) -> None:
        """Waits for the threads to end. A stalled download cannot be hurried, so the wait is bounded."""
        for task in self._meters:
            task.thread_.join(10)
        self._refresh()

    def _refresh(self) -> None:
        for task, meter in list(self._meters.items()):
            if meter and task.running:
                meter.refresh()
            elif meter:
                meter.hide()
                meter.deleteLater()
                self._meters[task] = None
            if not task.running and not task.thread_.is_alive():
                del self._meters[task]
        if not self._meters:
            self._timer.stop()
