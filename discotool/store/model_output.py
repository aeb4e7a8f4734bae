"""Stores what the models found. None of it is in the edit log, and none of it touches a decision."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, bindparam, func
from sqlalchemy.dialects.sqlite import insert

from discotool.corpus.examples import Prediction
from discotool.corpus.pairs import Link, Side
from discotool.corpus.spans import char_span
from discotool.store import tables as t
from discotool.store.pairs import flat_link, place_of
from discotool.store.rows import IMPORT, among, rows_over, span_fields


def replace_suggestions(
    connection: Connection, read: Sequence[tuple[Side, str, Sequence[Prediction]]]
) -> None:
    """Each is a side, the model that read it, and what that found."""
    once = {place_of(side): (side, model, found) for side, model, found in read}
    old = rows_over(connection, t.suggestions, ("id", "origin"), list(once))
    ids = (row.id for rows in old for row in rows if row.origin != IMPORT)
    connection.execute(t.suggestions.delete().where(among(t.suggestions.c.id, ids)))
    rows = [
        {"document_id": side.document_id, "origin": model, "type": one.type, "ranking": one.senses}
        | {"confidence": one.confidence, **span_fields(char_span(one.ranges, side.tokens))}
        for side, model, found in once.values()
        for one in found
    ]
    if rows:
        connection.execute(t.suggestions.insert(), rows)


def set_links(
    connection: Connection,
    found: Sequence[tuple[int, Iterable[Link], float]],
    aligner: str,
    weak_below: float,
) -> None:
    """Each is a pair's id, its links and its score. Links that are there already stay."""
    if not found:
        return
    rows = [{"pair_id": id_, "links": list(map(flat_link, links))} for id_, links, _ in found]
    connection.execute(insert(t.links).on_conflict_do_nothing(), rows)
    c = t.pairs.c
    unscored = t.pairs.update().where(c.id == bindparam("pair"), c.score.is_(None))
    scores = [{"pair": id_, "score": score, "weak": score < weak_below} for id_, _, score in found]
    connection.execute(unscored.values(aligner=func.coalesce(c.aligner, aligner)), scores)


def mark_fresh(connection: Connection, ids: Sequence[int]) -> None:
    connection.execute(t.pairs.update().where(t.pairs.c.id.in_(ids)).values(stale=False))
