"""Reads documents' texts, names, splits and translations."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, LargeBinary, exists, func, or_, select, union

from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.letters import letters
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span, token_indices
from discotool.corpus.text.splits import families
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Place,
    among,
    digest,
    places_of_row,
    rows_at,
    sentences_at,
    source_digest,
    visible,
)


@dataclass(frozen=True)
class Heading:
    id: int
    name: str
    split: str


def is_empty(connection: Connection) -> bool:
    """Whether the project has no import, finished or not, no edit and no model."""
    return not any(connection.scalar(select(table.c.id).limit(1)) for table in (t.imports, t.steps, t.models))


def languages(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(t.documents.c.language).where(visible(t.documents)).distinct()))


def language_of(connection: Connection, document_id: int) -> str:
    return connection.execute(select(t.documents.c.language).filter_by(id=document_id)).scalar_one()


def is_worked_on() -> ColumnElement[bool]:
    """The condition that anybody has decided anything in a document."""
    each = (select(table.c.document_id) for table in (t.relations, t.reviews, t.decisions))
    return t.documents.c.id.in_(union(*each))


def headings(
    connection: Connection, language: str, split: str | None = None, *, worked_on: bool = False
) -> list[Heading]:
    c = t.documents.c
    query = select(c.id, c.name, c.split).where(visible(t.documents), c.language == language).order_by(c.id)
    if split:
        query = query.where(c.split == split)
    if worked_on:
        query = query.where(is_worked_on())
    return [Heading(row.id, row.name, row.split) for row in connection.execute(query)]


def origins(connection: Connection) -> dict[int, str]:
    """Returns, for each document, the paths that it was imported from, and its name."""
    query = select(t.documents.c.id, t.imports.c.paths, t.documents.c.name).join(t.imports)
    return {id_: "\n".join([*paths, name]) for id_, paths, name in connection.execute(query)}


def translated_without_annotations(connection: Connection) -> set[int]:
    """Returns the documents that came as parallel text, whose labels are all from the queue."""
    sides = (
        select(side).where(t.pairs.c.target_id.is_not(None), visible(t.pairs))
        for side in (t.pairs.c.source_id, t.pairs.c.target_id)
    )
    annotated = select(t.sources.c.document_id).where(visible(t.sources))
    # The later part of a broken document has no file of its own.
    parts = select(t.relations.c.document_id).join(t.sources).where(visible(t.sources))
    return set(connection.scalars(union(*sides))) - set(connection.scalars(union(annotated, parts)))


def names(connection: Connection) -> dict[int, str]:
    return {row.id: row.name for row in connection.execute(select(t.documents.c.id, t.documents.c.name))}


def splits(connection: Connection) -> dict[int, str]:
    query = select(t.documents.c.id, t.documents.c.split).where(visible(t.documents))
    return dict(connection.execute(query).all())


def all_pairings(connection: Connection) -> list[tuple[int, int]]:
    c = t.pairs.c
    query = select(c.source_id, c.target_id).where(c.target_id.is_not(None), visible(t.pairs)).distinct()
    return [(source, target) for source, target in connection.execute(query)]


def families_of(connection: Connection, ids: Iterable[int]) -> list[set[int]]:
    return families(ids, all_pairings(connection))


def whole_documents(connection: Connection, ids: Iterable[int]) -> list[Place]:
    # As bytes, since SQLite's length of a text stops at a NUL. Too long does no harm.
    size = func.length(t.documents.c.text.cast(LargeBinary))
    query = select(t.documents.c.id, size).where(among(t.documents.c.id, ids))
    return [(id_, 0, end) for id_, end in connection.execute(query)]


def sentence_extents(connection: Connection, ids: Iterable[int]) -> dict[int, Span]:
    c, found = t.sentences.c, {id_: list[Piece]() for id_ in ids}
    query = select(c.document_id, c.start, c.end).where(among(c.document_id, found))
    for id_, start, end in connection.execute(query.order_by(c.document_id, c.start)).all():
        found[id_].append((start, end))
    return {id_: tuple(extents) for id_, extents in found.items()}


def with_unseen_sentences(connection: Connection, language: str) -> list[int]:
    """Returns the documents outside the test split that have a row to review."""
    d, p = t.documents.c, t.pairs.c
    waiting = (exists().where(side == d.id, p.status == Status.UNSEEN) for side in (p.source_id, p.target_id))
    query = select(d.id).where(visible(t.documents), d.language == language, d.split != "test", or_(*waiting))
    return list(connection.scalars(query.order_by(d.id)))


def unseen_sentences(connection: Connection, document_id: int) -> tuple[str, list[Sentence]]:
    """Returns the text, and its sentences in which nobody has decided anything."""
    text = connection.execute(select(t.documents.c.text).filter_by(id=document_id)).scalar_one()
    place = document_id, 0, len(text)
    sentences = sentences_at(connection, place)
    rows = (
        row for table in (t.reviews, t.relations, t.decisions) for row in rows_at(connection, table, place)
    )
    decided = set(token_indices(tuple((row.start, row.end) for row in rows), [s.extent for s in sentences]))
    return text, [sentence for n, sentence in enumerate(sentences) if n not in decided]


def texts(connection: Connection, ids: Iterable[int]) -> dict[int, str]:
    query = select(t.documents.c.id, t.documents.c.text).where(among(t.documents.c.id, ids))
    return dict(connection.execute(query).all())


def has_letters_of(connection: Connection, document_id: int, text: str) -> bool:
    query = select(t.documents.c.id).filter_by(id=document_id, letters=digest(letters(text)))
    return connection.scalar(query) is not None


def translated_places(connection: Connection, ids: Collection[int]) -> list[list[Place]]:
    """Returns both sides of each pair that any of these documents is the source of."""
    p = t.pairs.c
    query = select(p.source_id, p.target_id, *(p[key] for key in t.PAIR_EXTENTS)).where(
        among(p.source_id, ids), p.target_id.is_not(None), visible(t.pairs)
    )
    return list(map(places_of_row, connection.execute(query)))


def is_as_imported(connection: Connection, document_id: int) -> bool:
    """Whether its relations are those of its files, untouched or with every edit undone."""
    query = select(t.relations).filter_by(document_id=document_id, deleted=False).order_by(t.relations.c.id)
    rows = connection.execute(query).mappings().all()
    if all(row["origin"] == IMPORT and row["revision"] == 1 for row in rows):
        return True
    known = select(t.sources.c.id).filter_by(document_id=document_id, digest=source_digest(rows, {}))
    return connection.scalar(known) is not None
