"""An open project: its workspaces, and the ways between them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from discotool.corpus.concordance import Hit
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs import QueueFilter
from discotool.corpus.senses import Scheme
from discotool.gui.accessibility import name_fields
from discotool.gui.actions import Actions
from discotool.gui.adjudicate.menus import ADJUDICATE
from discotool.gui.adjudicate.workspace import AdjudicateWorkspace
from discotool.gui.assistant import Assistant
from discotool.gui.dialogs.auditing import AuditDialog
from discotool.gui.dialogs.building import BuildDialog
from discotool.gui.dialogs.exporting import ExportDialog
from discotool.gui.dialogs.pasting import PasteDialog
from discotool.gui.dialogs.scheme import SchemeDialog
from discotool.gui.dialogs.tagging import TagDialog
from discotool.gui.groups.menus import GROUPS
from discotool.gui.groups.workspace import GroupsWorkspace
from discotool.gui.jobs import Jobs
from discotool.gui.keeper import Keeper
from discotool.gui.keys import follow, key_name
from discotool.gui.menus import WORKSPACES
from discotool.gui.models.page import Bench
from discotool.gui.models.workspace import ModelsWorkspace
from discotool.gui.notice import Notice
from discotool.gui.pairs.menus import PAIRS
from discotool.gui.pairs.workspace import PairsWorkspace
from discotool.gui.retrain_button import RetrainButton
from discotool.gui.search.menus import SEARCH
from discotool.gui.search.workspace import SearchWorkspace
from discotool.gui.statistics.workspace import StatisticsWorkspace
from discotool.gui.table_export import export_the_table_in
from discotool.gui.talk.menus import TALK
from discotool.gui.talk.workspace import TalkWorkspace
from discotool.gui.tasks import Tasks
from discotool.gui.team import Team
from discotool.gui.tour import Tour
from discotool.gui.trainer import Trainer
from discotool.gui.widgets import column, row
from discotool.project import curating, schemes, spreads, training
from discotool.project.opening import ProjectFile, languages, recall, remember
from discotool.project.reports import Report
from discotool.project.versions import ROUGH_BELOW

_WORKSPACE = "workspace"
_WITH_TEXT = PAIRS, TALK, GROUPS, SEARCH, ADJUDICATE


class ProjectView(QWidget):
    # Which models are in use, for the status bar.
    model_text = Signal(str)
    # A message for the status bar, and whether it tells of a problem.
    said = Signal(str, bool)

    def __init__(self, db: ProjectFile, actions: Actions, tasks: Tasks, notice: Notice) -> None:
        super().__init__()
        self.db, self._actions, self._tasks, self._notice = db, actions, tasks, notice
        self._languages: list[str] = []
        self.models_notice = Notice()
        self.assistant = Assistant(db, tasks, self.models_notice)
        self.jobs = Jobs(db, self.assistant.worker, tasks, notice)
        self.pairs = PairsWorkspace(db, self.assistant, actions)
        self.talk = TalkWorkspace(db, self.assistant, actions, tasks, notice, self.jobs.start_pairing)
        self.groups = GroupsWorkspace(db, self.assistant, actions, tasks)
        self.search = SearchWorkspace(db, self.assistant, actions, tasks)
        self.trainer = Trainer(db, self.assistant, tasks, notice)
        self.models = ModelsWorkspace(Bench(db, self.assistant, self.trainer, tasks, self._curate))
        self.statistics = StatisticsWorkspace(db, tasks, self._open_cases)
        self.adjudicate = AdjudicateWorkspace(db, actions, tasks, notice)
        self.team = Team(db, self.pairs.curator, tasks, notice)
        self.keeper, self.tour = Keeper(db, tasks, notice), Tour(db, actions)
        self.retrain = RetrainButton(self.trainer.retrain, self._train_thoroughly)
        self._tabs, self._workspaces = QTabBar(), QStackedWidget()
        # Else a notice would push the window past the edge of a small screen.
        self._workspaces.setMinimumHeight(380)
        self._tabs.setDrawBase(False)
        self._tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for title, workspace in zip(
            WORKSPACES,
            (self.pairs, self.talk, self.groups, self.search, self.models, self.statistics, self.adjudicate),
            strict=True,
        ):
            self._tabs.addTab(title)
            self._workspaces.addWidget(workspace)
        bar, parts = QFrame(), row(self._tabs, None, self.team, self.retrain)
        parts.setContentsMargins(4, 0, 10, 0)
        bar.setProperty("role", "bar")
        bar.setLayout(parts)
        self.setLayout(column(bar, self.tour, self._workspaces, self.models_notice, spacing=0))

        self.commands: dict[str, Callable[[], object]] = (
            self.pairs.commands()
            | self.talk.commands
            | self.groups.commands
            | self.search.commands
            | self.adjudicate.commands
            | self.team.commands
            | self.keeper.commands
            | {
                "export": lambda: ExportDialog(self, db, self._languages, self.jobs.start_export).open(),
                "tag": lambda: TagDialog(self, self._languages, self.jobs.start_tagging).open(),
                "export_table": lambda: export_the_table_in(self),
                "audit": lambda: AuditDialog(
                    self, db, tasks, self._languages, self.pairs.curator.queue.filter, self._curate
                ).open(),
                "retrain": self.retrain.start,
                "train_on_bulk": lambda: self.trainer.set_on_bulk(actions["train_on_bulk"].isChecked()),
                "train_thoroughly": self._train_thoroughly,
                "suggest": self.assistant.wake,
                "encoder_folder": self.assistant.pick_folder,
                "build": lambda: BuildDialog(
                    self,
                    db,
                    tasks,
                    self.assistant.worker,
                    self._languages,
                    self.jobs.start_export,
                    self._curate,
                ).open(),
                "paste": lambda: PasteDialog(self, self._languages, self.jobs.add_pasted).open(),
                "scheme": lambda: SchemeDialog(self, schemes.project_scheme(db), self._set_scheme).open(),
                "undo": partial(self._undo, redo=False),
                "redo": partial(self._undo, redo=True),
                "larger": lambda: self._text.resize_text(1),
                "smaller": lambda: self._text.resize_text(-1),
                **{f"show_{name.lower()}": partial(self._turn_to, name) for name in WORKSPACES},
            }
        )
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._soon.timeout.connect(self._refresh_models)
        self._wake = QTimer(self, singleShot=True, interval=50)
        self._wake.timeout.connect(self.assistant.wake)
        self._tabs.tabBarClicked.connect(notice.drop_news)
        self._tabs.currentChanged.connect(self._show_workspace)
        for editor in (
            self.pairs.curator,
            self.talk.annotator,
            self.groups.reviewer,
            self.search,
            self.adjudicate.adjudicator,
        ):
            editor.changed.connect(self._refresh_actions)
            editor.edited.connect(self._soon.start)
            editor.said.connect(self.said)
        for workspace in (self.groups, self.search):
            workspace.pair_wanted.connect(self._open_pair)
        self.groups.queue_wanted.connect(self._curate)
        self.search.talk_wanted.connect(self._open_hit_in_talk)
        self.talk.annotator.recut.connect(self._recut)
        self.assistant.changed.connect(self._refresh_workspace)
        self.adjudicate.edit_wanted.connect(self._edit_gold)
        self.team.changed.connect(self._change_layers)
        self.jobs.imported.connect(self._imported)
        self.jobs.paired.connect(self._paired)
        self.keeper.edited_elsewhere.connect(self._catch_up)
        self.keeper.written_elsewhere.connect(self.pairs.curator.stay_and_reread)
        self.keeper.written_elsewhere.connect(self.talk.annotator.take_in_suggestions)
        self.trainer.changed.connect(self._refresh_training)
        self.trainer.trained.connect(self._changed_throughout)

    def begin(self) -> None:
        self._actions["train_on_bulk"].setChecked(self.trainer.on_bulk)
        self._refresh_actions()
        self._refresh_models()
        self.pairs.focus_text()
        self._show(recall(self.db, _WORKSPACE) or PAIRS)
        name_fields(self)
        follow(self, self.pairs.inspector.refresh)
        # After the first paint.
        self._wake.start()

    def shut(self) -> None:
        self.keeper.stop()
        self.team.blockSignals(True)
        for leave in (self.talk.shut, self.team.leave_gold, self.groups.shut, self.pairs.shut):
            # A full disk must not keep the window open.
            with suppress(DiscotoolError):
                leave()
        self._soon.stop()
        self._wake.stop()
        self.assistant.close()
        self.trainer.close()
        self._tasks.wait()
        self.db.close()

    def _paired(self, report: Report, source: int, target: int) -> None:
        self._changed_throughout(report)
        self._show(TALK)
        both = next((p for p in spreads.pairings(self.db, source) if target in p), ())
        self.talk.annotator.perform(partial(self.talk.annotator.open, target, both))

    def _imported(self, report: Report) -> None:
        self._notice.report(report)
        self.team.refresh()
        self.pairs.show_from(report.first_pair)
        self._show(TALK if report.talk else PAIRS)
        if report.talk:
            self.talk.chooser.relist()
            self.talk.annotator.perform(partial(self.talk.annotator.open, report.talk))
        self.assistant.wake()

    def _curate(self, wanted: QueueFilter) -> None:
        self._show(PAIRS)
        self.pairs.show_only(wanted)

    def _open_pair(self, pair_id: int) -> None:
        self._show(PAIRS)
        self.pairs.curator.reread(pair_id)

    def _open_hit_in_talk(self, hit: Hit) -> None:
        self._open_in_talk(hit.place, hit.relation_id)

    def _open_in_talk(self, place: tuple[int, int, int], relation_id: int | None) -> None:
        self._show(TALK)
        self.talk.annotator.perform(partial(self.talk.annotator.show_place, place[0], place[1:], relation_id))

    def _open_cases(self, relation_ids: Sequence[int]) -> None:
        self.adjudicate.adjudicator.show_relations(relation_ids)
        self._show(ADJUDICATE)

    def _edit_gold(self, wanted: tuple[tuple[int, int, int], int | None]) -> None:
        self.team.edit_gold()
        self._open_in_talk(*wanted)
        self.said.emit(
            f"You are editing the gold. {key_name('show_adjudicate')} goes back to the cases.", False
        )

    def _catch_up(self) -> None:
        self.team.refresh()
        self.talk.annotator.drop_if_gone()
        self.pairs.curator.stay_and_reread()
        self.pairs.queue.filters.recount()
        self._reread_talk()
        self._refresh_workspace()
        self._refresh_actions()

    def _change_layers(self) -> None:
        self.pairs.curator.reread()
        self._reread_talk()
        self._refresh_workspace()
        self._refresh_actions()
        self.assistant.carry_on()
        if self._workspace in _WITH_TEXT:
            self._text.focus_text()

    def _train_thoroughly(self) -> None:
        self._show("Models")
        self.models.turn_to(self.models.thorough)

    def _set_scheme(self, scheme: Scheme) -> None:
        self._changed_throughout(schemes.set_scheme(self.db, scheme))

    def _undo(self, *, redo: bool) -> None:
        """Pairs and Talk go to where the step was made. A list stays in view."""
        if (step := curating.undo(self.db, redo=redo)) is None:
            return
        self._notice.hide()
        if self._workspace in (PAIRS, TALK):
            self.pairs.curator.reread(step.pair_id)
            self._reread_talk()
            if step.places and not (step.pair_id and self._workspace == PAIRS):
                self._open_in_talk(step.places[0], step.relation_id)
        else:
            self._refresh_workspace()
            self._refresh_actions()
        self.pairs.curator.edited.emit()
        self.team.refresh()
        self.assistant.carry_on()
        self.said.emit(f"{'Redone' if redo else 'Undone'}: {step.name}", False)

    def _recut(self) -> None:
        self.pairs.curator.reread()
        self.assistant.carry_on()

    def _reread_talk(self) -> None:
        if self._workspace == TALK:
            self.talk.chooser.relist()
            self.talk.annotator.perform(self.talk.annotator.reread)

    def _changed_throughout(self, report: Report) -> None:
        self._notice.report(report)
        self.pairs.curator.reread()
        self._reread_talk()
        self.assistant.wake()

    @property
    def _workspace(self) -> str:
        return WORKSPACES[self._tabs.currentIndex()]

    @property
    def _text(
        self,
    ) -> PairsWorkspace | TalkWorkspace | GroupsWorkspace | SearchWorkspace | AdjudicateWorkspace:
        shown = self._workspaces.currentWidget()
        return next(
            (one for one in (self.talk, self.groups, self.search, self.adjudicate) if one is shown),
            self.pairs,
        )

    def _turn_to(self, workspace: str) -> None:
        self._notice.drop_news()
        self._show(workspace)

    def _show(self, workspace: str) -> None:
        self._tabs.setCurrentIndex(WORKSPACES.index(workspace))

    def _show_workspace(self, index: int) -> None:
        if self._workspace != TALK:
            self.team.leave_gold()
        if self._workspace == PAIRS:
            self.pairs.curator.reread()
            self.pairs.queue.filters.recount()
        self._workspaces.setCurrentIndex(index)
        if self._workspace == TALK:
            self.talk.chooser.relist()
        self.talk.annotator.set_shown(self._workspace == TALK)
        self._refresh_actions()
        self._refresh_workspace()
        if self._workspace in _WITH_TEXT:
            self._text.focus_text()
            if recall(self.db, _WORKSPACE) != self._workspace:
                remember(self.db, _WORKSPACE, self._workspace)

    def _refresh_workspace(self) -> None:
        self._refresh_models()
        for view in (self.groups, self.search, self.models, self.statistics, self.adjudicate):
            if view is self._workspaces.currentWidget():
                view.refresh()

    def _refresh_training(self) -> None:
        self._refresh_models()
        if self._workspaces.currentWidget() is self.models:
            self.models.refresh()

    def _refresh_actions(self) -> None:
        holding = {"project"}
        for id_ in ("undo", "redo"):
            step = curating.next_step(self.db, redo=id_ == "redo")
            name = step.name.replace("&", "&&")[:70] if step else ""
            self._actions[id_].setText(f"&{id_.capitalize()} {name}".strip())
            holding |= {id_} if step else set()
        in_text = self._workspace in _WITH_TEXT
        self._actions.enable(
            holding | {"text"} | self._text.holding() if in_text else holding, self._workspace
        )
        if self._text.on_screen() != self._languages[: len(self._text.on_screen())]:
            self._refresh_models()

    def _refresh_models(self) -> None:
        shown = self._text.on_screen()
        self._languages = list(dict.fromkeys([*shown, *languages(self.db)]))
        ready = list(map(self.trainer.readiness, self._languages))
        self.retrain.refresh(ready, len(shown), busy=self.trainer.retraining)
        self.trainer.retrain_if_due(ready)
        self.model_text.emit("   ".join(_model_text(one) for one in reversed(ready[: len(shown)])))


def _model_text(ready: training.Readiness) -> str:
    if ready.active is None:
        return f"{ready.language}: starter model"
    report, name = ready.active.report, f"{ready.language}: v{ready.active.number}"
    if report["after"] is None or report["connectives"] < ROUGH_BELOW:
        return name
    return f"{name}, F1 {report['after'] * 100:.1f} on {report['connectives']:,} connectives"
