"""Loads the annotators' layers, and picks the labels that stand as the gold."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Table, select, union

from discotool.corpus.errors import Disputed
from discotool.corpus.layers import GOLD, Layer, Ruling, Version, Work
from discotool.corpus.relations import Relation
from discotool.corpus.spans import parse_span
from discotool.store import tables as t
from discotool.store.rows import NO_COUNTERPART, among, to_relation, to_review, visible

_r = t.relations.c
_BRIEF = (
    _r.document_id,
    _r.annotator_id,
    _r.id,
    _r.uuid,
    _r.source_id,
    _r.type,
    _r.signal,
    _r.senses,
    _r.arg1,
    _r.arg2,
    _r.unsure,
)


@dataclass
class Whose:
    """Whose labels count where annotators differ and nobody has adjudicated."""

    prefer: str | None = None
    # This annotator's layer alone, whatever the others and the gold say.
    only: str | None = None
    # By document, how many disputes `prefer` has decided.
    decided: dict[int, int] = field(default_factory=dict)

    def labels(self, work: Work) -> list[Version]:
        if self.only:
            return work.layers[self.only].versions if self.only in work.layers else []
        versions, disputes = work.gold(self.prefer)
        if open_ := [case for case in disputes if self.prefer not in case.versions]:
            raise Disputed(work.name, len(open_), sorted({name for case in open_ for name in case.versions}))
        self.decided[work.id] = len(disputes)
        return versions

    def layers(self, work: Work) -> list[Layer]:
        """The most trusted first."""
        own = (layer for layer in work.layers.values() if self.only in (None, layer.name))
        return sorted(own, key=lambda layer: (layer.name != GOLD, layer.name != self.prefer, layer.name))

    def notes(self) -> list[str]:
        """Said once."""
        count, self.decided = sum(self.decided.values()), {}
        return [
            f"In {count:,} of the cases the annotators differ, and {self.prefer}'s version was used."
        ] * bool(count)


def worked_on(connection: Connection, annotators: Collection[int] = ()) -> list[int]:
    """The documents in which any of `annotators`, or anybody, has decided anything."""
    tables = t.relations, t.reviews, t.decisions
    each = (
        select(one.c.document_id).where(*[one.c.annotator_id.in_(annotators)] * bool(annotators))
        for one in tables
    )
    query = select(t.documents.c.id).where(visible(t.documents), t.documents.c.id.in_(union(*each)))
    return list(connection.scalars(query.order_by(t.documents.c.id)))


def load_work(connection: Connection, ids: Iterable[int], *, brief: bool = False) -> list[Work]:
    """With `brief`, relations have only what they are compared by, and load twice as fast."""
    ids, d = list(ids), t.documents.c
    names = {row.id: row.name for row in connection.execute(select(t.annotators))}
    query = select(d.id, d.name, d.language, d.text).where(among(d.id, ids)).order_by(d.id)
    works = {row[0]: Work(*row) for row in connection.execute(query)}

    def rows(table: Table, *conditions: Any, columns: Any = None) -> Iterable[Any]:
        query = select(*(columns or [table])).where(among(table.c.document_id, ids), *conditions)
        return connection.execute(query.order_by(table.c.document_id, table.c.start, table.c.id)).all()

    def layer(document_id: int, annotator_id: int) -> Layer:
        layers, name = works[document_id].layers, names[annotator_id]
        return layers.get(name) or layers.setdefault(name, Layer(name))

    for row in rows(t.relations, ~_r.deleted, columns=_BRIEF) if brief else ():
        document_id, who, id_, uuid, source_id, kind, signal, senses, arg1, arg2, unsure = row
        relation = Relation(
            kind, parse_span(signal), tuple(senses), parse_span(arg1), parse_span(arg2), unsure=unsure
        )
        layer(document_id, who).versions.append(Version(relation, names[who], id_, uuid, source_id))
    for row in () if brief else rows(t.relations, ~_r.deleted):
        version = Version(to_relation(row._mapping), names[row.annotator_id], row.id, row.uuid, row.source_id)
        layer(row.document_id, row.annotator_id).versions.append(version)
    for row in rows(t.reviews):
        layer(row.document_id, row.annotator_id).reviews.append(to_review(row))
    for row in rows(t.decisions, t.decisions.c.verdict != NO_COUNTERPART):
        layer(row.document_id, row.annotator_id).refused.add(parse_span(row.signal))
    for row in connection.execute(select(t.rulings).where(among(t.rulings.c.document_id, ids))):
        works[row.document_id].rulings[row.uuid] = Ruling(row.gold_uuid, row.reason, names[row.annotator_id])
    return list(works.values())
