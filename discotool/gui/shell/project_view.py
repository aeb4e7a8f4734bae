"""An open project: its workspaces, and the ways between them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.relations.concordance import Hit
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.relations.translation import Translated
from discotool.corpus.text.spans import Place
from discotool.corpus.validation.problems import Problem
from discotool.gui.actions.keys import follow, key_name
from discotool.gui.actions.menus.adjudicate import ADJUDICATE
from discotool.gui.actions.menus.documents import DOCUMENTS
from discotool.gui.actions.menus.pairs import PAIRS
from discotool.gui.actions.menus.search import SEARCH
from discotool.gui.actions.menus.talk import TALK
from discotool.gui.actions.menus.window import MODELS, STATISTICS, WORKSPACES
from discotool.gui.actions.registry import Actions
from discotool.gui.services.change_feed import ChangeFeed
from discotool.gui.services.context import Context
from discotool.gui.services.disputes import Disputes
from discotool.gui.services.file_monitor import FileMonitor
from discotool.gui.services.jobs import Jobs
from discotool.gui.services.model_answers import ModelAnswers
from discotool.gui.services.problems import Problems
from discotool.gui.services.suggestion_scheduler import SuggestionScheduler
from discotool.gui.services.tasks import Tasks
from discotool.gui.services.trainer import Trainer
from discotool.gui.shell.boundaries import Boundaries
from discotool.gui.shell.dialogs.exporting import ExportDialog
from discotool.gui.shell.dialogs.guidelines import GuidelinesDialog
from discotool.gui.shell.dialogs.recipe import RecipePanel
from discotool.gui.shell.dialogs.release_errors import ReleaseErrorsDialog
from discotool.gui.shell.dialogs.scheme import SchemeDialog
from discotool.gui.shell.model_status import ModelStatus
from discotool.gui.shell.retrain_button import RetrainButton
from discotool.gui.shell.task_bar import TaskBar
from discotool.gui.shell.team import Team
from discotool.gui.shell.tour import Tour
from discotool.gui.widgets.accessibility import name_fields
from discotool.gui.widgets.basics import column, row
from discotool.gui.widgets.notice import Notice
from discotool.gui.widgets.table_export import export_the_table_in
from discotool.gui.workspaces.adjudicate.workspace import AdjudicateWorkspace
from discotool.gui.workspaces.controller import Controller
from discotool.gui.workspaces.documents.pasting import PasteDialog
from discotool.gui.workspaces.documents.workspace import DocumentsWorkspace
from discotool.gui.workspaces.groups.workspace import GroupsWorkspace
from discotool.gui.workspaces.lexicon.workspace import LexiconWorkspace
from discotool.gui.workspaces.models.page import ModelsContext
from discotool.gui.workspaces.models.tagging import TagDialog
from discotool.gui.workspaces.models.workspace import ModelsWorkspace
from discotool.gui.workspaces.pairs.quality_dialog import QualityDialog
from discotool.gui.workspaces.pairs.workspace import PairsWorkspace
from discotool.gui.workspaces.search.workspace import SearchWorkspace
from discotool.gui.workspaces.statistics.workspace import StatisticsWorkspace
from discotool.gui.workspaces.talk.workspace import TalkWorkspace
from discotool.gui.workspaces.workspace import Workspace
from discotool.project import history
from discotool.project.file import annotators, schemes
from discotool.project.file.opening import WORKSPACE, ProjectFile, get_setting, set_setting
from discotool.project.reports import Report
from discotool.project.talks import talk_views


class ProjectView(QWidget):
    # A message for the status bar, and whether it tells of a problem.
    said = Signal(str, bool)

    def __init__(self, project: ProjectFile, actions: Actions, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self.project, self._actions, self._tasks, self._notice = project, actions, tasks, notice
        self.models_notice, self.feed = Notice(), ChangeFeed(project)
        self.scheduler = SuggestionScheduler(project, self.feed, tasks, self.models_notice)
        self.answers = ModelAnswers(project, self.feed, self.scheduler)
        context = Context(
            project,
            self.feed,
            actions,
            tasks,
            notice,
            self.scheduler,
            self.answers,
            Disputes(notice),
            Problems(project, self.feed, tasks),
        )
        self.jobs, self.trainer = Jobs(context), Trainer(context)
        self.pairs = PairsWorkspace(context)
        self.talk = TalkWorkspace(context, self.jobs.start_pairing)
        self.groups = GroupsWorkspace(context)
        self.search = SearchWorkspace(context)
        self.models = ModelsWorkspace(
            ModelsContext(**vars(context), trainer=self.trainer, curate=self._curate)
        )
        self.statistics = StatisticsWorkspace(context, self._open_cases, self._open_translated)
        self.adjudicate = AdjudicateWorkspace(context)
        self.documents = DocumentsWorkspace(context)
        self.lexicon = LexiconWorkspace(context)
        self.team = Team(context, self.pairs.controller)
        self.task_bar = TaskBar(context, self.talk.controller, self.pairs.controller, lambda: self.workspace)
        self.file_monitor, self.tour = FileMonitor(project, self.feed, tasks, notice), Tour(project, actions)
        self.retrain = RetrainButton(self.trainer.retrain, self._train_thoroughly)
        self.model_status = ModelStatus(
            context,
            self.trainer,
            self.retrain,
            lambda: self._entered.on_screen() or self.pairs.on_screen(),
            lambda: self.pairs.controller.tracker.standing if self.workspace == PAIRS else None,
        )
        self._lay_out()
        self._adopt()
        self.commands = self._project_commands() | self.team.commands | self.file_monitor.commands
        self.commands |= self.task_bar.commands | {"progress": self._show_grid}
        self.commands |= Boundaries(context, self.pairs.controller, self.talk.controller).commands
        for workspace in self._workspaces.values():
            self.commands |= workspace.commands
        self._wake = QTimer(self, singleShot=True, interval=50)
        self._wake.timeout.connect(self.scheduler.wake)
        self._name_steps()
        self._name_tabs()
        self._connect()

    @property
    def workspace(self) -> str:
        return list(WORKSPACES)[self._tabs.currentIndex()]

    def begin(self) -> None:
        self._actions["train_on_bulk"].setChecked(self.trainer.on_bulk)
        # It has just read the queue.
        self.pairs.is_entered = True
        self._refresh_actions()
        self.model_status.refresh()
        self.pairs.focus_text()
        self.tour.follow_workspace(PAIRS)
        self._show(get_setting(self.project, WORKSPACE) or PAIRS)
        self.task_bar.begin()
        name_fields(self)
        follow(self, self.pairs.inspector.refresh)
        # After the first paint.
        self._wake.start()

    def in_view(self) -> Sequence[object]:
        return [self.workspace, *self._entered.in_view()]

    def shut(self) -> None:
        """Closes the project. No timer, signal or job of it runs afterwards, though Qt deletes them later."""
        self.feed.close()
        others = (workspace.shut for workspace in self._workspaces.values() if workspace is not self.talk)
        for leave in (self.talk.shut, *others):
            # A full disk must not keep the window open.
            with suppress(DiscotoolError):
                leave()
        parts = [self, *self.findChildren(QObject)]
        for part in parts:
            part.blockSignals(True)
        self.hide()
        # Leaving may have started some.
        self._tasks.abandon_all()
        self.scheduler.close()
        self.trainer.close()
        self._tasks.wait()
        for part in filter(shiboken6.isValid, parts):
            # What the jobs' threads have sent is still waiting to be delivered.
            QCoreApplication.removePostedEvents(part, QEvent.Type.MetaCall)
        self.project.close()

    def _adopt(self) -> None:
        """Becomes the parent of each part that is no widget, so that `shut` finds it."""
        services = self.feed, self.scheduler, self.jobs, self.trainer, self.file_monitor, self.model_status
        for part in (*services, self.answers, *self._controllers):
            part.setParent(self)

    @property
    def _controllers(self) -> Sequence[Controller]:
        return self.pairs.controller, self.talk.controller, self.groups.controller, self.adjudicate.controller

    def _lay_out(self) -> None:
        shown = (
            self.pairs,
            self.talk,
            self.groups,
            self.search,
            self.models,
            self.statistics,
            self.adjudicate,
            self.documents,
            self.lexicon,
        )
        self._workspaces: dict[str, Workspace] = dict(zip(WORKSPACES, shown, strict=True))
        self._entered: Workspace = self.pairs
        self._tabs, self._stack = QTabBar(), QStackedWidget()
        # Else a notice would push the window past the edge of a small screen.
        self._stack.setMinimumHeight(380)
        self._tabs.setDrawBase(False)
        self._tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for title, workspace in zip(WORKSPACES.values(), shown, strict=True):
            self._tabs.addTab(title)
            self._stack.addWidget(workspace)
        bar, parts = QFrame(), row(self._tabs, None, self.team, self.retrain)
        parts.setContentsMargins(4, 0, 10, 0)
        bar.setProperty("role", "bar")
        bar.setLayout(parts)
        self.setLayout(column(bar, self.task_bar, self.tour, self._stack, self.models_notice, spacing=0))

    def _project_commands(self) -> dict[str, Callable[[], object]]:
        project, tasks, jobs, status = self.project, self._tasks, self.jobs, self.model_status
        return {
            "export": lambda: ExportDialog(
                self,
                project,
                status.languages,
                jobs.start_export,
                RecipePanel(project, self.feed, tasks, self.scheduler.worker, self._curate),
                self._reached_goal(),
            ).open(),
            "goal": self._measure_quality,
            "tag": lambda: TagDialog(self, status.languages, jobs.start_tagging).open(),
            "export_table": lambda: export_the_table_in(self),
            "retrain": self.retrain.start,
            "train_on_bulk": lambda: self.trainer.set_on_bulk(self._actions["train_on_bulk"].isChecked()),
            "train_thoroughly": self._train_thoroughly,
            "suggest": self.scheduler.wake,
            "encoder_folder": self.scheduler.pick_folder,
            "paste": lambda: PasteDialog(self, status.languages, jobs.add_pasted).open(),
            "scheme": lambda: SchemeDialog(self, schemes.project_scheme(project), self._set_scheme).open(),
            "guidelines": lambda: GuidelinesDialog(self, project, self._sense_in_focus()).open(),
            "undo": partial(self._undo, redo=False),
            "redo": partial(self._undo, redo=True),
            "larger": lambda: self._entered.resize_text(1),
            "smaller": lambda: self._entered.resize_text(-1),
            **{f"show_{id_}": partial(self._turn_to, id_) for id_ in WORKSPACES},
        }

    def _connect(self) -> None:
        self._tabs.tabBarClicked.connect(self._notice.drop_news)
        self._tabs.currentChanged.connect(self._enter_workspace)
        self.feed.changed.connect(self._follow)
        for controller in self._controllers:
            controller.changed.connect(self._refresh_actions)
            controller.said.connect(self.said)
        for part in (self.search, self.documents, self.lexicon):
            part.changed.connect(self._refresh_actions)
            part.said.connect(self.said)
        for workspace in (self.groups, self.search, self.lexicon):
            workspace.pair_wanted.connect(self._open_pair)
        self.groups.queue_wanted.connect(self._curate)
        self.lexicon.queue_wanted.connect(self._curate)
        self.pairs.talk_wanted.connect(self._open_in_talk)
        self.documents.queue_wanted.connect(self._curate)
        self.documents.talk_wanted.connect(self._open_talk)
        self.search.talk_wanted.connect(self._open_hit_in_talk)
        self.adjudicate.edit_wanted.connect(self._edit_gold)
        self.documents.cases_wanted.connect(self._open_cases)
        self._tabs.currentChanged.connect(self.task_bar.follow_view)
        self.task_bar.talk_wanted.connect(self._open_talk)
        self.task_bar.queue_wanted.connect(self._curate)
        self.task_bar.said.connect(self.said)
        self.trainer.said.connect(lambda text: self.said.emit(text, False))
        self.pairs.controller.tracker.changed.connect(self.model_status.retrain_if_due)
        self.team.said.connect(self.said)
        self.team.answered.connect(lambda: self._entered.focus_text())
        self.jobs.imported.connect(self._imported)
        self.jobs.paired.connect(self._paired)
        self.jobs.release_stopped.connect(self._ask_about_errors)

    def _follow(self, changes: Changes) -> None:
        if changes.touches(Kind.HISTORY):
            self._name_steps()
        if changes.touches(Kind.ANNOTATIONS):
            self._name_tabs()

    def _name_tabs(self) -> None:
        title = "Feedback" if annotators.has_feedback(self.project) else WORKSPACES[ADJUDICATE]
        self._tabs.setTabText(list(WORKSPACES).index(ADJUDICATE), title)

    def _sense_in_focus(self) -> str:
        views = {TALK: self.talk.inspector.guideline, PAIRS: self.pairs.inspector.guideline}
        return views[self.workspace].sense if self.workspace in views else ""

    def _paired(self, report: Report, source: int, target: int) -> None:
        self._notice.report(report)
        self._open_talk(
            target, next((p for p in talk_views.pairings(self.project, source) if target in p), ())
        )

    def _imported(self, report: Report) -> None:
        self._notice.report(report)
        self.model_status.refresh()
        self.pairs.show_from(report.first_pair)
        if self.workspace == DOCUMENTS:
            return
        if report.talk:
            self._open_talk(report.talk)
        else:
            self._show(PAIRS)

    def _ask_about_errors(self, errors: Sequence[Problem], release: Callable[[], object]) -> None:
        def show() -> None:
            self.search.show_errors()
            self._show(SEARCH)

        ReleaseErrorsDialog(self, self.project, show, errors, release).open()

    def _measure_quality(self) -> None:
        likeliest = list(dict.fromkeys([*self.pairs.on_screen(), *self.model_status.languages]))
        QualityDialog(self, self.pairs.controller, self._tasks, likeliest, self._curate).open()

    def _reached_goal(self) -> Goal | None:
        now = self.pairs.controller.tracker.standing
        return now.goal if now and now.quality.reached else None

    def _curate(self, wanted: QueueFilter) -> None:
        self._show(PAIRS)
        self.pairs.show_only(wanted)

    def _open_pair(self, pair_id: int) -> None:
        self._show(PAIRS)
        self.pairs.controller.reread(pair_id)

    def _open_talk(self, document_id: int, beside: Sequence[int] | None = None) -> None:
        self._show(TALK)
        self.talk.open(document_id, beside)

    def _open_hit_in_talk(self, hit: Hit) -> None:
        self._open_in_talk(hit.place, hit.relation_id)

    def _open_in_talk(
        self, place: Place, relation_id: int | None, beside: Sequence[int] | None = None
    ) -> None:
        self._show(TALK)
        self.talk.show_place(place, relation_id, beside)

    def _open_translated(self, case: Translated) -> None:
        member = case.couple.members[case.side]
        place = case.documents[case.side], *case.relation.anchor
        self._open_in_talk(place, member and member.id, case.documents)

    def _show_grid(self) -> None:
        self._turn_to(DOCUMENTS)
        self.documents.show_grid()

    def _open_cases(self, relation_ids: Sequence[int], title: str = "From the confusion table") -> None:
        self.adjudicate.controller.show_relations(relation_ids, title)
        self._show(ADJUDICATE)

    def _edit_gold(self, wanted: tuple[Place, int | None]) -> None:
        is_feedback = annotators.has_feedback(self.project)
        if not is_feedback:
            self.team.show_gold()
        self._open_in_talk(*wanted)
        whose = "your own work" if is_feedback else "the gold"
        self.said.emit(
            f"You are editing {whose}. {key_name('show_adjudicate')} goes back to the cases.", False
        )

    def _train_thoroughly(self) -> None:
        self._show(MODELS)
        self.models.turn_to(self.models.thorough)

    def _set_scheme(self, scheme: Scheme) -> None:
        self._notice.report(schemes.set_scheme(self.project, scheme))

    def _undo(self, *, redo: bool) -> None:
        """Pairs and Talk go to where the step was made. A list stays in view."""
        changes = self._tasks.wait_for(
            "Redoing" if redo else "Undoing", partial(history.undo, self.project, redo=redo)
        )
        if changes is None:
            return
        self._notice.hide()
        in_talk = self.workspace == TALK or (self.workspace == PAIRS and not changes.pair_id)
        if in_talk and changes.place and (changes.pair_id or not changes.touches(Kind.DOCUMENTS)):
            self._open_in_talk(changes.place, changes.relation_id)
        self.said.emit(f"{'Redone' if redo else 'Undone'}: {changes.name}", False)

    def _turn_to(self, workspace: str) -> None:
        self._notice.drop_news()
        self._show(workspace)

    def _show(self, workspace: str) -> None:
        self._tabs.setCurrentIndex(list(WORKSPACES).index(workspace))

    def _enter_workspace(self, index: int) -> None:
        self._entered.leave()
        if self.workspace in (TALK, PAIRS) and self.adjudicate.controller.has_ruled:
            # Whoever has just ruled looks for those rulings here.
            self.adjudicate.controller.has_ruled = False
            self.team.show_gold()
        self._entered = self._workspaces[self.workspace]
        self._stack.setCurrentIndex(index)
        self.tour.follow_workspace(self.workspace)
        self._entered.enter()
        self._refresh_actions()
        self.model_status.refresh()
        self._entered.focus_text()
        # The others take long to open.
        if self.workspace not in (MODELS, STATISTICS, get_setting(self.project, WORKSPACE)):
            set_setting(self.project, WORKSPACE, self.workspace)

    def _name_steps(self) -> None:
        self._steps = set[str]()
        for id_ in ("undo", "redo"):
            step = history.next_step(self.project, redo=id_ == "redo")
            name = step.name.replace("&", "&&")[:70] if step else ""
            self._actions[id_].setText(f"&{id_.capitalize()} {name}".strip())
            self._actions[id_].setEnabled(step is not None)
            if step:
                self._steps.add(id_)

    def _refresh_actions(self) -> None:
        self._actions.enable({"project", *self._steps, *self._entered.holding()}, self.workspace)
        self.model_status.notice_screen()
