"""The queue: pairs by status and flag, and those that the models have yet to read."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, starmap
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, literal, select, text

from discotool.corpus.pairs.groups import likeness
from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.odds import Verdicts, Wording
from discotool.corpus.pairs.pair import Flag, Order, Pair, QueueFilter
from discotool.corpus.pairs.projection import what_stands
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import format_span
from discotool.corpus.text.spelling import entry_key, folded, typed_key
from discotool.store.core import tables as t
from discotool.store.core.rows import Place, among, in_shown_pair, insert_named, under, visible
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.pairs import risks, wordings
from discotool.store.pairs.flags import BITS, RULED, bits, pair_bits
from discotool.store.pairs.loading import load_families, pairs_at

_CHUNK = 200
# A setting that a migration leaves: the first pair whose marks are still those of an older format.
DERIVE_FROM = "derive from"

_c = t.pairs.c
_DISAGREEMENTS = (Flag.SPAN_DIFFERS, Flag.SENSE_DIFFERS, Flag.PROJECTED, Flag.TARGET_ONLY, Flag.UNLINKED)
_SCATTERED = _c.id * 48271 % 2147483647
_ORDERS: dict[Order, list[ColumnElement[Any]]] = {
    Order.DOCUMENT: [],
    Order.CONFIDENCE: [func.coalesce(_c.confidence, 2)],
    Order.DISAGREEMENT: [
        case(*((_c.flags.bitwise_and(BITS[flag]) != 0, n) for n, flag in enumerate(_DISAGREEMENTS)), else_=9)
    ],
    # The same shuffle each time, so that the curator finds their place again.
    Order.RANDOM: [(_SCATTERED * _SCATTERED + _c.id) % 1000003],
}
_UNALIGNED = text(t.UNALIGNED)
_WAITING = visible(t.pairs) & text(t.WAITING)


def refresh(connection: Connection, annotator: int, places: Iterable[Place]) -> list[int]:
    """Derives the status, flags and marks of the pairs at `places` again.

    Returns their ids and their families'. Hidden pairs are kept current too, so that showing them is quick.
    """
    return refresh_pairs(connection, annotator, pairs_at(connection, places, hidden=True))


def refresh_pairs(connection: Connection, annotator: int, ids: Sequence[int]) -> list[int]:
    """Like `refresh`. The verdicts in these pairs may change the proposals of others, which follow."""
    derived, changed = _derive(connection, annotator, ids)
    _follow_verdicts(connection, annotator, changed)
    return sorted(derived)


def recount_verdicts(connection: Connection, annotator: int) -> None:
    """Counts the verdicts again, after pairs were hidden or shown."""
    _follow_verdicts(connection, annotator, wordings.with_verdicts(connection))


def refresh_beside(
    connection: Connection, annotator: int, import_ids: Collection[int], pair_ids: Collection[int]
) -> list[int]:
    """Refreshes the pairs whose family changes when these imports and pairs are shown or hidden."""
    moved = among(_c.import_id, import_ids) | among(_c.id, pair_ids)
    # A pair without links gives no evidence.
    linked = moved & _c.aligner.is_not(None)
    documents = select(_c.source_id).where(linked).union(select(_c.target_id).where(linked))
    beside = _c.source_id.in_(documents) | _c.target_id.in_(documents)
    ids = connection.scalars(select(_c.id).where(beside, ~moved, visible(t.pairs)).order_by(_c.id)).all()
    return refresh_pairs(connection, annotator, ids)


def _follow_verdicts(connection: Connection, annotator: int, changed: set[Wording]) -> None:
    if changed:
        counts = wordings.verdict_counts(connection, {wording.source for wording in changed})
        verdicts = {wording: counts.get(wording, Verdicts()) for wording in changed}
        _derive(connection, annotator, wordings.overturned(connection, verdicts))
        wordings.renew_faint(connection, verdicts)


def refresh_for_lexicon(
    connection: Connection, annotator: int, keys: Mapping[str, set[str] | None]
) -> list[int]:
    """Refreshes the pairs whose rules changed. Keys are by language, and None means a whole lexicon file."""
    ids: set[int] = set()
    for language, words in keys.items():
        query = select(_c.id).where(_has_language(language))
        if words is None:
            query = query.where(_c.status.in_((Status.UNSEEN, Status.DISCARDED)))
        else:
            marked = select(t.marks.c.pair_id).where(among(t.marks.c.text, words))
            hidden = _c.flags.bitwise_and(RULED) != 0
            query = query.where(_c.status != Status.REVIEWED, _c.id.in_(marked) | hidden)
        ids.update(connection.scalars(query))
    return refresh_pairs(connection, annotator, sorted(ids))


def _has_language(language: str) -> ColumnElement[bool]:
    return func.instr("," + _c.languages + ",", f",{language},") > 0


def renew_languages(connection: Connection, document_ids: Sequence[int]) -> None:
    """Updates documents whose language changed, and drops what the old language's model found."""
    source, target = (
        select(t.documents.c.language).where(t.documents.c.id == side).scalar_subquery()
        for side in (_c.source_id, _c.target_id)
    )
    relabelled = among(_c.source_id, document_ids) | among(_c.target_id, document_ids)
    languages = source + func.coalesce("," + target, "")
    connection.execute(t.pairs.update().where(relabelled).values(languages=languages, stale=True))
    found = among(t.suggestions.c.document_id, document_ids), t.suggestions.c.origin != IMPORT
    connection.execute(t.suggestions.delete().where(*found))
    connection.execute(t.word_chances.delete().where(among(t.word_chances.c.document_id, document_ids)))


def derive_after_upgrade(connection: Connection, annotator: int) -> bool:
    """Refreshes one batch of the pairs that a migration left out of date. False once none is left."""
    first = read_setting(connection, DERIVE_FROM) or 0
    ids = list(connection.scalars(select(_c.id).where(_c.id >= first).order_by(_c.id).limit(10 * _CHUNK)))
    refresh_pairs(connection, annotator, ids)
    write_setting(connection, DERIVE_FROM, ids[-1] + 1 if ids else None)
    return bool(ids)


def _derive(connection: Connection, annotator: int, ids: Sequence[int]) -> tuple[set[int], set[Wording]]:
    """Returns the pairs that it derived, and the wordings whose verdicts are now different."""
    derived: set[int] = set()
    changed: set[Wording] = set()
    for start in range(0, len(ids), _CHUNK):
        wanted = [id_ for id_ in ids[start : start + _CHUNK] if id_ not in derived]
        standing = []
        for family in load_families(connection, annotator, wanted, hidden=True):
            matches = what_stands(family)
            standing += [(pair, matches[pair.id]) for pair in family]
        if standing:
            derived.update(pair.id for pair, _ in standing)
            changed |= _store_derived(connection, standing)
    return derived, changed


def _store_derived(connection: Connection, standing: Sequence[tuple[Pair, list[Match]]]) -> set[Wording]:
    ids = [pair.id for pair, _ in standing]
    connection.exec_driver_sql(
        "UPDATE pairs SET status = ?, flags = ?, steady_flags = ?, confidence = ? WHERE id = ?",
        [
            (pair.status.value, *pair_bits(pair, matches), _least_confidence(matches), pair.id)
            for pair, matches in standing
        ],
    )
    connection.execute(t.marks.delete().where(among(t.marks.c.pair_id, ids)))
    insert_named(connection, t.marks, list(chain.from_iterable(starmap(_mark_rows, standing))))
    risks.replace_rows(connection, ids, list(chain.from_iterable(starmap(risks.rows_of, standing))))
    return wordings.replace_rows(
        connection, ids, list(chain.from_iterable(starmap(wordings.rows_of, standing)))
    )


def _least_confidence(matches: Sequence[Match]) -> float | None:
    tagged = (mark for match in matches for mark in match.marks if mark.is_the_taggers)
    return min((mark.confidence for mark in tagged if mark.confidence), default=None)


class _MarkRow(NamedTuple):
    pair_id: int
    number: int
    document_id: int
    text: str
    sense: str | None
    type: str | None
    signal: str
    origin: str
    confidence: float | None
    relation_id: int | None
    suggestion_id: int | None
    likeness: str | None
    tentative: bool


def _mark_rows(pair: Pair, matches: Sequence[Match]) -> Iterator[_MarkRow]:
    for number, match in enumerate(matches):
        group = likeness(pair, match)
        # Verdicts move a whole group alike, so the estimates put it in order and need no renewing.
        confidence = min(
            filter(None, (mark.estimate or mark.confidence for mark in match.sure)), default=None
        )
        for mark in match.marks:
            side = pair.sides[mark.side]
            yield _MarkRow(
                pair_id=pair.id,
                number=number,
                document_id=side.document_id,
                text=entry_key(side.text_of(mark.span)),
                sense=mark.sense,
                type=mark.type,
                signal=format_span(mark.span),
                origin=mark.origin,
                confidence=confidence,
                relation_id=mark.relation_id,
                suggestion_id=mark.suggestion_id,
                likeness=group if mark is match.marks[0] else None,
                tentative=mark.tentative,
            )


def pair_ids(connection: Connection, wanted: QueueFilter, risk_of: str | None = None) -> list[int]:
    """`risk_of` is the one language whose risk counts in the riskiest order."""
    is_by_risk = wanted.order == Order.RISKIEST
    order = [risks.of_pair(connection, risk_of).desc()] if is_by_risk else _ORDERS[wanted.order]
    query = select(_c.id).where(*_passing(connection, wanted)).order_by(*order, _c.id)
    # As one value, since a Python row for each of 200,000 ids costs more than the query.
    return json.loads(connection.execute(select(func.json_group_array(query.subquery().c.id))).scalar_one())


def set_picks(connection: Connection, name: str, ids: Sequence[int]) -> None:
    connection.execute(t.picks.delete().where(t.picks.c.name == name))
    still_there = select(literal(name), _c.id).where(among(_c.id, ids))
    connection.execute(t.picks.insert().from_select(["name", "pair_id"], still_there))


def pick_names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(t.picks.c.name).where(in_shown_pair(t.picks.c.pair_id)).distinct()))


def _passing(connection: Connection, wanted: QueueFilter) -> Iterator[ColumnElement[bool]]:
    yield visible(t.pairs)
    if wanted.statuses:
        yield _c.status.in_(wanted.statuses)
    if wanted.flags:
        yield _c.flags.bitwise_and(bits(wanted.flags)) != 0
    if wanted.languages:
        yield _c.languages == ",".join(wanted.languages)
    marked, mark = select(t.marks.c.pair_id), t.marks.c
    if wanted.connective:
        marked = marked.where(mark.text == typed_key(wanted.connective))
    if sense := wanted.sense:
        marked = marked.where(under(mark.sense, sense))
    if wanted.connective or wanted.sense:
        yield _c.id.in_(marked)
    if wanted.document:
        names = connection.execute(select(t.documents.c.id, t.documents.c.name))
        documents = [row.id for row in names if folded(wanted.document) in folded(row.name)]
        yield _c.source_id.in_(documents) | _c.target_id.in_(documents)
    if wanted.documents is not None:
        yield among(_c.source_id, wanted.documents) | among(_c.target_id, wanted.documents)
    if wanted.picked:
        yield _c.id.in_(select(t.picks.c.pair_id).where(t.picks.c.name == wanted.picked))


def first_of_import(connection: Connection, import_id: int) -> int | None:
    return connection.scalar(select(func.min(_c.id)).where(_c.import_id == import_id))


def language_pairs(connection: Connection) -> list[tuple[str, ...]]:
    query = select(_c.languages).where(visible(t.pairs)).distinct()
    return [tuple(languages.split(",")) for languages in connection.scalars(query)]


def status_counts(connection: Connection, wanted: QueueFilter | None = None) -> dict[Status, int]:
    query = (
        select(_c.status, func.count())
        .where(*_passing(connection, wanted or QueueFilter()))
        .group_by(_c.status)
    )
    return dict.fromkeys(Status, 0) | {Status(status): count for status, count in connection.execute(query)}


def flag_counts(connection: Connection, wanted: QueueFilter) -> dict[Flag, int]:
    """How many pairs carry each flag."""
    query = (
        select(_c.flags, func.count()).where(*_passing(connection, wanted), _c.flags != 0).group_by(_c.flags)
    )
    groups = connection.execute(query).all()
    return {flag: sum(count for flags, count in groups if flags & bit) for flag, bit in BITS.items()}


def waiting_count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(t.pairs).where(_WAITING)) or 0


def stale_count(connection: Connection, language: str, picked: str) -> int:
    """The unseen pairs in that language, and in the list `picked` if given, that wait for the models."""
    wanted = _passing(connection, QueueFilter(statuses=(Status.UNSEEN,), picked=picked))
    return connection.scalar(select(func.count(_c.id)).where(_WAITING, _has_language(language), *wanted)) or 0


def waiting_from(connection: Connection, first: int, limit: int) -> list[int]:
    return list(
        connection.scalars(select(_c.id).where(_WAITING, _c.id >= first).order_by(_c.id).limit(limit))
    )


def waiting_among(connection: Connection, ids: Sequence[int]) -> list[int]:
    waiting = set(connection.scalars(select(_c.id).where(_WAITING, among(_c.id, ids))))
    return [id_ for id_ in ids if id_ in waiting]


def make_stale(connection: Connection, language: str | None = None) -> None:
    change = t.pairs.update().where(~_c.stale).values(stale=True)
    if language:
        change = change.where(_has_language(language))
    connection.execute(change)


def make_stale_at(connection: Connection, places: Iterable[Place]) -> None:
    ids = pairs_at(connection, places, hidden=True)
    connection.execute(t.pairs.update().where(among(_c.id, ids)).values(stale=True))


def forget_links_at(connection: Connection, places: Iterable[Place]) -> None:
    _forget_links(connection, among(_c.id, pairs_at(connection, places, hidden=True)))


def forget_unseen_links(connection: Connection) -> None:
    _forget_links(connection, _c.status == Status.UNSEEN)


def _forget_links(connection: Connection, chosen: ColumnElement[bool]) -> None:
    """Drops the aligner's links, so that it reads those pairs again.

    Imported links and curators' edits stay.
    """
    aligned = chosen & (_c.aligner != IMPORT)
    connection.execute(t.links.delete().where(t.links.c.pair_id.in_(select(_c.id).where(aligned))))
    connection.execute(t.pairs.update().where(aligned).values(aligner=None, score=None, weak=False))


def unaligned_among(connection: Connection, ids: Sequence[int]) -> list[int]:
    return list(connection.scalars(select(_c.id).where(_UNALIGNED, _c.id.in_(ids))))
