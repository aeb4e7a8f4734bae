"""A talk, alone or beside its translation, with all that is proposed for it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from discotool.corpus.pairs.pair import Mark, Pair
from discotool.corpus.relations.arguments import argument_choices
from discotool.corpus.relations.counterparts import RelationLink
from discotool.corpus.relations.edges import Edges
from discotool.corpus.relations.evidence import with_relation
from discotool.corpus.relations.gaps import gap_choices, offered_gaps
from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.relations.origins import DISPUTE, GAP, IMPORT
from discotool.corpus.relations.passages import GapGuess, Learned
from discotool.corpus.relations.projection import Projector
from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT, Relation
from discotool.corpus.relations.senses import Ranking, Scheme
from discotool.corpus.talks.carrying import Carried
from discotool.corpus.talks.proposals import propose
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.bitext import Row, all_rows
from discotool.corpus.text.outline import Gap, Outline
from discotool.corpus.text.spans import Piece, Span
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs.answers import Answers
from discotool.project.pairs.reranking import Rerankers
from discotool.project.talks.insertions import insertions
from discotool.store.documents.document_list import DocumentInfo
from discotool.store.pairs import queue
from discotool.store.pairs.loading import load_pairs, pairs_at
from discotool.store.talks import loading
from discotool.store.talks.counterparts import load_stored_links, policy_of
from discotool.store.talks.marks import TalkMarks

__all__ = ["DocumentInfo"]

# How many relations and proposals before and after the annotator's position are looked at.
_BEHIND, _AHEAD = 8, 40


@dataclass(frozen=True)
class TalkSide:
    talk: Talk
    # Relations and proposals, in the order of the text.
    items: list[Item]
    completions: dict[int | None, Relation]
    # The other language's relations as they would lie here without a connective, by the gap that they cross.
    carried: dict[Gap, Relation]

    @cached_property
    def by_key(self) -> dict[object, Item]:
        return {item.key: item for item in self.items}

    def items_at(self, piece: Piece) -> list[Item]:
        """Returns the items that are anchored in `piece`, or in the white space just before it."""
        start = len(self.talk.text[max(0, piece[0] - 20) : piece[0]].rstrip()) + max(0, piece[0] - 20)
        first, end = (
            bisect_left(self.items, at, key=lambda i: i.relation.anchor[0]) for at in (start, piece[1])
        )
        return self.items[first:end]

    @cached_property
    def open_count(self) -> int:
        """The number of undecided proposals and unfinished relations, not counting tentative proposals."""
        return sum(not (item.accepted or item.tentative) for item in self.items) + len(self.completions)

    def shown(self, item: Item) -> Relation:
        """What accepting `item` would store."""
        relation = self.completions.get(item.id, item.relation) if item.accepted else item.relation
        is_given = item.origin in (IMPORT, DISPUTE)
        if is_given or (item.accepted and (item.relation.arg1 or item.relation.arg2)):
            return relation
        return self.edges.tidied(relation, moved=item.carried)

    @cached_property
    def edges(self) -> Edges:
        finished = (item.relation for item in self.talk.relations if not item.relation.lacks)
        signals = (relation.signal for relation in self._sure_connectives())
        return Edges(self.talk.outline, finished, signals, whole=self._sure_connectives())

    def _sure_connectives(self) -> Iterator[Relation]:
        for item in self.items:
            if item.relation.type == EXPLICIT and item.relation.signal and not item.tentative:
                yield self.completions.get(item.id, item.relation) if item.accepted else item.relation

    def ending_at(self, piece: Piece) -> Relation | None:
        """The last finished relation whose later argument reaches to the end of `piece`."""
        end = bisect_left(self.talk.relations, piece[1], key=lambda item: item.relation.anchor[0])
        near = (item.relation for item in reversed(self.talk.relations[max(0, end - _BEHIND) : end]))
        finished = (relation for relation in near if not relation.lacks)
        return next((relation for relation in finished if relation.arguments[1][-1][1] >= piece[1]), None)


class TalkView:
    """The state of the Talk workspace.

    `documents` holds one talk's id, or those of a source and its target.
    """

    def __init__(
        self, project: ProjectFile, documents: Sequence[int], answers: Answers | None = None
    ) -> None:
        self._project = project
        self._answers = answers or Answers()
        self.documents = tuple(documents)
        self._insertions_for: Scheme | None = None
        self._insertions: dict[int, Insertions] = {}
        # Each side's proposals are computed only when `talk_side` asks for that side.
        self._sides: dict[int, TalkSide] = {}
        self.read()

    def read(self, outlines: Sequence[Outline] = ()) -> None:
        """Reads everything again.

        Pass the current `outlines` to reuse them if no text or sentence has changed.
        """
        self._rerankers = Rerankers(self._project)
        self.scheme = project_scheme(self._project)
        if self.scheme != self._insertions_for:
            self._insertions_for = self.scheme
            self._insertions = {}
        annotator = self._project.store.annotator
        with self._project.store.read() as connection:
            self._talks = [
                loading.load_talk(connection, annotator, id_, outlines[side] if outlines else None)
                for side, id_ in enumerate(self.documents)
            ]
            self._marks = TalkMarks(connection, annotator, self.documents, self._answers.ranked)
        self._read_links()
        self._lay_out()

    def read_pairs(self, ids: Iterable[int]) -> None:
        """Reads these pairs again after they were reviewed, or after the models have read them."""
        annotator = self._project.store.annotator
        with self._project.store.read() as connection:
            self._talks = [
                loading.load_talk(connection, annotator, talk.id, talk.outline) for talk in self._talks
            ]
            self._marks.read(connection, sorted(self.pair_ids & set(ids)))
        self._read_links()
        self._lay_out()

    def read_relation(self, side: int, relation_id: int | None) -> None:
        """Reads one relation again after it was edited, or after a proposal was decided."""
        before = self._talks[side]
        with self._project.store.read() as connection:
            after = loading.after_edit(connection, self._project.store.annotator, before, relation_id)
            places = [(after.id, *piece) for piece in _changed(before, after)]
            self._marks.read(connection, pairs_at(connection, places))
        self._read_links()
        self._talks[side] = after
        self._sides = {}

    def _read_links(self) -> None:
        self.stored_links: list[RelationLink] = []
        if self.two_sided:
            source, target = self.documents
            with self._project.store.read() as connection:
                layer = policy_of(connection, self._project.store.annotator)
                self.stored_links = load_stored_links(connection, (source, target), layer)

    def read_senses(self, document_id: int, signals: Iterable[Span]) -> None:
        """Takes in the senses that the model has just ranked for these connectives."""
        places = [(document_id, *piece) for signal in signals for piece in signal]
        before = self._unconfirmed_marks()
        with self._project.store.read() as connection:
            self._marks.read(connection, pairs_at(connection, places))
        if self._unconfirmed_marks() != before:
            self._sides = {}

    def take_in_guesses(self, document_id: int, places: Set[Span]) -> None:
        """Proposes anew if the model has just found arguments for a connective that lacks them."""
        side = self.documents.index(document_id)
        if talk_side := self._sides.get(side):
            guessed = (item for item in talk_side.items if item.relation.signal in places)
            if any(not item.accepted or item.relation.lacks for item in guessed):
                del self._sides[side]

    def _lay_out(self) -> None:
        self.outlines = [talk.outline for talk in self._talks]
        self._sides = {}
        self.rows: list[Row] = []
        self._projectors: list[Projector] = []
        if self.two_sided:
            paired = [pair for pair in self._marks.pairs.values() if pair.document_ids == self.documents]
            self.rows = all_rows(map(_row, paired), [outline.extents for outline in self.outlines])
            self._projectors = [self._projector(paired, side) for side in (0, 1)]

    def _unconfirmed_marks(self) -> list[Mark]:
        return [mark for id_ in self.documents for mark in self._marks.marks(id_) if not mark.confirmed]

    def ranking_at(self, side: int, signal: Span) -> Ranking:
        """The senses that are ranked for the connective at `signal`, as Pairs offers them."""
        marks = self._marks.marks_at(self.documents[side], signal)
        return next((mark.ranking for mark in marks if mark.ranking), ())

    @property
    def two_sided(self) -> bool:
        return len(self.documents) == 2

    @property
    def talks(self) -> Sequence[Talk]:
        """Each side's talk, without the work of finding its proposals."""
        return self._talks

    @property
    def pair_ids(self) -> Set[int]:
        return self._marks.pairs.keys()

    def is_timed(self, side: int) -> bool:
        return bool(self._talks[side].cues)

    def talk_side(self, side: int) -> TalkSide:
        if side not in self._sides:
            self._sides[side] = self._talk_side(side)
        return self._sides[side]

    def _talk_side(self, side: int) -> TalkSide:
        talk = self._talks[side]
        marks = self._marks.marks(talk.id)
        carried = self.carried(side)
        inside = self.scheme.is_connective_inside(talk.language)
        proposals = propose(
            talk,
            marks,
            carried=carried,
            learned=self.learned(side),
            inside=inside,
            linked=self._linked(),
            reranker=self._rerankers.for_talk(talk),
        )
        offered = (self._with_word(side, item) for item in proposals.items)
        return TalkSide(
            talk=talk,
            items=sorted([*proposals.relations, *talk.disputes, *offered], key=attrgetter("relation.anchor")),
            completions=proposals.completions,
            carried=_by_gap(carried, talk),
        )

    def carried(self, side: int) -> list[Carried]:
        """The other language's finished relations, as they would lie on this side."""
        if not self.two_sided:
            return []
        projector = self._projectors[side]
        return [
            Carried(item, projection)
            for item in self._talks[1 - side].relations
            if not item.relation.lacks and (projection := projector.projection(item.relation))
        ]

    def _linked(self) -> set[str]:
        """Returns the uuids in the stored links whose relations all still stand."""
        if not self.stored_links:
            return set()
        standing = {None, *(item.uuid for talk in self._talks for item in talk.relations)}
        whole = (link.uuids for link in self.stored_links if standing.issuperset(link.uuids))
        return {uuid for uuids in whole for uuid in uuids if uuid}

    def learned(self, side: int) -> Mapping[Span, Learned | None]:
        return self._answers.learned(self.documents[side])

    def _with_word(self, side: int, item: Item) -> Item:
        if item.relation.type != IMPLICIT or item.relation.inserted or not item.relation.senses:
            return item
        return replace(item, relation=self.insertions(side).fitted(item.relation))

    def insertions(self, side: int) -> Insertions:
        """Returns the connectives to insert.

        They are counted once per talk, so that senses keep their order.
        """
        if side not in self._insertions:
            self._insertions[side] = insertions(self._project, self.outlines[side].language, self.scheme)
        return self._insertions[side]

    def guess_at(self, side: int, relation: Relation) -> GapGuess | None:
        """Returns the model's guess for a relation without a signal.

        The guess for a gap is kept when its arguments grow, so that the digit keys keep their senses.
        """
        gap = self._gap_at(side, relation)
        learned = self.learned(side)
        found = (gap and learned.get((gap.before, gap.after))) or learned.get(relation.place)
        if not isinstance(found, GapGuess):
            return None
        carried = gap and self.talk_side(side).carried.get(gap)
        return with_relation(found, carried) if carried else found

    def argument_choices(self, side: int, relation: Relation) -> list[tuple[Span, Span]]:
        """Returns the possible pairs of Arg1 and Arg2, the likeliest first."""
        outline = self.outlines[side]
        talk_side = self.talk_side(side)
        found: Iterable[tuple[Span, Span]] = ()
        if relation.signal:
            inside = self.scheme.is_connective_inside(outline.language)
            reranker = self._rerankers.for_talk(talk_side.talk)
            learned = reranker.ranked(relation.signal, self.learned(side).get(relation.signal))
            found = argument_choices(relation, outline, inside=inside, learned=learned)
        elif gap := self._gap_at(side, relation):
            found = gap_choices(gap, outline, talk_side.ending_at(gap.before))
            if carried := talk_side.carried.get(gap):
                found = [(carried.arg1, carried.arg2), *found]
        choices = [talk_side.edges.tidied(replace(relation, arg1=a, arg2=b)) for a, b in found if a and b]
        choices[1:1] = map(talk_side.edges.with_other_comma, choices[:1])
        return list(dict.fromkeys((choice.arg1, choice.arg2) for choice in choices))

    def _gap_at(self, side: int, relation: Relation) -> Gap | None:
        gaps = offered_gaps(self.outlines[side])
        later = relation.arguments[1]
        index = bisect_left(gaps, later[0][0], key=lambda gap: gap.after[0]) if later else len(gaps)
        return gaps[index] if index < len(gaps) and gaps[index].after[0] == later[0][0] else None

    def is_surely_empty(self, side: int, item: Item) -> bool:
        """Whether `item` is a gap at a comma where the model is sure that no relation holds.

        A gap between sentences always needs a relation.
        """
        gap = self._gap_at(side, item.relation) if item.origin == GAP and not item.accepted else None
        guess = self.guess_at(side, item.relation) if gap and not gap.between_sentences else None
        return guess is not None and guess.is_surely_empty

    def unlearned(self, side: int, offset: int) -> list[Relation]:
        """Returns the relations and proposals around `offset` that have no prediction yet."""
        talk_side = self.talk_side(side)
        known = self.learned(side)
        first = bisect_left(talk_side.items, offset, key=lambda item: item.relation.anchor[0])
        near = (
            talk_side.shown(item) if item.relation.signal else item.relation
            for item in talk_side.items[max(0, first - _BEHIND) : first + _AHEAD]
        )
        return [
            relation
            for relation in near
            if relation.place not in known and (relation.signal or (relation.arg1 and relation.arg2))
        ]

    def projected(self, side: int, relation: Relation) -> Relation | None:
        """Where `relation` would lie on the other side."""
        whole = self.two_sided and relation.arg1 and relation.arg2
        return self._projectors[1 - side].project(relation) if whole else None

    def unread(self, side: int) -> Span:
        """The stretches of text that no model has read yet."""
        with self._project.store.read() as connection:
            waiting = queue.waiting_among(connection, sorted(self.pair_ids))
            pairs = load_pairs(connection, self._project.store.annotator, waiting)
        sides = (pair_side for pair in pairs if pair.unread for pair_side in pair.sides)
        return tuple(pair_side.extent for pair_side in sides if pair_side.document_id == self.documents[side])

    def pairs_near(self, side: int, piece: Piece) -> list[int]:
        with self._project.store.read() as connection:
            return pairs_at(connection, [(self.documents[side], *piece)])

    def _projector(self, paired: Sequence[Pair], onto: int) -> Projector:
        # A pair without word links would project every explicit relation as an implicit one.
        linked = [pair for pair in paired if pair.links]
        tagged = (mark for pair in linked for mark in pair.sides[onto].suggestions)
        connectives = [
            Relation(mark.type, mark.span, tuple(sense for sense, _ in mark.ranking[:1])) for mark in tagged
        ]
        inside = self.scheme.is_connective_inside(self.outlines[onto].language)
        return Projector(list(map(_row, linked)), self.outlines, 1 - onto, connectives, inside=inside)


def _by_gap(carried: Iterable[Carried], talk: Talk) -> dict[Gap, Relation]:
    gaps = offered_gaps(talk.outline)
    found = {}
    for _, projection in carried:
        if talk.refused.isdisjoint((projection.relation.place, projection.unsignalled.place)):
            earlier, later = projection.unsignalled.arguments
            index = bisect_right(gaps, later[0][0], key=lambda gap: gap.after[0]) - 1
            if index >= 0 and earlier[-1][1] <= gaps[index].before[1] and later[0][0] < gaps[index].after[1]:
                found[gaps[index]] = projection.unsignalled
    return found


def _row(pair: Pair) -> Row:
    source, target = pair.sides
    return Row((source.extent, target.extent), pair.id, pair.links)


def _changed(before: Talk, after: Talk) -> set[Piece]:
    """Where the relations or the rejections of two states of a talk differ."""
    known = {item.id: item for item in before.relations}
    items = []
    for item in after.relations:
        old = known.pop(item.id, None)
        if old is not item and old != item:
            items += [item, old or item]
    relations = [item.relation for item in (*items, *known.values())]
    pieces = {piece for relation in relations for piece in (relation.anchor, *relation.signal)}
    return pieces.union(*(before.refused ^ after.refused))


def pairings(project: ProjectFile, document_id: int) -> list[tuple[int, int]]:
    with project.store.read() as connection:
        return loading.pairings(connection, document_id)
