"""Says why a relation has no counterpart, from how far its translation has been reviewed."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.relations.counterparts import Absence, Couple, WordLinks
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Review
from discotool.corpus.text.bitext import Row
from discotool.corpus.text.spans import Piece, overlaps, token_range


class Absences:
    def __init__(
        self, rows: Sequence[Row], word_links: WordLinks, reviews: Sequence[Sequence[Sequence[Review]]]
    ) -> None:
        """`rows` are the pairs. `reviews` has for each side each layer's reviews, in order."""
        self._alone = word_links.alone
        self._rows = [sorted(rows, key=lambda row: row.extents[side] or ()) for side in (0, 1)]
        self._extents = [[row.extents[side] or (0, 0) for row in self._rows[side]] for side in (0, 1)]
        self._reviews = [
            [(layer, [(review.start, review.end) for review in layer]) for layer in layers]
            for layers in reviews
        ]
        self._covers: dict[tuple[int, Piece], Covers | None] = {}

    def is_finished(self, side: int, relation: Relation) -> bool:
        """Whether both sides of the relation's pair are reviewed for all relations."""
        row = self._row(side, relation)
        return row is not None and self._reviewed(0, row) == self._reviewed(1, row) == Covers.ALL

    def explained(self, couples: Sequence[Couple]) -> list[Couple]:
        """Returns the couples with their `reviewed` and, where there is no counterpart, their `absence`."""
        # The pairs, with the side, in which a connective is linked to nothing and nobody has said so.
        loose = set()
        for couple in couples:
            side, member = couple.first
            is_open = not (couple.is_linked or couple.confirmed or self._is_alone(side, member.relation))
            if is_open and member.relation.signal and (row := self._row(side, member.relation)):
                loose.add((row.pair_id, side))
        return [self._explained(couple, loose) for couple in couples]

    def _explained(self, couple: Couple, loose: set[tuple[int | None, int]]) -> Couple:
        side, member = couple.first
        relation = member.relation
        row = self._row(side, relation)
        if row is None:
            return couple if couple.is_linked else replace(couple, absence=Absence.NONE)
        reviewed = self._reviewed(0, row), self._reviewed(1, row)
        there = reviewed[1 - side]
        if couple.is_linked:
            absence = None
        elif couple.confirmed:
            absence = Absence.NONE
        elif not (row.links or self._is_alone(side, relation)):
            absence = Absence.NOT_ALIGNED
        elif there is None or not there.includes(Covers.needed_for(relation)):
            absence = Absence.NOT_ANNOTATED
        elif there == Covers.ALL:
            absence = Absence.NONE
        elif (row.pair_id, 1 - side) in loose and not self._is_alone(side, relation):
            absence = Absence.NOT_LINKED
        else:
            absence = Absence.NO_CONNECTIVE
        return replace(couple, absence=absence, reviewed=reviewed)

    def _is_alone(self, side: int, relation: Relation) -> bool:
        return any(overlaps(span, relation.signal) for span in self._alone[side])

    def _row(self, side: int, relation: Relation) -> Row | None:
        start, end = relation.anchor
        rows = self._rows[side][slice(*token_range((start, max(end, start + 1)), self._extents[side]))]
        return rows[0] if rows else None

    def _reviewed(self, side: int, row: Row) -> Covers | None:
        """Returns the most that any one layer's reviews of that side of the row have looked for."""
        piece = row.extents[side] or (0, 0)
        if (side, piece) not in self._covers:
            found = set()
            for reviews, extents in self._reviews[side]:
                there = reviews[slice(*token_range(piece, extents))]
                if there and there[0].start <= piece[0] and there[-1].end >= piece[1]:
                    found |= {kind for kind in Covers if all(review.has_settled(kind) for review in there)}
            self._covers[side, piece] = next((kind for kind in reversed(Covers) if kind in found), None)
        return self._covers[side, piece]
