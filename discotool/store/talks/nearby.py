"""Finds one relation's counterparts from the pairs around it, so that a huge document costs no more."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from discotool.corpus.relations.absences import Absences
from discotool.corpus.relations.counterparts import Linker, Member
from discotool.corpus.text.bitext import hull, merged
from discotool.corpus.text.spans import Place
from discotool.store.core import tables as t
from discotool.store.core.rows import among, rows_at, to_relation, to_reviews
from discotool.store.pairs.loading import pairs_at
from discotool.store.talks.counterparts import Pairing, load_stored_links, load_word_links, policy_of

# In characters. The relations within this distance compete for the same counterparts.
_REACH = 300


class Counterpart(NamedTuple):
    document_id: int
    member: Member
    # Whether its Arg1 translates the other's Arg2.
    is_swapped: bool


def members_at(connection: Connection, annotator: int, place: Place) -> list[Member]:
    rows = rows_at(connection, t.relations, place, annotator)
    return [Member(to_relation(row._mapping), row.uuid, row.id) for row in rows]


def counterparts_of(
    connection: Connection, annotator: int, document_id: int, member: Member, skipped: Collection[int]
) -> Iterator[Counterpart]:
    """Yields the relation's counterpart in each translation, except in the documents that are `skipped`."""
    relation = member.relation
    start, end = hull(relation.signal + relation.arg1 + relation.arg2) or relation.anchor
    ids = pairs_at(connection, [(document_id, start - _REACH, end + _REACH)])
    c = t.pairs.c
    query = select(c.source_id, c.target_id).where(among(c.id, ids), c.target_id.is_not(None)).distinct()
    for source_id, target_id in connection.execute(query.order_by(c.source_id, c.target_id)).all():
        pairing = source_id, target_id
        side = pairing.index(document_id)
        if pairing[1 - side] not in skipped:
            yield from _counterpart_in(connection, annotator, pairing, ids, side, member)


def _counterpart_in(
    connection: Connection, annotator: int, pairing: Pairing, ids: Sequence[int], side: int, member: Member
) -> Iterator[Counterpart]:
    word_links, rows = load_word_links(connection, annotator, pairing, ids)
    places = [(id_, *(extent or (0, 0))) for id_, extent in zip(pairing, merged(rows), strict=True)]
    members = [members_at(connection, annotator, place) for place in places]
    if not all(members):
        return
    reviews = [[to_reviews(rows_at(connection, t.reviews, place, annotator))] for place in places]
    stored = load_stored_links(connection, pairing, policy_of(connection, annotator))
    linker = Linker(word_links)
    for couple in linker.couples(members, stored, Absences(rows, word_links, reviews).is_finished):
        source, target = couple.members
        if source and target and couple.members[side] == member:
            is_swapped = linker.is_swapped(source.relation, target.relation)
            yield Counterpart(pairing[1 - side], source if side else target, is_swapped)
