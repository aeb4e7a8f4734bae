"""Counts the verdicts on projections and colons by their words, and finds the proposals that they affect."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Integer, case, func, select

from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.odds import ESTIMATE_WEIGHT, EVEN, FAINT, Verdicts, Wording
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.pairs.verdicts import verdicts_in
from discotool.store.core import tables as t
from discotool.store.core.rows import among, among_given, in_shown_pair, insert_named, named
from discotool.store.pairs.flags import wording_bits

_c = t.wordings.c
_COUNTS = (
    select(_c.source, _c.target, func.sum(_c.kept, type_=Integer), func.count())
    .where(among_given(_c.source), _c.kept.is_not(None), in_shown_pair(_c.pair_id))
    .group_by(_c.source, _c.target)
)
_DELETE = (
    "DELETE FROM wordings WHERE pair_id IN (SELECT value FROM json_each(?)) RETURNING source, target, kept"
)
_OPEN = "source = :source AND target = :target AND kept IS NULL"
# `Verdicts.applied_to`, in SQL.
_CONFIDENCE = f"({ESTIMATE_WEIGHT} * estimate + :kept) / ({ESTIMATE_WEIGHT} + :total)"
_OVERTURNED = f"SELECT pair_id FROM wordings WHERE {_OPEN} AND tentative != ({_CONFIDENCE} < {EVEN})"
_TURN_FAINT = (
    f"UPDATE wordings SET faint = NOT faint WHERE {_OPEN} AND faint != ({_CONFIDENCE} < {FAINT})"
    " RETURNING pair_id"
)
_FLAGS = select(
    _c.pair_id, case((_c.faint, _c.flags_if_faint), else_=_c.flags_if_noticed).label("flags")
).where(among_given(_c.pair_id), _c.kept.is_(None))


class WordingRow(NamedTuple):
    pair_id: int
    source: str
    target: str
    kept: bool | None = None
    estimate: float | None = None
    tentative: bool | None = None
    faint: bool | None = None
    flags_if_faint: int | None = None
    flags_if_noticed: int | None = None


def verdict_counts(connection: Connection, sources: Iterable[str]) -> dict[Wording, Verdicts]:
    rows = connection.execute(_COUNTS, {"ids": json.dumps(list(sources))}).all()
    return {Wording(source, target): Verdicts(kept, total) for source, target, kept, total in rows}


def with_verdicts(connection: Connection) -> set[Wording]:
    query = select(_c.source, _c.target).where(_c.kept.is_not(None)).distinct()
    return {Wording(row.source, row.target) for row in connection.execute(query)}


def rows_of(pair: Pair, matches: Sequence[Match]) -> Iterator[WordingRow]:
    for wording, kept in verdicts_in(pair):
        yield WordingRow(pair.id, wording.source, wording.target, kept=kept)
    for match in matches:
        for mark in match.marks:
            if mark.wording:
                yield WordingRow(
                    pair.id,
                    mark.wording.source,
                    mark.wording.target,
                    estimate=mark.estimate,
                    tentative=mark.tentative,
                    faint=mark.faint,
                    flags_if_faint=wording_bits(match, mark, faint=True),
                    flags_if_noticed=wording_bits(match, mark, faint=False),
                )


def replace_rows(connection: Connection, pair_ids: Sequence[int], rows: Sequence[WordingRow]) -> set[Wording]:
    """Returns the wordings whose verdicts are now different."""
    old = named(connection.exec_driver_sql(_DELETE, (json.dumps(pair_ids),)))
    insert_named(connection, t.wordings, rows)
    counts = Counter((Wording(row.source, row.target), bool(row.kept)) for row in old if row.kept is not None)
    counts.subtract((Wording(row.source, row.target), row.kept) for row in rows if row.kept is not None)
    return {wording for (wording, _), difference in counts.items() if difference}


def overturned(connection: Connection, verdicts: Mapping[Wording, Verdicts]) -> list[int]:
    """The pairs with a proposal that these verdicts make tentative, or sure."""
    return _pairs_from(connection, _OVERTURNED, verdicts)


def renew_faint(connection: Connection, verdicts: Mapping[Wording, Verdicts]) -> None:
    """Renews the flags of the pairs with a proposal that these verdicts make faint, or no longer faint.

    That happens at many keys and to many pairs, so they are not derived again.
    """
    flags = dict.fromkeys(_pairs_from(connection, _TURN_FAINT, verdicts), 0)
    if flags:
        for row in named(connection.execute(_FLAGS, {"ids": json.dumps(list(flags))})):
            flags[row.pair_id] |= row.flags
        rows = [(bits, pair_id) for pair_id, bits in flags.items()]
        connection.exec_driver_sql("UPDATE pairs SET flags = steady_flags | ? WHERE id = ?", rows)


def _pairs_from(connection: Connection, statement: str, verdicts: Mapping[Wording, Verdicts]) -> list[int]:
    ids: set[int] = set()
    for wording, counts in verdicts.items():
        ids.update(connection.exec_driver_sql(statement, wording._asdict() | counts._asdict()).scalars())
    return sorted(ids)


def proposing(connection: Connection, targets: Iterable[str]) -> list[int]:
    """The pairs with an open projection onto any of these words, or onto several pieces."""
    wanted = among(_c.target, targets) | _c.target.contains("…")
    return sorted(set(connection.scalars(select(_c.pair_id).where(wanted, _c.kept.is_(None)))))
