"""Changes to thousands of connectives at once, all through the edit log."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import select

from discotool.corpus.concordance import Hit
from discotool.corpus.documents import Covers, Status
from discotool.corpus.insertions import Insertions
from discotool.corpus.pairs import CURATOR, IMPORT
from discotool.corpus.spans import overlaps
from discotool.store import tables as t
from discotool.store.journal import Journal
from discotool.store.rows import (
    FROM_SUGGESTION,
    REJECTED,
    Fields,
    Place,
    among,
    new_uuid,
    relation_fields,
    rows_at,
    rows_over,
    span_fields,
    to_relation,
)


class BulkEdit(Journal):
    def save(self, hits: Sequence[Hit], replacing: Sequence[Hit] = ()) -> None:
        """Gives relations the hits' type and sense, and makes relations of the other hits.

        Of several senses, the one that its hit had in `replacing` gives way, else the first.
        """
        old = {hit.relation_id: hit.sense for hit in replacing}
        known = {hit.relation_id: hit for hit in hits if hit.relation_id}
        changes: dict[int, Fields | None] = {}
        for row in self._rows(t.relations, known):
            hit = known[row.id]
            fields = {"type": hit.type, "senses": _with(hit.sense, row.senses, old.get(row.id))}
            if fields != {"type": row.type, "senses": row.senses}:
                changes[row.id] = fields
        self.update_all(t.relations, changes)
        new = _once(hit for hit in hits if not hit.relation_id)
        imported = (hit.suggestion_id for hit in new if hit.origin == IMPORT)
        sources = {row.id: row for row in self._rows(t.suggestions, imported)}
        self.insert_all(t.relations, [_relation(hit, sources.get(hit.suggestion_id)) for hit in new])
        self._touch_reviews([*new, *(known[id_] for id_ in changes)])

    def refit_inserted(self, insertions: Mapping[int, Insertions]) -> None:
        """By the id of each implicit relation whose sense has changed, the words of its language."""
        fitted = {
            row.id: insertions[row.id].fitted(to_relation(row._mapping))
            for row in self._rows(t.relations, insertions)
        }
        self.update_all(
            t.relations, {id_: {"extras": relation_fields(r)["extras"]} for id_, r in fitted.items()}
        )

    def reject(self, hits: Sequence[Hit]) -> None:
        """Deletes the relations among `hits`, and keeps any of them from being proposed again."""
        self.update_all(t.relations, {hit.relation_id: None for hit in hits if hit.relation_id})
        signals = _once(hit for hit in hits if hit.span[0][0] < hit.span[0][1])
        rows = [{"document_id": h.document_id, "verdict": REJECTED, **span_fields(h.span)} for h in signals]
        self.insert_all(t.decisions, rows)
        self._touch_reviews(hits)

    def finish(self, places: Iterable[Place]) -> None:
        """Makes the unseen sentences at `places` bulk-accepted."""
        distinct, unseen = list(dict.fromkeys(places)), []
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

    def _touch_reviews(self, hits: Sequence[Hit]) -> None:
        """A reviewed sentence that was corrected is new training data."""
        found = rows_over(self.connection, t.reviews, ("id",), [hit.place for hit in hits], self.annotator)
        now = {"changed": time.time()}
        self.update_all(t.reviews, {row.id: now for rows in found for row in rows})

    def _rows(self, table: Any, ids: Iterable[int | None]) -> Sequence[Any]:
        return self.connection.execute(select(table).where(among(table.c.id, ids))).all()


def _once(hits: Iterable[Hit]) -> list[Hit]:
    """A sentence with two translations shows its connectives in two pairs."""
    return list({(hit.document_id, hit.span): hit for hit in hits}.values())


def _with(sense: str | None, senses: list[str], old: str | None = None) -> list[str]:
    at = senses.index(old) if old in senses else 0
    return list(dict.fromkeys([*senses[:at], sense, *senses[at + 1 :]])) if sense else senses


def _relation(hit: Hit, imported: Any) -> Fields:
    kept = {key: getattr(imported, key) for key in FROM_SUGGESTION} if imported else FROM_SUGGESTION
    fields = {"document_id": hit.document_id, "type": hit.type, "origin": hit.origin or CURATOR}
    senses = _with(hit.sense, imported.senses if imported else [])
    return {**kept, **fields, **span_fields(hit.span), "senses": senses, "uuid": new_uuid()}
