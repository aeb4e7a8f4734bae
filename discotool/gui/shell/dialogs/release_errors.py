"""Shows the errors in the annotations before a release, and asks whether to go on."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from discotool.corpus.validation.problems import Problem
from discotool.gui.widgets.basics import button
from discotool.gui.widgets.fields import FormDialog
from discotool.gui.workspaces.search.problem_table import ProblemTable
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted


class ReleaseErrorsDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        project: ProjectFile,
        show_errors: Callable[[], object],
        errors: Sequence[Problem],
        release: Callable[[], object],
    ) -> None:
        super().__init__(parent, "Errors in the Release", "Go to the errors")
        self._show_errors = show_errors
        self._release = release
        self.table = ProblemTable(project)
        self.table.show_problems(errors)
        self.say(
            f"The annotations to release have {counted(len(errors), 'error')}, which no scheme allows. "
            "Nothing is written yet. If you release them as they are, the data card says so."
        )
        # It is not the default button, so that a stray Enter publishes nothing.
        self.add_button(button("Release anyway", self._release_anyway))
        self.lay_out(self.table)
        self.table.left.connect(self.reject)
        self.resize(980, 460)
        self.confirm.setFocus()

    def submit(self) -> None:
        self._show_errors()

    def _release_anyway(self) -> None:
        self.reject()
        self._release()
