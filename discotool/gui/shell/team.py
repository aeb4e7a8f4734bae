"""Who is annotating, shown beside the tabs; and the commands for a team's files."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD
from discotool.gui import preferences
from discotool.gui.actions.keys import follow, keyed
from discotool.gui.services.context import Context
from discotool.gui.shell.dialogs.handing_out import HandOutDialog
from discotool.gui.shell.dialogs.merging import MergeDialog
from discotool.gui.shell.dialogs.team import AnnotatorDialog, FeedbackDialog
from discotool.gui.widgets.basics import button, row, set_role
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.project.file import annotators
from discotool.project.reports import Report


class Team(QWidget):
    # The name was entered, so the keyboard's focus can go back to the text.
    answered = Signal()
    said = Signal(str, bool)

    def __init__(self, context: Context, controller: PairsController) -> None:
        super().__init__()
        project, tasks = context.project, context.tasks
        self._project, self._tasks, self._notice = project, tasks, context.notice
        self.commands: dict[str, Callable[[], object]] = {
            "annotator": lambda: AnnotatorDialog(self, project, self.work_as, self._rename).open(),
            "hand_out": lambda: HandOutDialog(
                self, project, controller.queue.ids, controller.row, self._start
            ).open(),
            "merge": lambda: MergeDialog(self, project, tasks, self._start).open(),
            "feedback": lambda: FeedbackDialog(self, project, self._start).open(),
            "gold": self._toggle_gold,
        }
        self.button = button("", self._choose_own, focus=False)
        self.gold = button("Gold", context.actions["gold"].trigger, focus=False)
        follow(
            self,
            lambda: self.gold.setToolTip(keyed("Show and edit the gold as it would be exported ({gold})")),
        )
        self.question = QLineEdit(placeholderText="Your name, then Enter")
        self.question.setToolTip("Your annotations carry it. You are asked only once.")
        self.question.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.question.setFixedWidth(170)
        self.question.returnPressed.connect(self._answer)
        self.setLayout(row(self.question, self.button, self.gold, spacing=4))
        if (
            annotators.is_unnamed(project)
            and (name := preferences.name())
            and name not in annotators.with_work(project)
        ):
            annotators.rename(project, name)
        self.refresh()
        context.feed.changed.connect(self._follow)

    def refresh(self) -> None:
        """Shows whose layer is open. A lone annotator who has given a name sees no buttons."""
        project = self._project
        me = annotators.person(project)
        blind = annotators.is_blind(project)
        in_gold = self._is_in_gold
        is_team = bool(set(annotators.with_work(project)) - {me})
        has_feedback = annotators.has_feedback(project)
        has_gold = (is_team or in_gold) and not (blind or has_feedback)
        self.question.setVisible(annotators.is_unnamed(project) and not preferences.name())
        self.button.setText(f"{me[:24]}{', blind' if blind and not has_feedback else ''}".replace("&", "&&"))
        self.button.setToolTip("Go back to your own work" if in_gold else "Change the annotator")
        self.button.setVisible(blind or is_team or in_gold)
        self.gold.setVisible(has_gold and me != GOLD)
        for layer_button, is_shown in ((self.button, not in_gold), (self.gold, in_gold)):
            set_role(layer_button, "primary" if is_shown and has_gold else "")

    def work_as(self, name: str) -> None:
        self._tasks.wait_for(
            "Turning to the gold" if name == GOLD else "Changing the annotator",
            partial(annotators.work_as, self._project, name),
        )

    def show_gold(self) -> None:
        if not self._is_in_gold:
            self.work_as(GOLD)
            self.said.emit(
                keyed("This is the gold, as it would be exported. {gold} goes back to your own work."), False
            )

    @property
    def _is_in_gold(self) -> bool:
        return annotators.current(self._project) == GOLD

    def _toggle_gold(self) -> None:
        if self._is_in_gold:
            self.work_as(me := annotators.person(self._project))
            self.said.emit(f"This is {me}'s own work.", False)
        else:
            self.show_gold()

    def _choose_own(self) -> None:
        is_away = annotators.current(self._project) != annotators.person(self._project)
        (self._toggle_gold if is_away else self.commands["annotator"])()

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
