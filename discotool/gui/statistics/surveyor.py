"""Reads the annotations for the statistics in the background, and again only after they change."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.gui.tasks import Task, Tasks
from discotool.project import surveying
from discotool.project.opening import ProjectFile
from discotool.project.surveying import Survey
from discotool.project.team import annotators

_LIBRARIES = "matplotlib.figure", "matplotlib.backends.backend_agg", "sklearn.metrics"


class Surveyor:
    def __init__(self, db: ProjectFile, tasks: Tasks) -> None:
        self.db, self._tasks = db, tasks
        self._known: tuple[object, Survey] | None = None
        self._task: Task | None = None

    def ask(
        self,
        work: Callable[[Survey, Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[DiscotoolError], object],
    ) -> None:
        """Takes the place of an earlier question."""
        if self._task:
            self._task.abandon()
        self._task = self._tasks.start(
            "Counting", lambda progress: work(self._survey(progress), progress), done, failed
        )

    def load_libraries(self) -> None:
        """They take a second each, which the reader of the first page need not wait for."""
        if missing := [name for name in _LIBRARIES if name not in sys.modules]:
            self._tasks.start("", lambda _: list(map(import_module, missing)), lambda _: None, lambda _: None)

    def _survey(self, progress: Progress) -> Survey:
        state, known = annotators.state(self.db), self._known
        if known is None or known[0] != state:
            known = self._known = state, surveying.survey(self.db, progress)
        return known[1]
