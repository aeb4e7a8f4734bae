"""The list under a talk of what the rules find in it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import GOLD
from discotool.corpus.validation.problems import Problem, Validation
from discotool.gui.actions.keys import key_name, keyed, with_key
from discotool.gui.services.context import Context
from discotool.gui.services.tasks import Task, is_running
from discotool.gui.widgets.basics import button, row
from discotool.gui.widgets.list_table import ListTable
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.widgets.problem_rows import mend_title, mendable_like, row_to_keep
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.project.file import annotators
from discotool.project.talks.talk_views import TalkSide

# How many characters are shown from a problem's place onward.
_CONTEXT = 80
_ACTIONS = "talk.mend", "talk.mend_all", "talk.dismiss"


class ProblemList(ListTable):
    """The talk is checked in a thread, a moment after the last edit.

    The rules that compare it with other documents must read those, so they wait until the list is in view.
    """

    counted = Signal(int)

    def __init__(self, controller: TalkController, context: Context) -> None:
        super().__init__({"Level": 70, "Problem": 0, "Text": 220, "Mend": 190}, self._cells)
        self._controller = controller
        self._tasks = context.tasks
        self._service = context.problems
        self._talk_side: TalkSide | None = None
        self._text = ""
        self._is_in_view = False
        self._checking: Task | None = None
        self._later = QTimer(self, singleShot=True, interval=400)
        self._later.timeout.connect(self._check)
        self._empty = Placeholder(self, "")
        self.addActions([context.actions[id_] for id_ in _ACTIONS])
        self._mend, self._mend_all, self._dismiss = (
            button(title, context.actions[id_].trigger, "bare", focus=False)
            for title, id_ in zip(("Mend", "", "Dismiss…"), _ACTIONS, strict=True)
        )
        self.buttons = QWidget()
        self.buttons.setLayout(
            row(with_key(self._mend, "talk.mend"), self._mend_all, with_key(self._dismiss, "talk.dismiss"))
        )
        self.selectionModel().selectionChanged.connect(self._offer)
        self.opened.connect(lambda problem: controller.perform(partial(self._go_to, problem)))
        self._offer()

    @property
    def current(self) -> Problem | None:
        selected = self.selectionModel().selectedRows()
        return self.rows[selected[0].row()] if selected else None

    def by_action(self) -> dict[str, Callable[[], object]]:
        return {
            "mend": lambda: self._mend_them([self._chosen]),
            "mend_all": lambda: self._mend_them(mendable_like(self._chosen, self.rows)),
            "dismiss": self._ask_to_dismiss,
        }

    def in_view(self) -> Sequence[object]:
        return [self.current.key] if self.current and self._has_the_keys else []

    def refresh(self, *, is_in_view: bool) -> None:
        cursor = self._controller.cursor
        has_come_into_view = is_in_view and not self._is_in_view
        self._is_in_view = is_in_view
        self.buttons.setVisible(is_in_view)
        if cursor and (cursor.talk_side is not self._talk_side or has_come_into_view):
            if self._talk_side and self._talk_side.talk.id != cursor.talk.id:
                self._empty.setText("")
                self._list([])
            self._talk_side = cursor.talk_side
            self.shut()
            self._later.start()
        self._point_at_the_focus()

    def check_now(self) -> None:
        """Lists at once what needs no other document, if the list is behind the last edit."""
        if self._later.isActive() or is_running(self._checking):
            self._show(self._checker(compare=False)(silent))
            self._check()

    def shut(self) -> None:
        self._later.stop()
        if self._checking:
            self._checking.abandon()

    @property
    def _has_the_keys(self) -> bool:
        """Unlike `hasFocus`, this holds under the dialog that asks for a reason too."""
        return self.window().focusWidget() is self

    @property
    def _chosen(self) -> Problem:
        if not (self._is_in_view and self.current):
            raise DiscotoolError(keyed("Choose a problem in the list first. {talk.problems} goes there."))
        return self.current

    def _checker(self, *, compare: bool) -> Callable[[Progress], Validation]:
        cursor = self._controller.here
        talk = cursor.talk
        scheme = cursor.talk_view.scheme
        validator = self._service.validator
        if not compare:
            return lambda _: validator.validate_alone(talk, scheme)
        name = annotators.current(self._controller.project)
        return partial(validator.validate, None if name == GOLD else name, [talk.id], shown=talk)

    def _check(self) -> None:
        self.shut()
        if self._controller.cursor:
            work = self._checker(compare=self._is_in_view)
            self._checking = self._tasks.start("", work, self._show, self._fail)

    def _fail(self, error: DiscotoolError) -> None:
        self._controller.said.emit(str(error), True)

    def _show(self, validation: Validation) -> None:
        if cursor := self._controller.cursor:
            self._text = cursor.talk.text
            self._empty.setText("The rules found nothing in this talk.")
            self._list(validation.problems)

    def _list(self, problems: Sequence[Problem]) -> None:
        kept = row_to_keep(self.current, self.currentIndex().row(), problems)
        self.fill(problems)
        if self._has_the_keys:
            self.selectRow(max(0, kept))
        self._point_at_the_focus()
        self._offer()
        self.counted.emit(len(problems))

    def _point_at_the_focus(self) -> None:
        """While the keys are with the text, they act on the problem of the relation in focus."""
        cursor = self._controller.cursor
        if self._has_the_keys or not (cursor and self._is_in_view):
            return
        focus = cursor.focus
        at = cursor.selection.piece[0]

        def is_here(problem: Problem) -> bool:
            if problem.item:
                return focus is not None and focus.is_stored and focus.id == problem.relation_id
            return problem.start == (focus.relation.anchor[0] if focus else at)

        if not (self.current and is_here(self.current)):
            self.point_at(next(filter(is_here, self.rows), None))

    def _offer(self, *_: object) -> None:
        current = self.current
        alike = mendable_like(current, self.rows)
        self._mend.setEnabled(bool(current and current.mend))
        self._mend_all.setText(f"Mend all {len(alike):,} ({key_name('talk.mend_all')})")
        self._mend_all.setVisible(len(alike) > 1)
        self._dismiss.setEnabled(bool(current and not current.is_error))

    def _go_to(self, problem: Problem) -> None:
        self._controller.show_place(problem.document_id, problem.span[0], problem.relation_id)

    def _mend_them(self, problems: Sequence[Problem]) -> None:
        self._go_on(problems, self._service.mend(problems))

    def _ask_to_dismiss(self) -> None:
        problems = [self._chosen]
        self._service.ask_to_dismiss(
            self, problems, lambda changes: self._controller.perform(partial(self._go_on, problems, changes))
        )

    def _go_on(self, decided: Sequence[Problem], changes: Changes | None) -> None:
        self._controller.after_recut(changes)
        gone = {problem.key for problem in decided}
        self._list([problem for problem in self.rows if problem.key not in gone])
        if not self.rows:
            self.left.emit()
        elif self._has_the_keys and self.current:
            self._go_to(self.current)

    def _cells(self, problem: Problem) -> tuple[str, ...]:
        words = self._text[problem.start : problem.start + _CONTEXT]
        return problem.rule.level, problem.message, words, mend_title(problem)
