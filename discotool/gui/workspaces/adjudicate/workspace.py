"""Puts the list of cases beside the versions of the one on screen."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QSplitter, QStackedWidget, QWidget

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.combining import Combination, Part
from discotool.corpus.team.layers import GOLD, Case, differing
from discotool.corpus.text.spans import span_text
from discotool.gui.actions.keys import follow, key_name, with_key
from discotool.gui.actions.menus.adjudicate import ADJUDICATE, DIGITS, part_action
from discotool.gui.services.context import Context
from discotool.gui.widgets.basics import button, column, label, let_shrink, row, set_role
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.hints import Hints
from discotool.gui.widgets.list_table import ListTable
from discotool.gui.widgets.saving import ask_where
from discotool.gui.workspaces.adjudicate.cards import Cards
from discotool.gui.workspaces.adjudicate.controller import AdjudicationController, ListedCase
from discotool.gui.workspaces.adjudicate.panels import CombinationPanel, TranslationPanel
from discotool.gui.workspaces.workspace import Workspace
from discotool.project.file import annotators
from discotool.project.reports import counted
from discotool.project.team import adjudicating

_AGENDAS = {"Markdown (*.md)": ".md", "Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv"}


class AdjudicateWorkspace(Workspace, QSplitter):
    # A document, a place in it, and the id of the gold relation there.
    edit_wanted = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._project = context.project
        self._actions = actions = context.actions
        self._tasks = context.tasks
        self._notice = context.notice
        self._disputes = context.disputes
        self.controller = controller = AdjudicationController(context.project, context.tasks)
        self.cards = Cards(
            lambda name: controller.perform(partial(self._take, name)),
            lambda part, version: controller.perform(partial(controller.take_part, part, version)),
            actions["adjudicate.keep"].trigger,
        )
        self.combined = CombinationPanel(actions)
        self.translation = TranslationPanel()
        self.cards.addActions(actions.of_the_text(ADJUDICATE))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._case_view())
        self._pages.addWidget(self._empty_view())
        self.addWidget(self._list_view())
        self.addWidget(self._pages)
        self.setStretchFactor(1, 1)
        self.setSizes([310, 970])
        commands: dict[str, Callable[[], object]] = {
            **{f"take_{digit}": partial(self._take_by_digit, digit) for digit in DIGITS},
            "save": lambda: controller.rule_by_part(self.reason.text()),
            "drop": controller.drop_combination,
            "keep": self._keep,
            "none": lambda: controller.rule(None, self.reason.text()),
            "edit": self._edit,
            "reason": self.reason.setFocus,
            "reopen": controller.reopen,
            "agreed": controller.take_agreed,
            "agenda": self._ask_for_agenda,
            "next": lambda: controller.go_to(controller.row + 1),
            "previous": lambda: controller.go_to(controller.row - 1),
        }
        by_action = {f"adjudicate.{id_}": command for id_, command in commands.items()}
        by_action |= {part_action(part): partial(controller.take_part, part) for part in Part}
        self.commands = {id_: partial(controller.perform, command) for id_, command in by_action.items()}
        self._shown: ListedCase | None = None
        self._combination: Combination | None = None
        controller.listed.connect(self._relist)
        controller.changed.connect(self._show)
        context.feed.changed.connect(self.follow)

    def follow(self, changes: Changes) -> None:
        if not self.controller.is_performing:
            super().follow(changes)

    def refresh(self) -> None:
        names = [name for name in annotators.with_work(self._project) if name != GOLD]
        choices = {"Ask when training or exporting": None} | {f"Use {name}'s version": name for name in names}
        self.prefer.offer(choices, self._disputes.prefer)
        self.controller.reread()

    def holding(self) -> set[str]:
        current = self.controller.current
        case = current.case if current and not self.controller.is_feedback else None
        met = {
            "text": True,
            "adjudicate": not self.controller.is_feedback,
            "case": current,
            "ruling": case,
            "combination": self.controller.part_in_hand,
            "settled": case and (case.ruling or case.gold),
            "challenged": case and (case.challenged or case.contested),
        }
        return {need for need, value in met.items() if value}

    def in_view(self) -> Sequence[object]:
        if self._shown is None:
            return []
        if self._combination and self._combination.chosen:
            return [self._shown.case, self._combination.relation]
        return [self._shown.case]

    def on_screen(self) -> list[str]:
        return [current.document.language] if (current := self.controller.current) else []

    def focus_text(self) -> None:
        self.cards.setFocus()

    def resize_text(self, by: int) -> None:
        self.cards.text_size = max(9, min(self.cards.text_size + by, 30))
        self._shown = None
        self._show()

    def _list_view(self) -> QWidget:
        self.list_box = FilterBox("Cases")
        self.prefer = FilterBox("Where annotators differ")
        self.list_box.activated.connect(lambda: self.controller.choose(self.list_box.value))
        self.prefer.activated.connect(lambda: self._disputes.choose(self.prefer.value))
        self.table = ListTable({"Case": 0, "At issue": 120}, self._cells)
        self.table.opened.connect(
            lambda: self.controller.perform(partial(self.controller.go_to, self.table.currentIndex().row()))
        )
        self.table.left.connect(self.focus_text)
        self.agreed = button("", self._actions["adjudicate.agreed"].trigger, focus=False)
        follow(self, lambda: self.agreed.setToolTip(key_name("adjudicate.agreed")))
        agenda = button("Export an agenda…", self._actions["adjudicate.agenda"].trigger, focus=False)
        self._tools = below = QWidget()
        below.setLayout(
            column(
                self.agreed,
                agenda,
                label("While a case is in dispute", "quiet"),
                self.prefer,
                margin=10,
                spacing=6,
            )
        )
        view = QWidget()
        view.setLayout(column(column(self.list_box, margin=10), self.table, below, spacing=0))
        view.setMinimumWidth(240)
        return view

    def _case_view(self) -> QFrame:
        self.place = let_shrink(label(role="quiet"))
        self.state = label(role="quiet")
        self.reason = with_key(QLineEdit(placeholderText="Reason for your ruling"), "adjudicate.reason")
        self.reason.setAccessibleName("Reason")
        self.reason.returnPressed.connect(self._keep_reason)
        legend = (
            label(name, role) for name, role in (("Signal", "signal"), ("Arg1", "arg1"), ("Arg2", "arg2"))
        )
        heading = row(self.place, self.state)
        below = row(*legend, label("Underlined: differs   ", "quiet"), self.reason, None, spacing=12)
        heading.setStretch(0, 1)
        below.setStretchFactor(self.reason, 1000)
        heading.setContentsMargins(16, 12, 16, 0)
        below.setContentsMargins(16, 4, 16, 0)
        view = QFrame()
        view.setProperty("role", "paper")
        self.given_reason = label(role="title", wrap=True)
        self.given_reason.setContentsMargins(16, 10, 16, 0)
        for panel in (self.combined, self.translation):
            view.installEventFilter(panel)
        parts = self.given_reason, self.cards, self.combined, self.translation
        view.setLayout(column(heading, *parts, below, Hints(self._actions, ADJUDICATE), spacing=0))
        return view

    def _empty_view(self) -> QFrame:
        self.empty_title = label(role="title")
        self._empty_text = label(role="quiet", wrap=True)
        for text in (self.empty_title, self._empty_text):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        steps = (
            button(title, self._actions[id_].trigger)
            for title, id_ in (("Hand out…", "hand_out"), ("Merge…", "merge"))
        )
        view = QFrame()
        view.setProperty("role", "paper")
        view.setLayout(
            column(None, self.empty_title, self._empty_text, row(None, *steps, None), None, margin=30)
        )
        return view

    def _take_by_digit(self, digit: int) -> None:
        names = self.controller.names
        if digit > len(names):
            raise DiscotoolError(f"The project has {counted(len(names), 'annotator')}.")
        name = names[digit - 1]
        # After a part's key, a digit says whose part. Taking the whole version then would be a slip.
        if (part := self.controller.part_in_hand) and (current := self.controller.current):
            if (version := current.case.versions.get(name)) is None:
                raise DiscotoolError(f"{name} has no version of this case.")
            self.controller.take_part(part, version)
        else:
            self._take(name)

    def _take(self, name: str) -> None:
        if current := self.controller.current:
            if name not in current.case.versions:
                raise DiscotoolError(f"{name} has no version of this case.")
            self.controller.rule(current.case.versions[name], self.reason.text())

    def _keep(self) -> None:
        if current := self.controller.current:
            self.controller.rule(current.case.gold, self.reason.text())

    def _edit(self) -> None:
        """Opens the case in Talk. It is settled only once it is edited or accepted there."""
        if current := self.controller.current:
            document, case = current
            shown = case.fullest if self.controller.is_feedback else case.gold or case.fullest
            if not (case.settled or self.controller.is_feedback):
                adjudicating.hold_reason(self._project, case, self.reason.text())
            self.edit_wanted.emit(((document.id, *shown.relation.anchor), shown.id))

    def _keep_reason(self) -> None:
        """Saves the typed reason if the case is settled. Otherwise it is saved with the ruling."""
        current = self.controller.current
        if current and current.case.settled and not self.controller.part_in_hand:
            self.controller.perform(
                partial(self.controller.rule, current.case.gold, self.reason.text(), advance=False)
            )
        self.focus_text()

    def _ask_for_agenda(self) -> None:
        if path := ask_where(self, "Export an Agenda", "agenda.md", _AGENDAS):
            write = partial(adjudicating.export_agenda, self._project, path)
            self._tasks.start("Writing the agenda", write, self._notice.report, self._notice.fail)

    def _relist(self) -> None:
        controller = self.controller
        cases = [case for document in controller.documents.values() for case in document.cases]
        titles = {
            f"{case_list.title} ({sum(map(case_list.has, cases)):,})": name
            for name, case_list in controller.lists.items()
        }
        self.list_box.offer(titles, controller.list_name)
        self.table.fill(controller.rows)
        for part in (self._tools, self.reason):
            part.setVisible(not controller.is_feedback)
        agreed = sum(case.agreed for case in cases)
        self.agreed.setText(f"Take the {agreed:,} agreed as gold" if agreed else "Nothing agreed to take")
        self.agreed.setEnabled(bool(agreed))

    def _show(self) -> None:
        controller = self.controller
        current = controller.current
        if controller.busy and self._shown:
            return
        if self._pages.currentIndex() != int(current is None):
            self._pages.setCurrentIndex(int(current is None))
            if current and self.isVisible():
                self.focus_text()
        if current is None:
            self._shown = None
            self._explain_emptiness()
            return
        document, case = current
        combination = controller.combination(current)
        if self._shown is None or self._shown.case is not case:
            if controller.is_feedback:
                self.cards.show_case(document, case, (), ())
            else:
                parts = list(filter(combination.has_choice, Part))
                self.cards.show_case(document, case, controller.names, parts)
            self.translation.show_translations(controller.translations(current), self.cards.text_size)
            self._combination = None
            self.reason.setText(reason := case.ruling.reason if case.ruling else "")
            self.given_reason.setText(f"“{reason}”" if reason else "No reason was given.")
            set_role(self.given_reason, "title" if reason else "quiet")
            self.given_reason.setVisible(controller.is_feedback)
        self._shown = current
        self.cards.show_sources(combination)
        if combination is not self._combination:
            self._combination = combination
            self.combined.show_combination(document, combination, self.cards.text_size)
        self.table.point_at(controller.rows[controller.row])
        self.place.setText(f"Case {controller.row + 1:,} of {len(controller.rows):,}  ·  {document.name}")
        self.state.setText(_state(case))

    def _explain_emptiness(self) -> None:
        if self.controller.busy:
            title = "Comparing…"
            text = ""
        elif any(len(document.annotators) > 1 for document in self.controller.documents.values()):
            title = "Nothing in this list"
            text = "Choose another on the left. An export writes the gold."
        else:
            title = "Nothing to adjudicate"
            text = "To compare two annotators, hand a text out to a second one and merge their file."
        self.empty_title.setText(title)
        self._empty_text.setText(text)

    def _cells(self, listed: ListedCase) -> tuple[str, str]:
        document, case = listed
        relation = case.fullest.relation
        name = (
            span_text(relation.signal, document.text)
            or f"∅ {span_text(relation.arguments[1], document.text)}"
        )
        if not self.controller.is_feedback:
            return name, "✓ settled" if case.settled else adjudicating.question(case)
        if not (case.given and case.gold):
            return name, "missed" if case.gold else "no relation"
        differences = differing([version.relation for version in case.every], document.text)
        return name, ", ".join(differences) or "as yours"


def _state(case: Case) -> str:
    if case.settled:
        return f"Ruled on by {case.ruling.by}" if case.ruling else "In the gold"
    differ = f"They differ in: {', '.join(case.differences)}" if case.differences else "No difference"
    if case.contested:
        return f"One of these was not ruled on. {differ}"
    return f"A checker disputes the gold. {differ}" if case.challenged else differ
