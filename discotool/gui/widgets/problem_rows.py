"""What the lists of problems share: their cells, their selection, and the question for a reason."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.corpus.validation.problems import Problem
from discotool.gui.widgets.fields import FormDialog
from discotool.project.reports import counted


def described(problem: Problem) -> str:
    """Returns the message, with the reason if it was dismissed."""
    reasons = (f"Dismissed by {dismissal.by}: {dismissal.reason}" for dismissal in problem.dismissals)
    return ". ".join([problem.message, *reasons])


def mend_title(problem: Problem) -> str:
    return problem.mend.title if problem.mend else ""


def mendable_like(chosen: Problem | None, problems: Sequence[Problem]) -> list[Problem]:
    """Returns the problems of the same rule that have a mend."""
    return [problem for problem in problems if chosen and problem.rule == chosen.rule and problem.mend]


def row_to_keep(current: Problem | None, row: int, problems: Sequence[Problem]) -> int:
    """Returns the row of the `current` problem in a new list. If it is gone, its place is kept."""
    same = (number for number, problem in enumerate(problems) if current and problem.key == current.key)
    return next(same, min(row, len(problems) - 1))


class DismissDialog(FormDialog):
    def __init__(
        self, parent: QWidget, problems: Sequence[Problem], last_reason: str, dismiss: Callable[[str], object]
    ) -> None:
        super().__init__(parent, f"Dismiss {counted(len(problems), 'Warning')}", "Dismiss")
        self._dismiss = dismiss
        self.reason = QLineEdit(last_reason, placeholderText="Why it is right as it is")
        self.reason.selectAll()
        self.form.addRow("Reason", self.reason)
        more = f", and {len(problems) - 1:,} more" if len(problems) > 1 else ""
        self.say(f"{problems[0].message}{more}. The whole team sees your reason.")
        self.lay_out(None)

    def submit(self) -> None:
        self._dismiss(self.reason.text())
