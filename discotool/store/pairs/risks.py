"""Each sentence's expected errors, scaled by what the curator has found in those reviewed."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, literal, select

from discotool.corpus.pairs import risk
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.pairs.risk import Errors
from discotool.corpus.relations.reviews import Status
from discotool.store.core import tables as t
from discotool.store.core.rows import among, visible

_c, _p = t.risks.c, t.pairs.c
_INSERT = f"INSERT INTO risks ({', '.join(_c.keys())}) VALUES ({', '.join('?' * len(_c))})"
_UNREAD = _c.status.in_([Status.UNSEEN, Status.BULK_ACCEPTED])
AS_STATED = Errors(1, 1)


@dataclass(frozen=True)
class Population:
    """The sentences that a goal is about."""

    # By the id of one pair for each sentence that is not reviewed, its risk.
    unread: dict[int, float]
    reviewed: int
    pieces: int
    # Rises when sentences join.
    number: int


def rows_of(pair: Pair) -> Iterator[tuple[Any, ...]]:
    for side in pair.sides:
        expected, found = risk.expected_errors(side), (None, None)
        if side.status == Status.REVIEWED and not pair.stale:
            before = risk.as_unread(side)
            expected, found = risk.expected_errors(before), risk.errors_in(risk.exported_pieces(before), side)  # type: ignore[assignment]
        place = pair.id, side.language, side.document_id, side.extent[0]
        yield *place, side.status.value, len(risk.exported_pieces(side)), *expected, *found


def replace_rows(connection: Connection, pair_ids: Sequence[int], rows: list[tuple[Any, ...]]) -> None:
    connection.execute(t.risks.delete().where(among(_c.pair_id, pair_ids)))
    if rows:
        connection.exec_driver_sql(_INSERT, rows)


def factors(connection: Connection) -> dict[str, Errors]:
    """By language, how to scale the expected errors, judged by the reviews of the present model's output."""
    sums = map(func.sum, (_c.wrong, _c.missed, _c.found_wrong, _c.found_missed))
    query = select(_c.language, *sums).join(t.pairs).where(_c.found_wrong.is_not(None), ~_p.stale)
    rows = connection.execute(query.where(visible(t.pairs)).group_by(_c.language))
    return {row[0]: risk.factors(Errors(*row[1:3]), Errors(*row[3:])) for row in rows}


def of_pair(connection: Connection, language: str | None = None) -> ColumnElement[Any]:
    """For a query on the pairs: the expected errors of both sides, or of the side in `language`."""
    own = (_c.pair_id == _p.id, _UNREAD, *([_c.language == language] if language else []))
    return select(func.sum(_scaled(factors(connection)))).where(*own).scalar_subquery()


def of_pairs(connection: Connection, ids: Sequence[int]) -> dict[int, float]:
    query = select(_p.id, func.coalesce(of_pair(connection), 0)).where(among(_p.id, ids))
    return dict(connection.execute(query).all())


def population(connection: Connection, goal: Goal) -> Population:
    joined: Any = _p.import_id
    query = select(func.min(_c.pair_id).label("id"), _c.status, _c.pieces).select_from(t.risks.join(t.pairs))
    if goal.picked:
        query, joined = (
            query.join(t.picks, t.picks.c.pair_id == _p.id).where(t.picks.c.name == goal.picked),
            t.picks.c.id,
        )
    one = (
        query.add_columns(
            _UNREAD.label("unread"),
            _scaled(factors(connection)).label("risk"),
            func.min(joined).label("joined"),
        )
        .where(_c.language == goal.language, _c.status != Status.DISCARDED, visible(t.pairs))
        .group_by(_c.document_id, _c.start)
        .subquery()
        .c
    )
    # As two values, since a Python row for each of 200,000 sentences costs more than the query.
    ids, risks, *counts = connection.execute(
        select(
            *(func.json_group_array(column).filter(one.unread) for column in (one.id, one.risk)),
            func.count().filter(~one.unread),
            func.sum(one.pieces),
            func.max(one.joined).filter(one.unread),
        )
    ).one()
    unread = dict(zip(json.loads(ids), json.loads(risks), strict=True))
    return Population(unread, *(count or 0 for count in counts))


def _scaled(by_language: dict[str, Errors]) -> ColumnElement[Any]:
    def factor(kind: int) -> ColumnElement[Any]:
        known = {language: own[kind] for language, own in by_language.items()}
        return case(known, value=_c.language, else_=1.0) if known else literal(1.0)

    return _c.wrong * factor(0) + _c.missed * factor(1)
