"""The undecided connectives by group, and the pairs that have none."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select, true

from discotool.corpus.pairs.groups import SET_ASIDE, UNDECIDED, Group
from discotool.corpus.relations.concordance import Hit
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Span, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import Place, among, named, places_of_row
from discotool.store.pairs.loading import load_pairs
from discotool.store.pairs.sides import SideWords, load_words

_m, _p, _r = t.marks.c, t.pairs.c, t.risks.c
_GROUPED = _m.likeness.is_not(None)

# A pair's id, and a number that its counterparts share.
Member = tuple[int, int]


class UnseenSide(NamedTuple):
    number: int
    words: SideWords
    # The pieces of all its accepted connectives.
    accepted: Span


class UnseenSides(NamedTuple):
    # Those of all the pair's sides.
    languages: tuple[str, ...]
    sides: list[UnseenSide]


def likeness_sizes(connection: Connection, picked: str) -> dict[str, int]:
    """The number of cases of each likeness. `picked` names a list to stay within."""
    query = select(_m.likeness, func.count()).where(_GROUPED, *_offered(_m.pair_id, picked))
    return dict(connection.execute(query.group_by(_m.likeness)).all())


def members(
    connection: Connection, group: Group, picked: str, pair_ids: Iterable[int] | None = None
) -> dict[Member, str]:
    """A group's connectives with their likeness, the least confident first."""
    own = t.marks.alias().c
    confidence = select(func.min(own.confidence)).where(
        own.pair_id == _m.pair_id, own.number == _m.number, ~own.tentative, _is_decided(own, group)
    )
    query = select(_m.pair_id, _m.number, _m.likeness).where(*_offered(_m.pair_id, picked))
    query = query.where(_GROUPED, among(_m.likeness, group.keys))
    query = query if pair_ids is None else query.where(among(_m.pair_id, pair_ids))
    rows = connection.execute(query.order_by(confidence.scalar_subquery(), _m.pair_id, _m.number))
    return {(pair_id, number): likeness for pair_id, number, likeness in rows.all()}


def connectives(connection: Connection, group: Group, chosen: Sequence[Member]) -> tuple[list[Hit], set[int]]:
    """The sure connectives that a verdict on the `chosen` decides, and the pairs that have no others left."""
    wanted = set(chosen)
    others = Counter[int]()
    columns = _m.document_id, _m.signal, _m.type, _m.sense, _m.origin, _m.relation_id, _m.suggestion_id
    is_decided = _is_decided(_m, group).label("is_decided")
    query = select(_m.pair_id, _m.number, _m.likeness, _m.tentative, is_decided, *columns)
    hits = []
    for row in named(connection.execute(query.where(among(_m.pair_id, dict(chosen))))):
        if (row.pair_id, row.number) not in wanted:
            others[row.pair_id] += row.likeness is not None and group.would_decide(row.likeness)
        elif row.is_decided and not row.tentative:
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


def without_suggestions(
    connection: Connection, picked: str, curated: str | None, ids: Iterable[int] | None = None
) -> list[int]:
    """Unseen pairs that the current models have read, and in which nothing is left to decide.

    If a language is `curated`, only the sides in that language count.
    """
    query = select(_p.id).where(_p.status == Status.UNSEEN, ~_p.stale, ~_p.weak, *_offered(_p.id, picked))
    undecided = exists().where(_m.pair_id == _p.id, _GROUPED)
    if curated:
        unseen = exists().where(_r.pair_id == _p.id, _r.language == curated, _r.status == Status.UNSEEN)
        query = query.where(unseen)
        in_source = (_p.languages + ",").startswith(f"{curated},") & _is_undecided(0)
        in_target = _p.languages.endswith(f",{curated}") & _is_undecided(1)
        undecided = undecided.where(in_source | in_target)
    query = query.where(~undecided)
    query = query if ids is None else query.where(among(_p.id, ids))
    return sorted(json.loads(connection.scalar(select(func.json_group_array(query.subquery().c.id))) or ""))


def unseen_sides(connection: Connection, ids: Sequence[int]) -> dict[int, UnseenSides]:
    """Returns, by the pair's id, what is needed to look for connectives that nobody has marked."""
    query = select(_r.pair_id, _r.document_id).where(among(_r.pair_id, ids), _r.status == Status.UNSEEN)
    unseen = set(named(connection.execute(query)))
    accepted: dict[tuple[int, int], Span] = defaultdict(tuple)
    marks = select(_m.pair_id, _m.document_id, _m.signal).where(among(_m.pair_id, ids))
    for mark in named(connection.execute(marks.where(_m.relation_id.is_not(None)))):
        accepted[mark.pair_id, mark.document_id] += parse_span(mark.signal)
    places = sides_of(connection, ids)
    words = iter(load_words(connection, [place for both in places.values() for place in both]))
    found = {}
    for pair_id, both in places.items():
        sides = list(islice(words, len(both)))
        found[pair_id] = UnseenSides(
            tuple(side.language for side in sides),
            [
                UnseenSide(number, sides[number], accepted[pair_id, document_id])
                for number, (document_id, _, _) in enumerate(both)
                if (pair_id, document_id) in unseen
            ],
        )
    return found


def unread_among(connection: Connection, annotator: int, ids: Iterable[int]) -> set[int]:
    stale = list(connection.scalars(select(_p.id).where(among(_p.id, ids), _p.stale)))
    return {pair.id for pair in load_pairs(connection, annotator, stale) if pair.unread}


def sides_of(connection: Connection, ids: Iterable[int]) -> dict[int, list[Place]]:
    columns = _p.id, _p.source_id, _p.target_id, *(_p[key] for key in t.PAIR_EXTENTS)
    rows = named(connection.execute(select(*columns).where(among(_p.id, ids))))
    return {row.id: places_of_row(row) for row in rows}


def _is_decided(mark: Any, group: Group) -> ColumnElement[bool]:
    """Whether a verdict on the group decides the side that a mark with these columns lies in."""
    if all(group.decided):
        return true()
    side = select(_p.source_id if group.decided[0] else _p.target_id).where(_p.id == mark.pair_id)
    return mark.document_id == side.scalar_subquery()


def _is_undecided(side: int) -> ColumnElement[bool]:
    return func.substr(_m.likeness, side + 1, 1) == UNDECIDED


def _offered(pair_id: ColumnElement[Any], picked: str) -> Iterator[ColumnElement[bool]]:
    hidden = select(_p.id).where(_p.import_id.in_(select(t.imports.c.id).where(~t.imports.c.finished)))
    yield pair_id.not_in(select(t.picks.c.pair_id).where(t.picks.c.name == SET_ASIDE).union_all(hidden))
    if picked:
        yield pair_id.in_(select(t.picks.c.pair_id).where(t.picks.c.name == picked))
