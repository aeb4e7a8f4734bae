"""Loads pairs with all that is known about them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, select

from discotool.corpus.documents import review_over
from discotool.corpus.pairs import Link, Mark, Pair, Side, State
from discotool.corpus.spans import Piece, Span, clipped, overlaps, parse_span, tidy, touches
from discotool.store import tables as t
from discotool.store.rows import IMPORT, REJECTED, Place, rows_at, to_relation, to_review


@dataclass(frozen=True)
class _Stretch:
    """The rows of one document that some pairs lie in, read together."""

    document: Any
    sentences: Sequence[Any]
    relations: Sequence[Any]
    suggestions: Sequence[Any]
    decisions: Sequence[Any]
    reviews: Sequence[Any]


def load_pairs(connection: Connection, annotator: int, ids: Sequence[int]) -> list[Pair]:
    """In the order of `ids`."""
    query = select(t.pairs, t.links.c.links).outerjoin(t.links).where(t.pairs.c.id.in_(ids))
    rows = {row.id: row for row in connection.execute(query)}
    extents: dict[int, list[int]] = defaultdict(list)
    for row in rows.values():
        for document_id, start, end in _places(row):
            extents[document_id] += [start, end]
    stretches = {
        document_id: _stretch(connection, annotator, (document_id, min(edges), max(edges)))
        for document_id, edges in extents.items()
    }
    edits = link_edits(connection, annotator, ids)
    return [_pair(rows[id_], stretches, edits[id_]) for id_ in ids if id_ in rows]


def link_edits(connection: Connection, annotator: int, ids: Sequence[int]) -> dict[int, list[Any]]:
    edits = defaultdict(list)
    own = t.link_edits.c.pair_id.in_(ids) & (t.link_edits.c.annotator_id == annotator)
    for edit in connection.execute(select(t.link_edits).where(own)):
        edits[edit.pair_id].append(edit)
    return edits


def edited_links(found: Sequence[Sequence[int]] | None, edits: Sequence[Any]) -> frozenset[Link]:
    """The aligner's links, as the curator has mended them."""
    links = {*map(_link, found or ()), *(_link(edit.link) for edit in edits if edit.present)}
    return frozenset(links - {_link(edit.link) for edit in edits if not edit.present})


def pairs_at(connection: Connection, places: Iterable[Place]) -> list[int]:
    """The pairs with a side in any of `places`. A sentence with two translations is in two."""
    ids: set[int] = set()
    c = t.pairs.c
    for document_id, start, end in places:
        source = (c.source_id == document_id) & (c.source_start < end) & (c.source_end > start)
        target = (c.target_id == document_id) & (c.target_start < end) & (c.target_end > start)
        ids.update(connection.scalars(select(c.id).where(source | target)))
    return sorted(ids)


def place_of(side: Side) -> Place:
    return side.document_id, *side.extent


def flat_link(link: Link) -> list[int]:
    return [*link[0], *link[1]]


def _link(offsets: Sequence[int]) -> Link:
    return (offsets[0], offsets[1]), (offsets[2], offsets[3])


def _places(row: Any) -> list[Place]:
    places = [
        (row.source_id, row.source_start, row.source_end),
        (row.target_id, row.target_start, row.target_end),
    ]
    return places if row.target_id else places[:1]


def _stretch(connection: Connection, annotator: int, place: Place) -> _Stretch:
    return _Stretch(
        connection.execute(select(t.documents).where(t.documents.c.id == place[0])).one(),
        rows_at(connection, t.sentences, place),
        rows_at(connection, t.relations, place, annotator),
        rows_at(connection, t.suggestions, place),
        rows_at(connection, t.decisions, place, annotator),
        rows_at(connection, t.reviews, place, annotator),
    )


def _pair(row: Any, stretches: dict[int, _Stretch], edits: Sequence[Any]) -> Pair:
    facing = row.target_id, row.source_id
    sides = tuple(
        _side(stretches[document_id], number, (start, end), facing[number])
        for number, (document_id, start, end) in enumerate(_places(row))
    )
    links = edited_links(row.links, edits)
    aligned = row.aligner is not None or bool(links)
    return Pair(row.id, sides, links, aligned, row.score, row.weak, row.stale)


def _side(stretch: _Stretch, number: int, extent: Piece, facing: int | None) -> Side:
    def here(rows: Sequence[Any]) -> list[Any]:
        return [row for row in rows if touches(extent, (row.start, row.end))]

    text = stretch.document.text
    tokens = tuple(
        (start, end)
        for sentence in sorted(here(stretch.sentences), key=lambda row: row.start)
        for start, end in sentence.tokens
        if extent[0] <= start and end <= extent[1]
    )
    # Imported suggestions come first, and so win where they overlap the tagger's.
    rows = sorted(here(stretch.suggestions), key=lambda row: row.origin != IMPORT)
    suggestions = tuple(_marks(rows, number, extent, text, State.SUGGESTED))
    accepted: dict[Span, Mark] = {}
    for mark in _marks(here(stretch.relations), number, extent, text, State.ACCEPTED):
        ranking = next((s.ranking for s in suggestions if s.ranking and overlaps(s.span, mark.span)), ())
        accepted.setdefault(mark.span, replace(mark, ranking=ranking))
    decisions = here(stretch.decisions)
    return Side(
        stretch.document.id,
        stretch.document.name,
        stretch.document.language,
        text,
        extent,
        tokens,
        review_over(extent, tokens, map(to_review, here(stretch.reviews))).status,
        tuple(accepted.values()),
        suggestions,
        rejected=frozenset(parse_span(d.signal) for d in decisions if d.verdict == REJECTED),
        alone=frozenset(parse_span(d.signal) for d in decisions if facing and d.against_id == facing),
    )


def _marks(rows: Sequence[Any], side: int, extent: Piece, text: str, state: State) -> Iterable[Mark]:
    for row in rows:
        relation = to_relation(row._mapping)
        span = tidy(clipped(relation.signal, extent), text)
        if not (relation.is_connective and span):
            continue
        sense = relation.senses[0] if relation.senses else None
        mark = Mark(side, span, state, relation.type, sense, origin=row.origin)
        if state == State.ACCEPTED:
            yield replace(mark, confirmed=sense is not None)
        else:
            ranking = tuple((name, chance) for name, chance in row.ranking)
            yield replace(mark, ranking=ranking, confidence=row.confidence, suggestion_id=row.id)
