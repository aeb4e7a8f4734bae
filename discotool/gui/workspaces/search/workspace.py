"""The search fields, the hits, and what can be done with them."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.relations.concordance import SUGGESTED, Hit, Query
from discotool.corpus.relations.relation import RELATION_TYPES
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import short_name
from discotool.gui.actions.keys import key_name, with_key
from discotool.gui.actions.menus.search import SEARCH
from discotool.gui.actions.registry import Actions
from discotool.gui.services.context import Context
from discotool.gui.services.tasks import Task
from discotool.gui.widgets.basics import Elided, button, column, language_name, row, set_role
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.widgets.shortening import Keep
from discotool.gui.workspaces.controller import saved_message
from discotool.gui.workspaces.search.editing import EditDialog
from discotool.gui.workspaces.search.hit_table import HitTable
from discotool.gui.workspaces.workspace import Workspace
from discotool.project.documents.finding import titles
from discotool.project.file.opening import languages
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import counted
from discotool.project.search import consistency, searching


class _View(NamedTuple):
    title: str
    # The heading of its notes, and what it says with no hit and with some.
    notes: str
    empty: str
    found: str


_FIND, _INCONSISTENT, _DOUBTED = range(3)
_VIEWS = {
    _FIND: _View("Find", "", "No hits. Words match whole; * stands for the rest of a word.", ""),
    _INCONSISTENT: _View(
        "Inconsistent labels",
        "In this context",
        "No curated word has different labels between the same two neighbours.",
        "The same word between the same two neighbours, the odd label first.",
    ),
    _DOUBTED: _View(
        "Doubted by the model",
        "The model thinks",
        "The model doubts no reviewed label.",
        "Reviewed labels that the model holds to be wrong, the most doubted first.",
    ),
}


class SearchWorkspace(Workspace, QWidget):
    pair_wanted = Signal(int)
    talk_wanted = Signal(object)
    changed = Signal()
    said = Signal(str, bool)
    # A search's token, and hits that it found.
    _found = Signal(object, object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        project, actions, self._disputes = context.project, context.actions, context.disputes
        self._project, self._scheduler, self._tasks = project, context.scheduler, context.tasks
        self._guard = actions.guard
        self._running: Task | None = None
        self._token = object()
        self.views = QTabBar(drawBase=False, expanding=False)
        self.views.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for view in _VIEWS.values():
            self.views.addTab(view.title)
        # By the field of `Query` that each sets.
        self.fields = {
            key: QLineEdit(placeholderText=key.capitalize(), clearButtonEnabled=True)
            for key in ("text", "connective")
        }
        self.boxes = {
            key: FilterBox(key, keyboard=True) for key in ("sense", "type", "annotator", "status", "language")
        }
        self.table, self.count = HitTable(project), Elided(Keep.START)
        set_role(self.count, "quiet")
        self.count.set_full_text("Type a word and press Enter, or choose a sense, type or status above.")
        Placeholder(self.table, "The hits appear here, each in its context.")
        self.table.setSelectionMode(HitTable.SelectionMode.ExtendedSelection)
        self.table.addActions(actions.of_the_text(SEARCH))
        self.table.show_hits([])
        self._lay_out(actions)
        self.commands = {
            **{f"search.{key}": partial(self._ask_for, key) for key in self.fields},
            "search.inconsistent": partial(self._turn_to, _INCONSISTENT),
            "search.doubted": partial(self._turn_to, _DOUBTED),
            "search.edit": self._edit,
            "search.pair": self._open_pair,
            "search.talk": lambda: self.talk_wanted.emit(self._current),
        }
        self._found.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self.views.tabBarClicked.connect(self._turn_to)
        self.table.doubleClicked.connect(self._open_pair)
        for field in self.fields.values():
            field.returnPressed.connect(self.start)
            field.installEventFilter(self)
        for box in self.boxes.values():
            box.activated.connect(self.start)
        context.feed.changed.connect(self.follow)

    def follow(self, changes: Changes) -> None:
        if changes.touches(Kind.DOCUMENTS) and self.table.hits:
            there = {title.id for title in titles(self._project)}
            kept = [hit for hit in self.table.hits if hit.document_id in there]
            if len(kept) < len(self.table.hits):
                self.table.show_hits(kept, self._view.notes)
                self._finish(kept)
        super().follow(changes)

    def refresh(self) -> None:
        """The hits stay, and show what is there now."""
        senses, tags = project_scheme(self._project).definitions, languages(self._project)
        names = {name: name for name in searching.annotators(self._project)}
        options: dict[str, dict[str, object]] = {
            "sense": {"Any sense": "", **{short_name(sense): sense for sense in senses}},
            "type": {"Any type": "", **{kind: kind for kind in RELATION_TYPES}},
            "annotator": {"By anyone": "", "Suggestions": SUGGESTED, **names},
            "status": {"Any status": None, **{status.capitalize(): status for status in Status}},
            "language": {"All languages": "", **{language_name(tag): tag for tag in tags}},
        }
        for key, box in self.boxes.items():
            box.offer(options[key], box.value if box.values else None)
        self.table.reread()

    def start(self, *_: object) -> None:
        values = {key: box.value for key, box in self.boxes.items()}
        values |= {key: field.text().strip() for key, field in self.fields.items()}
        query = Query(**values)
        tags = [query.language] if query.language else languages(self._project)
        view = self.views.currentIndex()
        token = self._token = object()

        def work(progress: Progress) -> list[Hit]:
            if view == _FIND:
                return searching.search(
                    self._project, query, progress, found=partial(self._found.emit, token)
                )
            if view == _INCONSISTENT:
                return consistency.inconsistent(self._project, tags, progress, prefer=self._disputes.prefer)
            return consistency.doubted(
                self._project, self._scheduler.worker, tags, progress, prefer=self._disputes.prefer
            )

        if self._running:
            self._running.abandon()
        self.table.show_hits([], self._view.notes)
        self.count.set_full_text("Searching…")
        self._running = self._tasks.start("Searching", work, self._finish, self._fail)
        self.changed.emit()

    def holding(self) -> set[str]:
        return {"text", "search", "hit"} if self.table.hits else {"text", "search"}

    def focus_text(self) -> None:
        (self.table if self.table.hits else self.fields["text"]).setFocus()

    def resize_text(self, by: int) -> None:
        font = self.table.font()
        font.setPointSizeF(max(8, min(font.pointSizeF() + by, 22)))
        self.table.setFont(font)
        self.table.verticalHeader().setDefaultSectionSize(self.table.fontMetrics().height() + 11)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        down = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Down
        if down and event.type() == QEvent.Type.KeyPress:
            self.table.enter()
        return False

    @property
    def _view(self) -> _View:
        return _VIEWS[self.views.currentIndex()]

    @property
    def _current(self) -> Hit:
        return self.table.result(max(0, self.table.currentIndex().row())).hit

    def _lay_out(self, actions: Actions) -> None:
        self._filters = QWidget()
        self._filters.setLayout(
            row(*self.fields.values(), *list(self.boxes.values())[:-1], margin=10, spacing=6)
        )
        for box in self.boxes.values():
            box.setMinimumWidth(200 if box is self.boxes["sense"] else 130)
        top = row(self.views, None, self.boxes["language"])
        top.setContentsMargins(4, 2, 10, 0)
        foot = row(
            self.count,
            with_key(button("Edit the hits…", actions["search.edit"].trigger, focus=False), "search.edit"),
            button("Export…", self.table.ask_to_export, focus=False),
            margin=8,
        )
        foot.setStretch(0, 1)
        self.setLayout(column(top, self._filters, self.table, foot, spacing=0))

    def _turn_to(self, view: int) -> None:
        self.views.setCurrentIndex(view)
        self._filters.setVisible(self.views.currentIndex() == 0)
        (self.table if view else self.fields["text"]).setFocus()
        self.start()

    def _ask_for(self, key: str) -> None:
        if self.views.currentIndex():
            self._turn_to(0)
        self.fields[key].setFocus()
        self.fields[key].selectAll()

    def _add(self, token: object, hits: list[Hit]) -> None:
        if token is self._token:
            first = not self.table.hits
            self.table.add(hits)
            if first:
                self.changed.emit()

    def _finish(self, hits: list[Hit]) -> None:
        self.table.add(hits[len(self.table.hits) :])
        more = ""
        if len(hits) == searching.MOST_HITS:
            more = " The search stopped there; narrow it to see the rest."
        opening = f"{key_name('search.pair')} opens one in Pairs, {key_name('search.talk')} in Talk."
        found = f"{counted(len(hits), 'hit')}.{more} {self._view.found or opening}"
        self.count.set_full_text(found if hits else self._view.empty)
        self.changed.emit()

    def _fail(self, error: DiscotoolError) -> None:
        self.count.set_full_text(f"{error} Found so far: {counted(len(self.table.hits), 'hit')}.")

    def _open_pair(self, *_: object) -> None:
        if pair_id := searching.pair_of(self._project, self._current):
            self.pair_wanted.emit(pair_id)

    def _edit(self) -> None:
        if not self.table.hits or (self._running and self._running.running):
            raise DiscotoolError("Search first, and let it finish. The edit then applies to the hits.")
        hits, selected = self.table.hits, self.table.selected_hits()
        EditDialog(self, self._project, self._tasks, hits, selected, self._edited, self._guard.clock).open()

    def _edited(self, changes: Changes | None) -> None:
        self.said.emit(saved_message(changes), False)
