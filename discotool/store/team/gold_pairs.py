"""Pairs with the links of the gold or of one annotator, whoever is annotating now."""

from dataclasses import replace

from sqlalchemy import Connection, select

from discotool.corpus.pairs.pair import Pair, Side
from discotool.corpus.text.spans import Span, overlaps, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_COUNTERPART, annotator_id, gold_id, visible
from discotool.store.pairs.loading import EVERYBODY, load_pairs
from discotool.store.team.lending import standing_decisions


def pairs_between(connection: Connection, source: int, target: int, only: str | None) -> list[Pair]:
    """Returns two documents' pairs in order, as the annotator `only` has them, or else as the gold does."""
    query = select(t.pairs.c.id).filter_by(source_id=source, target_id=target).where(visible(t.pairs))
    ids = list(connection.scalars(query.order_by(t.pairs.c.source_start)))
    if only:
        return load_pairs(connection, annotator_id(connection, only), ids)
    gold = gold_id(connection) or EVERYBODY
    alone = without_counterpart(connection, gold, (source, target))
    return [
        replace(pair, sides=tuple(_marked_alone(side, alone[side.document_id]) for side in pair.sides))
        for pair in load_pairs(connection, gold, ids)
    ]


def without_counterpart(
    connection: Connection, annotator: int, ids: tuple[int, int]
) -> dict[int, list[Span]]:
    """Returns, for each of two documents, the connectives that have no counterpart in that layer."""
    c = t.decisions.c
    query = select(t.decisions).where(
        c.verdict == NO_COUNTERPART, c.document_id.in_(ids), c.against_id.in_(ids)
    )
    rows = connection.execute(query).all()
    standing = set()
    if annotator in (EVERYBODY, gold_id(connection)):
        others = [row for row in rows if row.annotator_id != annotator]
        standing = standing_decisions(connection, annotator, others)
    alone: dict[int, list[Span]] = {id_: [] for id_ in ids}
    for row in rows:
        if row.id in standing or row.annotator_id == annotator:
            alone[row.document_id].append(parse_span(row.signal))
    return alone


def _marked_alone(side: Side, spans: list[Span]) -> Side:
    return replace(side, alone=frozenset(span for span in spans if overlaps(span, (side.extent,))))
