"""The connectives that have no counterpart in the gold or for one annotator, whoever is annotating now."""

from sqlalchemy import Connection, select

from discotool.corpus.text.spans import Span, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_COUNTERPART, gold_id
from discotool.store.pairs.loading import EVERYBODY
from discotool.store.team.lending import standing_decisions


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
