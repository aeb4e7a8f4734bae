"""The project's one validator, and the decisions on problems that Talk and Search both offer."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from discotool.corpus.changes import Changes
from discotool.corpus.validation.problems import Problem
from discotool.gui.services.change_feed import ChangeFeed
from discotool.gui.services.tasks import Tasks
from discotool.gui.widgets.problem_rows import DismissDialog
from discotool.project.file.opening import ProjectFile
from discotool.project.validation import deciding
from discotool.project.validation.validating import Validator


class Problems:
    def __init__(self, project: ProjectFile, feed: ChangeFeed, tasks: Tasks) -> None:
        """Make it before the workspaces, so that it learns of a change before they ask it again."""
        self._project = project
        self._tasks = tasks
        self._last_reason = ""
        self.validator = Validator(project)
        feed.changed.connect(self.validator.notice)

    def mend(self, problems: Sequence[Problem]) -> Changes | None:
        work = partial(deciding.mend, self._project, problems)
        return self._tasks.wait_for("Mending", work) if len(problems) > 1 else work()

    def ask_to_dismiss(
        self, parent: QWidget, problems: Sequence[Problem], done: Callable[[Changes | None], object]
    ) -> None:
        def dismiss(reason: str) -> None:
            changes = deciding.dismiss(self._project, problems, reason)
            self._last_reason = reason
            done(changes)

        deciding.require_warnings(problems)
        DismissDialog(parent, problems, self._last_reason, dismiss).open()
