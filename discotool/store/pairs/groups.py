"""The undecided connectives by group, and the pairs that have none."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, func, select

from discotool.corpus.pairs.groups import SET_ASIDE, Group
from discotool.corpus.relations.concordance import Hit
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import Place, among, places_of_row
from discotool.store.pairs.loading import load_pairs

_m, _p = t.marks.c, t.pairs.c
_GROUPED = _m.likeness.is_not(None)

# A pair's id, and a number that its counterparts share.
Member = tuple[int, int]


def group_sizes(connection: Connection, picked: str) -> dict[str, int]:
    """By key. `picked` names a list to stay within."""
    query = select(_m.likeness, func.count()).where(_GROUPED, *_offered(_m.pair_id, picked))
    return dict(connection.execute(query.group_by(_m.likeness)).all())


def members(connection: Connection, group: Group, picked: str) -> list[Member]:
    """A group's connectives, the least confident first."""
    query = select(_m.pair_id, _m.number).where(_m.likeness == group.key, *_offered(_m.pair_id, picked))
    rows = connection.execute(query.order_by(_m.confidence, _m.pair_id, _m.number))
    return [(pair_id, number) for pair_id, number in rows.all()]


def connectives(connection: Connection, chosen: Sequence[Member]) -> tuple[list[Hit], set[int]]:
    """The sure connectives of the `chosen`, and the pairs that have no other sure one undecided."""
    wanted = set(chosen)
    others = Counter[int]()
    columns = _m.document_id, _m.signal, _m.type, _m.sense, _m.origin, _m.relation_id, _m.suggestion_id
    query = select(_m.pair_id, _m.number, _m.likeness, _m.tentative, *columns)
    hits = []
    for row in connection.execute(query.where(among(_m.pair_id, dict(chosen)))).all():
        if (row.pair_id, row.number) not in wanted:
            others[row.pair_id] += row.likeness is not None
        elif not row.tentative:
            hits.append(
                Hit(
                    row.document_id,
                    parse_span(row.signal),
                    type=row.type,
                    sense=row.sense,
                    origin=row.origin,
                    relation_id=row.relation_id,
                    suggestion_id=row.suggestion_id,
                )
            )
    return hits, {pair_id for pair_id, _ in chosen if not others[pair_id]}


def with_a_sense(connection: Connection, hits: Iterable[Hit]) -> set[int]:
    """The ids of the relations among `hits` whose sense is stored, and not just proposed."""
    c, ids = t.relations.c, filter(None, (hit.relation_id for hit in hits))
    return set(connection.scalars(select(c.id).where(among(c.id, ids), func.json_array_length(c.senses) > 0)))


def without_suggestions(connection: Connection, picked: str, ids: Iterable[int] | None = None) -> list[int]:
    """Unseen pairs that the current models have read, and in which nothing is left to decide."""
    query = select(_p.id).where(_p.status == Status.UNSEEN, ~_p.stale, ~_p.weak, *_offered(_p.id, picked))
    query = query.where(~exists().where(_m.pair_id == _p.id, _GROUPED))
    query = query if ids is None else query.where(among(_p.id, ids))
    return sorted(json.loads(connection.scalar(select(func.json_group_array(query.subquery().c.id))) or ""))


def unread_among(connection: Connection, annotator: int, ids: Iterable[int]) -> set[int]:
    stale = list(connection.scalars(select(_p.id).where(among(_p.id, ids), _p.stale)))
    return {pair.id for pair in load_pairs(connection, annotator, stale) if pair.unread}


def sides_of(connection: Connection, ids: Iterable[int]) -> dict[int, list[Place]]:
    columns = _p.id, _p.source_id, _p.target_id, *(_p[key] for key in t.PAIR_EXTENTS)
    rows = connection.execute(select(*columns).where(among(_p.id, ids))).all()
    return {row.id: places_of_row(row) for row in rows}


def _offered(pair_id: ColumnElement[Any], picked: str) -> Iterator[ColumnElement[bool]]:
    hidden = select(_p.id).where(_p.import_id.in_(select(t.imports.c.id).where(~t.imports.c.finished)))
    yield pair_id.not_in(select(t.picks.c.pair_id).where(t.picks.c.name == SET_ASIDE).union_all(hidden))
    if picked:
        yield pair_id.in_(select(t.picks.c.pair_id).where(t.picks.c.name == picked))
