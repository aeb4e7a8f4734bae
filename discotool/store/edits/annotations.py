"""The one way in which relations, verdicts, reviews and links are written, all through the edit log."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Side
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import Place, Span, format_span, overlaps, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    FROM_SUGGESTION,
    NO_COUNTERPART,
    REJECTED,
    Fields,
    new_uuid,
    rows_at,
    rows_over,
    span_fields,
)
from discotool.store.edits import gold_edits
from discotool.store.edits.rulings import Adjudication
from discotool.store.pairs.loading import flat_link, place_of

_NEW: Fields = FROM_SUGGESTION | {"type": None, "arg1": "", "arg2": "", "senses": [], "unsure": False}


class Write(NamedTuple):
    """A change to one relation, or a verdict on a proposal."""

    document_id: int
    # The stretches of text that it concerns. Reviews there count as corrected.
    at: Span
    relation_id: int | None = None
    # Without an id they make a new relation. None deletes the one with the id.
    fields: Fields | None = None
    # The connective that now stands, and the place that is not to be proposed again.
    kept: Span = ()
    refused: Span = ()
    verdict: str = REJECTED


class Edit(Adjudication):
    def __init__(self, connection: Connection, annotator: int) -> None:
        super().__init__(connection, annotator)
        self._gold = gold_edits.keeper(self)
        self._added: list[int] = []

    def record(
        self, name: str, places: list[Place], *, pair_id: int | None = None, relation_id: int | None = None
    ) -> Changes | None:
        self._gold.finish(self._added)
        return super().record(name + self._gold.caveat, places, pair_id=pair_id, relation_id=relation_id)

    def write(self, writes: Sequence[Write]) -> list[int | None]:
        """Returns the relations' ids."""
        self._gold.look_at(w.document_id for w in writes)
        if copies := self._gold.prepare({w.relation_id: w.fields for w in writes if w.relation_id}):
            writes = [w._replace(relation_id=copies.get(w.relation_id or 0, w.relation_id)) for w in writes]
        changed = self.update_all(t.relations, {w.relation_id: w.fields for w in writes if w.relation_id})
        new = [w for w in writes if w.fields and not w.relation_id]
        rows = [_NEW | (w.fields or {}) | {"document_id": w.document_id, "uuid": new_uuid()} for w in new]
        self._added += (added := self.insert_all(t.relations, rows))
        made = iter(added)
        ids = [w.relation_id or (next(made) if w.fields else None) for w in writes]
        decided = self._write_verdicts(writes)
        self._touch_reviews(
            w
            for number, (w, id_) in enumerate(zip(writes, ids, strict=True))
            if id_ in changed or id_ != w.relation_id or number in decided
        )
        return ids

    def deny_counterpart(self, side: Side, span: Span, other: Side) -> None:
        known = {(row.signal, row.against_id) for row in self._rows(t.decisions, place_of(side))}
        if (format_span(span), other.document_id) not in known:
            fields = {"document_id": side.document_id, "verdict": NO_COUNTERPART}
            self.insert(t.decisions, {**fields, **span_fields(span), "against_id": other.document_id})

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
        self._gold.look_at([document_id])
        if (
            status == Status.UNSEEN
            and not (own := self._rows(t.reviews, place))
            and own != self._shown(t.reviews, place)
        ):
            raise DiscotoolError(
                "An annotator has reviewed this, so it cannot be reopened in the gold. Edit or discard it."
            )
        for row in self._rows(t.reviews, place):
            self.delete(t.reviews, row.id)
            for first, last in ((row.start, start), (end, row.end)):
                if first < last:
                    self._add_review((document_id, first, last), row.status, row.covers)
        if status != Status.UNSEEN:
            self._add_review(place, status, covers)

    def accept_in_bulk(self, places: Iterable[Place]) -> None:
        """Makes the unseen sentences at `places` bulk-accepted."""
        distinct, unseen = list(dict.fromkeys(places)), []
        self._gold.look_at(place[0] for place in distinct)
        found = rows_over(self.connection, t.reviews, ("start", "end"), distinct, self.annotator)
        for place, rows in zip(distinct, found, strict=True):
            reviewed = tuple((row.start, row.end) for row in rows)
            if not reviewed:
                unseen.append(place)
            elif place[1:] not in reviewed:
                extents = ((row.start, row.end) for row in rows_at(self.connection, t.sentences, place))
                unseen += [(place[0], *extent) for extent in extents if not overlaps((extent,), reviewed)]
        review = {"status": Status.BULK_ACCEPTED, "covers": Covers.ALTLEX, "changed": time.time()}
        self.insert_all(t.reviews, [{"document_id": d, "start": a, "end": b, **review} for d, a, b in unseen])

    def pick(self, name: str, pair_ids: Iterable[int]) -> None:
        self.insert_all(t.picks, [{"name": name, "pair_id": id_} for id_ in pair_ids])

    def _write_verdicts(self, writes: Sequence[Write]) -> set[int]:
        """Accepting a connective takes back its rejection.

        Returns the indexes of the writes that had an effect.
        """
        spans = [(n, w, w.kept + w.refused) for n, w in enumerate(writes) if w.kept or w.refused]
        places = [(w.document_id, min(span)[0], max(end for _, end in span)) for _, w, span in spans]
        columns = "id", "signal", "verdict", "annotator_id", "against_id"
        found = rows_over(self.connection, t.decisions, columns, places, self.annotator)
        changes: dict[int, Fields | None] = {}
        new: dict[object, Fields] = {}
        decided = set()
        for (number, w, _), shown in zip(spans, found, strict=True):
            rows = [row for row in shown if row.annotator_id == self.annotator]
            before, kept, refused = len(changes) + len(new), format_span(w.kept), format_span(w.refused)
            for row in rows:
                if (row.signal, row.verdict) == (kept, REJECTED):
                    changes[row.id] = None
                elif kept and (row.signal, row.verdict) == (refused, NO_COUNTERPART):
                    # As a new row, since a merge knows a decision only as there or gone.
                    changes[row.id] = None
                    moved = {
                        "document_id": w.document_id,
                        "verdict": NO_COUNTERPART,
                        "against_id": row.against_id,
                    }
                    new[row.id] = moved | span_fields(w.kept)
            if refused and (refused, w.verdict) not in {(row.signal, row.verdict) for row in rows}:
                fields = {"document_id": w.document_id, "verdict": w.verdict, "against_id": None}
                new[w.document_id, refused] = fields | span_fields(w.refused)
            if len(changes) + len(new) > before:
                decided.add(number)
        self.update_all(t.decisions, changes)
        self.insert_all(t.decisions, list(new.values()))
        return decided

    def _touch_reviews(self, writes: Iterable[Write]) -> None:
        """Marks reviewed sentences as changed, so that they count as new training data."""
        if places := [(w.document_id, start, max(end, start + 1)) for w in writes for start, end in w.at]:
            found = rows_over(self.connection, t.reviews, ("id",), places, self.annotator)
            self.update_all(t.reviews, {row.id: {"changed": time.time()} for rows in found for row in rows})

    def _add_review(self, place: Place, status: str, covers: str) -> None:
        fields = dict(zip(("document_id", "start", "end"), place, strict=True))
        self.insert(t.reviews, {**fields, "status": status, "covers": covers, "changed": time.time()})

    def _rows(self, table: Any, place: Place) -> Sequence[Any]:
        return [row for row in self._shown(table, place) if row.annotator_id == self.annotator]

    def _shown(self, table: Any, place: Place) -> Sequence[Any]:
        """In the gold, also the annotators' rows that stand there."""
        return rows_at(self.connection, table, place, self.annotator)
