"""The lists under the talk: its relations, its problems and its counterparts. A row opens its place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.origins import DISPUTE
from discotool.corpus.relations.relation import RELATION_TYPES
from discotool.corpus.relations.senses import short_name
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import span_text
from discotool.corpus.text.spelling import folded
from discotool.gui.services.context import Context
from discotool.gui.widgets.basics import button, column, row
from discotool.gui.widgets.fields import choice
from discotool.gui.widgets.list_table import ListTable
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.counterpart_list import CounterpartList
from discotool.gui.workspaces.talk.cursor import is_gap, is_suggestion, is_unfinished
from discotool.gui.workspaces.talk.problem_list import ProblemList
from discotool.project.file.opening import get_setting, set_setting
from discotool.project.talks.talk_views import TalkSide

_UNFOLDED = "talk lists"
# The number of its tab.
_COUNTERPARTS = 2


def _has_type(kind: str, item: Item) -> bool:
    return item.relation.type == kind and not (is_gap(item) or item.faint)


_SHOWN: dict[str, Callable[[Item], bool]] = {
    "Relations and suggestions": lambda item: not (is_gap(item) or item.faint),
    "Relations": lambda item: item.accepted,
    "Suggestions": lambda item: is_suggestion(item) and not item.faint,
    "Tentative": lambda item: item.tentative,
    "Gaps": is_gap,
    "Unfinished": is_unfinished,
    "Unsure": lambda item: item.relation.unsure,
    **{kind: partial(_has_type, kind) for kind in RELATION_TYPES},
}


class Lists(QWidget):
    # The keyboard should go back to the text.
    left = Signal()
    folding_changed = Signal()

    def __init__(self, controller: TalkController, context: Context) -> None:
        super().__init__()
        self._controller = controller
        self._talk_side: TalkSide | None = None
        self._listed: TalkSide | None = None
        self.relations = ListTable(
            {"State": 92, "Type": 88, "Connective": 96, "Sense": 210, "Arg1": 0, "Arg2": 0, "Note": 70},
            self._cells,
        )
        self.problems = ProblemList(controller, context)
        self.counterparts = CounterpartList(controller)
        self.tabs = QTabBar()
        self._pages = QStackedWidget()
        self.tabs.setDrawBase(False)
        tables = {"Relations": self.relations, "Problems": self.problems, "Counterparts": self.counterparts}
        for title, table in tables.items():
            self.tabs.addTab(title)
            self._pages.addWidget(table)
            table.left.connect(self.left)
        self.shown = choice({title: title for title in _SHOWN}, "Relations shown")
        self.filter = QLineEdit(placeholderText="Filter by any word", clearButtonEnabled=True)
        self.filter.setMaximumWidth(220)
        self.filter.setMinimumWidth(160)
        self.is_unfolded = bool(get_setting(controller.project, _UNFOLDED))
        self._fold = button("", self._toggle, "bare", focus=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 6px 12px }")
        bar = row(
            self.tabs,
            None,
            self.problems.buttons,
            self.counterparts.shown,
            self.shown,
            self.filter,
            self._fold,
        )
        bar.setContentsMargins(0, 0, 8, 0)
        self.setLayout(column(bar, self._pages, spacing=0))

        self.tabs.currentChanged.connect(self._turn)
        self.tabs.tabBarClicked.connect(lambda: self._unfold(True))
        self.shown.activated.connect(self._list_relations)
        self.shown.activated.connect(self.left)
        self.counterparts.shown.activated.connect(self.counterparts.refresh)
        self.counterparts.shown.activated.connect(self.left)
        self.filter.textChanged.connect(self._list_relations)
        self.filter.returnPressed.connect(self.relations.enter)
        escape = QShortcut(Qt.Key.Key_Escape, self.filter, context=Qt.ShortcutContext.WidgetShortcut)
        escape.activated.connect(self.filter.clear)
        escape.activated.connect(self.left)
        self.relations.opened.connect(lambda item: controller.perform(partial(controller.here.go_to, item)))
        self.problems.counted.connect(lambda count: self._name_tab(1, f"Problems ({count:,})"))
        self._turn(0)

    def by_action(self) -> dict[str, Callable[[], object]]:
        return {
            "filter": self._begin_filtering,
            "problems": self._go_to_problems,
            "counterparts": self._go_to_counterparts,
            **self.problems.by_action(),
        }

    def refresh(self) -> None:
        cursor = self._controller.cursor
        if cursor and cursor.talk_side is not self._talk_side:
            self._talk_side = cursor.talk_side
            self._name_tab(0, f"Relations ({len(cursor.talk.relations):,})")
        self.problems.refresh(is_in_view=self.is_unfolded and self.tabs.currentIndex() == 1)
        # The list is as long as the talk, so it is kept current only while it is in view.
        if self.is_unfolded and self.tabs.currentIndex() == 0:
            if self._listed is not self._talk_side:
                self._list_relations()
            self.relations.point_at(cursor.focus if cursor else None)
        self.tabs.setTabVisible(_COUNTERPARTS, bool(cursor and cursor.talk_view.two_sided))
        if cursor and self.is_unfolded and self.tabs.currentIndex() == _COUNTERPARTS:
            self.counterparts.refresh()

    def shut(self) -> None:
        self.problems.shut()

    def _name_tab(self, index: int, title: str) -> None:
        # Qt would lay the tabs out and paint them again even for the same title.
        if title != self.tabs.tabText(index):
            self.tabs.setTabText(index, title)

    def _turn(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self._pages.setVisible(self.is_unfolded)
        self.counterparts.shown.setVisible(self.is_unfolded and index == _COUNTERPARTS)
        for part in (self.shown, self.filter):
            part.setVisible(self.is_unfolded and index == 0)
        self._fold.setText("Hide the list" if self.is_unfolded else "Show the list")
        self.refresh()

    def _toggle(self) -> None:
        self._unfold(not self.is_unfolded)
        self.left.emit()

    def _unfold(self, wanted: bool) -> None:
        if wanted != self.is_unfolded:
            self.is_unfolded = wanted
            self._turn(self.tabs.currentIndex())
            self.folding_changed.emit()
            set_setting(self._controller.project, _UNFOLDED, wanted)

    def _begin_filtering(self) -> None:
        self._unfold(True)
        self.tabs.setCurrentIndex(0)
        self.filter.setFocus()
        self.filter.selectAll()

    def _go_to_problems(self) -> None:
        self.tabs.setCurrentIndex(1)
        self._unfold(True)
        self.problems.check_now()
        self.problems.enter()

    def _go_to_counterparts(self) -> None:
        self.tabs.setCurrentIndex(_COUNTERPARTS)
        self._unfold(True)
        if not self.counterparts.rows:
            raise DiscotoolError("No counterpart is in this list.")
        self.counterparts.enter()

    def _list_relations(self, *_: object) -> None:
        if talk_side := self._talk_side:
            self._listed = talk_side
            items = filter(_SHOWN[self.shown.currentData()], talk_side.items)
            words = folded(self.filter.text()).split()
            if words:
                items = filter(
                    lambda item: all(w in folded(" ".join(self._cells(item))) for w in words), items
                )
            self.relations.fill(list(items))

    def _cells(self, item: Item) -> tuple[str, ...]:
        assert self._listed
        relation = item.relation if item.accepted else self._listed.shown(item)
        text = self._listed.talk.text
        return (
            _state(item),
            # A gap's type is guessed only when the annotator comes near it.
            "" if is_gap(item) else relation.type or "",
            span_text(relation.signal, text) or "".join(f"({word})" for word in relation.inserted),
            "; ".join(map(short_name, relation.senses)),
            span_text(relation.arg1, text),
            span_text(relation.arg2, text),
            relation.note,
        )


def _state(item: Item) -> str:
    if item.relation.unsure:
        return "unsure"
    if item.tentative:
        return "tentative"
    if item.origin == DISPUTE:
        return "in dispute"
    if is_gap(item):
        return "gap"
    return "unfinished" if is_unfinished(item) else item.state
