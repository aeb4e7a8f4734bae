"""The search fields, the hits, the list of problems, and the ways from either to the text."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar, QWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.concordance import SUGGESTED, Hit, Query
from discotool.corpus.relations.relation import RELATION_TYPES
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import short_name
from discotool.gui.actions.keys import key_name, with_key
from discotool.gui.actions.menus.search import SEARCH
from discotool.gui.actions.registry import Actions
from discotool.gui.services.context import Context
from discotool.gui.services.tasks import Task, is_running
from discotool.gui.widgets.basics import Elided, button, column, language_name, row, set_role
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.widgets.shortening import Keep
from discotool.gui.workspaces.controller import saved_message
from discotool.gui.workspaces.search.editing import EditDialog
from discotool.gui.workspaces.search.hit_table import HitTable
from discotool.gui.workspaces.search.problems import ALL, ProblemsPage
from discotool.gui.workspaces.workspace import Workspace
from discotool.project.documents.finding import titles
from discotool.project.file.opening import languages
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import counted
from discotool.project.search import searching

# The numbers of the two tabs.
_FIND, _PROBLEMS = range(2)


class SearchWorkspace(Workspace, QWidget):
    pair_wanted = Signal(int)
    talk_wanted = Signal(object)
    changed = Signal()
    said = Signal(str, bool)
    # A search's token, and hits that it found.
    _found = Signal(object, object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        project = context.project
        actions = context.actions
        self._project = project
        self._tasks = context.tasks
        self._guard = actions.guard
        self._running: Task | None = None
        self._token = object()
        self.views = QTabBar(drawBase=False, expanding=False)
        self.views.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.problems = ProblemsPage(context)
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
            "search.problems": self._list_problems,
            "search.doubted": self._ask_the_model,
            "search.edit": self._edit,
            "search.open": self._open,
            "search.pair": self._open_in_pairs,
            "search.talk": self._open_in_talk,
            **self.problems.commands,
        }
        self._found.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self.views.tabBarClicked.connect(self._turn_to)
        for table in (self.table, self.problems.table):
            table.doubleClicked.connect(actions["search.open"].trigger)
        self.problems.changed.connect(self.changed)
        self.problems.said.connect(self.said)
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
                self.table.show_hits(kept)
                self._finish(kept)
        super().follow(changes)

    def refresh(self) -> None:
        """The hits stay, and show what is there now."""
        if self._shows_problems:
            self.problems.refresh()
            return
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
        token = self._token = object()
        work = partial(searching.search, self._project, query, found=partial(self._found.emit, token))
        if self._running:
            self._running.abandon()
        self.table.show_hits([])
        self.count.set_full_text("Searching…")
        self._running = self._tasks.start("Searching", work, self._finish, self._fail)
        self.changed.emit()

    def show_errors(self) -> None:
        self.problems.show_errors_of_the_gold()
        self._turn_to(_PROBLEMS)

    def holding(self) -> set[str]:
        met = {
            "text": True,
            "search": True,
            "hit": self._table.hits,
            "problems": self._shows_problems,
            "problem": self._shows_problems and self._table.hits,
        }
        return {need for need, value in met.items() if value}

    def in_view(self) -> Sequence[object]:
        current = self.problems.table.current
        return [current.key] if current and self._shows_problems else []

    def focus_text(self) -> None:
        (self._table if self._shows_problems or self.table.hits else self.fields["text"]).setFocus()

    def resize_text(self, by: int) -> None:
        font = self.table.font()
        font.setPointSizeF(max(8, min(font.pointSizeF() + by, 22)))
        for table in (self.table, self.problems.table):
            table.setFont(font)
            table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 11)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        down = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Down
        if down and event.type() == QEvent.Type.KeyPress:
            self.table.enter()
        return False

    @property
    def _shows_problems(self) -> bool:
        return self._pages.currentIndex() == _PROBLEMS

    @property
    def _table(self) -> HitTable:
        return self.problems.table if self._shows_problems else self.table

    def _lay_out(self, actions: Actions) -> None:
        filters = row(*self.fields.values(), *self.boxes.values(), margin=10, spacing=6)
        for box in self.boxes.values():
            box.setMinimumWidth(200 if box is self.boxes["sense"] else 120)
        foot = row(
            self.count,
            with_key(button("Edit the hits…", actions["search.edit"].trigger, focus=False), "search.edit"),
            button("Export…", self.table.ask_to_export, focus=False),
            margin=8,
        )
        foot.setStretch(0, 1)
        finding = QWidget()
        finding.setLayout(column(filters, self.table, foot, spacing=0))
        self._pages = QStackedWidget()
        for title, page in (("Find", finding), ("Problems", self.problems)):
            self.views.addTab(title)
            self._pages.addWidget(page)
        top = row(self.views, None)
        top.setContentsMargins(4, 2, 10, 0)
        self.setLayout(column(top, self._pages, spacing=0))

    def _turn_to(self, view: int) -> None:
        self.views.setCurrentIndex(view)
        self._pages.setCurrentIndex(self.views.currentIndex())
        self.refresh()
        self.focus_text()
        self.changed.emit()

    def _list_problems(self) -> None:
        self.problems.narrow_to(ALL)
        self._turn_to(_PROBLEMS)

    def _ask_the_model(self) -> None:
        self._turn_to(_PROBLEMS)
        self.problems.ask_the_model()

    def _ask_for(self, key: str) -> None:
        if self._shows_problems:
            self._turn_to(_FIND)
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
        opening = f"{key_name('search.open')} opens one in Pairs, {key_name('search.talk')} in Talk."
        found = f"{counted(len(hits), 'hit')}.{more} {opening}"
        self.count.set_full_text(
            found if hits else "No hits. Words match whole; * stands for the rest of a word."
        )
        self.changed.emit()

    def _fail(self, error: DiscotoolError) -> None:
        self.count.set_full_text(f"{error} Found so far: {counted(len(self.table.hits), 'hit')}.")

    def _hit_to_open(self) -> Hit:
        row = max(0, self._table.currentIndex().row())
        if not self._shows_problems:
            return self.table.result(row).hit
        hit = self.problems.table.hits[row]
        self.problems.turn_to_the_layer()
        return hit

    def _open(self) -> None:
        """A problem opens in Talk, since only that shows arguments and gaps."""
        if self._shows_problems:
            self._open_in_talk()
        else:
            self._open_in_pairs()

    def _open_in_talk(self) -> None:
        self.talk_wanted.emit(self._hit_to_open())

    def _open_in_pairs(self) -> None:
        if pair_id := searching.pair_of(self._project, self._hit_to_open()):
            self.pair_wanted.emit(pair_id)

    def _edit(self) -> None:
        if not self._table.hits or is_running(self._running):
            raise DiscotoolError("Search first, and let it finish. The edit then applies to the hits.")
        hits = self._table.hits
        selected = self._table.selected_hits()
        if self._shows_problems:
            self.problems.turn_to_the_layer()
            # A gap has no words that could be marked.
            hits, selected = ([hit for hit in some if _has_words_or_label(hit)] for some in (hits, selected))
        EditDialog(self, self._project, self._tasks, hits, selected, self._edited, self._guard.clock).open()

    def _edited(self, changes: Changes | None) -> None:
        self.said.emit(saved_message(changes), False)


def _has_words_or_label(hit: Hit) -> bool:
    start, end = hit.span[0]
    return start < end or hit.relation_id is not None
