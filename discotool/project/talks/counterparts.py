"""The counterparts of the relations in an open talk, and the edits that link them."""

from collections.abc import Sequence
from dataclasses import replace
from operator import is_

from discotool.corpus.changes import Changes
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.relations.absences import Absences
from discotool.corpus.relations.counterparts import Couple, Linker, Member, WordLinks, reversed_sense
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import short_name
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.bitext import Row
from discotool.corpus.text.spans import Span, clipped, overlaps, token_range, touches
from discotool.project.file.opening import ProjectFile
from discotool.project.talks.talk_views import TalkView
from discotool.store.documents import documents
from discotool.store.edits.annotations import Edit
from discotool.store.edits.counterparts import confirm_link
from discotool.store.edits.writes import keeping_item, places_of
from discotool.store.pairs.loading import load_pairs, pairs_at
from discotool.store.talks.counterparts import load_word_links
from discotool.store.talks.nearby import counterparts_of


class TalkCounterparts:
    """Links the accepted relations of a talk and its translation, and follows the edits to both."""

    def __init__(self, project: ProjectFile, talk_view: TalkView) -> None:
        self._project = project
        self.talk_view = talk_view
        self.pairing = talk_view.documents[0], talk_view.documents[-1]
        # What the word links and the couples were last worked out from.
        self._laid_out: Sequence[Row] | None = None
        self._talks: Sequence[Talk] = ()
        self._rows: Sequence[Row] = ()
        self._word_links = WordLinks(links=())
        self._linker = Linker(self._word_links)
        self._couples: list[Couple] = []
        self._by_id: dict[int | None, Couple] = {}

    @property
    def couples(self) -> list[Couple]:
        self._follow()
        return self._couples

    def couple_of(self, item: Item) -> Couple | None:
        self._follow()
        return self._by_id.get(item.id) if item.accepted else None

    def candidates(self, side: int, item: Item) -> list[Member]:
        """Returns the other side's relations that may translate `item`, the likeliest first."""
        self._follow()
        relation = item.relation
        rows = self.talk_view.rows
        here = [n for n, row in enumerate(rows) if touches(row.extents[side] or (0, 0), relation.anchor)]
        around = rows[max(0, here[0] - 1) : here[-1] + 2] if here else ()
        near = tuple(filter(None, (row.extents[1 - side] for row in around)))
        found = []
        for member in _members(self._talks[1 - side]):
            source, target = _in_order(side, relation, member.relation)
            likeness = self._linker.likeness(source, target)
            if likeness or overlaps((member.relation.anchor,), near):
                found.append((likeness, member))
        return [member for _, member in sorted(found, key=lambda scored: -scored[0])]

    def sense_for(self, side: int, relation: Relation, counterpart: Relation) -> str | None:
        """Returns the sense that would make `counterpart` agree with `relation`, or None if it does."""
        if not (relation.senses and counterpart.senses):
            return None
        sense = relation.senses[0]
        if self._linker.is_swapped(*_in_order(side, relation, counterpart)):
            sense = reversed_sense(sense, self.talk_view.scheme)
        return None if sense in counterpart.senses else sense

    def elsewhere(self, side: int, item: Item) -> list[tuple[str, Relation]]:
        """Returns the counterparts of `item` in the translations that are not open, with their languages."""
        member = Member(item.relation, item.uuid, item.id)
        annotator = self._project.store.annotator
        with self._project.store.read() as connection:
            others = list(counterparts_of(connection, annotator, self.pairing[side], member, self.pairing))
            return [
                (documents.language_of(connection, other.document_id), other.member.relation)
                for other in others
            ]

    def confirm(self, side: int, item: Item, counterpart: Member | None) -> Changes | None:
        """Stores that `counterpart`, or none, translates `item`, as one undo step."""
        couple = self.couple_of(item)
        before = couple and couple.members[1 - side]
        if couple and couple.confirmed and before == counterpart:
            return None
        if counterpart is None:
            name = "No counterpart"
        else:
            name = "Confirm the counterpart" if before == counterpart else "Change the counterpart"
        with self._project.store.gesture() as connection:
            edit = Edit(connection, self._project.store.annotator)
            self._link(edit, side, item, counterpart)
            return edit.record(name, self._places(side, item, counterpart), relation_id=item.id)

    def give_sense(self, side: int, item: Item, counterpart: Member, sense: str) -> Changes | None:
        """Replaces the counterpart's first sense, and confirms the link, as one undo step."""
        other = next(other for other in self._talks[1 - side].relations if other.id == counterpart.id)
        changed = replace(other.relation, senses=(sense, *other.relation.senses[1:]))
        changed = self.talk_view.insertions(1 - side).fitted(changed)
        with self._project.store.gesture() as connection:
            edit = Edit(connection, self._project.store.annotator)
            self._link(edit, side, item, counterpart)
            edit.write([keeping_item(self.pairing[1 - side], other, changed)])
            name = f"Give the counterpart the sense {short_name(sense)}"
            return edit.record(name, self._places(side, item, counterpart), relation_id=item.id)

    def _places(self, side: int, item: Item, counterpart: Member | None) -> list[tuple[int, int, int]]:
        places = places_of(self.pairing[side], item.relation)
        return places + places_of(self.pairing[1 - side], counterpart.relation) if counterpart else places

    def _link(self, edit: Edit, side: int, item: Item, counterpart: Member | None) -> None:
        signal = item.relation.signal
        other_signal = counterpart.relation.signal if counterpart else ()
        self._match_connective(edit, side, signal, other_signal)
        if not signal:
            self._match_connective(edit, 1 - side, other_signal, ())
        member = Member(item.relation, item.uuid, item.id)
        confirm_link(edit, self.pairing[side], member, self.pairing[1 - side], counterpart)

    def _match_connective(self, edit: Edit, side: int, signal: Span, other_signal: Span) -> None:
        """Makes Pairs agree: it shows `other_signal`, or no connective, as the counterpart of `signal`."""
        # A connective with two relations has one counterpart in Pairs, which neither of them decides.
        if not signal or sum(item.relation.signal == signal for item in self._talks[side].relations) > 1:
            return
        ids = pairs_at(edit.connection, [(self.pairing[side], *signal[0])])
        for pair in load_pairs(edit.connection, edit.annotator, ids):
            if pair.document_ids == self.pairing:
                _match_in(edit, pair, side, signal, other_signal)

    def _follow(self) -> None:
        talks = list(self.talk_view.talks)
        is_current = self._laid_out is self.talk_view.rows and all(map(is_, talks, self._talks))
        if is_current or not self.talk_view.two_sided:
            return
        if self._laid_out is not self.talk_view.rows:
            with self._project.store.read() as connection:
                word_links, self._rows = load_word_links(
                    connection, self._project.store.annotator, self.pairing
                )
            if word_links != self._word_links:
                self._word_links = word_links
                self._linker = Linker(word_links)
        self._laid_out = self.talk_view.rows
        self._talks = talks
        absences = Absences(self._rows, self._word_links, [[talk.sentence_reviews] for talk in talks])
        members = [_members(talk) for talk in talks]
        couples = self._linker.couples(members, self.talk_view.stored_links, absences.is_finished)
        self._couples = absences.explained(couples)
        self._by_id = {member.id: couple for couple in self._couples for member in couple.members if member}


def _members(talk: Talk) -> list[Member]:
    return [Member(item.relation, item.uuid, item.id) for item in talk.relations]


def _in_order(side: int, here: Relation, there: Relation) -> tuple[Relation, Relation]:
    return (there, here) if side else (here, there)


def _match_in(edit: Edit, pair: Pair, side: int, signal: Span, other_signal: Span) -> None:
    here, there = pair.sides[side], pair.sides[1 - side]
    signal = clipped(signal, here.extent)
    wanted = clipped(other_signal, there.extent)
    connectives = tuple(piece for mark in there.accepted for piece in mark.span)
    reached = [link for link in pair.links if overlaps((link[side],), signal)]
    if not other_signal:
        if any(overlaps((link[1 - side],), connectives) for link in reached):
            edit.deny_counterpart(here, signal, there)
        return
    edit.allow_counterpart(here, signal, there)
    edit.allow_counterpart(there, wanted, here)
    accepted = tuple(piece for mark in here.accepted for piece in mark.span)
    for link in pair.links:
        is_here, is_there = overlaps((link[side],), signal), overlaps((link[1 - side],), wanted)
        joins_connectives = overlaps((link[side],), accepted) and overlaps((link[1 - side],), connectives)
        if joins_connectives and is_here != is_there:
            edit.set_link(pair.id, link, present=False)
    if wanted and not any(overlaps((link[1 - side],), wanted) for link in reached):
        word = here.tokens[token_range(signal[0], here.tokens)[0]]
        other_word = there.tokens[token_range(wanted[0], there.tokens)[0]]
        edit.set_link(pair.id, (other_word, word) if side else (word, other_word), present=True)
