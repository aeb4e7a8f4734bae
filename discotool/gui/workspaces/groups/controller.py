"""The group under review, the screenful shown of it, and the ticks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.groups import Group, Verdict
from discotool.gui.services.tasks import Task, Tasks, is_running
from discotool.gui.workspaces.controller import Controller
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs.grouping import GroupCase, GroupedReview, Member
from discotool.project.reports import counted


class GroupsController(Controller):
    # The list of groups is different.
    listed = Signal()

    def __init__(self, project: ProjectFile, tasks: Tasks) -> None:
        super().__init__(project)
        self._tasks, self.review = tasks, GroupedReview(project)
        self._listing: Task | None = None
        self.negative = False
        # The one language that the groups were listed for, if any.
        self.curated: str | None = None
        # Empty for all.
        self.languages: tuple[str, ...] = ()
        self.groups: list[tuple[Group, int]] = []
        self.row = self.current = 0
        # The row that the group had when its review began. It sinks as it shrinks.
        self._start = 0
        self.members: list[Member] = []
        self.cases: list[GroupCase] = []
        self.unticked: set[Member] = set()
        # What to accept with in the place of the suggested sense.
        self.sense: str | None = None
        self._screenful = 8

    @property
    def group(self) -> Group | None:
        return self.groups[self.row][0] if self.groups else None

    @property
    def busy(self) -> bool:
        return is_running(self._listing)

    @property
    def ticked(self) -> list[Member]:
        return [case.member for case in self.cases if case.member not in self.unticked]

    @property
    def can_decide_all(self) -> bool:
        """Cases out of view are decided only with what the heading shows for all."""
        group = self.group
        return bool(group and self.cases and (not group.is_mixed or len(self.cases) == len(self.members)))

    def choose(self, *, negative: bool, picked: str, languages: tuple[str, ...] = ()) -> None:
        self.negative, self.review.picked, self.languages = negative, picked, languages
        self._list([])
        self.relist()

    def relist(self) -> None:
        if self._listing:
            self._listing.abandon()
        curated = self.review.curated_language()
        if curated != self.curated:
            self.curated = curated
            self._list([])
        if self.negative:
            self._listing = self._tasks.start(
                "Grouping", self.review.negative_groups, self._list, self._failed
            )
            self.changed.emit()
        else:
            self._list(self.review.groups(self.group))

    def go_to(self, row: int) -> None:
        self.row = self._start = max(0, min(row, len(self.groups) - 1))
        self.sense, self.current, self.unticked = None, 0, set()
        self._load()

    def fit(self, screenful: int) -> None:
        """Enter must never accept a case that is out of view."""
        if screenful != self._screenful:
            self._screenful = screenful
            self._show()

    def move(self, step: int) -> None:
        self.current = max(0, min(self.current + step, len(self.cases) - 1))

    def toggle(self, index: int) -> None:
        if index < len(self.cases):
            self.current = index
            self.unticked ^= {self.cases[index].member}

    def invert(self) -> None:
        self.unticked = set(self.ticked)

    def decide(self, verdict: Verdict, *, whole: bool) -> None:
        if (group := self.group) is None:
            return
        if whole and not self.can_decide_all:
            raise DiscotoolError(
                "These cases differ in their words or senses, so decide them a screenful at a time."
            )
        chosen = [member for member in self.members if member not in self.unticked] if whole else self.ticked
        aside = sorted(self.unticked)
        changes = self._tasks.wait_for(
            "Saving", partial(self.review.decide, group, chosen, aside, verdict=verdict, sense=self.sense)
        )
        self.current, self.unticked = 0, set()
        if self.negative:
            left = len(self.review.members(group))
            sizes = ((other, left if other == group else size) for other, size in self.groups)
            self._list([(other, size) for other, size in sizes if size])
        else:
            self.relist()
        notes = [f"{counted(len(aside), 'case')} set aside for Pairs"] if aside and chosen else []
        if verdict == Verdict.REJECT and chosen:
            notes.append("Their sentences still need review")
        self.announce(changes, "".join(f". {note}" for note in notes) + ("." if notes else ""))

    def by_action(self) -> dict[str, Callable[[], object]]:
        return {
            **{
                f"{verdict}_all" if whole else verdict.value: partial(self.decide, verdict, whole=whole)
                for verdict in Verdict
                for whole in (False, True)
            },
            **{f"tick_{(index + 1) % 10}": partial(self.toggle, index) for index in range(10)},
            "tick": lambda: self.toggle(self.current),
            "invert": self.invert,
            "down": partial(self.move, 1),
            "up": partial(self.move, -1),
            "next": lambda: self.go_to(self.row + 1),
            "previous": lambda: self.go_to(self.row - 1),
        }

    def _list(self, groups: list[tuple[Group, int]]) -> None:
        """Stays with the group on screen. If that is done, the one that took its row comes next."""
        groups = [entry for entry in groups if self.languages in ((), entry[0].languages)]
        before, self.groups = self.group, groups
        row = next((n for n, (group, _) in enumerate(groups) if group == before), None)
        self.listed.emit()
        if row is None:
            self.go_to(self._start if before else 0)
            return
        self.row = row
        self._load()

    def _failed(self, error: DiscotoolError) -> None:
        self._complain(error)
        self.changed.emit()

    def _load(self) -> None:
        self.members = self.review.members(self.group) if self.group else []
        self._show()

    def _show(self) -> None:
        self.cases = self.review.cases(self.group, self.members[: self._screenful]) if self.group else []
        self.unticked &= set(self.members)
        self.move(0)
        self.changed.emit()
