"""Each sentence's expected errors, scaled by what the curator has found in those reviewed."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, literal, select

from discotool.corpus.pairs import risk
from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.pairs.quality import Goal, Unread, per_word
from discotool.corpus.pairs.risk import Errors
from discotool.corpus.relations.reviews import Status
from discotool.store.core import tables as t
from discotool.store.core.rows import among, among_given, insert_named, visible

_c, _p = t.risks.c, t.pairs.c
_UNREAD = _c.status.in_([Status.UNSEEN, Status.BULK_ACCEPTED])
_DELETE = t.risks.delete().where(among_given(_c.pair_id))
AS_STATED = Errors(1, 1)


class RiskRow(NamedTuple):
    pair_id: int
    language: str
    document_id: int
    start: int
    status: str
    words: int
    pieces: int
    wrong: float
    missed: float
    found_wrong: float | None
    found_missed: float | None


@dataclass(frozen=True, kw_only=True)
class Population:
    """The sentences that a goal is about."""

    # The id of one pair for each sentence that is not reviewed, in the order of `unread`.
    unread_ids: Sequence[int]
    unread: Unread
    reviewed: int
    reviewed_words: int
    pieces: int
    # Rises when sentences join.
    number: int


def rows_of(pair: Pair, matches: Sequence[Match]) -> Iterator[RiskRow]:
    for side, outlook in zip(pair.sides, risk.outlooks(pair, matches), strict=True):
        expected, found = outlook.expected, None
        if side.status == Status.REVIEWED and not pair.stale:
            expected, found = risk.tagger_errors(side)
        yield RiskRow(
            pair_id=pair.id,
            language=side.language,
            document_id=side.document_id,
            start=side.extent[0],
            status=side.status.value,
            words=len(side.tokens),
            pieces=len(outlook.pieces),
            wrong=expected.wrong,
            missed=expected.missed,
            found_wrong=found.wrong if found else None,
            found_missed=found.missed if found else None,
        )


def replace_rows(connection: Connection, pair_ids: Sequence[int], rows: Sequence[RiskRow]) -> None:
    connection.execute(_DELETE, {"ids": json.dumps(pair_ids)})
    insert_named(connection, t.risks, rows)


def factors(connection: Connection) -> dict[str, Errors]:
    """By language, how to scale the expected errors, judged by the reviews of the present model's output."""
    sums = (func.sum(_c[name]).label(name) for name in ("wrong", "missed", "found_wrong", "found_missed"))
    query = select(_c.language, *sums).join(t.pairs).where(_c.found_wrong.is_not(None), ~_p.stale)
    return {
        row.language: risk.factors(Errors(row.wrong, row.missed), Errors(row.found_wrong, row.found_missed))
        for row in connection.execute(query.where(visible(t.pairs)).group_by(_c.language))
    }


def for_each_word(connection: Connection, language: str | None) -> ColumnElement[Any]:
    """For a query on the pairs: the errors expected for each word that is left to read."""
    return _of_pair(per_word(func.sum(_scaled(factors(connection))), func.sum(_c.words)), language)


def of_pairs(connection: Connection, ids: Sequence[int], language: str | None = None) -> dict[int, float]:
    """Returns the errors expected in each pair."""
    expected = _of_pair(func.sum(_scaled(factors(connection))), language)
    return dict(connection.execute(select(_p.id, func.coalesce(expected, 0)).where(among(_p.id, ids))).all())


def _of_pair(total: ColumnElement[Any], language: str | None) -> ColumnElement[Any]:
    """Takes the total over a pair's unread sides, or over the one in `language`."""
    query = select(total).where(_c.pair_id == _p.id, _UNREAD)
    if language:
        query = query.where(_c.language == language)
    return query.scalar_subquery()


def population(connection: Connection, goal: Goal) -> Population:
    joined: Any = _p.import_id
    query = select(func.min(_c.pair_id).label("id"), _c.words, _c.pieces).select_from(t.risks.join(t.pairs))
    if goal.picked:
        query = query.join(t.picks, t.picks.c.pair_id == _p.id).where(t.picks.c.name == goal.picked)
        joined = t.picks.c.id
    sentence = (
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
    # As three values, since a Python row for each of 200,000 sentences costs more than the query.
    ids, risks, words, *counts = connection.execute(
        select(
            *(
                func.json_group_array(column).filter(sentence.unread)
                for column in (sentence.id, sentence.risk, sentence.words)
            ),
            func.count().filter(~sentence.unread),
            func.sum(sentence.words).filter(~sentence.unread),
            func.sum(sentence.pieces),
            func.max(sentence.joined).filter(sentence.unread),
        )
    ).one()
    reviewed, reviewed_words, pieces, number = (count or 0 for count in counts)
    return Population(
        unread_ids=json.loads(ids),
        unread=Unread(json.loads(risks), json.loads(words)),
        reviewed=reviewed,
        reviewed_words=reviewed_words,
        pieces=pieces,
        number=number,
    )


def _scaled(by_language: dict[str, Errors]) -> ColumnElement[Any]:
    def factor(kind: int) -> ColumnElement[Any]:
        known = {language: errors[kind] for language, errors in by_language.items()}
        return case(known, value=_c.language, else_=1.0) if known else literal(1.0)

    return _c.wrong * factor(0) + _c.missed * factor(1)
