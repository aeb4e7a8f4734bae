"""Every document with its size, translations and progress, in a few queries."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, func, select, union

from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_names, visible
from discotool.store.documents import documents


@dataclass(frozen=True, kw_only=True)
class DocumentSummary:
    id: int
    name: str
    language: str
    split: str
    metadata: dict[str, str]
    sentences: int
    # The sentences that anybody has reviewed or discarded, each counted once.
    reviewed: int
    # The number of relations in each annotator's layer. They overlap, so their sum means nothing.
    layers: dict[str, int]
    # The number of relations in the gold, or None if only a comparison of the layers can tell.
    relations: int | None
    translations: tuple[int, ...]
    annotators: tuple[str, ...]


def summaries(connection: Connection) -> list[DocumentSummary]:
    d, s, r, v = t.documents.c, t.sentences.c, t.relations.c, t.reviews.c
    within = (s.document_id == v.document_id) & s.start.between(v.start, v.end - 1)
    sizes, reviewed = (
        dict(connection.execute(query).all())
        for query in (
            select(s.document_id, func.count()).group_by(s.document_id),
            select(v.document_id, func.count(s.id.distinct()))
            .join(t.sentences, within)
            .group_by(v.document_id),
        )
    )
    names = annotator_names(connection)
    layers: dict[int, dict[str, int]] = defaultdict(dict)
    by_layer = select(r.document_id, r.annotator_id, func.count()).where(~r.deleted)
    for id_, annotator, count in connection.execute(by_layer.group_by(r.document_id, r.annotator_id)):
        layers[id_][names[annotator]] = count
    beside = defaultdict(list)
    for source, target in documents.all_pairings(connection):
        beside[source].append(target)
        beside[target].append(source)
    people = defaultdict(set, {id_: set(counts) for id_, counts in layers.items()})
    working = union(
        select(v.document_id, v.annotator_id).distinct(),
        select(t.assignments.c.document_id, t.assignments.c.annotator_id),
    )
    for id_, annotator in connection.execute(working):
        people[id_].add(names[annotator])
    # A ruling, or another annotator's review or rejection, can keep a relation out of the gold.
    contested = set(connection.scalars(select(t.rulings.c.document_id).distinct()))
    contested.update(id_ for id_, annotators in people.items() if len(annotators) > 1)
    deciding = select(t.decisions.c.document_id, t.decisions.c.annotator_id).distinct()
    contested.update(
        id_ for id_, annotator in connection.execute(deciding) if names[annotator] not in people[id_]
    )
    query = (
        select(d.id, d.name, d.language, d.split, d["metadata"]).where(visible(t.documents)).order_by(d.id)
    )
    return [
        DocumentSummary(
            id=row.id,
            name=row.name,
            language=row.language,
            split=row.split,
            metadata=row.metadata,
            sentences=sizes.get(row.id, 0),
            reviewed=reviewed.get(row.id, 0),
            layers=layers[row.id],
            relations=None if row.id in contested and layers[row.id] else sum(layers[row.id].values()),
            translations=tuple(sorted(beside[row.id])),
            annotators=tuple(sorted(people[row.id])),
        )
        for row in connection.execute(query)
    ]


def letter_digests(connection: Connection) -> dict[int, str]:
    query = select(t.documents.c.id, t.documents.c.letters).where(visible(t.documents))
    return dict(connection.execute(query).all())


def handed_out_to(connection: Connection, ids: Collection[int]) -> list[str]:
    query = select(t.annotators.c.name).join(t.assignments).where(among(t.assignments.c.document_id, ids))
    return sorted(set(connection.scalars(query)))


def authors(connection: Connection, ids: Collection[int]) -> list[str]:
    r, v, names = t.relations.c, t.reviews.c, annotator_names(connection)
    query = union(
        select(r.annotator_id).where(among(r.document_id, ids), ~r.deleted),
        select(v.annotator_id).where(among(v.document_id, ids)),
    )
    return sorted(names[id_] for id_ in connection.scalars(query))


def sentence_texts(connection: Connection, ids: Collection[int]) -> Iterator[tuple[int, str]]:
    texts = documents.texts(connection, ids)
    for id_, extents in documents.sentence_extents(connection, ids).items():
        yield from ((id_, texts[id_][start:end]) for start, end in extents)


@dataclass(frozen=True)
class DocumentInfo:
    id: int
    name: str
    language: str
    split: str


def titles(connection: Connection) -> list[DocumentInfo]:
    c = t.documents.c
    query = select(c.id, c.name, c.language, c.split).where(visible(t.documents)).order_by(c.id)
    return [DocumentInfo(row.id, row.name, row.language, row.split) for row in connection.execute(query)]
