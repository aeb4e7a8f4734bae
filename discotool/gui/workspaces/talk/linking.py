"""The counterpart of the relation in focus, and the keys that confirm, change and remove it."""

from collections.abc import Callable

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.counterparts import Couple, Member
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import short_name
from discotool.corpus.talks.talk import Item
from discotool.gui.actions.keys import keyed
from discotool.gui.widgets.basics import language_name
from discotool.gui.workspaces.controller import Controller
from discotool.gui.workspaces.talk.cursor import TalkCursor
from discotool.project.talks.counterparts import TalkCounterparts


class Linking:
    def __init__(self, controller: Controller, cursor: TalkCursor) -> None:
        self._controller = controller
        self.cursor = cursor
        self.counterparts = TalkCounterparts(controller.project, cursor.talk_view)
        # The relation in focus, and the candidate that the annotator has stepped to. It is only shown.
        self._tried: tuple[Item, Member] | None = None

    @property
    def couple(self) -> Couple | None:
        """The couple of the accepted relation in focus."""
        focus = self.cursor.focus
        return self.counterparts.couple_of(focus) if focus else None

    @property
    def shown(self) -> Member | None:
        """The counterpart that is on screen. For a carried proposal, it is the relation that it came from."""
        cursor = self.cursor
        if candidate := self.candidate:
            return candidate
        if couple := self.couple:
            return couple.members[1 - cursor.side]
        if cursor.focus and cursor.focus.carried_from:
            source = cursor.talk_view.talk_side(1 - cursor.side).by_key.get(cursor.focus.carried_from)
            return Member(source.relation, source.uuid, source.id) if source else None
        return None

    @property
    def offered_sense(self) -> str | None:
        """The sense that would make the counterpart agree with the accepted relation in focus."""
        focus = self.cursor.focus
        if not (focus and focus.accepted and (counterpart := self.shown)):
            return None
        return self.counterparts.sense_for(self.cursor.side, focus.relation, counterpart.relation)

    @property
    def candidate(self) -> Member | None:
        """The relation that the annotator has stepped to for the focus."""
        return self._tried[1] if self._tried and self._tried[0] is self.cursor.focus else None

    @property
    def echo(self) -> Relation | None:
        """What is lit in the other language: the counterpart, or else where the focus would lie there."""
        if counterpart := self.shown:
            return counterpart.relation
        relation = self.cursor.relation
        return relation and self.cursor.talk_view.projected(self.cursor.side, relation)

    def forget_candidate(self) -> None:
        if not self.candidate:
            self._tried = None

    def after_new_sense(self, before: Relation) -> str:
        """Returns a note on the counterparts that keep the old sense, now that the focus has another."""
        focus = self.cursor.focus
        if not (focus and focus.accepted) or before.senses[:1] == focus.relation.senses[:1]:
            return ""
        note = ""
        if self.offered_sense and (counterpart := self.shown):
            sense = short_name(counterpart.relation.senses[0])
            note = keyed(f". Its counterpart is {sense}: {{talk.give_sense}} gives it this sense too")
        if before.senses:
            others = self.counterparts.elsewhere(self.cursor.side, focus)
            if languages := [language_name(tag) for tag, other in others if before.senses[0] in other.senses]:
                note += f". Its counterpart in {' and '.join(languages)} keeps {short_name(before.senses[0])}"
        return note

    def confirm(self) -> None:
        self._store(self.shown)

    def remove(self) -> None:
        self._store(None)

    def try_next(self) -> None:
        focus = self._accepted()
        couple = self.couple
        linked = couple and couple.members[1 - self.cursor.side]
        others = [
            member for member in self.counterparts.candidates(self.cursor.side, focus) if member != linked
        ]
        if not others:
            raise DiscotoolError("The translation has no other relation near this one.")
        number = others.index(self.shown) + 1 if self.shown in others else 0
        self._tried = (focus, others[number]) if number < len(others) else None
        if self._tried:
            place = f"Candidate {number + 1} of {len(others)}"
            self._controller.said.emit(keyed(f"{place}. {{talk.confirm_counterpart}} links it."), False)

    def give_sense(self) -> None:
        focus = self._accepted()
        counterpart, sense = self.shown, self.offered_sense
        if not (counterpart and sense):
            raise DiscotoolError("This relation has no counterpart with another sense.")
        self._after(self.counterparts.give_sense(self.cursor.side, focus, counterpart, sense))

    def switch_side(self) -> None:
        """Goes to the counterpart on screen, or else to the same place in the other language."""
        cursor = self.cursor
        counterpart = self.shown
        cursor.switch_side()
        if counterpart and (item := cursor.talk_side.by_key.get(counterpart.id)):
            cursor.go_to(item)

    def _accepted(self) -> Item:
        focus = self.cursor.focus
        if not (focus and focus.accepted):
            raise DiscotoolError(keyed("Only accepted relations are linked. {talk.accept} accepts this one."))
        return focus

    def _store(self, counterpart: Member | None) -> None:
        self._after(self.counterparts.confirm(self.cursor.side, self._accepted(), counterpart))

    def _after(self, changes: Changes | None) -> None:
        self._tried = None
        self.cursor.talk_view.read_pairs(changes.pairs if changes else ())
        self._controller.announce(changes)


def commands(linking: Callable[[], Linking]) -> dict[str, Callable[[], object]]:
    """Returns the commands by action. `linking` gives that of the talk which is open at the time."""
    return {
        "confirm_counterpart": lambda: linking().confirm(),
        "next_counterpart": lambda: linking().try_next(),
        "no_counterpart": lambda: linking().remove(),
        "give_sense": lambda: linking().give_sense(),
        "other_side": lambda: linking().switch_side(),
    }
