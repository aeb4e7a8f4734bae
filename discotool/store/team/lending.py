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
from discotool.store.team.layers import load_work


def lend(connection: Connection, gold: int, document_ids: Iterable[int]) -> list[Place]:
    """Returns the places at which the gold now shows something else."""
    names, places = annotator_names(connection), []
    for id_ in document_ids:
        for work in load_work(connection, [id_]):
            standing = _standing_reviews(work)
            reviews = _rows(connection, t.reviews, gold, id_, "status", "covers")
            relations = _rows(connection, t.relations, gold, id_)
            decisions = _rows(connection, t.decisions, gold, id_, "verdict", "against_id")
            wanted = {row.id for row in reviews if (names[row.annotator_id], to_review(row)) in standing}
            places += _mark(connection, t.reviews, gold, reviews, wanted)
            places += _mark(connection, t.relations, gold, relations, {one.id for one in work.gold()[0]})
            places += _mark(
                connection, t.decisions, gold, decisions, standing_decisions(connection, gold, decisions)
            )
    return places


def _rows(connection: Connection, table: Table, gold: int, document_id: int, *more: str) -> list[Any]:
    columns = (
        table.c[key] for key in ("id", "document_id", "start", "end", "annotator_id", "lent_to", *more)
    )
    return list(
        connection.execute(
            select(*columns).filter_by(document_id=document_id).where(table.c.annotator_id != gold)
        )
    )


def _standing_reviews(work: DocumentAnnotations) -> set[tuple[str, Review]]:
    rivals: dict[Piece, dict[Review, str]] = defaultdict(dict)
    for name in sorted(work.layers, key=lambda name: (name != GOLD, name)):
        for review in work.layers[name].reviews:
            rivals[review.start, review.end].setdefault(review, name)
    return {(own[review := furthest(list(own))], review) for own in rivals.values()}


def standing_decisions(connection: Connection, gold: int, rows: Collection[Any]) -> set[int]:
    """A link drawn in the gold overrules an annotator's “no counterpart”."""
    e, p, overruled = t.link_edits.c, t.pairs.c, set()
    alone = [row for row in rows if row.verdict == NO_COUNTERPART]
    drawn = select(p.source_id, p.target_id, e.link).join(t.pairs).where(e.annotator_id == gold, e.present)
    for source, target, link in connection.execute(drawn) if alone else ():
        ends = {(source, target): tuple(link[:2]), (target, source): tuple(link[2:])}
        for row in alone:
            if (end := ends.get((row.document_id, row.against_id))) and touches(end, (row.start, row.end)):
                overruled.add(row.id)
    return {row.id for row in rows} - overruled


def _mark(connection: Connection, table: Table, gold: int, rows: list[Any], wanted: set[int]) -> list[Place]:
    changed = [row for row in rows if (row.lent_to == gold) != (row.id in wanted)]
    for value in (gold, None):
        if ids := [row.id for row in changed if (row.id in wanted) == bool(value)]:
            connection.execute(table.update().where(among(table.c.id, ids)).values(lent_to=value))
    return [(row.document_id, row.start, row.end) for row in changed]
