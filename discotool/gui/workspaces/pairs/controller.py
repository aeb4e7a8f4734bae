"""The curator's place in the queue, and the pair shown there, kept current."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer, Signal

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Flag, Mark, Order, Pair, QueueFilter, Side
from discotool.corpus.relations.origins import COLON
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Span, overlaps
from discotool.gui.actions.keys import keyed
from discotool.gui.services.context import Context
from discotool.gui.widgets.basics import language_name
from discotool.gui.workspaces.controller import Controller
from discotool.gui.workspaces.pairs.arguments import Arguments, PairArguments, Shown
from discotool.gui.workspaces.pairs.cursor import Cursor
from discotool.gui.workspaces.pairs.goal_tracker import GoalTracker
from discotool.gui.workspaces.pairs.queue_model import QueueModel
from discotool.project.file.opening import get_setting, set_setting
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs import browsing, curated, goals
from discotool.project.pairs.corpus_reader import CorpusReader
from discotool.project.talks.other_senses import OtherSense, other_senses

_PLACE, _ARGUMENTS = "pairs place", "pairs arguments"
_LOOK_AHEAD = 8


class PairsController(Controller):
    # The filter was changed from elsewhere than its boxes.
    refiltered = Signal()

    def __init__(self, context: Context) -> None:
        project = context.project
        super().__init__(project)
        self._reader = CorpusReader(project, lambda: self.queue.filter.picked)
        self.queue: QueueModel = QueueModel(project, self._reader)
        self.cursor: Cursor | None = None
        self.scheme = project_scheme(project)
        self._scheduler = context.scheduler
        self._answers = context.answers
        self._remembered: object = None
        self._remember = QTimer(self, singleShot=True, interval=500)
        self._remember.timeout.connect(self.remember_place)
        self._widen = QTimer(self, singleShot=True, interval=700)
        self._widen.timeout.connect(self._take_in_new_rows)
        self._answers.senses_arrived.connect(self._on_senses)
        # The translations of the pair on screen in other languages.
        self.further: list[Side] = []
        # The counterparts that kept another sense, and the connective whose sense was set.
        self._other_senses: list[OtherSense] = []
        self._resensed: Mark | None = None
        self.arguments = PairArguments(context)
        self.arguments.is_on = bool(get_setting(project, _ARGUMENTS))
        self._answers.guesses_arrived.connect(self._on_guesses)
        self.tracker = GoalTracker(project, context.tasks, lambda: self.queue.filter)
        for part in (self.queue, self.tracker):
            part.setParent(self)
        self.tracker.ordered.connect(self._reorder)
        self.tracker.failed.connect(self._complain)
        self.tracker.changed.connect(self.changed)

    @property
    def shown_arguments(self) -> list[Shown]:
        if self.cursor is None:
            return []
        return [shown for shown in self.arguments.shown(self.cursor) if self.cursor.is_at_hand(shown.mark)]

    def arguments_shown_for(self, mark: Mark) -> Arguments | None:
        return next((shown.arguments for shown in self.shown_arguments if shown.mark == mark), None)

    @property
    def other_senses(self) -> list[OtherSense]:
        """The counterparts that the last chosen sense did not reach, while its connective is in focus."""
        match = self.cursor.match if self.cursor else None
        resensed = self._resensed
        if match and resensed and any(mark.relation_id == resensed.relation_id for mark in match.marks):
            return self._other_senses
        return []

    def show_arguments(self, shown: bool) -> None:
        self.arguments.is_on = shown
        set_setting(self.project, _ARGUMENTS, shown)
        self.ask_for_arguments()

    def ask_for_arguments(self) -> None:
        if self.arguments.is_on and self.cursor:
            following = map(self.queue.find, range(self.row + 1, min(self.row + 2, len(self.queue.ids))))
            self.arguments.ask([self.cursor.pair, *filter(None, following)])

    def is_check(self, pair_id: int) -> bool:
        return bool(self.tracker.standing and pair_id in self.tracker.standing.to_check)

    def go_to_goal(self) -> None:
        """Shows what is left to read for the goal, if there is one."""
        self.tracker.renew_now()
        if goal := self.tracker.goal:
            self.set_filter(goals.to_review(self.project, goal), near=0)
        self.refiltered.emit()

    def curate(self, language: str | None) -> None:
        """Chooses the one language that Enter decides, or with None both, and says what that means."""
        curated.choose(self.project, language)
        if language:
            meaning = f"decides only {language_name(language)}. The other side is shown as evidence."
        else:
            meaning = "decides both sides."
        self.said.emit(f"{keyed('{accept_pair}')} {meaning}", False)

    def follow_curated_language(self) -> None:
        """Reads the queue and the target again if another language is curated than they were read for."""
        wanted = self.queue.filter
        language = curated.curated_language(self.project)
        if language == wanted.curated_language:
            return
        if language and language not in wanted.languages:
            wanted = replace(wanted, languages=())
        before = self.tracker.goal
        self.tracker.start_afresh()
        goal = self.tracker.goal
        if before and goal and wanted.picked == before.picked:
            wanted = replace(wanted, picked=goal.picked)
        self.set_filter(wanted, near=0 if wanted.order == Order.RISKIEST else None)
        self.refiltered.emit()

    def _reorder(self, wanted: QueueFilter, by_risk: list[int]) -> None:
        if wanted != self.queue.filter:
            return
        self.queue.reorder(self.row, by_risk, self.tracker.standing)
        if self.cursor is None and self.queue.ids:
            self.go_to_row(0)
        elif self.cursor:
            self._scheduler.look_ahead(self.queue.ids[self.row : self.row + _LOOK_AHEAD])
            self.ask_for_arguments()

    @property
    def row(self) -> int:
        return self.queue.row_from(self.cursor.pair.id) if self.cursor else -1

    @property
    def pair_id(self) -> int | None:
        return self.cursor.pair.id if self.cursor else None

    def resume(self) -> None:
        """Goes back to where the project was left."""
        place = get_setting(self.project, _PLACE) or {"statuses": [Status.UNSEEN], "pair": 0}
        kinds = {"statuses": Status, "flags": Flag, "languages": str}
        fields: dict[str, Any] = {
            key: tuple(map(kinds[key], value)) if key in kinds else value
            for key, value in place.items()
            if key != "pair"
        }
        wanted = replace(QueueFilter(**fields), order=Order(place.get("order", Order.DOCUMENT)))
        self.queue.set_filter(wanted)
        self.tracker.renew_soon()
        if wanted.order == Order.RISKIEST:
            # What was read is gone from this order, so its top is where the curator left off.
            self.go_to_row(0)
            return
        self.queue.include(pair.id for pair in browsing.pairs(self.project, [place["pair"]]))
        self.go_to_row(self.queue.row_from(place["pair"]))

    def remember_place(self) -> None:
        self._remember.stop()
        place = {**vars(self.queue.filter), "pair": self.cursor.pair.id if self.cursor else 0}
        if place != self._remembered:
            set_setting(self.project, _PLACE, place)
            self._remembered = place

    def close(self) -> None:
        if self._remember.isActive():
            self.remember_place()

    def set_filter(self, wanted: QueueFilter, *, near: int | None = None) -> None:
        if near is None:
            # A new order is read from its top.
            near = self.cursor.pair.id if self.cursor and wanted.order == self.queue.filter.order else 0
        if wanted.lacking_arguments and not self.queue.filter.lacking_arguments:
            self.show_arguments(True)
        self.queue.set_filter(wanted, self.tracker.standing)
        row = self.queue.row_from(near)
        self.go_to_row(row if row >= 0 and self.queue.ids[row] == near else 0)

    def go_to_row(self, row: int) -> None:
        row = max(0, min(row, len(self.queue.ids) - 1))
        ids = self.queue.ids[row : row + _LOOK_AHEAD]
        self._scheduler.look_ahead(ids)
        self.cursor = Cursor(self._ranked(self.queue.read(row))) if ids else None
        self.further = browsing.further_translations(self.cursor.pair) if self.cursor else []
        self._ask_for_senses()
        self.arguments.leave_pair()
        self._resensed = None
        self.ask_for_arguments()
        self._remember.start()
        self.changed.emit()

    def reread(self, pair_id: int | None = None) -> None:
        """Reads the queue again, since rows may have come or gone, and goes to `pair_id` if it is given."""
        self.scheme = project_scheme(self.project)
        at = pair_id or (self.cursor.pair.id if self.cursor else 0)
        self.queue.forget_all()
        self.queue.keep_only(browsing.pair_ids(self.project, QueueFilter()))
        self.queue.include(browsing.pair_ids(self.project, self.queue.filter))
        still_there = browsing.pairs(self.project, [at])
        self.queue.include((pair.id for pair in still_there), at=self.row + 1)
        if still_there and self.cursor and self.cursor.pair.id == pair_id:
            self._reload()
            self.changed.emit()
        else:
            self.go_to_row(self.queue.row_from(at))

    def require_answers(self) -> None:
        """Accepting says that nothing is missing, so what the models still owe must be on screen first."""
        if self._pair.unread:
            self._scheduler.look_ahead(self.queue.ids[self.row : self.row + _LOOK_AHEAD])
            self._scheduler.wait_or_ask()
        elif self._scheduler.available and any(
            self._is_unranked(mark) and not mark.sense for mark in self.here.curated_marks
        ):
            self._ask_for_senses()
            raise DiscotoolError("Nothing was saved, as a sense is still on its way. Look, and try again.")

    def after_edit(self, changes: Changes | None, *, leaving: bool = False, note: str = "") -> None:
        if not leaving:
            self._reload()
        self.announce(changes, note)

    def after_sense(self, changes: Changes | None, mark: Mark, note: str) -> None:
        """Shows that the connective has got a sense, and says so if a counterpart keeps another."""
        self._resensed = mark
        self._reload()
        if self.other_senses and not note:
            languages = " and ".join(language_name(other.language) for other in self.other_senses)
            note = f". The counterpart in {languages} keeps another sense. " + keyed(
                "{give_sense} changes it."
            )
        self.announce(changes, note)

    def return_to(self, changes: Changes) -> None:
        """Shows the pair and the connective on which an undone or redone step was made."""
        self.reread(changes.pair_id)
        if self.cursor and self.pair_id == changes.pair_id and changes.place:
            self.cursor.go_to_place(changes.place)
            self.changed.emit()

    def _ranked(self, pair: Pair) -> Pair:
        return pair.with_sides(self._answers.known.ranked)

    def _reload(self) -> None:
        (pair,) = self._reader.pairs([self._pair.id])
        self.here.update(self._ranked(pair))
        if self._resensed:
            # An undo or another edit may have changed any of the senses.
            stored = self.here.mark_at(self._resensed.side, self._resensed.span)
            self._other_senses = other_senses(self.project, pair, stored) if stored else []
            self._resensed = stored if self._other_senses else None
        self._ask_for_senses()
        self.ask_for_arguments()

    def _ask_for_senses(self) -> None:
        marks = self.cursor.marks if self.cursor else []
        unranked = list(filter(self._is_unranked, marks))
        if unranked:
            side = unranked[0].side
            self._answers.ask_for_senses(
                self._pair.sides[side], [mark.span for mark in unranked if mark.side == side]
            )

    def _is_unranked(self, mark: Mark) -> bool:
        answered = self._answers.known.rankings(self._pair.sides[mark.side].document_id)
        return (mark.accepted or bool(mark.dispute)) and not mark.ranking and mark.span not in answered

    def take_in_suggestions(self, ids: Collection[int]) -> None:
        self.queue.forget(ids)
        wanted = self.queue.filter
        if (wanted.flags or wanted.connective or wanted.sense) and not self._widen.isActive():
            self._widen.start()
        if self.cursor and self.cursor.pair.id in ids:
            untouched = all(mark.origin == COLON and not mark.accepted for mark in self.cursor.noticeable)
            self._reload()
            if untouched:
                self.cursor.go_to_first()
            self.changed.emit()

    def _on_senses(self, document_id: int, spans: Sequence[Span]) -> None:
        sides = self.cursor.pair.sides if self.cursor else ()
        extents = tuple(side.extent for side in sides if side.document_id == document_id)
        if any(overlaps(span, extents) for span in spans):
            self._reload()
            self.changed.emit()

    def _on_guesses(self, document_id: int) -> None:
        if self.arguments.is_on and self.cursor and document_id in self.cursor.pair.document_ids:
            self.changed.emit()

    def _take_in_new_rows(self) -> None:
        self.queue.include(browsing.pair_ids(self.project, self.queue.filter))
        if self.cursor is None and self.queue.ids:
            self.go_to_row(0)
        self.changed.emit()

    @property
    def here(self) -> Cursor:
        if self.cursor is None:
            raise DiscotoolError("No pair is open.")
        return self.cursor

    @property
    def _pair(self) -> Pair:
        return self.here.pair
