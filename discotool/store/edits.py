"""The changes that curating and annotating make to rows, all through the edit log."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from discotool.corpus.documents import Covers, Status
from discotool.corpus.pairs import PROJECTION, Link, Mark, Side
from discotool.corpus.relations import Relation
from discotool.corpus.spans import Span, clipped, format_span, overlaps, parse_span, tidy, touches
from discotool.corpus.talks import Item
from discotool.store import tables as t
from discotool.store.journal import Journal
from discotool.store.pairs import flat_link, place_of
from discotool.store.rows import (
    FROM_SUGGESTION,
    NO_COUNTERPART,
    NO_RELATION,
    REJECTED,
    Place,
    new_uuid,
    relation_fields,
    rows_at,
    span_fields,
)


class Edit(Journal):
    def save_connective(self, side: Side, mark: Mark, changed: Mark) -> None:
        """Stores `changed` in the place of `mark`, which is a relation already or becomes one."""
        before = self.count
        rows = self._relations_of(side, mark.span)
        if not rows:
            self._add_relation(side, changed)
        for number, row in enumerate(rows):
            fields: dict[str, Any] = {}
            if changed.span != mark.span:
                fields |= span_fields(tuple(sorted(_beyond(row, side) + changed.span)))
            if changed.type != mark.type:
                fields["type"] = changed.type
            # The pair view shows one sense. Further senses, and twin relations, keep theirs.
            if number == 0 and changed.sense and row.senses[:1] != [changed.sense]:
                fields["senses"] = [changed.sense, *(s for s in row.senses[1:] if s != changed.sense)]
            self.update(t.relations, row.id, fields)
        self._unreject(place_of(side), changed.span)
        for row in self._rows(t.decisions, place_of(side)):
            if row.verdict == NO_COUNTERPART and parse_span(row.signal) == mark.span:
                self.update(t.decisions, row.id, span_fields(changed.span))
        if changed.span != mark.span:
            self._decide(place_of(side), mark.span, REJECTED)
        if self.count > before:
            self._touch_review(place_of(side))

    def reject(self, side: Side, span: Span) -> None:
        for row in self._relations_of(side, span):
            if rest := _beyond(row, side):
                self.update(t.relations, row.id, span_fields(rest))
            else:
                self.delete(t.relations, row.id)
        self._decide(place_of(side), span, REJECTED)
        self._touch_review(place_of(side))

    def deny_counterpart(self, side: Side, span: Span, other: Side) -> None:
        self._decide(place_of(side), span, NO_COUNTERPART, other.document_id)

    def allow_counterpart(self, side: Side, span: Span, other: Side) -> None:
        """Takes back a "no counterpart" for the connective at `span`."""
        for row in self._rows(t.decisions, place_of(side)):
            if row.against_id == other.document_id and overlaps(parse_span(row.signal), span):
                self.delete(t.decisions, row.id)

    def set_link(self, pair_id: int, link: Link, *, present: bool) -> None:
        c = t.link_edits.c
        own = select(t.link_edits).where(c.pair_id == pair_id, c.annotator_id == self.annotator)
        for row in self.connection.execute(own).all():
            if row.link == flat_link(link):
                self.delete(t.link_edits, row.id)
        self.insert(t.link_edits, {"pair_id": pair_id, "link": flat_link(link), "present": present})

    def set_status(self, place: Place, status: Status, covers: Covers = Covers.ALTLEX) -> None:
        document_id, start, end = place
        for row in self._rows(t.reviews, place):
            self.delete(t.reviews, row.id)
            for first, last in ((row.start, start), (end, row.end)):
                if first < last:
                    self._add_review((document_id, first, last), row.status, row.covers)
        if status != Status.UNSEEN:
            self._add_review(place, status, covers)

    def save_relation(self, document_id: int, item: Item, relation: Relation) -> int:
        """Stores `relation` in the place of `item`, which is a relation already or becomes one."""
        before, fields = self.count, relation_fields(relation)
        if item.accepted and item.id:
            id_ = item.id
            self.update(t.relations, id_, fields)
        else:
            origin = {"origin": item.origin, "source_id": item.source_id, "uuid": new_uuid()}
            id_ = self.insert(t.relations, {**fields, **origin, "document_id": document_id})
        if self.count > before:
            if item.relation.signal not in ((), relation.signal):
                self._refuse(document_id, item)
            for place in places_of(document_id, item.relation, relation):
                self._unreject(place, relation.signal)
                self._touch_review(place)
        return id_

    def remove_relation(self, document_id: int, item: Item) -> None:
        if item.accepted and item.id:
            self.delete(t.relations, item.id)
        # The gap under a deleted relation opens again.
        if item.place and not (item.accepted and not item.relation.signal and item.origin != PROJECTION):
            self._refuse(document_id, item)
        for place in places_of(document_id, item.relation):
            self._touch_review(place)

    def _refuse(self, document_id: int, item: Item) -> None:
        verdict = REJECTED if item.relation.signal else NO_RELATION
        self._decide((document_id, *item.place[0]), item.place, verdict)

    def _unreject(self, place: Place, span: Span) -> None:
        for row in self._rows(t.decisions, place):
            if row.verdict == REJECTED and parse_span(row.signal) == span:
                self.delete(t.decisions, row.id)

    def _touch_review(self, place: Place) -> None:
        """A reviewed sentence that was corrected is new training data."""
        for row in self._rows(t.reviews, place):
            self.update(t.reviews, row.id, {"changed": time.time()})

    def _add_review(self, place: Place, status: str, covers: str) -> None:
        fields = dict(zip(("document_id", "start", "end"), place, strict=True))
        self.insert(t.reviews, {**fields, "status": status, "covers": covers, "changed": time.time()})

    def _add_relation(self, side: Side, mark: Mark) -> None:
        fields: dict[str, Any] = {"senses": [mark.sense] if mark.sense else []}
        query = select(t.suggestions).where(t.suggestions.c.id == mark.suggestion_id)
        if mark.suggestion_id and (row := self.connection.execute(query).first()):
            fields |= {key: getattr(row, key) for key in FROM_SUGGESTION}
            fields["senses"] += [sense for sense in row.senses[1:] if sense != mark.sense]
        fields |= {"document_id": side.document_id, "type": mark.type, "origin": mark.origin}
        self.insert(t.relations, {**fields, **span_fields(mark.span), "uuid": new_uuid()})

    def _decide(self, place: Place, span: Span, verdict: str, against: int | None = None) -> None:
        known = {(row.signal, row.verdict, row.against_id) for row in self._rows(t.decisions, place)}
        if (format_span(span), verdict, against) not in known:
            fields = {"document_id": place[0], "verdict": verdict, "against_id": against}
            self.insert(t.decisions, {**fields, **span_fields(span)})

    def _relations_of(self, side: Side, span: Span) -> list[Any]:
        rows = self._rows(t.relations, place_of(side))
        return [row for row in rows if tidy(clipped(parse_span(row.signal), side.extent), side.text) == span]

    def _rows(self, table: Any, place: Place) -> Sequence[Any]:
        return rows_at(self.connection, table, place, self.annotator)


def places_of(document_id: int, *relations: Relation) -> list[Place]:
    """Where relations stand, with every piece of their signals."""
    pieces = (piece for relation in relations for piece in (relation.anchor, *relation.signal))
    return [(document_id, *piece) for piece in dict.fromkeys(pieces)]


def _beyond(row: Any, side: Side) -> Span:
    """The pieces of a relation's signal that lie in other sentences."""
    return tuple(piece for piece in parse_span(row.signal) if not touches(piece, side.extent))
