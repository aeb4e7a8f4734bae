"""Stores what the models found. None of it is in the edit log, and none of it touches a decision."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, func
from sqlalchemy.dialects.sqlite import insert

from discotool.corpus.examples import Prediction
from discotool.corpus.pairs import Link, Side
from discotool.corpus.spans import char_span
from discotool.store import tables as t
from discotool.store.pairs import flat_link, place_of
from discotool.store.rows import IMPORT, at, span_fields


def replace_suggestions(connection: Connection, side: Side, model: str, found: Sequence[Prediction]) -> None:
    connection.execute(
        t.suggestions.delete().where(at(t.suggestions, place_of(side)), t.suggestions.c.origin != IMPORT)
    )
    for prediction in found:
        fields = {"type": prediction.type, "ranking": prediction.senses, "confidence": prediction.confidence}
        span = span_fields(char_span(prediction.ranges, side.tokens))
        connection.execute(
            t.suggestions.insert(), {"document_id": side.document_id, "origin": model, **fields, **span}
        )


def set_links(
    connection: Connection, pair_id: int, links: Iterable[Link], aligner: str, score: float, *, weak: bool
) -> None:
    """Links that are there already stay."""
    row = {"pair_id": pair_id, "links": [flat_link(link) for link in links]}
    connection.execute(insert(t.links).on_conflict_do_nothing(), row)
    c = t.pairs.c
    unscored = t.pairs.update().where(c.id == pair_id, c.score.is_(None))
    connection.execute(unscored.values(aligner=func.coalesce(c.aligner, aligner), score=score, weak=weak))


def mark_fresh(connection: Connection, ids: Sequence[int]) -> None:
    connection.execute(t.pairs.update().where(t.pairs.c.id.in_(ids)).values(stale=False))
