"""Looks after the open file: backs it up, checks it, and notices when another program writes to it."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from discotool.corpus.errors import DiscotoolError
from discotool.gui.services.change_feed import ChangeFeed
from discotool.gui.services.tasks import Job, Task, Tasks, is_running
from discotool.gui.widgets.notice import Notice
from discotool.project import checking, history
from discotool.project.file import backing_up
from discotool.project.file.opening import ProjectFile

_WATCH_MS, _FIRST_BACKUP_MS, _BACKUP_MS = 1000, 20_000, 60_000
_BACKING_UP = "the automatic backup"


class FileMonitor(QObject):
    def __init__(self, project: ProjectFile, feed: ChangeFeed, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self._project, self._feed, self._tasks, self._notice = project, feed, tasks, notice
        self._sweeping: Task | None = None
        self._backing_up: Task | None = None
        self.commands: dict[str, Callable[[], object]] = {
            "back_up": partial(self._start, "Backing up", partial(backing_up.back_up, project, "by request")),
            "check": partial(self._start, "Checking", partial(checking.check, project)),
        }
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._back_up_if_due)
        self._watch.start()
        self.timer.start(_FIRST_BACKUP_MS)

    def _start(self, title: str, work: Job) -> None:
        self._tasks.start(title, work, self._notice.report, self._notice.fail)

    def _look(self) -> None:
        # A dialog holds on to what it showed, so its edit must still be refused if that is out of date.
        busy = QApplication.activeModalWidget() or self._tasks.is_waiting
        if not busy and (changes := self._project.catch_up()):
            start = time.monotonic()
            self._feed.changed.emit(changes)
            # A command may write for hours, and reading a large project anew must not fill that time.
            self._watch.setInterval(max(_WATCH_MS, int(20_000 * (time.monotonic() - start))))
        elif self._watch.interval() != _WATCH_MS:
            self._watch.setInterval(_WATCH_MS)

    def _back_up_if_due(self) -> None:
        self.timer.start(_BACKUP_MS)
        if not is_running(self._sweeping):
            # A full disk is reported by the next edit.
            self._sweeping = self._tasks.start(
                "", partial(history.sweep, self._project), lambda _: None, lambda _: None
            )
        if not is_running(self._backing_up) and backing_up.is_due(self._project):
            work = partial(backing_up.back_up, self._project, "automatic")
            self._backing_up = self._tasks.start("", work, self._backed_up, self._not_backed_up)

    def _backed_up(self, _: object) -> None:
        self._notice.withdraw(_BACKING_UP)

    def _not_backed_up(self, error: DiscotoolError) -> None:
        self._notice.fail_while(_BACKING_UP, error)
        self.timer.start(backing_up.INTERVAL_SECONDS * 1000)
