"""Whole documents with their annotations, for export and training."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, select, union

from discotool.corpus.documents import Covers, Review, Sentence, Status, reviews_by_sentence
from discotool.corpus.examples import by_anchor, by_sentence
from discotool.corpus.layers import Layer
from discotool.corpus.relations import Relation
from discotool.corpus.spans import Piece, Span, overlaps, parse_span
from discotool.store import tables as t
from discotool.store.layers import Whose, load_work
from discotool.store.rows import IMPORT, NO_COUNTERPART, among, rows_at, to_relation, to_sentence, visible


@dataclass(frozen=True)
class Heading:
    id: int
    name: str
    split: str


@dataclass(frozen=True)
class Annotated:
    sentence: Sentence
    review: Review
    relations: list[Relation]
    # Those still undecided.
    suggestions: list[Relation]
    # Of any type, and each in one sentence only.
    anchored: list[Relation]
    anchored_suggestions: list[Relation]


def languages(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(t.documents.c.language).where(visible(t.documents)).distinct()))


def headings(
    connection: Connection, language: str, split: str | None = None, *, worked_on: bool = False
) -> list[Heading]:
    c = t.documents.c
    query = select(c.id, c.name, c.split).where(visible(t.documents), c.language == language).order_by(c.id)
    if split:
        query = query.where(c.split == split)
    if worked_on:
        query = query.where(
            c.id.in_(select(t.reviews.c.document_id).union(select(t.relations.c.document_id)))
        )
    return [Heading(*row) for row in connection.execute(query)]


def origins(connection: Connection) -> dict[int, str]:
    """For each document, the paths that it was imported from, and its name."""
    query = select(t.documents.c.id, t.imports.c.paths, t.documents.c.name).join(t.imports)
    return {id_: "\n".join([*paths, name]) for id_, paths, name in connection.execute(query)}


def translated_without_annotations(connection: Connection) -> set[int]:
    """The documents that came as parallel text, whose labels are all from the queue."""
    sides = (
        select(own).where(t.pairs.c.target_id.is_not(None))
        for own in (t.pairs.c.source_id, t.pairs.c.target_id)
    )
    return set(connection.scalars(union(*sides))) - set(connection.scalars(select(t.sources.c.document_id)))


def names(connection: Connection) -> dict[int, str]:
    return {row.id: row.name for row in connection.execute(select(t.documents.c.id, t.documents.c.name))}


def sentence_extents(connection: Connection, ids: Iterable[int]) -> dict[int, Span]:
    c, found = t.sentences.c, {id_: list[Piece]() for id_ in ids}
    query = select(c.document_id, c.start, c.end).where(among(c.document_id, found))
    for id_, start, end in connection.execute(query.order_by(c.document_id, c.start)).all():
        found[id_].append((start, end))
    return {id_: tuple(own) for id_, own in found.items()}


def annotated(
    connection: Connection, document_id: int, annotator: int, whose: Whose
) -> tuple[str, list[Annotated]]:
    """The text and its sentences, with the gold labels and the suggestions that `annotator` left open."""
    (work,) = load_work(connection, [document_id])
    text, place = work.text, (document_id, 0, len(work.text))
    sentences = sorted(map(to_sentence, rows_at(connection, t.sentences, place)), key=lambda s: s.start)
    labels = [version.relation for version in whose.labels(work)]
    relations, anchored = by_sentence(sentences, labels), by_anchor(sentences, labels)
    reviews = [reviews_by_sentence(sentences, layer.reviews) for layer in whose.layers(work) or [Layer("")]]
    decisions = rows_at(connection, t.decisions, place, annotator)
    refused = {parse_span(row.signal) for row in decisions if row.verdict != NO_COUNTERPART}
    rows = sorted(rows_at(connection, t.suggestions, place), key=lambda row: row.origin != IMPORT)
    offered = [one for one in map(_suggested, rows) if one.place not in refused]
    suggestions, anchored_suggestions = by_sentence(sentences, offered), by_anchor(sentences, offered)

    result = []
    for index, sentence in enumerate(sentences):
        review = _furthest([own[index] for own in reviews])
        own = [relation for relation in relations[index] if relation.is_connective]
        undecided: list[Relation] = []
        for suggestion in suggestions[index] if review.status == Status.UNSEEN else ():
            if not any(overlaps(suggestion.signal, other.signal) for other in (*own, *undecided)):
                undecided.append(suggestion)
        accepted = {relation.source_line for relation in anchored[index]}
        whole = [
            one
            for one in (anchored_suggestions[index] if review.status == Status.UNSEEN else ())
            if one in undecided or not (one.signal or one.source_line in accepted)
        ]
        result.append(Annotated(sentence, review, own, undecided, anchored[index], whole))
    return text, result


def _suggested(row: Any) -> Relation:
    relation = to_relation(row._mapping)
    return relation if relation.senses or not row.ranking else replace(relation, senses=(row.ranking[0][0],))


def _furthest(reviews: Sequence[Review]) -> Review:
    """The first that decides anything, unless a later one goes further the same way."""
    first = next((review for review in reviews if review.status != Status.UNSEEN), reviews[0])
    alike = (review for review in reviews if review.status.curated) if first.status.curated else [first]
    return max(
        alike, key=lambda review: (review.status == Status.REVIEWED, list(Covers).index(review.covers))
    )
