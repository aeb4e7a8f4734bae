"""The queue: pairs by status and flag, and those that the models have yet to read."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, literal, select, text

from discotool.corpus.pairs.pair import Flag, Order, QueueFilter
from discotool.corpus.relations.origins import COLON, IMPORT, LEXICON, NEAR_MISS
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spelling import folded
from discotool.store.core import tables as t
from discotool.store.core.rows import Place, among, in_shown_pair, under, visible
from discotool.store.lexicon.variants import Connective
from discotool.store.pairs import risks
from discotool.store.pairs.curated import curated_language, documents_in
from discotool.store.pairs.flags import BITS, bits
from discotool.store.pairs.loading import pairs_at

_c = t.pairs.c
_DISAGREEMENTS = (Flag.SPAN_DIFFERS, Flag.SENSE_DIFFERS, Flag.PROJECTED, Flag.TARGET_ONLY, Flag.UNLINKED)
_SCATTERED = _c.id * 48271 % 2147483647
_ORDERS: dict[Order, list[ColumnElement[Any]]] = {
    Order.DOCUMENT: [],
    Order.DISAGREEMENT: [
        case(*((_c.flags.bitwise_and(BITS[flag]) != 0, n) for n, flag in enumerate(_DISAGREEMENTS)), else_=9)
    ],
    # The same shuffle each time, so that the curator finds their place again.
    Order.RANDOM: [(_SCATTERED * _SCATTERED + _c.id) % 1000003],
}
_UNALIGNED = text(t.UNALIGNED)
_WAITING = visible(t.pairs) & text(t.WAITING)


def has_language(language: str) -> ColumnElement[bool]:
    return func.instr("," + _c.languages + ",", f",{language},") > 0


def status_in(language: str | None) -> ColumnElement[Any]:
    """For a query on the pairs: the status of the side in that language, or without one the pair's."""
    if language is None:
        return _c.status
    risk = t.risks.c
    of_side = select(risk.status).where(risk.pair_id == _c.id, risk.language == language).scalar_subquery()
    # A pair that was never derived has no rows in `risks`.
    return case(
        (_c.languages == f"{language},{language}", _c.status), else_=func.coalesce(of_side, _c.status)
    )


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


def pair_ids(connection: Connection, wanted: QueueFilter, risk_of: str | None = None) -> list[int]:
    """`risk_of` is the one language whose risk counts in the riskiest order, unless the filter has one."""
    if wanted.order == Order.RISKIEST:
        order: list[ColumnElement[Any]] = [
            risks.for_each_word(connection, wanted.curated_language or risk_of).desc()
        ]
    elif wanted.order == Order.CONFIDENCE:
        order = [func.coalesce(_least_confidence(wanted.curated_language), 2)]
    else:
        order = _ORDERS[wanted.order]
    query = select(_c.id).where(*_passing(connection, wanted)).order_by(*order, _c.id)
    # As one value, since a Python row for each of 200,000 ids costs more than the query.
    return json.loads(connection.execute(select(func.json_group_array(query.subquery().c.id))).scalar_one())


def _least_confidence(language: str | None) -> ColumnElement[Any]:
    """For a query on the pairs: the confidence of the tagger's least sure suggestion in that language."""
    if language is None:
        return _c.confidence
    mark = t.marks.c
    query = select(func.min(t.suggestions.c.confidence)).join_from(
        t.marks, t.suggestions, t.suggestions.c.id == mark.suggestion_id
    )
    of_side = query.where(
        mark.pair_id == _c.id,
        mark.document_id.in_(documents_in(language)),
        mark.relation_id.is_(None),
        mark.origin.not_in((IMPORT, COLON, NEAR_MISS, LEXICON)),
    )
    # A pair without any suggestion needs no look at its marks.
    return case((_c.confidence.is_not(None), of_side.scalar_subquery()))


def set_picks(connection: Connection, name: str, ids: Sequence[int]) -> None:
    connection.execute(t.picks.delete().where(t.picks.c.name == name))
    still_there = select(literal(name), _c.id).where(among(_c.id, ids))
    connection.execute(t.picks.insert().from_select(["name", "pair_id"], still_there))


def pick_names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(t.picks.c.name).where(in_shown_pair(t.picks.c.pair_id)).distinct()))


def _passing(connection: Connection, wanted: QueueFilter) -> Iterator[ColumnElement[bool]]:
    yield visible(t.pairs)
    if wanted.curated_language:
        yield has_language(wanted.curated_language)
    if wanted.statuses:
        yield status_in(wanted.curated_language).in_(wanted.statuses)
    if wanted.flags:
        yield _c.flags.bitwise_and(bits(wanted.flags)) != 0
    if wanted.languages:
        yield _c.languages == ",".join(wanted.languages)
    marked, mark = select(t.marks.c.pair_id), t.marks.c
    if wanted.connective:
        marked = marked.where(Connective(connection, wanted.connective).marks)
    if sense := wanted.sense:
        marked = marked.where(under(mark.sense, sense))
    if wanted.lacking_arguments:
        relation = t.relations.c
        marked = marked.join(t.relations, relation.id == mark.relation_id).where(
            mark.relation_id.is_not(None), (relation.arg1 == "") | (relation.arg2 == "")
        )
        if wanted.curated_language:
            marked = marked.where(relation.document_id.in_(documents_in(wanted.curated_language)))
    if wanted.connective or wanted.sense or wanted.lacking_arguments:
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
    wanted = wanted or QueueFilter()
    status = status_in(wanted.curated_language).label("side_status")
    query = select(status, func.count()).where(*_passing(connection, wanted)).group_by(status)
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
    """The pairs unseen in that language, and in the list `picked` if given, that wait for the models."""
    wanted = QueueFilter(statuses=(Status.UNSEEN,), picked=picked, curated_language=language)
    return connection.scalar(select(func.count(_c.id)).where(_WAITING, *_passing(connection, wanted))) or 0


def waiting_from(connection: Connection, first: int, limit: int) -> list[int]:
    return list(
        connection.scalars(select(_c.id).where(_WAITING, _c.id >= first).order_by(_c.id).limit(limit))
    )


def waiting_among(connection: Connection, ids: Sequence[int]) -> list[int]:
    waiting = set(connection.scalars(select(_c.id).where(_WAITING, among(_c.id, ids))))
    return [id_ for id_ in ids if id_ in waiting]


def stale_among(connection: Connection, ids: Sequence[int]) -> list[int]:
    return list(connection.scalars(select(_c.id).where(_c.stale, among(_c.id, ids))))


def make_stale(connection: Connection, language: str | None = None) -> None:
    change = t.pairs.update().where(~_c.stale).values(stale=True)
    if language:
        change = change.where(has_language(language))
    connection.execute(change)


def make_stale_at(connection: Connection, places: Iterable[Place]) -> None:
    ids = pairs_at(connection, places, hidden=True)
    connection.execute(t.pairs.update().where(among(_c.id, ids)).values(stale=True))


def forget_links_at(connection: Connection, places: Iterable[Place]) -> None:
    _forget_links(connection, among(_c.id, pairs_at(connection, places, hidden=True)))


def forget_unseen_links(connection: Connection) -> None:
    _forget_links(connection, status_in(curated_language(connection)) == Status.UNSEEN)


def _forget_links(connection: Connection, chosen: ColumnElement[bool]) -> None:
    """Drops the aligner's links, so that it reads those pairs again.

    Imported links and curators' edits stay.
    """
    aligned = chosen & (_c.aligner != IMPORT)
    connection.execute(t.links.delete().where(t.links.c.pair_id.in_(select(_c.id).where(aligned))))
    connection.execute(t.pairs.update().where(aligned).values(aligner=None, score=None, weak=False))


def unaligned_among(connection: Connection, ids: Sequence[int]) -> list[int]:
    return list(connection.scalars(select(_c.id).where(_UNALIGNED, _c.id.in_(ids))))
