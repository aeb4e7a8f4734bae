"""Loads pairs with all that is known about them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, islice, permutations
from typing import Any

from sqlalchemy import CompoundSelect, Connection, Select, bindparam, literal, select, true, union_all

from discotool.corpus.pairs.odds import Verdicts, Wording
from discotool.corpus.pairs.pair import Pair, Side
from discotool.corpus.pairs.risk import as_unread
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.bitext import Row as PairedRow
from discotool.corpus.text.spans import Piece
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.text.splits import families
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Place,
    among_given,
    json_places,
    listed_places,
    named,
    overlapping,
    places_of_row,
    visible,
)
from discotool.store.pairs.curated import curated_language
from discotool.store.pairs.sides import Seat, load_sides
from discotool.store.pairs.wordings import verdict_counts

_e = t.link_edits.c
_PAIRS = select(t.pairs, t.links.c.links).outerjoin(t.links).where(among_given(t.pairs.c.id))
_SHOWN_PAIRS = _PAIRS.where(visible(t.pairs))
# In the place of an annotator's id, for the gold of a project in which nobody has ruled yet.
EVERYBODY = 0
_GOLD = select(t.annotators.c.id).filter_by(name=GOLD).scalar_subquery()
_EDITS = select(t.link_edits, (_e.annotator_id == _GOLD).label("is_gold")).where(
    among_given(_e.pair_id), bindparam("annotator").in_([_e.annotator_id, _GOLD, literal(EVERYBODY)])
)


def load_pairs(
    connection: Connection, annotator: int, ids: Sequence[int], *, hidden: bool = False
) -> list[Pair]:
    """Returns the pairs in the order of `ids`, each with its family.

    With `hidden`, also those that are being imported, undone or removed.
    """
    pairs = {
        pair.id: replace(pair, family=tuple(other for other in family if other is not pair))
        if len(family) > 1
        else pair
        for family in load_families(connection, annotator, ids, hidden=hidden)
        for pair in family
    }
    return [pairs[id_] for id_ in ids if id_ in pairs]


def load_families(
    connection: Connection, annotator: int, ids: Sequence[int], *, hidden: bool = False
) -> list[list[Pair]]:
    """Returns these pairs and all that share a sentence with them, grouped for `what_stands`."""
    rows = {row.id: row for row in _pair_rows(connection, _PAIRS if hidden else _SHOWN_PAIRS, ids)}
    sharing: list[tuple[int, int]] = []
    new = list(rows.values())
    while new:
        found = _sharing(connection, new)
        sharing += found
        new = _pair_rows(connection, _PAIRS, list({other for _, other in found} - rows.keys()))
        rows.update((row.id, row) for row in new)
    pairs = {pair.id: pair for pair in _pairs_of(connection, annotator, list(rows.values()))}
    return [[pairs[id_] for id_ in sorted(family)] for family in families(rows, sharing)]


def load_rows(
    connection: Connection, annotator: int, documents: Sequence[int], ids: Sequence[int]
) -> list[PairedRow]:
    """Returns the extents and word links of those pairs among `ids` that join a source and its target."""
    edits = link_edits(connection, annotator, ids)
    return [
        PairedRow(
            ((row.source_start, row.source_end), (row.target_start, row.target_end)),
            row.id,
            edited_links(row.links, edits[row.id]),
        )
        for row in _pair_rows(connection, _SHOWN_PAIRS, ids)
        if (row.source_id, row.target_id) == tuple(documents)
    ]


def _pair_rows(connection: Connection, query: Select[Any], ids: Sequence[int]) -> list[Any]:
    return named(connection.execute(query, {"ids": json.dumps(ids)})) if ids else []


def _sharing(connection: Connection, rows: Sequence[Any]) -> list[tuple[int, int]]:
    """Returns the id of each of these pairs with that of each other pair that has one of its sentences."""
    places = [(row.id, place) for row in rows for place in places_of_row(row)]
    found = connection.execute(_pairs_at(False), {"places": json_places(place for _, place in places)})
    return [(places[row.place][0], row.id) for row in named(found) if places[row.place][0] != row.id]


def _pairs_of(connection: Connection, annotator: int, rows: Sequence[Any]) -> list[Pair]:
    if not rows:
        return []
    seats = [
        Seat(place, number, row.source_id if number else row.target_id)
        for row in rows
        for number, place in enumerate(places_of_row(row))
    ]
    sides = iter(load_sides(connection, annotator, seats))
    edits = link_edits(connection, annotator, [row.id for row in rows])
    verdicts: dict[Wording, Verdicts] = {}
    language = curated_language(connection)
    pairs = []
    for row in rows:
        links = edited_links(row.links, edits[row.id])
        pairs.append(
            Pair(
                id=row.id,
                sides=tuple(islice(sides, 2 if row.target_id else 1)),
                links=links,
                aligned=row.aligner is not None or bool(links),
                score=row.score,
                weak=row.weak,
                stale=row.stale,
                drawn=drawn_links(edits[row.id]),
                verdicts=verdicts,
                curated_language=language,
            )
        )
    # Only now is it known which connectives they have.
    if sources := {source for pair in pairs for source in _sources(pair)}:
        verdicts.update(verdict_counts(connection, sources))
    return pairs


def load_as_unread(connection: Connection, pairs: Sequence[Pair]) -> list[Pair]:
    """Returns what the pairs would be without their own decisions, under the project's present verdicts."""
    unread = [pair.with_sides(as_unread) for pair in pairs]
    members = (member for pair in unread for member in (pair, *pair.family))
    verdicts = verdict_counts(connection, {source for member in members for source in _sources(member)})
    return [
        replace(
            pair, verdicts=verdicts, family=tuple(replace(other, verdicts=verdicts) for other in pair.family)
        )
        for pair in unread
    ]


def _sources(pair: Pair) -> Iterator[str]:
    """The keys of the verdicts on what the pair's connectives may project."""
    for side, facing in permutations(pair.sides, 2):
        if not facing.status.curated:
            for mark in side.marks:
                yield Wording.of(
                    facing.language, entry_key(side.text_of(mark.span), side.language), ""
                ).source


def link_edits(connection: Connection, annotator: int, ids: Sequence[int]) -> dict[int, list[Any]]:
    """An annotator's link edits. The gold gets everybody's, and its own overrule the rest."""
    edits = defaultdict(list)
    rows = connection.execute(_EDITS, {"ids": json.dumps(ids), "annotator": annotator}).all()
    ruled = {(edit.pair_id, *edit.link) for edit in rows if edit.is_gold}
    for edit in rows:
        if edit.is_gold or (edit.pair_id, *edit.link) not in ruled:
            edits[edit.pair_id].append(edit)
    return edits


def edited_links(found: Sequence[Sequence[int]] | None, edits: Sequence[Any]) -> frozenset[Link]:
    """The aligner's links, as the curator has mended them."""
    offsets = chain.from_iterable(found or ())
    pieces = zip(offsets, offsets, strict=True)
    links = frozenset(zip(pieces, pieces, strict=True))
    if not edits:
        return links
    added = {_link(edit.link) for edit in edits if edit.present}
    return (links | added) - {_link(edit.link) for edit in edits if not edit.present}


def drawn_links(edits: Sequence[Any]) -> frozenset[Link]:
    return frozenset(_link(edit.link) for edit in edits if edit.present)


def pairs_at(connection: Connection, places: Iterable[Place], *, hidden: bool = False) -> list[int]:
    """The pairs with a side in any of `places`. A sentence with two translations is in two."""
    return sorted(set(connection.scalars(_pairs_at(hidden), {"places": json_places(places)})))


@cache
def _pairs_at(hidden: bool) -> CompoundSelect[Any]:
    p, c = listed_places(), t.pairs.c
    sides = (c.source_id, c.source_start, c.source_end), (c.target_id, c.target_start, c.target_end)
    return union_all(
        *(
            select(c.id, p.c.place)
            .join_from(p, t.pairs, overlapping(p, *columns))
            .where(true() if hidden else visible(t.pairs))
            for columns in sides
        )
    )


def pairs_of_document(connection: Connection, document_id: int) -> Sequence[Any]:
    """The rows of the pairs that it is a side of."""
    c = t.pairs.c
    has_it = (c.source_id == document_id) | (c.target_id == document_id)
    return connection.execute(select(t.pairs).where(has_it, visible(t.pairs)).order_by(c.id)).all()


def extent_in(row: Any, document_id: int) -> Piece:
    return next(place[1:] for place in places_of_row(row) if place[0] == document_id)


def place_of(side: Side) -> Place:
    return side.document_id, *side.extent


def flat_link(link: Link) -> list[int]:
    return [*link[0], *link[1]]


def _link(offsets: Sequence[int]) -> Link:
    return (offsets[0], offsets[1]), (offsets[2], offsets[3])
