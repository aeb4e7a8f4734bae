"""Carries a whole relation over to the translation, through its sentence pairs and word links."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from discotool.corpus.relations.arguments import by_convention
from discotool.corpus.relations.extents import clause_edge, guessed_extents
from discotool.corpus.relations.relation import IMPLICIT, Relation, Role
from discotool.corpus.text.bitext import Link, Row, hull
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import (
    COLONS,
    Piece,
    Span,
    is_punctuation,
    overlaps,
    span_text,
    tidy,
    token_range,
    touches,
    without,
)

# Up to so many words, such as “and” or “in fact”, may stand between a connective and its clause's edge.
_FEW_WORDS = 2
_SYMMETRIC = ("Conjunction", "Disjunction", "Equivalence", "Contrast", "Similarity", "Synchronous")


class Projection(NamedTuple):
    """A relation as it would lie in the translation."""

    relation: Relation
    # The same without a connective, for a translator who has left it implicit.
    unsignalled: Relation
    # For the worse argument, the share of the word links at it or at its source that join the two.
    fit: float


class _Pair(NamedTuple):
    source: Piece
    target: Piece
    # From a source word to a target word.
    links: list[Link]


class Projector:
    def __init__(
        self,
        rows: Sequence[Row],
        outlines: Sequence[Outline],
        side: int,
        connectives: Sequence[Relation],
        *,
        inside: bool,
    ) -> None:
        """Projects from `side`. `connectives` are those that the tagger finds on the other side."""
        self._source = outlines[side]
        self._target = outlines[1 - side]
        self._pairs = sorted(
            _Pair(source, target, [(link[side], link[1 - side]) for link in row.links])
            for row in rows
            if (source := row.extents[side]) and (target := row.extents[1 - side])
        )
        self._extents = [pair.source for pair in self._pairs]
        self._connectives = connectives
        self._inside = inside
        self._done: dict[Relation, Projection | None] = {}

    def project(self, relation: Relation) -> Relation | None:
        """Returns the relation in the other language, or None if its arguments are not two clauses there."""
        projection = self.projection(relation)
        return projection.relation if projection else None

    def projection(self, relation: Relation) -> Projection | None:
        """Returns what `project` does, with how well it fits the word links."""
        if relation not in self._done:
            self._done[relation] = self._project(relation)
        return self._done[relation]

    def _project(self, relation: Relation) -> Projection | None:
        candidates = self._translations(relation.signal)
        for role in (Role.ARG2, Role.ARG1):
            for connective in candidates:
                found = self._around(relation, connective.signal)
                if found and is_bound(connective.signal, getattr(found, role), self._target):
                    signalled = self._signalled(found, connective, relation, in_arg1=role == Role.ARG1)
                    if signalled.arg1:
                        return Projection(signalled, found, self._fit(relation, found))
        found = self._with_arguments(relation, ())
        return Projection(found, found, self._fit(relation, found)) if found else None

    def _signalled(
        self, found: Relation, connective: Relation, source: Relation, *, in_arg1: bool
    ) -> Relation:
        relation = replace(found, type=connective.type or source.type, signal=connective.signal)
        last = connective.signal[-1]
        # A subordinate clause is Arg2. Swapping keeps the meaning only if the sense has no direction.
        is_subordinate = in_arg1 and clause_edge(last, self._target) == last[1]
        if is_subordinate and all(sense.endswith(_SYMMETRIC) for sense in relation.senses):
            relation = relation.swapped()
        has_altlex_inside = source.is_altlex and relation.is_altlex and overlaps(source.signal, source.arg2)
        return by_convention(relation, self._target, inside=self._inside or has_altlex_inside)

    def _translations(self, signal: Span) -> list[Relation]:
        """Returns what may translate a signal: the tagged connectives at its links, then other words."""
        text = self._target.text
        is_colon = span_text(signal, self._source.text) in COLONS
        links = (link for pair in self._pairs_at(signal) for link in pair.links)
        words = [
            target
            for source, target in links
            if overlaps((source,), signal)
            and (not is_punctuation(text[slice(*target)]) or (is_colon and text[slice(*target)] in COLONS))
        ]
        linked = tidy(words, text, join=True)
        if not linked:
            return []
        tagged = [connective for connective in self._connectives if overlaps(connective.signal, linked)]
        untagged = tuple(
            piece for piece in linked if not any(overlaps((piece,), other.signal) for other in tagged)
        )
        return [*tagged, Relation(None, untagged)] if untagged else tagged

    def _around(self, relation: Relation, signal: Span) -> Relation | None:
        """Returns `_with_arguments`, parting a clause at `signal` only if that fits the links better."""
        both = filter(None, (self._with_arguments(relation, ()), self._with_arguments(relation, signal)))
        return max(both, key=lambda found: self._fit(relation, found), default=None)

    def _with_arguments(self, relation: Relation, signal: Span) -> Relation | None:
        """Returns the relation on the other side without a signal. Its clauses may part at `signal`."""
        arg2 = self._argument(relation.arg2, relation.arg1, relation.signal, signal)
        arg1 = self._argument(relation.arg1, relation.arg2, relation.signal, signal)
        arg1 = tuple(filter(None, map(self._target.content, without(arg1, arg2))))
        if not (arg1 and arg2):
            return None
        return Relation(IMPLICIT if relation.signal else relation.type, (), relation.senses, arg1, arg2)

    def _pairs_at(self, span: Span) -> list[_Pair]:
        near = self._pairs[slice(*token_range(hull(span) or (0, 0), self._extents))]
        return [pair for pair in near if overlaps(span, (pair.source,))]

    def _argument(self, span: Span, other: Span, source_signal: Span, target_signal: Span) -> Span:
        pieces: list[Piece] = []
        for pair in self._pairs_at(span):
            left_out = without(self._source.statements_in(pair.source), (*span, *source_signal))
            if any(map(self._source.content, left_out)):
                clauses = list(self._clauses(pair.target, target_signal))
                links = self._voting_links(pair, source_signal)
                found = _best_run(clauses, links, span, other)
                if found and not pieces:
                    found = self._without_opening(found, span, links)
            else:
                found = hull(self._target.statements_in(pair.target))
            if found and pieces and not self._target.content((pieces[-1][1], found[0])):
                pieces[-1] = pieces[-1][0], found[1]
            elif found:
                pieces.append(found)
        return tuple(pieces)

    def _without_opening(self, piece: Piece, span: Span, links: Sequence[Link]) -> Piece:
        """Leaves out the connectives at the start of `piece` whose translations `span` leaves out.

        One such as “When” stays if its main clause is in `piece` too.
        """
        while connective := self._by_start.get(piece[0]):
            opening = connective.signal[0]
            sources = tuple(source for source, target in links if touches(target, opening))
            rest = self._target.content((opening[1], piece[1]))
            if not (sources and rest) or overlaps(sources, span):
                break
            arg1, _ = guessed_extents(connective, self._target)
            if opening[0] < arg1[0] < piece[1]:
                break
            piece = rest
        return piece

    @cached_property
    def _by_start(self) -> dict[int, Relation]:
        return {connective.signal[0][0]: connective for connective in self._connectives if connective.signal}

    def _voting_links(self, pair: _Pair, signal: Span) -> list[Link]:
        """Returns the links that say where an argument lies, as those of the signal and of marks do not."""
        return [
            (source, target)
            for source, target in pair.links
            if not overlaps((source,), signal) and not is_punctuation(self._source.text[slice(*source)])
        ]

    def _clauses(self, extent: Piece, signal: Span) -> Iterator[Piece]:
        """Yields the clauses in `extent`, as punctuation, the tagged connectives and `signal` part them."""
        at_signal = [edge for piece in signal if (edge := clause_edge(piece, self._target))]
        for start, end in self._target.clauses_in(extent):
            tagged = self._edges[bisect_right(self._edges, start) : bisect_left(self._edges, end)]
            edges = sorted({start, end, *tagged, *(edge for edge in at_signal if start < edge < end)})
            yield from filter(None, map(self._target.content, pairwise(edges)))

    @cached_property
    def _edges(self) -> list[int]:
        # Chinese sets its clauses off with commas, and its connectives often follow the subject.
        if self._target.has_comma_gaps:
            return []
        pieces = (piece for connective in self._connectives for piece in connective.signal)
        return sorted(edge for piece in pieces if (edge := clause_edge(piece, self._target)))

    def _fit(self, source: Relation, target: Relation) -> float:
        shares = []
        for span, projected in ((source.arg1, target.arg1), (source.arg2, target.arg2)):
            links = [
                link for pair in self._pairs_at(span) for link in self._voting_links(pair, source.signal)
            ]
            ends = [(overlaps((first,), span), overlaps((second,), projected)) for first, second in links]
            touching = sum(map(any, ends))
            # Without links, the argument is a whole sentence.
            shares.append(sum(map(all, ends)) / touching if touching else 1.0)
        return min(shares)


def is_bound(signal: Span, argument: Span, outline: Outline) -> bool:
    """Whether a connective belongs to `argument`, and not to another clause beside it or within it."""
    start, end = hull(argument) or (0, 0)

    def words_between(first: int, last: int) -> int:
        words = outline.words_in((first, last)) if first < last else ()
        return sum(not is_punctuation(outline.text[slice(*word)]) for word in words)

    def is_bound_at(piece: Piece) -> bool:
        edge = clause_edge(piece, outline)
        if piece[1] <= start:
            return edge != piece[1] and words_between(piece[1], start) <= _FEW_WORDS
        if piece[0] >= end:
            return edge == piece[1] and words_between(end, piece[0]) <= _FEW_WORDS
        opens_a_clause = any(
            clause[0] == piece[0] == edge and clause[1] > piece[1] for clause in outline.clauses_in(piece)
        )
        return not opens_a_clause or words_between(start, piece[0]) <= _FEW_WORDS

    return any(map(is_bound_at, signal))


def _best_run(clauses: Sequence[Piece], links: Sequence[Link], span: Span, other: Span) -> Piece | None:
    """Returns the run of clauses that most links lead to from inside `span`, and fewest from outside it.

    If `span` is the lesser part of every clause, it returns the clause that has most of it, unless the
    `other` argument has as much there.
    """
    sources = [[source for source, target in links if touches(target, clause)] for clause in clauses]
    inside = [sum(overlaps((source,), span) for source in words) for words in sources]
    votes = [2 * count - len(words) for count, words in zip(inside, sources, strict=True)]
    if max(votes, default=0) <= 0:
        rivals = (sum(overlaps((source,), other) for source in words) for words in sources)
        lead, clause = max(
            ((count - rival, clause) for count, rival, clause in zip(inside, rivals, clauses, strict=True)),
            default=(0, None),
        )
        return clause if lead > 0 else None
    best = 0
    total = 0
    start = first = last = 0
    for index, vote in enumerate(votes):
        if total <= 0:
            total = 0
            start = index
        total += vote
        if total > best:
            best = total
            first = start
            last = index
    # A clause without links at the edge of the sentence goes with its neighbour.
    if not any(sources[:first]):
        first = 0
    if not any(sources[last + 1 :]):
        last = len(clauses) - 1
    return clauses[first][0], clauses[last][1]
