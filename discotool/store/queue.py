"""The queue: pairs by status and flag, and those that the models have yet to read."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from discotool.corpus.documents import Status
from discotool.corpus.pairs import Flag, QueueFilter
from discotool.corpus.projection import match_pair, pair_flags
from discotool.store import tables as t
from discotool.store.pairs import load_pairs, pairs_at
from discotool.store.rows import IMPORT, Place, visible

# Part of the file format.
_BITS = {
    Flag.AGREE: 1,
    Flag.SPAN_DIFFERS: 2,
    Flag.SENSE_DIFFERS: 4,
    Flag.PROJECTED: 8,
    Flag.UNLINKED: 16,
    Flag.TARGET_ONLY: 32,
    Flag.WEAK_PAIR: 64,
}
_CHUNK = 500

_c = t.pairs.c
# A pair that came with its links still needs its score.
_UNALIGNED = _c.target_id.is_not(None) & _c.score.is_(None) & (_c.status != Status.DISCARDED)
# A reviewed pair may stay stale: it is read again only if it is reopened.
_WAITING = visible(t.pairs) & ((_c.stale & (_c.status == Status.UNSEEN)) | _UNALIGNED)


def refresh(connection: Connection, annotator: int, places: Iterable[Place]) -> list[int]:
    """Derives the status and flags of the pairs at `places` again, and returns their ids."""
    ids = pairs_at(connection, places)
    for start in range(0, len(ids), _CHUNK):
        rows = [
            {
                "pair": pair.id,
                "status": pair.status,
                "flags": sum({_BITS[flag] for flag in pair_flags(pair, match_pair(pair))}),
            }
            for pair in load_pairs(connection, annotator, ids[start : start + _CHUNK])
        ]
        connection.execute(t.pairs.update().where(_c.id == bindparam("pair")), rows)
    return ids


def pair_ids(connection: Connection, wanted: QueueFilter) -> list[int]:
    return list(connection.scalars(select(_c.id).where(*_passing(wanted)).order_by(_c.id)))


def _passing(wanted: QueueFilter) -> Iterator[ColumnElement[bool]]:
    yield visible(t.pairs)
    if wanted.statuses:
        yield _c.status.in_(wanted.statuses)
    if wanted.flags:
        yield _c.flags.bitwise_and(sum(_BITS[flag] for flag in wanted.flags)) != 0
    if wanted.languages:
        yield _c.languages == ",".join(wanted.languages)


def first_of_import(connection: Connection, import_id: int) -> int | None:
    return connection.scalar(select(func.min(_c.id)).where(_c.import_id == import_id))


def language_pairs(connection: Connection) -> list[tuple[str, ...]]:
    query = select(_c.languages).where(visible(t.pairs)).distinct()
    return [tuple(languages.split(",")) for languages in connection.scalars(query)]


def status_counts(connection: Connection) -> dict[Status, int]:
    query = select(_c.status, func.count()).where(visible(t.pairs)).group_by(_c.status)
    return dict.fromkeys(Status, 0) | {Status(status): count for status, count in connection.execute(query)}


def flag_counts(connection: Connection, among: QueueFilter) -> dict[Flag, int]:
    """How many pairs carry each flag."""
    query = select(_c.flags, func.count()).where(*_passing(among), _c.flags != 0).group_by(_c.flags)
    groups = connection.execute(query).all()
    return {flag: sum(count for bits, count in groups if bits & bit) for flag, bit in _BITS.items()}


def waiting_count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(t.pairs).where(_WAITING)) or 0


def waiting_from(connection: Connection, first: int, limit: int) -> list[int]:
    return list(
        connection.scalars(select(_c.id).where(_WAITING, _c.id >= first).order_by(_c.id).limit(limit))
    )


def waiting_among(connection: Connection, ids: Sequence[int]) -> list[int]:
    waiting = set(connection.scalars(select(_c.id).where(_WAITING, _c.id.in_(ids))))
    return [id_ for id_ in ids if id_ in waiting]


def make_stale(connection: Connection, language: str | None = None) -> None:
    change = t.pairs.update().where(~_c.stale).values(stale=True)
    if language:
        change = change.where(func.instr("," + _c.languages + ",", f",{language},") > 0)
    connection.execute(change)


def make_stale_at(connection: Connection, places: Iterable[Place]) -> None:
    connection.execute(t.pairs.update().where(_c.id.in_(pairs_at(connection, places))).values(stale=True))


def forget_links_at(connection: Connection, places: Iterable[Place]) -> None:
    """The aligner's links, so that it reads corrected text again. Imported ones stay."""
    own = _c.id.in_(pairs_at(connection, places)) & (_c.aligner != IMPORT)
    connection.execute(t.links.delete().where(t.links.c.pair_id.in_(select(_c.id).where(own))))
    connection.execute(t.pairs.update().where(own).values(aligner=None, score=None, weak=False))


def unaligned_among(connection: Connection, ids: Sequence[int]) -> list[int]:
    return list(connection.scalars(select(_c.id).where(_UNALIGNED, _c.id.in_(ids))))
