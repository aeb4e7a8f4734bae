"""Puts the talk, its lists and the inspector together."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSplitter, QStackedWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.text.spans import Place
from discotool.gui.actions.keys import with_key
from discotool.gui.actions.menus.talk import TALK
from discotool.gui.actions.registry import Actions
from discotool.gui.services.context import Context
from discotool.gui.widgets.basics import button, column, label, row
from discotool.gui.widgets.hints import Hints
from discotool.gui.workspaces.talk import linking
from discotool.gui.workspaces.talk.canvas import DEFAULT_TEXT_SIZE, TalkCanvas
from discotool.gui.workspaces.talk.chooser import Chooser
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.counterpart_panel import CounterpartPanel
from discotool.gui.workspaces.talk.edge_marks import EdgeMarks
from discotool.gui.workspaces.talk.editing import Editing
from discotool.gui.workspaces.talk.inspector import TalkInspector
from discotool.gui.workspaces.talk.lists import Lists
from discotool.gui.workspaces.talk.mending import Mending
from discotool.gui.workspaces.talk.moving import Moving
from discotool.gui.workspaces.workspace import Workspace
from discotool.project.file.opening import get_setting, set_setting
from discotool.project.talks.talk_views import DocumentInfo

_TEXT_SIZE = "talk text size"
_LIST_HEIGHT = 190


class TalkWorkspace(Workspace, QStackedWidget):
    def __init__(self, context: Context, pair: Callable[[DocumentInfo, DocumentInfo], None]) -> None:
        super().__init__()
        project = context.project
        actions = context.actions
        self._project = project
        self.controller = TalkController(context)
        self.chooser = Chooser(self.controller, pair)
        self.canvas = TalkCanvas(self.controller, actions)
        self.canvas.text_size = get_setting(project, _TEXT_SIZE) or DEFAULT_TEXT_SIZE
        editing = Editing(self.controller, self.canvas)
        self.lists = Lists(self.controller, context)
        self.inspector = TalkInspector(self.controller, editing, actions)
        self.inspector.sense_keys.listen_in(self.canvas)
        self.edge_marks = EdgeMarks(self.controller, editing, self.canvas, actions)
        parts = editing, Moving(self.controller), Mending(self.controller, context.notice, self), self.chooser
        self.counterpart = CounterpartPanel(self.controller, actions)
        commands = linking.commands(lambda: self.controller.linking)
        for part in (*parts, self.lists, self.inspector, self.edge_marks):
            commands |= part.by_action()
        self.commands = {
            f"talk.{id_}": partial(self.controller.perform, command) for id_, command in commands.items()
        }
        beside = QFrame()
        beside.setLayout(column(self.inspector, self.counterpart, spacing=0))

        text = QFrame()
        text.setLayout(column(self.chooser, self.canvas, Hints(actions, TALK), spacing=0))
        self._middle = _splitter(Qt.Orientation.Vertical, text, self.lists, [560, 170])
        self.lists.folding_changed.connect(self._share_height)
        self._share_height()
        self.addWidget(_splitter(Qt.Orientation.Horizontal, self._middle, beside, [980, 330]))
        self.addWidget(self._empty_view(actions))
        self.controller.changed.connect(self._refresh)
        self.lists.left.connect(self.focus_text)
        self.inspector.left.connect(self.focus_text)
        self.inspector.precedents.cases.opened.connect(
            lambda case: self.show_place((case.document_id, *case.line.span[0]), case.relation_id)
        )
        context.feed.changed.connect(self.follow)

    def refresh(self) -> None:
        self.chooser.relist()
        self.controller.set_shown(True)

    def leave(self) -> None:
        super().leave()
        self.controller.set_shown(False)

    def follow(self, changes: Changes) -> None:
        self.inspector.follow(changes)
        if changes.touches(Kind.DOCUMENTS):
            self.controller.drop_if_gone()
        if changes.is_only_suggestions:
            self.controller.take_in_soon(changes.pairs)
        elif self.is_entered and not self.controller.is_performing:
            self.refresh()

    def open(self, talk_id: int, beside: Sequence[int] | None = None) -> None:
        self.controller.perform(partial(self.controller.open, talk_id, beside))

    def show_place(self, place: Place, relation_id: int | None, beside: Sequence[int] | None = None) -> None:
        self.controller.perform(partial(self.controller.show_place, place[0], place[1:], relation_id, beside))

    def holding(self) -> set[str]:
        cursor = self.controller.cursor
        met = {
            "text": True,
            "talk": cursor,
            "translation": cursor and cursor.talk_view.two_sided,
            "relation": cursor and cursor.focus,
            "translated relation": cursor and cursor.focus and cursor.talk_view.two_sided,
        }
        return {need for need, value in met.items() if value}

    def in_view(self) -> Sequence[object]:
        """Returns the place in focus, and the relation there unless it is shown just as it is stored."""
        cursor = self.controller.cursor
        if not (cursor and (focus := cursor.focus)):
            return self.lists.problems.in_view()
        place = cursor.talk.id, focus.relation.anchor
        if focus.accepted and cursor.relation == focus.relation:
            return [place, *filter(None, [self.controller.linking.candidate]), *self.lists.problems.in_view()]
        return [place, (cursor.relation, cursor.proposes_no_relation)]

    def on_screen(self) -> list[str]:
        """Returns the languages shown, the one being annotated first."""
        cursor = self.controller.cursor
        shown = [outline.language for outline in cursor.talk_view.outlines] if cursor else []
        return shown[::-1] if cursor and cursor.side else shown

    def focus_text(self) -> None:
        (self.canvas if self.controller.cursor else self._next_step).setFocus()

    def resize_text(self, by: int) -> None:
        self.canvas.text_size = max(9, min(self.canvas.text_size + by, 32))
        set_setting(self._project, _TEXT_SIZE, self.canvas.text_size)
        self.canvas.refresh()

    def shut(self) -> None:
        self.inspector.keep_what_is_typed()
        self.lists.shut()
        self.controller.close()

    def _share_height(self) -> None:
        """Gives the lists a quarter of the height, or only room for their tabs while they are folded."""
        self.lists.updateGeometry()
        for_lists = max(_LIST_HEIGHT, self.height() // 4) if self.lists.is_unfolded else 1
        self._middle.setSizes([max(self.height(), 3 * for_lists) - for_lists, for_lists])
        self._middle.handle(1).setEnabled(self.lists.is_unfolded)

    def _empty_view(self, actions: Actions) -> QFrame:
        texts = label("No talk yet", "title"), label("Bring in a text, subtitles or a PDTB folder.", "quiet")
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._next_step = with_key(button("Import…", actions["import"].trigger, "primary"), "import")
        self._next_step.setAutoDefault(True)
        view = QFrame()
        view.setProperty("role", "paper")
        choices = row(None, self._next_step, button("Paste a talk…", actions["paste"].trigger), None)
        view.setLayout(column(None, *texts, choices, None, margin=30))
        return view

    def _refresh(self) -> None:
        empty = self.controller.cursor is None
        if self.currentIndex() != int(empty):
            self.setCurrentIndex(int(empty))
            if self.isVisible():
                self.focus_text()
        if not empty:
            for part in (self.chooser, self.canvas, self.lists, self.inspector, self.counterpart):
                part.refresh()


def _splitter(orientation: Qt.Orientation, main: QFrame, side: Lists | QFrame, sizes: list[int]) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=1, childrenCollapsible=False)
    splitter.addWidget(main)
    splitter.addWidget(side)
    splitter.setStretchFactor(0, 1)
    splitter.setSizes(sizes)
    return splitter
