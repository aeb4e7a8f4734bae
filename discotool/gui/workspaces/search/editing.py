"""The dialog that previews one change to many hits."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.concordance import Hit
from discotool.corpus.relations.relation import SIGNALLED
from discotool.corpus.relations.senses import short_name
from discotool.gui.actions.guard import TOO_SOON, Guard
from discotool.gui.services.tasks import Task, Tasks
from discotool.gui.widgets.basics import row
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.titles import label_title
from discotool.gui.workspaces.search.hit_table import HitTable
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import counted
from discotool.project.search import bulk_editing
from discotool.project.search.bulk_editing import VERB_TITLES, BulkPlan, Verb


class EditDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        project: ProjectFile,
        tasks: Tasks,
        hits: Sequence[Hit],
        selected: Sequence[Hit],
        done: Callable[[Changes | None], None],
        clock: Callable[[], float],
    ) -> None:
        super().__init__(parent, "Edit the Hits", "Apply")
        self._project, self._tasks, self._done = project, tasks, done
        self._planning: Task | None = None
        self.plan: BulkPlan | None = None
        self._guard = Guard(self, clock)
        self._guard.in_view = lambda: [self.plan]
        self._scopes = hits, selected
        titles = [
            f"All {counted(len(hits), 'hit')}",
            *([f"The {len(selected):,} selected"] if selected else []),
        ]
        self.scope = choice({title: number for number, title in enumerate(titles)})
        self.verb = choice({title: verb for verb, title in VERB_TITLES.items()})
        self.scope.setCurrentIndex(int(len(selected) > 1))
        self.value, self.table = FilterBox("To", keyboard=True), HitTable(project)
        self.value.setMinimumWidth(280)
        self.form.addRow("On", row(self.scope, None))
        self.form.addRow("Do", row(self.verb, self.value, None))
        self.lay_out(self.table)
        self.resize(1080, 560)
        self.verb.currentIndexChanged.connect(self._offer_values)
        for box in (self.scope, self.value):
            box.activated.connect(self.preview)
        self.finished.connect(self._forget)
        self._offer_values()
        self.verb.setFocus()

    def preview(self, *_: object) -> None:
        self._forget()
        self.table.show_hits([], "Becomes")
        self.say("Planning…")
        wanted = self._scopes[self.scope.currentData()], Verb(self.verb.currentData()), self.value.value
        work = partial(bulk_editing.plan, self._project, *wanted)
        self._planning = self._tasks.start("Planning", work, self._show, lambda error: self.say(str(error)))

    def submit(self) -> None:
        if not (self.plan and self.plan.changes):
            raise DiscotoolError("The preview shows nothing to change.")
        if self._guard.is_too_soon():
            raise DiscotoolError(TOO_SOON)
        self._done(self._tasks.wait_for("Saving", partial(bulk_editing.apply, self._project, self.plan)))

    def _forget(self, *_: object) -> None:
        self.plan = None
        if self._planning:
            self._planning.abandon()

    def _offer_values(self, *_: object) -> None:
        senses = {short_name(sense): sense for sense in project_scheme(self._project).definitions}
        options = {
            Verb.SENSE: {"Choose a sense": "", **senses},
            Verb.TYPE: {kind: kind for kind in SIGNALLED},
            Verb.MARK: {"Without a sense": "", **senses},
        }.get(Verb(self.verb.currentData()))
        self.value.offer(options or {"": ""}, "")
        self.value.setVisible(options is not None)
        self.preview()

    def _show(self, plan: BulkPlan) -> None:
        self.plan = plan
        self.table.show_hits([old._replace(note=_outcome(old, new)) for old, new in plan.changes], "Becomes")
        self.say(f"{plan.summary} One undo takes it back." if plan.changes else plan.summary)


def _outcome(old: Hit, new: Hit | None) -> str:
    if new is None:
        return "deleted" if old.relation_id else "rejected"
    label = label_title(new.type, new.sense)
    return label if old.relation_id else f"{label}, accepted"
