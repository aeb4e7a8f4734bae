"""Who is annotating, shown beside the tabs; and the commands for a team's files."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD
from discotool.gui.services import preferences
from discotool.gui.services.context import Context
from discotool.gui.shell.dialogs.team import AnnotatorDialog, HandOutDialog, MergeDialog
from discotool.gui.widgets.basics import button, row, set_role
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.project.reports import Report
from discotool.project.team import annotators


class Team(QWidget):
    # The keyboard can go back to the text.
    answered = Signal()

    def __init__(self, context: Context, controller: PairsController) -> None:
        super().__init__()
        project, tasks = context.project, context.tasks
        self._project, self._tasks, self._notice = project, tasks, context.notice
        # Who to go back to after editing the gold.
        self._adjudicator: str | None = None
        self.commands: dict[str, Callable[[], object]] = {
            "annotator": lambda: AnnotatorDialog(self, project, self.work_as, self._rename).open(),
            "hand_out": lambda: HandOutDialog(
                self, project, controller.queue.ids, controller.row, self._start
            ).open(),
            "merge": lambda: MergeDialog(self, project, tasks, self._start).open(),
        }
        self.button = button("", self.commands["annotator"], focus=False)
        self.question = QLineEdit(placeholderText="Your name, then Enter")
        self.question.setToolTip("Your annotations carry it. You are asked only once.")
        self.question.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.question.setFixedWidth(170)
        self.question.returnPressed.connect(self._answer)
        self.setLayout(row(self.question, self.button))
        if (
            annotators.is_unnamed(project)
            and (name := preferences.name())
            and name not in annotators.with_work(project)
        ):
            annotators.rename(project, name)
        self.refresh()
        context.feed.changed.connect(self._follow)

    def refresh(self) -> None:
        """A lone annotator who has given a name sees nothing of this."""
        me, blind = annotators.current(self._project), annotators.is_blind(self._project)
        self.question.setVisible(annotators.is_unnamed(self._project) and not preferences.name())
        self.button.setText(
            ("Editing the gold" if me == GOLD else f"{me[:24]}{', blind' * blind}").replace("&", "&&")
        )
        self.button.setVisible(blind or me == GOLD or bool(set(annotators.with_work(self._project)) - {me}))
        set_role(self.button, "primary" if me == GOLD else "")

    def work_as(self, name: str) -> None:
        self._adjudicator = None
        annotators.work_as(self._project, name)

    def edit_gold(self) -> None:
        me = annotators.current(self._project)
        self.work_as(GOLD)
        self._adjudicator = me

    def leave_gold(self) -> None:
        if self._adjudicator:
            self.work_as(self._adjudicator)

    def _rename(self, name: str) -> None:
        annotators.rename(self._project, name)

    def _answer(self) -> None:
        try:
            self._rename(self.question.text())
        except DiscotoolError as error:
            self._notice.fail(error)
        else:
            preferences.set_name(annotators.current(self._project))
            self.refresh()
            self.answered.emit()

    def _start(self, title: str, work: Callable[[Progress], Report]) -> None:
        self._tasks.start(title, work, self._done, self._notice.fail)

    def _done(self, report: Report) -> None:
        self._notice.report(report)
        self.refresh()

    def _follow(self, changes: Changes) -> None:
        if changes.touches(Kind.ANNOTATORS, Kind.DOCUMENTS) or changes.is_replay:
            self.refresh()
