"""Puts the list of groups beside the screenful under review."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QSplitter, QStackedWidget, QWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.groups import SET_ASIDE, Group
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import brief_name, short_name
from discotool.gui.actions.keys import key_name
from discotool.gui.actions.menus.groups import GROUPS
from discotool.gui.services.context import Context
from discotool.gui.widgets.basics import Elided, button, column, label, language_name, row, set_role
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.hints import Hints
from discotool.gui.widgets.list_table import ListTable
from discotool.gui.widgets.sense_finder import SenseFinder
from discotool.gui.widgets.sense_keys import SenseKeys
from discotool.gui.widgets.shortening import Keep
from discotool.gui.workspaces.groups.canvas import GroupCanvas
from discotool.gui.workspaces.groups.controller import GroupsController
from discotool.gui.workspaces.workspace import Workspace
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs import browsing
from discotool.project.pairs.grouping import GroupCase
from discotool.project.reports import counted

_ASIDE = QueueFilter(statuses=(Status.UNSEEN,), picked=SET_ASIDE)
_EFFECT = (
    "∅ means no connective, and a faint outline one that is tentative and not saved. A pair is bulk-accepted "
    "once all its suggestions are accepted and the models have read it. If you reject one, it needs review."
)
_NEGATIVE_EFFECT = "Accepting marks these pairs as bulk-accepted, with no further connective on either side."
_ONE_SIDE_EFFECT = (
    "Only the {language} is saved; the other side is evidence. A sentence is bulk-accepted once all its "
    "suggestions are accepted and the models have read it. If you reject one, it still needs review."
)
_ONE_SIDE_NEGATIVE_EFFECT = (
    "Accepting marks the {language} sentences as bulk-accepted, with no further connective. The other side "
    "stays as it is."
)


class GroupsWorkspace(Workspace, QSplitter):
    # What to show in the Pairs workspace: a pair's id, or a filter.
    pair_wanted = Signal(int)
    queue_wanted = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        project, actions, tasks = context.project, context.actions, context.tasks
        self._project, self._actions = project, actions
        self.controller = GroupsController(project, tasks)
        self.canvas = GroupCanvas(self.controller, actions)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._review_view())
        self._pages.addWidget(self._empty_view())
        self.addWidget(self._list_view())
        self.addWidget(self._pages)
        self.setStretchFactor(1, 1)
        self.setSizes([380, 920])
        self.sense_keys = SenseKeys(self._pages, actions, "groups.all_senses")
        # The cases need the room. The finder and the list of all senses show the keys.
        self.sense_keys.legend.hide()
        self.sense_keys.listen_in(self.canvas)
        for chooser in (self.finder, self.sense_keys):
            chooser.chosen.connect(lambda sense: self.controller.perform(partial(self._set_sense, sense)))
        of_the_view: dict[str, Callable[[], object]] = {
            "sense": self.finder.field.setFocus,
            "all_senses": self.sense_keys.ask,
            "open": lambda: self.pair_wanted.emit(self.controller.cases[self.controller.current].member[0]),
            "aside": partial(self.queue_wanted.emit, _ASIDE),
            "languages": self.languages.showPopup,
            "kind": self._switch_kind,
        }
        self.commands = {
            f"groups.{id_}": partial(self.controller.perform, command)
            for id_, command in (self.controller.by_action() | of_the_view).items()
        }
        self.controller.listed.connect(self._relist)
        self.controller.changed.connect(self._show)
        # Never under the curator's eyes: new suggestions join at the next decision.
        self._later = QTimer(self, singleShot=True, interval=1000)
        self._later.timeout.connect(self._fill_if_empty)
        context.feed.changed.connect(self.follow)

    def follow(self, changes: Changes) -> None:
        if self.is_entered and self.controller.curated != self.controller.review.curated_language():
            self.refresh()
        elif not changes.touches(Kind.HISTORY, Kind.ANNOTATORS):
            self._fill_later()
        elif not self.controller.is_performing:
            super().follow(changes)

    def refresh(self) -> None:
        names = [name for name in browsing.pick_names(self._project) if name != SET_ASIDE]
        self.among.offer(
            {"The whole corpus": "", **{name: name for name in names}}, self.controller.review.picked
        )
        self.among.setVisible(bool(names))
        pairs = browsing.language_pairs(self._project)
        titles = {" – ".join(map(language_name, both)): both for both in pairs}
        self.languages.offer({"All languages": (), **titles}, self.controller.languages)
        self.languages.setVisible(len(pairs) > 1)
        self.controller.languages = self.languages.value
        scheme = project_scheme(self._project)
        self.finder.set_scheme(scheme)
        self.sense_keys.set_scheme(scheme)
        self.controller.relist()

    def holding(self) -> set[str]:
        cases = self.controller.cases
        met = {
            "text": True,
            "groups": True,
            "cases": cases,
            "suggestions": cases and not self.controller.negative,
            "projections": any(map(_has_projection, cases)),
        }
        return {need for need, value in met.items() if value}

    def in_view(self) -> Sequence[object]:
        return [self.controller.group, *self.controller.cases]

    def on_screen(self) -> list[str]:
        return list(reversed(group.languages)) if (group := self.controller.group) else []

    def focus_text(self) -> None:
        self.canvas.setFocus()

    def resize_text(self, by: int) -> None:
        self.canvas.text_size = max(9, min(self.canvas.text_size + by, 24))
        self.canvas.refresh()

    def _list_view(self) -> QWidget:
        self.kind, self.among = FilterBox("Kind of group"), FilterBox("Among")
        self.kind.offer({"Suggestions": False, "Sentences with no suggestion": True}, False)
        self.languages = FilterBox("Languages")
        for box in (self.kind, self.languages, self.among):
            box.activated.connect(self._choose)
        self.table = ListTable(
            {"Cases": 58, "Words": 0, "Sense": 160},
            lambda entry: (entry[1], entry[0].title, _senses(entry[0])),
        )
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.opened.connect(lambda entry: self.controller.go_to(self.controller.groups.index(entry)))
        self.total = label(role="quiet")
        self.aside = button("", self._actions["groups.aside"].trigger, focus=False)
        view = QWidget()
        boxes = column(self.kind, self.languages, self.among, margin=10, spacing=6)
        foot = row(self.total, None, self.aside, margin=8)
        view.setLayout(column(boxes, self.table, foot, spacing=0))
        return view

    def _review_view(self) -> QFrame:
        self.title, self.about = Elided(), label(role="quiet", wrap=True)
        set_role(self.title, "title")
        self.finder = SenseFinder("groups.sense", folded=True)
        self.finder.setFixedWidth(320)
        self.finder.list.setFixedHeight(150)
        self.finder.left.connect(self.focus_text)
        heading = row(column(self.title, self.about, None, spacing=0), column(self.finder, None))
        heading.setContentsMargins(16, 8, 12, 6)
        heading.setStretch(0, 1)
        self.accept = button("", self._actions["groups.accept"].trigger, "primary", focus=False)
        self.accept_all = button("", self._actions["groups.accept_all"].trigger, focus=False)
        self._advice = Elided(Keep.START)
        set_role(self._advice, "quiet")
        self._effect = label(role="quiet", wrap=True)
        self._effect.setContentsMargins(16, 4, 16, 0)
        verbs = row(self.accept, self.accept_all, self._advice)
        verbs.setStretch(2, 1)
        verbs.setContentsMargins(16, 6, 16, 0)
        view = QFrame()
        parts = column(heading, self.canvas, verbs, self._effect, Hints(self._actions, GROUPS), spacing=0)
        parts.setStretch(1, 1)
        view.setProperty("role", "paper")
        view.setLayout(parts)
        return view

    def _empty_view(self) -> QFrame:
        self.empty_title, self._empty_text = label(role="title"), label(role="quiet", wrap=True)
        for text in (self.empty_title, self._empty_text):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        view = QFrame()
        view.setProperty("role", "paper")
        view.setLayout(column(None, self.empty_title, self._empty_text, None, margin=60))
        return view

    def _choose(self) -> None:
        self.controller.choose(
            negative=self.kind.value, picked=self.among.value, languages=self.languages.value
        )

    def _switch_kind(self) -> None:
        self.kind.setCurrentIndex(1 - self.kind.currentIndex())
        self._choose()

    def _set_sense(self, sense: str) -> None:
        if "suggestions" not in self.holding():
            raise DiscotoolError("There is no suggestion here to give a sense to.")
        self.controller.sense = sense

    def _fill_later(self) -> None:
        if not self._later.isActive():
            self._later.start()

    def _fill_if_empty(self) -> None:
        if self.isVisible() and not (self.controller.groups or self.controller.busy):
            self.controller.relist()

    def _relist(self) -> None:
        groups, aside = self.controller.groups, len(browsing.pair_ids(self._project, _ASIDE))
        self.table.fill(groups)
        self.total.setText(f"{sum(size for _, size in groups):,} in {counted(len(groups), 'group')}")
        self.aside.setText(f"Show {aside:,} set aside")
        self.aside.setVisible(bool(aside))

    def _show(self) -> None:
        controller, group = self.controller, self.controller.group
        if self._pages.currentIndex() != int(group is None):
            self._pages.setCurrentIndex(int(group is None))
            if group and self.isVisible():
                self.focus_text()
        if group is None:
            self.empty_title.setText("Grouping…" if controller.busy else "No group to review")
            self._empty_text.setText(
                "Groups form as the models read the corpus. Weak pairs and those set aside wait in Pairs. "
                f"{key_name('groups.kind')} switches between suggestions and sentences that have none."
            )
            return
        self.canvas.refresh()
        self.table.point_at(controller.groups[controller.row])
        self.title.set_full_text(group.title)
        sense = (
            f"{short_name(controller.sense)} in place of {group.label}" if controller.sense else group.label
        )
        size = counted(len(controller.members), "case")
        if not group.negative:
            size += ", the least sure first"
        self.about.setText(f"{sense}  ·  {' – '.join(group.languages)}  ·  {size}")
        self._effect.setText(_effect(group))
        set_role(self.about, "warning" if controller.sense else "quiet")
        self.finder.setVisible(not group.negative)
        ticked, whole = len(controller.ticked), len(controller.members) - len(controller.unticked)
        self.accept.setText(f"{f'Accept {ticked}' if ticked else 'Set aside'} ({key_name('groups.accept')})")
        self.accept_all.setText(f"Accept all {whole:,} like this ({key_name('groups.accept_all')})")
        self.accept_all.setVisible(controller.can_decide_all)
        wrong = "those that do hold a connective" if group.negative else "the wrong ones"
        self._advice.set_full_text(f"Untick {wrong} by number, to mend later in Pairs.")


def _senses(group: Group) -> str:
    """Returns the group's label for a narrow column, which must keep the direction of each sense."""
    titles = dict.fromkeys(brief_name(sense) for sense in group.senses if sense)
    return " ≠ ".join(titles) if titles and None not in group.senses else group.label


def _effect(group: Group) -> str:
    if language := group.only_language:
        text = _ONE_SIDE_NEGATIVE_EFFECT if group.negative else _ONE_SIDE_EFFECT
        return text.format(language=language_name(language))
    return _NEGATIVE_EFFECT if group.negative else _EFFECT


def _has_projection(case: GroupCase) -> bool:
    """Whether both a connective and its projection would be decided."""
    sides = case.sides
    return all(side.is_decided for side in sides) and any(side.state == State.PROJECTED for side in sides)
