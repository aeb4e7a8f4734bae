"""Tells whether relations already join two stretches of text."""

from bisect import bisect_left
from collections.abc import Iterable

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.outline import Gap, Outline


class Joints:
    """Holds where each relation's later argument starts, and how far back its earlier one reaches."""

    def __init__(self, relations: Iterable[Relation]) -> None:
        arguments = (relation.arguments for relation in relations if relation.arg1 and relation.arg2)
        joints = sorted((later[0][0], earlier[0][0]) for earlier, later in arguments)
        self._starts = [start for start, _ in joints]
        self._reaches = [reach for _, reach in joints]

    def bridge(self, gap: Gap) -> bool:
        """Whether a relation leads across the gap."""
        return self._any(gap.before[1], gap.after[1])

    def has_like(self, relation: Relation, outline: Outline) -> bool:
        """Whether some relation already has its later argument start in the same clause as `relation`'s."""
        earlier, later = relation.arguments
        clauses = outline.clauses_in(later[0]) if earlier else ()
        return bool(clauses) and self._any(min(earlier[-1][1], later[0][0]), clauses[0][1])

    def _any(self, start: int, end: int) -> bool:
        """Whether a later argument starts between these offsets, and its earlier one before them."""
        at = bisect_left(self._starts, start)
        while at < len(self._starts) and self._starts[at] < end:
            if self._reaches[at] < start:
                return True
            at += 1
        return False
