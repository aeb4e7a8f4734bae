"""Pairs with the links of the gold or of one annotator, whoever is annotating now."""

from dataclasses import replace

from sqlalchemy import Connection, select

from discotool.corpus.pairs.pair import Pair
from discotool.corpus.text.spans import overlaps, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_COUNTERPART, annotator_id, gold_id, visible
from discotool.store.pairs.loading import EVERYBODY, load_pairs
from discotool.store.team.lending import standing_decisions


def pairs_between(connection: Connection, source: int, target: int, only: str | None) -> list[Pair]:
    """In the order of the source. `only` names an annotator."""
    own = select(t.pairs.c.id).filter_by(source_id=source, target_id=target).where(visible(t.pairs))
    ids = list(connection.scalars(own.order_by(t.pairs.c.source_start)))
    if only:
        return load_pairs(connection, annotator_id(connection, only), ids)
    c, gold = t.decisions.c, gold_id(connection) or EVERYBODY
    between = c.document_id.in_((source, target)), c.against_id.in_((source, target))
    rows = connection.execute(select(t.decisions).where(c.verdict == NO_COUNTERPART, *between)).all()
    standing = standing_decisions(connection, gold, [row for row in rows if row.annotator_id != gold])
    alone = [
        (r.document_id, parse_span(r.signal)) for r in rows if r.id in standing or r.annotator_id == gold
    ]
    return [
        replace(
            pair,
            sides=tuple(
                replace(
                    side,
                    alone=frozenset(
                        span
                        for id_, span in alone
                        if id_ == side.document_id and overlaps(span, (side.extent,))
                    ),
                )
                for side in pair.sides
            ),
        )
        for pair in load_pairs(connection, gold, ids)
    ]
