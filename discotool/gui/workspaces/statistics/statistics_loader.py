"""Reads the annotations for the statistics in the background, and again only after they change."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.gui.services.tasks import Task, Tasks
from discotool.project.documents.narrowing import Narrowing
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.statistics import surveying
from discotool.project.statistics.surveying import Survey

_LIBRARIES = "matplotlib.figure", "matplotlib.backends.backend_agg"


class StatisticsLoader:
    def __init__(self, project: ProjectFile, tasks: Tasks, narrowing: Callable[[], Narrowing]) -> None:
        self.project, self._tasks, self.narrowing = project, tasks, narrowing
        self._known: tuple[object, Survey] | None = None
        self._task: Task | None = None
        self._loading: Task | None = None

    def ask(
        self,
        work: Callable[[Survey, Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[DiscotoolError], object],
    ) -> None:
        """Runs `work` on the survey in the background, and abandons any earlier work that is not done."""
        if self._task:
            self._task.abandon()
        narrowing = self.narrowing()

        def answer(progress: Progress) -> Any:
            survey = replace(self._survey(progress), within=narrowing.ids(self.project))
            # Two threads that import one library can each find it half made.
            if self._loading:
                self._loading.thread_.join()
            return work(survey, progress)

        self._task = self._tasks.start("Counting", answer, done, failed)

    def load_libraries(self) -> None:
        """Imports the libraries for charts and kappa in the background, since each takes a second."""
        if not self._loading:
            self._loading = self._tasks.start(
                "", lambda _: list(map(import_module, _LIBRARIES)), lambda _: None, lambda _: None
            )

    def _survey(self, progress: Progress) -> Survey:
        state, known = annotators.state(self.project), self._known
        if known is None or known[0] != state:
            known = self._known = state, surveying.survey(self.project, progress)
        return known[1]
