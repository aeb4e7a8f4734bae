"""Orders the model's candidates for a connective's arguments by what the annotator has accepted already."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain
from operator import attrgetter, mul
from typing import NamedTuple

from discotool.corpus.relations.arguments import Candidates
from discotool.corpus.relations.habits import (
    REMEMBERED,
    HabitClues,
    Habits,
    Layout,
    bare,
    extents_of,
    layout_of,
)
from discotool.corpus.relations.passages import OFFERED, ArgumentGuess, Learned, candidates_of
from discotool.corpus.relations.relation import IMPLICIT, NOREL, Relation
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece, Span, overlaps, touches

# How many relations on either side of a connective are its neighbours.
_NEIGHBOURS = 8


class NeighbourClues(NamedTuple):
    """How a candidate lies among the accepted relations around it. Each clue is 1 or 0."""

    # One of its arguments is exactly an accepted argument, or the whole of an accepted relation.
    repeats_argument: float
    repeats_relation: float
    # Its two arguments together are exactly an accepted argument.
    fills_argument: float
    # It overlaps an accepted argument or relation, and neither contains the other.
    crosses_argument: float
    crosses_relation: float
    # It reaches out of an accepted argument in which the connective stands.
    starts_outside: float
    ends_outside: float
    # Its earlier argument runs across the joint of an implicit relation.
    spans_implicit: float


# What each clue adds to the model's score. `benchmarks/arguments.py --fit` finds them.
WEIGHTS = (
    *NeighbourClues(
        repeats_argument=2.6,
        repeats_relation=1.1,
        fills_argument=1.3,
        crosses_argument=-2.5,
        crosses_relation=-1.5,
        starts_outside=-3.9,
        ends_outside=-1.5,
        spans_implicit=-1.0,
    ),
    *HabitClues(
        usual_edges=3.0,
        usual_sizes=0.6,
        usual_leading_connective=0.6,
        usual_first_word=0.9,
    ),
)


class Reranker:
    def __init__(
        self, outline: Outline, accepted: Sequence[Relation], elsewhere: Sequence[Layout] = ()
    ) -> None:
        """`accepted` are in this document, and `elsewhere` in others of its language, both oldest first."""
        self._outline = outline
        self._accepted = accepted
        self._elsewhere = elsewhere

    def ranked(self, signal: Span, learned: Learned | None) -> Candidates:
        """Returns the candidates to offer for `signal`, the likeliest first."""
        if not (isinstance(learned, ArgumentGuess) and learned.scores):
            return candidates_of(learned)
        scores = {
            candidate: score + sum(map(mul, WEIGHTS, clues))
            for candidate, score, clues in zip(
                learned.candidates, learned.scores, self.clues(signal, learned.candidates), strict=True
            )
        }
        return tuple(sorted(scores, key=lambda candidate: -scores[candidate])[:OFFERED])

    def clues(self, signal: Span, candidates: Candidates) -> list[tuple[float, ...]]:
        """Returns each candidate's clues, in the order of `WEIGHTS`."""
        measures = _measures(self._outline)
        among = measures.neighbour_clues(signal, candidates, self._neighbours(signal, candidates))
        usual = map(self._habits.clues, measures.layouts(signal, candidates))
        return [(*neighbours, *habits) for neighbours, habits in zip(among, usual, strict=True)]

    def _neighbours(self, signal: Span, candidates: Candidates) -> tuple[Relation, ...]:
        reach = hull(chain(*candidates)) or signal[0]
        index = bisect_left(self._in_text_order, signal[0], key=attrgetter("anchor"))
        near = self._in_text_order[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]
        return tuple(
            relation
            for relation in near
            if overlaps(extents_of(relation), (reach,))
            # A relation is no evidence for itself, and NoRel's arguments are only the sentences at a gap.
            and not overlaps(relation.signal, signal)
            and relation.type != NOREL
        )

    @cached_property
    def _whole(self) -> list[Relation]:
        return [relation for relation in self._accepted if relation.arg1 and relation.arg2]

    @cached_property
    def _in_text_order(self) -> list[Relation]:
        return sorted(self._whole, key=attrgetter("anchor"))

    @cached_property
    def _habits(self) -> Habits:
        layouts = _measures(self._outline).layouts
        latest = [relation for relation in self._whole if relation.signal][-REMEMBERED:]
        here = [layouts(relation.signal, (extents_of(relation),))[0] for relation in latest]
        return Habits([*self._elsewhere, *here])


class _Measures:
    """Remembers what was measured in one text, since a talk's proposals are ordered again after each edit."""

    def __init__(self, outline: Outline) -> None:
        self.layouts = lru_cache(maxsize=4096)(partial(_layouts, outline))
        self.neighbour_clues = lru_cache(maxsize=4096)(partial(_neighbour_clues, outline))


@lru_cache(maxsize=4)
def _measures(outline: Outline) -> _Measures:
    return _Measures(outline)


class _Extents(NamedTuple):
    earlier: Piece
    later: Piece

    @property
    def whole(self) -> Piece:
        return self.earlier[0], max(self.earlier[1], self.later[1])


def _layouts(outline: Outline, signal: Span, candidates: Candidates) -> list[Layout]:
    return [layout_of(signal, candidate, outline.text, outline.language) for candidate in candidates]


def _neighbour_clues(
    outline: Outline, signal: Span, candidates: Candidates, neighbours: tuple[Relation, ...]
) -> list[NeighbourClues]:
    signals = sum((relation.signal for relation in neighbours), signal)

    def extents(arguments: tuple[Piece, Piece]) -> _Extents:
        return _Extents(*sorted(bare(argument, outline.text, signals) for argument in arguments))

    accepted = [extents(extents_of(relation)) for relation in neighbours]
    arguments = [argument for both in accepted for argument in both]
    wholes = [both.whole for both in accepted]
    around = [(start, end) for start, end in arguments if start < signal[0][0] < end]
    joints = [
        (both.earlier[1], both.later[0])
        for both, relation in zip(accepted, neighbours, strict=True)
        if relation.type == IMPLICIT and both.earlier[1] <= both.later[0]
    ]
    return [
        NeighbourClues(
            repeats_argument=any(argument in arguments for argument in both),
            repeats_relation=any(argument in wholes for argument in both),
            fills_argument=both.whole in arguments,
            crosses_argument=_cross(both, arguments),
            crosses_relation=_cross((*both, both.whole), wholes),
            starts_outside=any(both.whole[0] < start for start, _ in around),
            ends_outside=any(both.whole[1] > end for _, end in around),
            spans_implicit=any(both.earlier[0] < start and end < both.earlier[1] for start, end in joints),
        )
        for both in map(extents, candidates)
    ]


def _cross(pieces: Sequence[Piece], others: Sequence[Piece]) -> bool:
    """Whether a piece overlaps one of the others, and neither contains the other."""
    return any(
        touches(piece, other) and (piece[0] - other[0]) * (piece[1] - other[1]) > 0
        for piece in pieces
        for other in others
    )
