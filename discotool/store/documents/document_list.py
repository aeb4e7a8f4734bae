"""Every document with its size, translations and progress, in a few queries."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, func, select, union

from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_names, visible
from discotool.store.documents import documents


@dataclass(frozen=True)
class DocumentSummary:
    id: int
    name: str
    language: str
    split: str
    metadata: dict[str, str]
    sentences: int
    # By anybody, the discarded included.
    reviewed: int
    # Of all annotators together.
    relations: int
    translations: tuple[int, ...]
    annotators: tuple[str, ...]


def summaries(connection: Connection) -> list[DocumentSummary]:
    d, s, r, v = t.documents.c, t.sentences.c, t.relations.c, t.reviews.c
    within = (s.document_id == v.document_id) & s.start.between(v.start, v.end - 1)
    sizes, reviewed, relations = (
        dict(connection.execute(query).all())
        for query in (
            select(s.document_id, func.count()).group_by(s.document_id),
            select(v.document_id, func.count(s.id.distinct()))
            .join(t.sentences, within)
            .group_by(v.document_id),
            select(r.document_id, func.count()).where(~r.deleted).group_by(r.document_id),
        )
    )
    beside, names, people = defaultdict(list), annotator_names(connection), defaultdict(list)
    for source, target in documents.all_pairings(connection):
        beside[source].append(target)
        beside[target].append(source)
    working = union(
        select(r.document_id, r.annotator_id).where(~r.deleted).distinct(),
        select(v.document_id, v.annotator_id).distinct(),
        select(t.assignments.c.document_id, t.assignments.c.annotator_id),
    )
    for id_, annotator in connection.execute(working):
        people[id_].append(names[annotator])
    query = (
        select(d.id, d.name, d.language, d.split, d["metadata"]).where(visible(t.documents)).order_by(d.id)
    )
    return [
        DocumentSummary(
            id_,
            name,
            language,
            split,
            metadata,
            sizes.get(id_, 0),
            reviewed.get(id_, 0),
            relations.get(id_, 0),
            tuple(sorted(beside[id_])),
            tuple(sorted(people[id_])),
        )
        for id_, name, language, split, metadata in connection.execute(query)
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
