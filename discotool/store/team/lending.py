"""Marks the annotators' rows that stand as gold, so that Pairs and Talk can show the gold as one layer."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.corpus.relations.reviews import Review
from discotool.corpus.team.layers import GOLD, DocumentAnnotations
from discotool.corpus.team.reviews import furthest
from discotool.corpus.text.spans import Piece, Place, touches
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_COUNTERPART, among, annotator_names, to_review
from discotool.store.team.layers import load_annotations


def lend(connection: Connection, gold: int, document_ids: Iterable[int]) -> list[Place]:
    """Marks the rows that stand as gold, and returns the places at which the gold shows something else."""
    names = annotator_names(connection)
    places = []
    for id_ in document_ids:
        for document in load_annotations(connection, [id_]):
            reviews = _rows(connection, t.reviews, gold, id_, "status", "covers")
            standing = _standing_reviews(document)
            wanted = {row.id for row in reviews if (names[row.annotator_id], to_review(row)) in standing}
            places += _mark(connection, t.reviews, gold, reviews, wanted)

            relations = _rows(connection, t.relations, gold, id_)
            versions, _ = document.gold()
            places += _mark(connection, t.relations, gold, relations, {version.id for version in versions})

            decisions = _rows(connection, t.decisions, gold, id_, "verdict", "against_id")
            wanted = standing_decisions(connection, gold, decisions)
            places += _mark(connection, t.decisions, gold, decisions, wanted)
    return places


def standing_decisions(connection: Connection, gold: int, rows: Collection[Any]) -> set[int]:
    """Returns the ids of the annotators' decisions that hold in the gold.

    All do, but for a “no counterpart” where a link was drawn in the gold.
    """
    standing = {row.id for row in rows}
    alone = [row for row in rows if row.verdict == NO_COUNTERPART]
    if not alone:
        return standing
    edits = t.link_edits.c
    query = select(t.pairs.c.source_id, t.pairs.c.target_id, edits.link).join(t.pairs)
    documents = {id_ for row in alone for id_ in (row.document_id, row.against_id)}
    query = query.where(among(t.pairs.c.source_id, documents), edits.annotator_id == gold, edits.present)
    for drawn in connection.execute(query):
        source_start, source_end, target_start, target_end = drawn.link
        words = {
            (drawn.source_id, drawn.target_id): (source_start, source_end),
            (drawn.target_id, drawn.source_id): (target_start, target_end),
        }
        for row in alone:
            word = words.get((row.document_id, row.against_id))
            if word and touches(word, (row.start, row.end)):
                standing.discard(row.id)
    return standing


def _rows(connection: Connection, table: Table, gold: int, document_id: int, *more: str) -> list[Any]:
    """Returns the annotators' rows in a document, with the columns that lending needs and `more`."""
    names = "id", "document_id", "start", "end", "annotator_id", "lent_to", *more
    query = select(*(table.c[name] for name in names)).filter_by(document_id=document_id)
    return list(connection.execute(query.where(table.c.annotator_id != gold)))


def _standing_reviews(document: DocumentAnnotations) -> set[tuple[str, Review]]:
    """Returns the review that counts for each sentence, with the name of its layer."""
    by_sentence: dict[Piece, dict[Review, str]] = defaultdict(dict)
    for name in sorted(document.layers, key=lambda name: (name != GOLD, name)):
        for review in document.layers[name].reviews:
            by_sentence[review.start, review.end].setdefault(review, name)
    standing = set()
    for reviewers in by_sentence.values():
        review = furthest(list(reviewers))
        standing.add((reviewers[review], review))
    return standing


def _mark(connection: Connection, table: Table, gold: int, rows: list[Any], wanted: set[int]) -> list[Place]:
    """Lends just the `wanted` among `rows` to the gold, and returns the places of those that changed."""
    lent = [row for row in rows if row.id in wanted and row.lent_to != gold]
    returned = [row for row in rows if row.id not in wanted and row.lent_to == gold]
    for changed, lent_to in ((lent, gold), (returned, None)):
        if changed:
            ids = [row.id for row in changed]
            connection.execute(table.update().where(among(table.c.id, ids)).values(lent_to=lent_to))
    return [(row.document_id, row.start, row.end) for row in (*lent, *returned)]
