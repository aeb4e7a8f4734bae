"""Tells whether relations already join two stretches of text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.outline import Gap
from discotool.corpus.text.spans import Span, overlaps


class Joints:
    """Holds relations by where their later argument starts."""

    def __init__(self, relations: Iterable[Relation]) -> None:
        whole = (
            (number, relation) for number, relation in enumerate(relations) if relation.arg1 and relation.arg2
        )
        self._numbered = sorted(whole, key=lambda numbered: numbered[1].arguments[1][0][0])
        self._starts = [relation.arguments[1][0][0] for _, relation in self._numbered]

    def like(self, relation: Relation) -> list[int]:
        """Returns the numbers, in the order given, of the relations that part where `relation` does.

        Their later arguments overlap its own, and neither's earlier argument reaches into the other's later.
        """
        earlier, later = relation.arguments
        if not earlier:
            return []
        return [
            number
            for number, other in self._starting(min(earlier[0][1], later[0][0]), later[-1][1])
            if overlaps(later, other.arguments[1])
            and other.arguments[0][0][0] < later[0][0]
            and not overlaps(other.arguments[0], later)
            and not overlaps(other.arguments[1], earlier)
        ]

    def _starting(self, start: int, end: int) -> list[tuple[int, Relation]]:
        return self._numbered[bisect_left(self._starts, start) : bisect_left(self._starts, end)]


def bridged(gaps: Sequence[Gap], relations: Iterable[Relation]) -> set[int]:
    """Returns the indices of the gaps that a relation leads across. `gaps` are in the order of the text."""
    starts = [gap.before[1] for gap in gaps]
    found = set()
    for relation in relations:
        earlier, later = relation.arguments
        if not earlier:
            continue
        later_start = later[0][0]
        for index in range(bisect_right(starts, earlier[0][0]), bisect_right(starts, later_start)):
            if later_start < gaps[index].after[1]:
                found.add(index)
    return found


def unanswered(proposed: Sequence[Relation], annotated: Sequence[Relation]) -> list[int]:
    """Returns the numbers of the `proposed` relations that no `annotated` one stands for.

    An annotated relation stands for one of those that part where it does: the one that is most like it.
    """
    joints = Joints(annotated)
    likenesses = [
        (_likeness(relation, annotated[answer]), number, answer)
        for number, relation in enumerate(proposed)
        for answer in joints.like(relation)
    ]
    left = dict.fromkeys(range(len(proposed)))
    used = set()
    for _, number, answer in sorted(likenesses, key=lambda found: -found[0]):
        if number in left and answer not in used:
            del left[number]
            used.add(answer)
    return list(left)


def _likeness(first: Relation, second: Relation) -> float:
    have_one_signal = overlaps(first.signal, second.signal) or not (first.signal or second.signal)
    return have_one_signal + sum(map(_shared, first.arguments, second.arguments))


def _shared(first: Span, second: Span) -> float:
    """Returns the share of two spans' characters that lie in both."""
    both = sum(max(0, min(a[1], b[1]) - max(a[0], b[0])) for a in first for b in second)
    return 2 * both / max(1, sum(end - start for start, end in (*first, *second)))
