"""Counts the verdicts on projections and colons by their words, and finds the proposals that they affect."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Integer, func, select

from discotool.corpus.pairs.odds import ESTIMATE_WEIGHT, EVEN, Verdicts, Wording
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.pairs.projection import Match
from discotool.corpus.pairs.verdicts import verdicts_in
from discotool.corpus.text.spans import Span, format_span, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import among, among_given, in_shown_pair

_c = t.wordings.c
_COUNTS = (
    select(_c.source, _c.target, func.sum(_c.kept, type_=Integer), func.count())
    .where(among_given(_c.source), _c.kept.is_not(None), in_shown_pair(_c.pair_id))
    .group_by(_c.source, _c.target)
)
_DELETE = (
    "DELETE FROM wordings WHERE pair_id IN (SELECT value FROM json_each(?)) RETURNING source, target, kept"
)
_INSERT = f"INSERT INTO wordings ({', '.join(_c.keys())}) VALUES ({', '.join('?' * len(_c))})"
# `Verdicts.applied_to`, in SQL.
_OVERTURNED = (
    "SELECT pair_id FROM wordings WHERE source = ? AND target = ? AND kept IS NULL"
    f" AND tentative != (({ESTIMATE_WEIGHT} * estimate + ?) / ({ESTIMATE_WEIGHT} + ?) < {EVEN})"
)


def verdict_counts(connection: Connection, sources: Iterable[str]) -> dict[Wording, Verdicts]:
    rows = connection.execute(_COUNTS, {"ids": json.dumps(list(sources))}).all()
    return {Wording(source, target): Verdicts(kept, total) for source, target, kept, total in rows}


def with_verdicts(connection: Connection) -> set[Wording]:
    query = select(_c.source, _c.target).where(_c.kept.is_not(None)).distinct()
    return {Wording(*row) for row in connection.execute(query)}


def rows_of(pair: Pair, matches: Sequence[Match]) -> Iterator[tuple[Any, ...]]:
    for words, kept in verdicts_in(pair):
        yield pair.id, *words, kept, None, None, None, None
    for mark in (mark for match in matches for mark in match.marks):
        if mark.wording:
            place = pair.sides[mark.side].document_id, format_span(mark.span)
            yield pair.id, *mark.wording, None, *place, mark.estimate, mark.tentative


def replace_rows(
    connection: Connection, pair_ids: Sequence[int], rows: list[tuple[Any, ...]]
) -> set[Wording]:
    """Returns the wordings whose verdicts are now different."""
    old = connection.exec_driver_sql(_DELETE, (json.dumps(pair_ids),)).all()
    if rows:
        connection.exec_driver_sql(_INSERT, rows)
    counts = Counter((Wording(*row[:2]), bool(row[2])) for row in old if row[2] is not None)
    counts.subtract((Wording(*row[1:3]), row[3]) for row in rows if row[3] is not None)
    return {words for (words, _), difference in counts.items() if difference}


def overturned(connection: Connection, changed: set[Wording]) -> list[int]:
    """The pairs with a proposal that new verdicts have made tentative, or sure."""
    counts = verdict_counts(connection, {words.source for words in changed}) if changed else {}
    found = (
        connection.exec_driver_sql(_OVERTURNED, (*words, *counts.get(words, Verdicts()))).scalars()
        for words in changed
    )
    return sorted({id_ for ids in found for id_ in ids})


def proposing(connection: Connection, targets: Iterable[str]) -> list[int]:
    """The pairs with an open projection onto any of these words, or onto several pieces."""
    wanted = among(_c.target, targets) | _c.target.contains("…")
    return sorted(set(connection.scalars(select(_c.pair_id).where(wanted, _c.kept.is_(None)))))


def confidences(connection: Connection, pair_ids: Iterable[int], document_id: int) -> dict[Span, float]:
    """Of the open projections and colons in one document."""
    query = select(t.wordings).where(among(_c.pair_id, pair_ids), _c.document_id == document_id)
    rows = connection.execute(query).all()
    counts = verdict_counts(connection, {row.source for row in rows})
    return {
        parse_span(row.signal): counts.get(Wording(row.source, row.target), Verdicts()).applied_to(
            row.estimate
        )
        for row in rows
    }
