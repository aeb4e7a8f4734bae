"""A talk, alone or beside its translation, with all that is proposed for it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.arguments import argument_choices
from discotool.corpus.relations.edges import Edges
from discotool.corpus.relations.evidence import with_relation
from discotool.corpus.relations.gaps import gap_choices, offered_gaps
from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.relations.origins import COLON, CURATOR, DISPUTE, GAP, IMPORT, State
from discotool.corpus.relations.passages import GapGuess, Learned, candidates_of
from discotool.corpus.relations.projection import Projector
from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT, Relation
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.talks.problems import Problem, find_problems
from discotool.corpus.talks.proposals import propose
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.bitext import Row, all_rows
from discotool.corpus.text.outline import Gap, Outline
from discotool.corpus.text.spans import Piece, Span, span_text
from discotool.project.documents.finding import titles
from discotool.project.file.annotators import is_blind
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.talks.insertions import insertions
from discotool.store.documents.document_list import DocumentInfo
from discotool.store.pairs import queue, wordings
from discotool.store.pairs.loading import load_pairs, pairs_at
from discotool.store.talks import loading
from discotool.store.training import versions

__all__ = ["DocumentInfo"]

# How many relations and proposals before and after the annotator's position are looked at.
_BEHIND, _AHEAD = 8, 40


@dataclass(frozen=True)
class TalkSide:
    talk: Talk
    # Relations and proposals, in the order of the text.
    items: list[Item]
    completions: dict[int | None, Relation]
    # The other language's relations, by where their later argument starts here.
    counterparts: dict[int, Relation]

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
        is_given = item.state == State.PROJECTED or item.origin in (IMPORT, DISPUTE)
        if is_given or (item.accepted and (item.relation.arg1 or item.relation.arg2)):
            return relation
        return self.edges.tidied(relation)

    @cached_property
    def edges(self) -> Edges:
        sure = (item.relation for item in self.items if not item.tentative)
        finished = (item.relation for item in self.talk.relations if not item.relation.lacks)
        return Edges(self.talk.outline, finished, (one.signal for one in sure if one.type == EXPLICIT))

    def ending_at(self, piece: Piece) -> Relation | None:
        """The last finished relation whose later argument reaches to the end of `piece`."""
        end = bisect_left(self.talk.relations, piece[1], key=lambda item: item.relation.anchor[0])
        near = (item.relation for item in reversed(self.talk.relations[max(0, end - _BEHIND) : end]))
        return next((one for one in near if not one.lacks and one.arguments[1][-1][1] >= piece[1]), None)


class TalkView:
    """The state of the Talk workspace.

    `documents` holds one talk's id, or those of a source and its target.
    """

    def __init__(self, project: ProjectFile, documents: Sequence[int]) -> None:
        self._project, self.documents = project, tuple(documents)
        # The model's senses for signals that it did not find itself, by side.
        self.rankings: list[dict[Span, Ranking]] = [{} for _ in documents]
        # The model's predictions for each signal or gap, by side.
        self.learned: list[dict[Span, Learned | None]] = [{} for _ in documents]
        self._learned_from: object = None
        self._blind = is_blind(project)
        self._insertions: dict[int, Insertions] = {}
        self.read()

    def read(self, outlines: Sequence[Outline] = ()) -> None:
        """Reloads everything.

        Pass the current `outlines` to reuse them if no text or sentence has changed.
        """
        project, self.scheme = self._project, project_scheme(self._project)
        with project.store.read() as connection:
            self._talks = [
                loading.load_talk(
                    connection, project.store.annotator, id_, outlines[side] if outlines else None
                )
                for side, id_ in enumerate(self.documents)
            ]
            paired = (
                loading.paired_rows(connection, project.store.annotator, *self.documents)
                if self.two_sided
                else []
            )
            self.pair_ids = set(pairs_at(connection, [(t.id, 0, len(t.text)) for t in self._talks]))
            in_use = [version.id for version in versions.versions(connection) if version.active]
        self.outlines = [talk.outline for talk in self._talks]
        learned_from = self.scheme, in_use, [(outline.text, outline.extents) for outline in self.outlines]
        if learned_from != self._learned_from:
            self._learned_from, self._insertions = learned_from, {}
            self.learned = [{} for _ in self.documents]
        self.rows = all_rows(paired, [o.extents for o in self.outlines]) if self.two_sided else []
        self._projectors = [self._projector(paired, side) for side in (0, 1)] if self.two_sided else []
        self.propose()

    def read_relation(self, side: int, relation_id: int | None) -> None:
        """Reloads one relation after it was edited, or after a proposal was decided."""
        with self._project.store.read() as connection:
            self._talks[side] = loading.after_edit(
                connection, self._project.store.annotator, self._talks[side], relation_id
            )
        self.propose()

    def propose(self) -> None:
        # Each side's proposals are computed only when `talk_side` asks for that side.
        self._sheets: dict[int, TalkSide] = {}

    @property
    def two_sided(self) -> bool:
        return len(self.documents) == 2

    def is_timed(self, side: int) -> bool:
        return bool(self._talks[side].cues)

    def talk_side(self, side: int) -> TalkSide:
        if side not in self._sheets:
            talk = self._talks[side]
            finished = [i.relation for i in self._talks[side - 1].relations if not i.relation.lacks]
            projected = (
                list(filter(None, map(self._projectors[side].project, finished))) if self.two_sided else []
            )
            ranked = (
                Item(
                    Relation(None, item.relation.signal),
                    State.SUGGESTED,
                    CURATOR,
                    ranking=talk.lexicon.ranked(span_text(item.relation.signal, talk.text), ranking),
                )
                for item in talk.relations
                if item.relation.lacks and (ranking := self.rankings[side].get(item.relation.signal))
            )
            further = () if self._blind else talk.candidates
            hinted = replace(talk, suggestions=(*talk.suggestions, *ranked), candidates=further)
            with self._project.store.read() as connection:
                sure = wordings.confidences(connection, self.pair_ids, talk.id)
            # Nothing else is proposed at a place that has an open dispute.
            occupied = replace(hinted, relations=(*talk.relations, *talk.disputes))
            found = propose(occupied, self.scheme, projected, self.learned[side], sure)
            offered = (
                self._with_word(side, item)
                for item in found.items
                if not (self._blind and item.origin == COLON)
            )
            items = sorted([*talk.relations, *talk.disputes, *offered], key=lambda item: item.relation.anchor)
            counterparts = {one.arguments[1][0][0]: one for one in projected if one.place not in talk.refused}
            completions = found.completions.copy()
            for item in talk.disputes:
                completions.pop(item.id, None)
            self._sheets[side] = TalkSide(talk, items, completions, counterparts)
        return self._sheets[side]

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
        gap, learned = self._gap_at(side, relation), self.learned[side]
        found = (gap and learned.get((gap.before, gap.after))) or learned.get(relation.place)
        if not isinstance(found, GapGuess):
            return None
        counterpart = gap and self.talk_side(side).counterparts.get(gap.after[0])
        return with_relation(found, counterpart) if counterpart else found

    def argument_choices(self, side: int, relation: Relation) -> list[tuple[Span, Span]]:
        """Returns the possible pairs of Arg1 and Arg2, the likeliest first."""
        outline, sheet = self.outlines[side], self.talk_side(side)
        found: Iterable[tuple[Span, Span]] = ()
        if relation.signal:
            inside = self.scheme.is_connective_inside(outline.language)
            learned = candidates_of(self.learned[side].get(relation.signal))
            found = argument_choices(relation, outline, inside=inside, learned=learned)
        elif gap := self._gap_at(side, relation):
            found = gap_choices(gap, outline, sheet.ending_at(gap.before))
        own = [sheet.edges.tidied(replace(relation, arg1=a, arg2=b)) for a, b in found if a and b]
        own[1:1] = map(sheet.edges.with_other_comma, own[:1])
        return list(dict.fromkeys((one.arg1, one.arg2) for one in own))

    def _gap_at(self, side: int, relation: Relation) -> Gap | None:
        gaps, later = offered_gaps(self.outlines[side]), relation.arguments[1]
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
        sheet, known = self.talk_side(side), self.learned[side]
        first = bisect_left(sheet.items, offset, key=lambda item: item.relation.anchor[0])
        near = (
            sheet.shown(item) if item.relation.signal else item.relation
            for item in sheet.items[max(0, first - _BEHIND) : first + _AHEAD]
        )
        return [one for one in near if one.place not in known and (one.signal or (one.arg1 and one.arg2))]

    def counterpart(self, side: int, relation: Relation) -> Relation | None:
        """Where `relation` would lie on the other side."""
        whole = self.two_sided and relation.arg1 and relation.arg2
        return self._projectors[1 - side].project(relation) if whole else None

    def unread(self, side: int) -> Span:
        """The stretches of text that no model has read yet."""
        with self._project.store.read() as connection:
            waiting = queue.waiting_among(connection, sorted(self.pair_ids))
            pairs = load_pairs(connection, self._project.store.annotator, waiting)
        sides = (one for pair in pairs if pair.unread for one in pair.sides)
        return tuple(one.extent for one in sides if one.document_id == self.documents[side])

    def pairs_near(self, side: int, piece: Piece) -> list[int]:
        with self._project.store.read() as connection:
            return pairs_at(connection, [(self.documents[side], *piece)])

    def _projector(self, paired: Sequence[Row], onto: int) -> Projector:
        talk = self._talks[onto]
        connectives = [item.relation for item in talk.suggestions if item.relation.is_connective]
        inside = self.scheme.is_connective_inside(talk.language)
        # A pair without word links would project every explicit relation as an implicit one.
        linked = [row for row in paired if row.links]
        return Projector(linked, self.outlines, 1 - onto, connectives, inside=inside)


def pairings(project: ProjectFile, document_id: int) -> list[tuple[int, int]]:
    with project.store.read() as connection:
        return loading.pairings(connection, document_id)


def all_problems(project: ProjectFile, progress: Progress = silent) -> list[Problem]:
    scheme, everything, found = project_scheme(project), titles(project), []
    for done, title in enumerate(everything):
        progress("Looking for problems", done, len(everything))
        with project.store.read() as connection:
            talk = loading.load_talk(connection, project.store.annotator, title.id)
        found += find_problems(talk, scheme)
    return found
