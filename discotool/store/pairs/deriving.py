"""Stores what stands in a pair after each change, so that the queue, groups and search run in SQL."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, starmap
from typing import NamedTuple

from sqlalchemy import Connection, select

from discotool.corpus.pairs.groups import likeness
from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.odds import Verdicts, Wording
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.pairs.standing import what_stands
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import format_span
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.text.variants import plain_key
from discotool.store.core import tables as t
from discotool.store.core.rows import Place, among, among_given, insert_named, visible
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.lexicon.variants import marks_leading_to
from discotool.store.pairs import risks, wordings
from discotool.store.pairs.flags import RULED, pair_bits
from discotool.store.pairs.loading import load_families, pairs_at
from discotool.store.pairs.queue import has_language

_c = t.pairs.c
_CHUNK = 250
_DELETE_MARKS = t.marks.delete().where(among_given(t.marks.c.pair_id))
# A row that stays the same is not written, and nor is its place in the queue's index.
_UPDATE_PAIR = (
    "UPDATE pairs SET (status, flags, steady_flags, confidence) = (?1, ?2, ?3, ?4)"
    " WHERE id = ?5 AND (status, flags, steady_flags, confidence) IS NOT (?1, ?2, ?3, ?4)"
)
# A setting that a migration leaves: the first pair whose marks are still those of an older format.
DERIVE_FROM = "derive from"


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
        query = select(_c.id).where(has_language(language))
        if words is None:
            query = query.where(_c.status.in_((Status.UNSEEN, Status.DISCARDED)))
        else:
            marked = select(t.marks.c.pair_id).where(marks_leading_to(words))
            hidden = _c.flags.bitwise_and(RULED) != 0
            query = query.where(_c.status != Status.REVIEWED, _c.id.in_(marked) | hidden)
        ids.update(connection.scalars(query))
    return refresh_pairs(connection, annotator, sorted(ids))


def derive_after_upgrade(connection: Connection, annotator: int) -> bool:
    """Refreshes one batch of the pairs that a migration left out of date. False once none is left."""
    first = read_setting(connection, DERIVE_FROM) or 0
    ids = list(connection.scalars(select(_c.id).where(_c.id >= first).order_by(_c.id).limit(8 * _CHUNK)))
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
        _UPDATE_PAIR,
        [
            (pair.status.value, *pair_bits(pair, matches), _least_confidence(matches), pair.id)
            for pair, matches in standing
        ],
    )
    connection.execute(_DELETE_MARKS, {"ids": json.dumps(ids)})
    insert_named(connection, t.marks, list(chain.from_iterable(starmap(_mark_rows, standing))))
    risks.replace_rows(connection, ids, list(chain.from_iterable(starmap(risks.rows_of, standing))))
    return wordings.replace_rows(
        connection, ids, list(chain.from_iterable(starmap(wordings.rows_of, standing)))
    )


def _least_confidence(matches: Sequence[Match]) -> float | None:
    tagged = [mark.confidence for match in matches for mark in match.marks if mark.is_the_taggers]
    return min(filter(None, tagged), default=None)


class _MarkRow(NamedTuple):
    pair_id: int
    number: int
    document_id: int
    text: str
    plain: str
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
        for mark in match.marks:
            side = pair.sides[mark.side]
            text = side.text_of(mark.span)
            yield _MarkRow(
                pair_id=pair.id,
                number=number,
                document_id=side.document_id,
                text=entry_key(text, side.language),
                plain=plain_key(text, side.language),
                sense=mark.sense,
                type=mark.type,
                signal=format_span(mark.span),
                origin=mark.origin,
                # Verdicts move a whole group alike, so the estimates put it in order and need no renewing.
                confidence=mark.estimate or mark.confidence,
                relation_id=mark.relation_id,
                suggestion_id=mark.suggestion_id,
                likeness=group,
                tentative=mark.tentative,
            )
            # Only the first of two counterparts has it.
            group = None
