"""The strip that tells an annotator their task and what is left, and lets them finish a document."""

from collections.abc import Callable, Collection
from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.team.layers import GOLD
from discotool.corpus.team.tasks import Assignment, Task, WorkState
from discotool.gui.actions.keys import follow, keyed
from discotool.gui.actions.menus.pairs import PAIRS
from discotool.gui.actions.menus.talk import TALK
from discotool.gui.services.context import Context
from discotool.gui.widgets.basics import Elided, button, column, label, language_name, row
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.project.file import annotators
from discotool.project.file.opening import get_setting, set_setting
from discotool.project.pairs import browsing, curated
from discotool.project.reports import counted
from discotool.project.team import tracking

# The time of the latest hand-out whose first document the window has gone to.
_BEGUN = "task begun"
_KINDS = {None: "", Covers.ALL: "all relations", Covers.ALTLEX: "the connectives"}


class TaskBar(QFrame):
    said = Signal(str, bool)
    # A document's id, and a filter for the queue.
    talk_wanted = Signal(int)
    queue_wanted = Signal(object)

    def __init__(
        self, context: Context, talk: TalkController, pairs: PairsController, workspace: Callable[[], str]
    ) -> None:
        """`workspace` returns the id of the workspace in view."""
        super().__init__()
        self._project = context.project
        self._talk = talk
        self._pairs = pairs
        self._workspace = workspace
        self._is_hand_out = annotators.is_hand_out(self._project)
        self._name = ""
        self._assignments: dict[int, Assignment] = {}
        # The documents to count again, or None for all.
        self._changed: set[int] | None = None
        self.commands: dict[str, Callable[[], object]] = {"finish": self._toggle, "next_task": self._go_on}
        self.text = Elided()
        self.message = label(role="quiet", wrap=True)
        actions = context.actions
        self.finish = button("", actions["finish"].trigger, focus=False)
        self._next = button("Next document", actions["next_task"].trigger, focus=False)
        self._more = button("Add the next hand-out…", actions["merge"].trigger, focus=False)
        follow(self, lambda: self.finish.setToolTip(keyed("Finish or reopen the document ({finish})")))
        layout = row(column(self.text, self.message, spacing=2), self.finish, self._next, self._more)
        layout.setStretch(0, 1)
        layout.setContentsMargins(14, 4, 10, 4)
        self.setLayout(layout)
        self.setProperty("role", "hint")
        self.hide()
        # Counting can wait until the edit is on screen.
        self._soon = QTimer(self, singleShot=True, interval=100)
        self._soon.timeout.connect(self._refresh)
        if self._is_hand_out:
            context.feed.changed.connect(self._follow)
            for controller in (talk, pairs):
                controller.changed.connect(self.follow_view)

    def begin(self) -> None:
        # A feedback file opens on its feedback, whatever is left to annotate.
        self._refresh(may_move=not annotators.has_feedback(self._project))

    def _refresh(self, *, may_move: bool = True) -> None:
        """Counts what has changed. If a hand-out is new, it goes to its first document."""
        if not self._is_hand_out:
            return
        self._count()
        latest = max((assignment.handed for assignment in self._assignments.values()), default=0)
        if latest > (get_setting(self._project, _BEGUN) or 0):
            set_setting(self._project, _BEGUN, latest)
            new = [found for found in self._open if found.handed == latest]
            if new and may_move:
                self._go_to(new[0])
        self.follow_view()

    def follow_view(self, *_: object) -> None:
        self.setVisible(bool(self._assignments))
        if not self._assignments:
            return
        here = [self._assignments[id_] for id_ in self._in_view(self._assignments)]
        newest = max(self._open or self._assignments.values(), key=lambda assignment: assignment.handed)
        shown = here[0] if here else newest
        cycle = f", cycle {shown.cycle}" if shown.cycle else ""
        self.text.set_full_text(f"{self._name}{cycle}: {_worded(shown.task)}. {self._left}")
        self.message.setText(shown.task.message)
        self.message.setVisible(bool(shown.task.message))
        is_open = any(assignment.is_open for assignment in here)
        self.finish.setText("Mark as finished" if is_open else "Finished: reopen")
        self.finish.setVisible(any(assignment.state != WorkState.WITHDRAWN for assignment in here))
        self._next.setVisible(any(assignment not in here for assignment in self._open))
        self._more.setVisible(not self._open)

    @property
    def _open(self) -> list[Assignment]:
        return [found for _, found in sorted(self._assignments.items()) if found.is_open]

    @property
    def _left(self) -> str:
        if not self._open:
            return "All is finished. Send this file back."
        sentences = sum(assignment.left for assignment in self._open)
        documents = counted(len(self._open), "document")
        return f"Left: {counted(sentences, 'sentence')} to review, and {documents} to finish."

    def _count(self) -> None:
        self._soon.stop()
        self._name = annotators.person(self._project)
        if self._changed is None:
            self._assignments = {}
        found = tracking.assignments_of(self._project, self._name, self._changed)
        self._assignments |= {assignment.document_id: assignment for assignment in found}
        self._changed = set()

    def _follow(self, changes: Changes) -> None:
        if not changes.touches(Kind.HISTORY, Kind.ANNOTATORS):
            return
        if self._changed is None or not changes.documents or changes.touches(Kind.DOCUMENTS):
            self._changed = None
        else:
            self._changed |= changes.documents
        self._soon.start()

    def _in_view(self, held: Collection[int]) -> list[int]:
        """Returns the documents on screen that finishing is about. If any of them are `held`, only those."""
        workspace = self._workspace()
        shown = []
        if workspace == TALK and (talk := self._talk.cursor):
            shown = [talk.talk.id, *talk.talk_view.documents]
        elif workspace == PAIRS and (pair := self._pairs.cursor):
            shown = [pair.pair.sides[number].document_id for number in pair.pair.curated_sides]
        if held:
            shown = [id_ for id_ in shown if id_ in held]
        # In Pairs the curated sides are annotated at once, and in Talk one at a time.
        return shown[:1] if workspace == TALK else shown

    def _toggle(self) -> None:
        name = annotators.person(self._project)
        held = {found.document_id: found for found in tracking.assignments_of(self._project, name)}
        ids = self._in_view(held) or self._in_view(())
        if not ids:
            raise DiscotoolError("Open the document in Talk or Pairs first.")
        if any(id_ not in held or held[id_].is_open for id_ in ids):
            report = tracking.finish(self._project, ids)
        else:
            report = tracking.reopen(self._project, ids)
        self.said.emit(" ".join([report.summary, *report.warnings]), bool(report.warnings))
        self._refresh()

    def _go_on(self) -> None:
        self._changed = None
        self._count()
        if not self._open:
            raise DiscotoolError("No document that was handed to you is left to finish.")
        last = max(self._in_view(self._assignments), default=0)
        self._go_to(next((found for found in self._open if found.document_id > last), self._open[0]))

    def _go_to(self, assignment: Assignment) -> None:
        language = assignment.task.language
        if language or curated.curated_language(self._project) != assignment.language:
            curated.choose(self._project, language)
        covers = assignment.task.covers
        if covers == Covers.ALL or (covers is None and self._workspace() == TALK):
            self.talk_wanted.emit(assignment.document_id)
            return
        self.queue_wanted.emit(QueueFilter(statuses=(Status.UNSEEN,)))
        in_document = replace(self._pairs.queue.filter, documents=(assignment.document_id,))
        for pair_id in browsing.pair_ids(self._project, in_document)[:1]:
            self._pairs.reread(pair_id)


def _worded(task: Task) -> str:
    words = ["annotate", _KINDS.get(task.covers, "")]
    if task.check:
        words = ["check", "the gold" if task.check == GOLD else f"{task.check}'s work"]
    if task.language:
        words.append(f"in {language_name(task.language)}")
    if task.blind:
        words.append("without suggestions")
    return " ".join(filter(None, words))
