"""Every document with its progress, who has which, and the commands that change several at once."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QStackedWidget, QWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.team.tasks import Assignment, is_ready
from discotool.corpus.text.splits import SPLITS
from discotool.gui.actions.menus.documents import DOCUMENTS
from discotool.gui.services.context import Context
from discotool.gui.services.tasks import Task
from discotool.gui.widgets.basics import Elided, button, column, label, language_name, named, row, set_role
from discotool.gui.widgets.hints import Hints
from discotool.gui.widgets.placeholder import Placeholder
from discotool.gui.workspaces.documents import dialogs
from discotool.gui.workspaces.documents.grid import Grid
from discotool.gui.workspaces.documents.table import DocumentTable
from discotool.gui.workspaces.documents.withdrawing import WithdrawDialog
from discotool.gui.workspaces.workspace import Workspace
from discotool.project import history
from discotool.project.documents import boundaries, cutting_anew, document_edits
from discotool.project.documents.document_edits import DocumentUpdate
from discotool.project.reports import Report, counted
from discotool.project.team import tracking


class DocumentsWorkspace(Workspace, QWidget):
    # A document's id, and a filter for the queue.
    talk_wanted = Signal(int)
    queue_wanted = Signal(object)
    # The ids of relations, and a title for the list of their cases.
    cases_wanted = Signal(object, str)
    changed = Signal()
    said = Signal(str, bool)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._project, actions = context, context.project, context.actions
        self._counting: Task | None = None
        self.table, self.total = DocumentTable(), Elided()
        self.grid = Grid()
        self._assignments: Sequence[Assignment] = ()
        self._gold: Mapping[int, document_edits.GoldCount] = {}
        set_role(self.total, "quiet")
        self.filter = named(QLineEdit(clearButtonEnabled=True), "Filter")
        self.filter.setPlaceholderText("Filter by name, language, split, annotator or metadata")
        self.filter.setFixedWidth(380)
        self._free = button("Free room…", actions["documents.free_room"].trigger, focus=False)
        self._switch = button("Who has what", actions["documents.grid"].trigger, focus=False)
        self._switch.setCheckable(True)
        top = row(
            self.filter,
            self.total,
            self._free,
            self._switch,
            button("Split the corpus…", actions["documents.split_corpus"].trigger, focus=False),
            button("Import…", actions["import"].trigger, focus=False),
            margin=10,
        )
        top.setStretch(1, 1)
        self._pages = QStackedWidget()
        for page in (
            self._page(self.table, Hints(actions, DOCUMENTS)),
            self._page(self.grid, self._grid_bar()),
        ):
            self._pages.addWidget(page)
        self.setLayout(column(top, self._pages, spacing=0))
        commands: dict[str, Callable[[], object]] = {
            "open": lambda: self.talk_wanted.emit(self.table.chosen[0].id),
            "grid": lambda: self.show_grid(not self._is_on_grid),
            "adjudicate": self._adjudicate,
            "finish": self._finish_or_reopen,
            "queue": self._open_in_pairs,
            "rename": partial(self._ask, dialogs.RenameDialog),
            "language": partial(self._ask, dialogs.LanguageDialog),
            "split": partial(self._ask, dialogs.SplitDialog),
            "metadata": self._ask_for_metadata,
            "cut_anew": self._ask_to_cut_anew,
            "join": self._join,
            "remove": self._ask_to_remove,
            "filter": self._enter_filter,
            "split_corpus": lambda: dialogs.SplitCorpusDialog(self, self._split_corpus).open(),
            "free_room": self._ask_to_free_room,
        }
        self.commands = {f"documents.{id_}": command for id_, command in commands.items()}
        self.commands |= {"withdraw": self._ask_to_withdraw}
        for table in (self.table, self.grid):
            table.addActions(actions.of_the_text(DOCUMENTS))
        Placeholder(self.grid, "None of these documents has been handed out.")
        self.grid.currentCellChanged.connect(self.changed)
        self.grid.activated.connect(lambda _: actions["documents.adjudicate"].trigger())
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(
            lambda at: actions.context_menu(self.table, DOCUMENTS).popup(
                self.table.viewport().mapToGlobal(at)
            )
        )
        self.table.doubleClicked.connect(lambda _: actions["documents.open"].trigger())
        self.table.selectionModel().selectionChanged.connect(self._count)
        self.filter.textChanged.connect(self._filter)
        self.filter.returnPressed.connect(self.focus_text)
        context.feed.changed.connect(self.follow)

    def show_grid(self, shown: bool = True) -> None:
        """Shows who has what, or else the list of all documents."""
        self._pages.setCurrentIndex(int(shown))
        self._switch.setChecked(shown)
        self._fill_grid()
        self._count()
        self.focus_text()

    @property
    def _is_on_grid(self) -> bool:
        return self._pages.currentIndex() == 1

    def _page(self, table: QWidget, below: QWidget) -> QWidget:
        page = QWidget()
        page.setLayout(column(table, below, spacing=0))
        return page

    def _grid_bar(self) -> QWidget:
        actions = self._context.actions
        titles = {
            "documents.adjudicate": "Adjudicate",
            "documents.finish": "Finish or reopen",
            "withdraw": "Withdraw or reassign…",
            "merge": "Merge…",
            "hand_out": "Hand out…",
        }
        buttons = []
        for id_, title in titles.items():
            buttons.append(button(title, actions[id_].trigger, focus=False))
            buttons[-1].setEnabled(actions[id_].isEnabled())
            actions[id_].enabledChanged.connect(buttons[-1].setEnabled)
        bar = QWidget()
        about = label("A cell counts the sentences that the annotator has reviewed.", "quiet")
        bar.setLayout(row(about, None, *buttons, margin=10))
        return bar

    def _fill_grid(self) -> None:
        if self._is_on_grid:
            shown = {document.id for document in self.table.rows}
            everything = tracking.all_assignments(self._project)
            self._assignments = [found for found in everything if found.document_id in shown]
            self.grid.show_assignments(self._assignments, self._gold)

    def follow(self, changes: Changes) -> None:
        if changes.touches(Kind.HISTORY, Kind.ANNOTATORS):
            super().follow(changes)

    def refresh(self) -> None:
        found = document_edits.summaries(self._project)
        self.table.show_documents(found)
        self._gold = {}
        self._fill_grid()
        self._free.setVisible(bool(history.held_back(self._project)[0]))
        self._count()
        if self._counting:
            self._counting.abandon()
        work = partial(document_edits.gold_counts, self._project, found)
        self._counting = self._context.tasks.start("", work, self._show_gold, self._context.notice.fail)

    def _show_gold(self, counts: Mapping[int, document_edits.GoldCount]) -> None:
        self.table.show_gold(counts)
        self._gold = counts
        if self._is_on_grid:
            self.grid.show_assignments(self._assignments, counts)
        self._count()

    def holding(self) -> set[str]:
        if self._is_on_grid:
            met = {"documents": True, "grid row": self.grid.of_the_row, "grid cell": self.grid.chosen}
            return {need for need, value in met.items() if value}
        chosen = self.table.chosen
        met = {"documents": True, "document": chosen, "several documents": chosen[1:]}
        return {need for need, value in met.items() if value}

    def focus_text(self) -> None:
        (self.grid if self._is_on_grid else self.table).setFocus()

    def _enter_filter(self) -> None:
        self.filter.setFocus()
        self.filter.selectAll()

    def _filter(self, text: str) -> None:
        self.table.set_filter(text)
        self._fill_grid()
        self._count()

    def _count(self, *_: object) -> None:
        self.total.set_full_text(self._grid_totals() if self._is_on_grid else self._totals())
        self.changed.emit()

    def _grid_totals(self) -> str:
        handed = tracking.by_document(self._assignments)
        disputed = (id_ for id_, count in self._gold.items() if count.disputes)
        ready = sum(is_ready(handed.get(id_, ())) for id_ in disputed)
        return f"{counted(len(handed), 'document')} handed out, {ready:,} ready to adjudicate"

    def _totals(self) -> str:
        shown, every, chosen = self.table.rows, len(self.table.documents), len(self.table.chosen)
        sizes: Counter[str] = Counter()
        for document in shown:
            sizes[document.split] += document.sentences
        text = ("" if len(shown) == every else f"{len(shown):,} of ") + counted(every, "document")
        if shown:
            text += ".  Sentences: " + ", ".join(
                f"{sizes[split]:,} {split}" for split in SPLITS if sizes[split]
            )
        relations = [self.table.gold_relations(document) for document in shown]
        if any(relations) and None not in relations:
            text += f".  {counted(sum(filter(None, relations)), 'relation')} in the gold"
        return text + (f".  {chosen:,} selected" if chosen > 1 else "")

    def _adjudicate(self) -> None:
        first = self.grid.of_the_row[0]
        if not (ids := tracking.open_cases(self._project, first.document_id)):
            raise DiscotoolError(f"{first.document} has no disputed or unsure case.")
        self.cases_wanted.emit(ids, f"Open in {first.document}")

    def _finish_or_reopen(self) -> None:
        if chosen := self.grid.chosen:
            change = tracking.finish if chosen.is_open else tracking.reopen
            self._save(partial(change, self._project, [chosen.document_id], chosen.annotator), quiet=True)

    def _ask_to_withdraw(self) -> None:
        def start(work: Callable[[Progress], Report]) -> None:
            notice = self._context.notice
            self._context.tasks.start("Withdrawing", work, notice.report, notice.fail)

        chosen = self.grid.chosen if self.is_entered and self._is_on_grid else None
        WithdrawDialog(self, self._project, chosen.annotator if chosen else None, start).open()

    def _open_in_pairs(self) -> None:
        self.queue_wanted.emit(
            document_edits.send_to_queue(self._project, [document.id for document in self.table.chosen])
        )

    def _ask(self, dialog: Callable[..., QDialog], *more: object) -> None:
        chosen = self.table.chosen

        def apply(change: DocumentUpdate) -> None:
            self._save(
                partial(document_edits.change, self._project, [document.id for document in chosen], change),
                quiet=True,
            )

        dialog(self, chosen, apply, *more).open()

    def _ask_for_metadata(self) -> None:
        self._ask(
            dialogs.MetadataDialog,
            sorted({key for document in self.table.documents.values() for key in document.metadata}),
        )

    def _ask_to_cut_anew(self) -> None:
        chosen = self.table.chosen
        text = (
            f"Cut {document_edits.title_of(chosen)} into sentences and words again, as an import would now? "
            "Breaks that were mended by hand are replaced. A document with annotations or reviews stays as "
            "it is. You can undo this."
        )
        cut = partial(
            self._save, partial(cutting_anew.cut_anew, self._project, [document.id for document in chosen])
        )
        dialogs.ConfirmDialog(self, "Cut into Sentences Again", "Cut again", text, cut).open()

    def _join(self) -> None:
        ids = [document.id for document in self.table.chosen]
        self._save(lambda: Report(boundaries.join_in_queue_order(self._project, ids).summary, {}), quiet=True)

    def _ask_to_remove(self) -> None:
        chosen = self.table.chosen
        ids = [document.id for document in chosen]
        title = document_edits.title_of(chosen)
        title += "" if chosen[1:] else f" ({language_name(chosen[0].language)})"
        text = f"Remove {title}? {document_edits.what_goes(self._project, ids)} You can undo this."
        remove = partial(self._save, partial(document_edits.remove, self._project, ids), quiet=True)
        dialogs.ConfirmDialog(self, "Remove", "Remove", text, remove).open()

    def _ask_to_free_room(self) -> None:
        documents, steps = history.held_back(self._project)
        if not documents:
            raise DiscotoolError("No removed document is kept, so there is no room to free.")
        text = (
            f"Delete {counted(documents, 'removed document')} for good? {counted(steps, 'step')} can then no "
            "longer be undone or redone. Backups keep what they hold."
        )
        free = partial(self._save, partial(history.free_room, self._project))
        dialogs.ConfirmDialog(self, "Free Room", "Delete for good", text, free).open()

    def _split_corpus(self, shares: Sequence[int], seed: int) -> None:
        self._save(partial(document_edits.split_corpus, self._project, shares, seed))

    def _save(self, work: Callable[[], Report], *, quiet: bool = False) -> None:
        report = self._context.tasks.wait_for("Saving", work)
        if quiet and not report.warnings:
            self._context.notice.drop_news()
            self.said.emit(report.summary, False)
        else:
            self.said.emit("", False)
            self._context.notice.report(report)
        self._free.setVisible(bool(history.held_back(self._project)[0]))
