"""The one way in which relations, verdicts, reviews and links are written, all through the edit log."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, select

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
from discotool.store.edits.counterparts import yield_to_word_link
from discotool.store.edits.gold_edits import write_policy
from discotool.store.journal.journal import Journal
from discotool.store.pairs.loading import flat_link, place_of

_NEW: Fields = FROM_SUGGESTION | {"type": None, "arg1": "", "arg2": "", "senses": [], "unsure": False}


class Write(NamedTuple):
    """A change to one relation, or a verdict on a proposal."""

    document_id: int
    # The stretches of text that it concerns. Reviews there count as corrected.
    at: Span
    relation_id: int | None = None
    # Without an id, the fields make a new relation. With an id, None deletes that relation.
    fields: Fields | None = None
    # The connective that now stands, and the place that is not to be proposed again.
    kept: Span = ()
    refused: Span = ()
    verdict: str = REJECTED


class Edit(Journal):
    """One step of annotating. Its write policy carries the step into a team's gold."""

    def __init__(self, connection: Connection, annotator: int) -> None:
        super().__init__(connection, annotator)
        self._policy = write_policy(self)
        self._added: set[int] = set()

    def record(
        self, name: str, places: list[Place], *, pair_id: int | None = None, relation_id: int | None = None
    ) -> Changes | None:
        self._policy.finish(self._added)
        return super().record(name + self._policy.caveat, places, pair_id=pair_id, relation_id=relation_id)

    def write(self, writes: Sequence[Write]) -> list[int | None]:
        """Stores the writes, and returns for each the id of its relation, or None if it has none."""
        self._policy.remember(write.document_id for write in writes)
        if copies := self._policy.prepare(_fields_by_id(writes)):
            writes = [
                write._replace(relation_id=copies.get(write.relation_id or 0, write.relation_id))
                for write in writes
            ]
        changed = self.update_all(t.relations, _fields_by_id(writes))
        rows = [
            _NEW | write.fields | {"document_id": write.document_id, "uuid": new_uuid()}
            for write in writes
            if write.fields and not write.relation_id
        ]
        added = self.insert_all(t.relations, rows)
        self._added.update(added)
        new_ids = iter(added)
        ids = [write.relation_id or (next(new_ids) if write.fields else None) for write in writes]
        decided = self._write_verdicts(writes)
        self._touch_reviews(
            write
            for index, (write, id_) in enumerate(zip(writes, ids, strict=True))
            if id_ in changed or id_ != write.relation_id or index in decided
        )
        return ids

    def deny_counterpart(self, side: Side, span: Span, other: Side) -> None:
        known = {(row.signal, row.against_id) for row in self._rows(t.decisions, place_of(side))}
        if (format_span(span), other.document_id) not in known:
            self.insert(t.decisions, _decision(side.document_id, span, NO_COUNTERPART, other.document_id))

    def allow_counterpart(self, side: Side, span: Span, other: Side) -> None:
        """Takes back a "no counterpart" for the connective at `span`."""
        for row in self._rows(t.decisions, place_of(side)):
            if row.against_id == other.document_id and overlaps(parse_span(row.signal), span):
                self.delete(t.decisions, row.id)

    def set_link(self, pair_id: int, link: Link, *, present: bool) -> None:
        earlier = select(t.link_edits).filter_by(pair_id=pair_id, annotator_id=self.annotator)
        for row in self.connection.execute(earlier).all():
            if row.link == flat_link(link):
                self.delete(t.link_edits, row.id)
        self.insert(t.link_edits, {"pair_id": pair_id, "link": flat_link(link), "present": present})
        if present:
            yield_to_word_link(self, pair_id, link)

    def set_status(self, place: Place, status: Status, covers: Covers = Covers.ALTLEX) -> None:
        document_id, start, end = place
        self._policy.remember([document_id])
        reviews = self._rows(t.reviews, place)
        if status == Status.UNSEEN and not reviews and self._shown(t.reviews, place):
            raise DiscotoolError(
                "An annotator has reviewed this, so it cannot be reopened in the gold. Edit or discard it."
            )
        for row in reviews:
            self.delete(t.reviews, row.id)
            for first, last in ((row.start, start), (end, row.end)):
                if first < last:
                    self.insert(t.reviews, _review((document_id, first, last), row.status, row.covers))
        if status != Status.UNSEEN:
            self.insert(t.reviews, _review(place, status, covers))

    def accept_in_bulk(self, places: Iterable[Place]) -> None:
        """Makes the unseen sentences at `places` bulk-accepted."""
        distinct = list(dict.fromkeys(places))
        self._policy.remember(document_id for document_id, _, _ in distinct)
        found = rows_over(self.connection, t.reviews, ("start", "end"), distinct, self.annotator)
        unseen = []
        for place, rows in zip(distinct, found, strict=True):
            document_id, start, end = place
            reviewed = tuple((row.start, row.end) for row in rows)
            if not reviewed:
                unseen.append(place)
            elif (start, end) not in reviewed:
                unseen += [
                    (document_id, sentence.start, sentence.end)
                    for sentence in rows_at(self.connection, t.sentences, place)
                    if not overlaps(((sentence.start, sentence.end),), reviewed)
                ]
        self.insert_all(t.reviews, [_review(place, Status.BULK_ACCEPTED, Covers.ALTLEX) for place in unseen])

    def pick(self, name: str, pair_ids: Iterable[int]) -> None:
        self.insert_all(t.picks, [{"name": name, "pair_id": id_} for id_ in pair_ids])

    def _write_verdicts(self, writes: Sequence[Write]) -> set[int]:
        """Stores the refusals, and takes back the rejection of each connective that is kept.

        Returns the indexes of the writes that had an effect.
        """
        deciding = {index: write for index, write in enumerate(writes) if write.kept or write.refused}
        places = list(map(_place_decided, deciding.values()))
        columns = "id", "signal", "verdict", "annotator_id", "against_id"
        found = rows_over(self.connection, t.decisions, columns, places, self.annotator)
        deleted: set[int] = set()
        new: dict[object, Fields] = {}
        decided = set()
        for (index, write), shown in zip(deciding.items(), found, strict=True):
            rows = [row for row in shown if row.annotator_id == self.annotator]
            count = len(deleted) + len(new)
            kept = format_span(write.kept)
            refused = format_span(write.refused)
            for row in rows:
                if (row.signal, row.verdict) == (kept, REJECTED):
                    deleted.add(row.id)
                elif kept and (row.signal, row.verdict) == (refused, NO_COUNTERPART):
                    # It moves as a new row, since a merge knows a decision only as there or gone.
                    deleted.add(row.id)
                    new[row.id] = _decision(write.document_id, write.kept, NO_COUNTERPART, row.against_id)
            if refused and (refused, write.verdict) not in {(row.signal, row.verdict) for row in rows}:
                new[write.document_id, refused] = _decision(write.document_id, write.refused, write.verdict)
            if len(deleted) + len(new) > count:
                decided.add(index)
        self.update_all(t.decisions, dict.fromkeys(deleted))
        self.insert_all(t.decisions, list(new.values()))
        return decided

    def _touch_reviews(self, writes: Iterable[Write]) -> None:
        """Marks reviewed sentences as changed, so that they count as new training data."""
        places = [
            (write.document_id, start, max(end, start + 1)) for write in writes for start, end in write.at
        ]
        found = rows_over(self.connection, t.reviews, ("id",), places, self.annotator)
        self.update_all(t.reviews, {row.id: {"changed": time.time()} for rows in found for row in rows})

    def _rows(self, table: Table, place: Place) -> Sequence[Any]:
        """Returns the rows at `place` that belong to the layer being edited."""
        return [row for row in self._shown(table, place) if row.annotator_id == self.annotator]

    def _shown(self, table: Table, place: Place) -> Sequence[Any]:
        """Returns the rows that the layer shows at `place`. The gold also shows the rows lent to it."""
        return rows_at(self.connection, table, place, self.annotator)


def _fields_by_id(writes: Iterable[Write]) -> dict[int, Fields | None]:
    return {write.relation_id: write.fields for write in writes if write.relation_id}


def _place_decided(write: Write) -> Place:
    pieces = write.kept + write.refused
    return write.document_id, min(start for start, _ in pieces), max(end for _, end in pieces)


def _decision(document_id: int, span: Span, verdict: str, against_id: int | None = None) -> Fields:
    return {"document_id": document_id, "verdict": verdict, "against_id": against_id, **span_fields(span)}


def _review(place: Place, status: str, covers: str) -> Fields:
    document_id, start, end = place
    extent = {"document_id": document_id, "start": start, "end": end}
    return extent | {"status": status, "covers": covers, "changed": time.time()}
