"""The list of all that the rules find in the corpus, and what can be done about it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.layers import GOLD
from discotool.corpus.validation.problems import Problem, Validation, by_rule
from discotool.corpus.validation.rules import Level, Rule
from discotool.gui.actions.keys import key_name, keyed, with_key
from discotool.gui.actions.menus.search import SEARCH
from discotool.gui.services.context import Context
from discotool.gui.services.tasks import Task, is_running
from discotool.gui.widgets.basics import Elided, button, column, label, language_name, row, set_role
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.widgets.problem_rows import described, mendable_like
from discotool.gui.widgets.shortening import Keep
from discotool.gui.workspaces.controller import saved_message
from discotool.gui.workspaces.search.problem_table import ProblemTable
from discotool.project.documents.finding import titles
from discotool.project.file import annotators
from discotool.project.file.opening import languages
from discotool.project.validation import deciding
from discotool.project.validation.reporting import summary

# What the list can be narrowed to, besides a rule or a level.
ALL, DISMISSED = "all", "dismissed"


class ProblemsPage(QWidget):
    changed = Signal()
    said = Signal(str, bool)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._project = context.project
        self._tasks = context.tasks
        self._service = context.problems
        self._scheduler = context.scheduler
        self._notice = context.notice
        self._checking: Task | None = None
        self._asking: Task | None = None
        self._validation: Validation | None = None
        self.shown = FilterBox("Problems shown", keyboard=True)
        self.layer = FilterBox("Whose work", keyboard=True)
        self.language = FilterBox("Language", keyboard=True)
        self.table = ProblemTable(self._project)
        self.table.addActions(context.actions.of_the_text(SEARCH))
        self._empty = Placeholder(self.table, "")
        self.detail = label(wrap=True)
        self.count = Elided(Keep.START)
        set_role(self.count, "quiet")
        self._buttons = {
            name: button("", context.actions[f"search.{name}"].trigger, focus=False)
            for name in ("switch_rule", "mend", "mend_all", "dismiss")
        }
        self.commands: dict[str, Callable[[], object]] = {
            "search.mend": lambda: self._mend(self.table.selected_problems()),
            "search.mend_all": lambda: self._mend(mendable_like(self.table.current, self.table.problems)),
            "search.dismiss": self._dismiss,
            "search.switch_rule": self._switch_rule,
        }
        self._ask = button("Ask the model", context.actions["search.doubted"].trigger, focus=False)
        self._lay_out()
        self.shown.activated.connect(lambda: self._list(from_the_top=True))
        for box in (self.layer, self.language):
            box.activated.connect(self._start_anew)
        for box in (self.shown, self.layer, self.language):
            box.activated.connect(lambda: self.table.setFocus())
        self.table.selectionModel().selectionChanged.connect(self._describe)
        self._list()

    @property
    def rule(self) -> Rule | None:
        """The rule that the list is narrowed to, else that of the current row."""
        if isinstance(self.shown.value, Rule):
            return self.shown.value
        return self.table.current.rule if self.table.current else None

    def refresh(self) -> None:
        """Runs the rules again. The rows stay until that is done."""
        project = self._project
        self._ask.setVisible(not annotators.is_blind(project))
        layers = self._layers()
        self.layer.offer(layers, self.layer.value if self.layer.values else None)
        self.layer.setVisible(len(layers) > 1)
        tags = {"All languages": "", **{language_name(tag): tag for tag in languages(project)}}
        self.language.offer(tags, self.language.value if self.language.values else "")
        self.language.setVisible(len(tags) > 2)
        there = {title.id for title in titles(project)}
        self._keep_only(lambda problem: problem.document_id in there)
        if self._checking:
            self._checking.abandon()
        work = partial(self._service.validator.validate, self._annotator, self._within())
        self._checking = self._tasks.start("Looking for problems", work, self._show, self._fail)

    def narrow_to(self, shown: str) -> None:
        """`shown` is a rule, a level, `ALL` or `DISMISSED`."""
        self.shown.offer(self._choices(), shown)
        self._list(from_the_top=True)

    def show_errors_of_the_gold(self) -> None:
        for box in (self.layer, self.language):
            box.setCurrentIndex(0)
        self._validation = None
        self.narrow_to(Level.ERROR)

    def ask_the_model(self) -> None:
        annotators.require_sighted(self._project)
        self.narrow_to(Rule.DOUBTED)
        if is_running(self._asking):
            return
        annotator = self._annotator
        within = self._within()

        def work(progress: Progress) -> None:
            self._service.validator.ask_the_model(self._scheduler.worker, annotator, within, progress)

        self._asking = self._tasks.start("Asking the model", work, lambda _: self.refresh(), self._give_up)
        self._describe()

    def turn_to_the_layer(self) -> None:
        """Opens the listed layer for editing, since Talk, Pairs and every edit work on the open one."""
        name = self.layer.value
        if name != annotators.current(self._project):
            self._tasks.wait_for("Changing the layer", partial(annotators.work_as, self._project, name))
            whose = "the gold. {gold} goes back to your own work" if name == GOLD else "your own work"
            self.said.emit(keyed(f"You are editing {whose}."), False)

    @property
    def _annotator(self) -> str | None:
        return None if self.layer.value == GOLD else self.layer.value

    def _layers(self) -> dict[str, str]:
        """Returns the layers that this person may edit, by title. A team's gold comes first."""
        project = self._project
        me = annotators.person(project)
        own = {f"{me}'s own work": me} if me != GOLD else {}
        if annotators.is_blind(project) or annotators.has_feedback(project):
            return own
        if set(annotators.with_work(project)) - {me} or annotators.current(project) == GOLD:
            return {"The gold": GOLD, **own}
        return own

    def _within(self) -> list[int] | None:
        if tag := self.language.value:
            return [title.id for title in titles(self._project) if title.language == tag]
        return None

    def _lay_out(self) -> None:
        ask = with_key(self._ask, "search.doubted")
        self.shown.setMinimumWidth(280)
        self.shown.setMaxVisibleItems(len(Rule) + 4)
        for box in (self.layer, self.language):
            box.setMinimumWidth(150)
        buttons = self._buttons
        top = row(
            self.shown, self.layer, self.language, None, buttons["switch_rule"], ask, margin=10, spacing=6
        )
        export = button("Export…", self.table.ask_to_export, focus=False)
        foot = row(self.count, buttons["mend"], buttons["mend_all"], buttons["dismiss"], export, margin=8)
        foot.setStretch(0, 1)
        self.detail.setContentsMargins(8, 8, 8, 0)
        # So that the table does not move from row to row.
        self.detail.setFixedHeight(2 * self.detail.fontMetrics().lineSpacing() + 10)
        self.setLayout(column(top, self.table, self.detail, foot, spacing=0))

    def _start_anew(self) -> None:
        self._validation = None
        self._list(from_the_top=True)
        self.refresh()

    def _show(self, validation: Validation) -> None:
        self._validation = validation
        self._list()

    def _fail(self, error: DiscotoolError) -> None:
        self._empty.setText(str(error))
        self.count.set_full_text(str(error))

    def _give_up(self, error: DiscotoolError) -> None:
        self._asking = None
        self._notice.fail(error)
        self._describe()

    def _keep_only(self, is_kept: Callable[[Problem], bool]) -> None:
        """Takes rows away at once, so that no key can act on them while the rules run again."""
        if self._validation:
            for problems in (self._validation.problems, self._validation.dismissed):
                problems[:] = filter(is_kept, problems)
            self._list()

    def _list(self, *, from_the_top: bool = False) -> None:
        self.shown.offer(self._choices(), self.shown.value if self.shown.values else ALL)
        self.table.show_problems(self._narrowed(self.shown.value), from_the_top=from_the_top)
        self._describe()
        self.changed.emit()

    def _choices(self) -> dict[str, str]:
        validation = self._validation
        problems = validation.problems if validation else []
        errors = sum(problem.is_error for problem in problems)
        counts = by_rule(problems)
        choices = {
            f"All problems ({len(problems):,})": ALL,
            f"Errors ({errors:,})": Level.ERROR,
            f"Warnings ({len(problems) - errors:,})": Level.WARNING,
            f"Dismissed ({len(validation.dismissed) if validation else 0:,})": DISMISSED,
        }
        for rule in Rule:
            count = "off" if validation and rule in validation.rules_off else f"{counts.get(rule, 0):,}"
            choices[f"{rule} ({count})"] = rule
        return choices

    def _narrowed(self, shown: str) -> list[Problem]:
        if self._validation is None:
            return []
        problems = self._validation.problems
        if isinstance(shown, Rule):
            return sorted(
                (problem for problem in problems if problem.rule == shown), key=lambda p: -p.certainty
            )
        if shown == DISMISSED:
            return list(self._validation.dismissed)
        return [problem for problem in problems if shown in (ALL, problem.rule.level)]

    def _describe(self, *_: object) -> None:
        current = self.table.current
        selected = self.table.selected_problems()
        mend = f" Mend: {current.mend.title}." if current and current.mend else ""
        self.detail.setText(f"{current.rule}: {described(current)}.{mend}" if current else "")
        self.count.set_full_text(summary(self._validation) if self._validation else "")
        self._empty.setText(self._why_empty())
        mendable = sum(problem.mend is not None for problem in selected)
        alike = len(mendable_like(current, self.table.problems))
        dismiss = "Restore" if self.shown.value == DISMISSED else "Dismiss…"
        switch = f"Turn {self.rule} {'on' if self._is_off(self.rule) else 'off'}"
        for name, title, is_enabled in (
            ("mend", f"Mend {mendable:,}" if mendable > 1 else "Mend", mendable > 0),
            ("mend_all", f"Mend all {alike:,} of this rule" if alike else "Mend all", alike > 0),
            ("dismiss", dismiss, bool(selected) and not any(problem.is_error for problem in selected)),
        ):
            self._buttons[name].setText(f"{title} ({key_name(f'search.{name}')})")
            self._buttons[name].setEnabled(is_enabled)
        self._buttons["switch_rule"].setText(switch)
        self._buttons["switch_rule"].setVisible(self.rule is not None)

    def _why_empty(self) -> str:
        shown = self.shown.value
        if self._validation is None:
            return "Looking for problems…"
        if not isinstance(shown, Rule):
            return "Nothing is dismissed." if shown == DISMISSED else "The rules found nothing here."
        if self._is_off(shown):
            return f"{shown.about}: this rule is turned off for the whole project."
        if shown == Rule.DOUBTED and is_running(self._asking):
            return "The model is reading the reviewed sentences…"
        if shown == Rule.DOUBTED and self._asking is None:
            return keyed("The model has not been asked. {search.doubted} has it read the reviewed sentences.")
        return f"{shown.about}: no case was found."

    def _is_off(self, rule: Rule | None) -> bool:
        return self._validation is not None and rule in self._validation.rules_off

    def _mend(self, problems: Sequence[Problem]) -> None:
        plain = [problem for problem in problems if problem.mend]
        if plain:
            self.turn_to_the_layer()
        self._decided(plain, self._service.mend(problems))

    def _dismiss(self) -> None:
        if not (problems := self.table.selected_problems()):
            raise DiscotoolError("Select the warnings to dismiss.")
        if self.shown.value == DISMISSED:
            self._decided(problems, deciding.restore(self._project, problems))
        else:
            self._service.ask_to_dismiss(self, problems, partial(self._decided, problems))

    def _switch_rule(self) -> None:
        if (rule := self.rule) is None:
            raise DiscotoolError("Choose a rule above the list first.")
        if self._is_off(rule):
            changes = deciding.switch_rules(self._project, on=[rule])
        else:
            changes = deciding.switch_rules(self._project, off=[rule])
        self.said.emit(saved_message(changes, ", for everybody who works on this project"), False)

    def _decided(self, problems: Sequence[Problem], changes: Changes | None) -> None:
        gone = {problem.key for problem in problems}
        self._keep_only(lambda problem: problem.key not in gone)
        self.said.emit(saved_message(changes), False)
