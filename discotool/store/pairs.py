"""Loads pairs with all that is known about them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import CompoundSelect, Connection, bindparam, select, union

from discotool.corpus.documents import Status, review_over
from discotool.corpus.pairs import Link, Mark, Pair, Side, State
from discotool.corpus.relations import SIGNALLED
from discotool.corpus.spans import Piece, Span, clipped, overlaps, parse_span, tidy
from discotool.store import tables as t
from discotool.store.rows import IMPORT, REJECTED, Place, among_given, listed_places, rows_over, to_review

_MARK = "id", "type", "signal", "senses", "origin"
_d, _e = t.documents.c, t.link_edits.c
_PAIRS = select(t.pairs, t.links.c.links).outerjoin(t.links).where(among_given(t.pairs.c.id))
_DOCUMENTS = select(_d.id, _d.name, _d.language, _d.text).where(among_given(_d.id))
_EDITS = select(t.link_edits).where(among_given(_e.pair_id), _e.annotator_id == bindparam("annotator"))


def load_pairs(connection: Connection, annotator: int, ids: Sequence[int]) -> list[Pair]:
    """In the order of `ids`."""
    by_id = {row.id: row for row in connection.execute(_PAIRS, {"ids": json.dumps(ids)}).all()}
    rows = [(row, places_of_row(row)) for id_ in ids if (row := by_id.get(id_))]
    places = [place for _, own in rows for place in own]
    wanted = {"ids": json.dumps(list({place[0] for place in places}))}
    documents = {row[0]: row for row in connection.execute(_DOCUMENTS, wanted).all()}
    found = zip(
        rows_over(connection, t.sentences, ("start", "tokens"), places),
        rows_over(connection, t.relations, _MARK, places, annotator),
        rows_over(connection, t.suggestions, (*_MARK, "ranking", "confidence"), places),
        rows_over(connection, t.decisions, ("signal", "verdict", "against_id"), places, annotator),
        rows_over(connection, t.reviews, ("start", "end", "status", "covers"), places, annotator),
        strict=True,
    )
    edits, pairs = link_edits(connection, annotator, ids), []
    for row, own in rows:
        facing = row.target_id, row.source_id
        sides = [
            _side(number, documents[place[0]], place[1:], facing[number], *next(found))
            for number, place in enumerate(own)
        ]
        links = edited_links(row.links, edits[row.id])
        aligned = row.aligner is not None or bool(links)
        pairs.append(Pair(row.id, tuple(sides), links, aligned, row.score, row.weak, row.stale))
    return pairs


def link_edits(connection: Connection, annotator: int, ids: Sequence[int]) -> dict[int, list[Any]]:
    edits = defaultdict(list)
    for edit in connection.execute(_EDITS, {"ids": json.dumps(ids), "annotator": annotator}):
        edits[edit.pair_id].append(edit)
    return edits


def edited_links(found: Sequence[Sequence[int]] | None, edits: Sequence[Any]) -> frozenset[Link]:
    """The aligner's links, as the curator has mended them."""
    links = frozenset([((a, b), (x, y)) for a, b, x, y in found or ()])
    if not edits:
        return links
    added = {_link(edit.link) for edit in edits if edit.present}
    return (links | added) - {_link(edit.link) for edit in edits if not edit.present}


def pairs_at(connection: Connection, places: Iterable[Place]) -> list[int]:
    """The pairs with a side in any of `places`. A sentence with two translations is in two."""
    return sorted(connection.scalars(_pairs_at(), {"places": json.dumps(list(places))}))


@cache
def _pairs_at() -> CompoundSelect[Any]:
    p, c = listed_places(), t.pairs.c
    sides = (c.source_id, c.source_start, c.source_end), (c.target_id, c.target_start, c.target_end)
    return union(
        *(
            select(c.id).join_from(
                p, t.pairs, (id_ == p.c.document_id) & (start < p.c.end) & (end > p.c.start)
            )
            for id_, start, end in sides
        )
    )


def place_of(side: Side) -> Place:
    return side.document_id, *side.extent


def flat_link(link: Link) -> list[int]:
    return [*link[0], *link[1]]


def _link(offsets: Sequence[int]) -> Link:
    return (offsets[0], offsets[1]), (offsets[2], offsets[3])


def places_of_row(row: Any) -> list[Place]:
    places = [
        (row.source_id, row.source_start, row.source_end),
        (row.target_id, row.target_start, row.target_end),
    ]
    return places if row.target_id else places[:1]


def _side(number: int, document: Any, extent: Piece, facing: int | None, *rows: list[Any]) -> Side:
    id_, name, language, text = document
    sentences, relations, suggested, decisions, reviews = rows
    low, high = extent
    tokens = tuple(map(tuple, chain.from_iterable(row[2] for row in sorted(sentences))))
    if tokens and not (low <= tokens[0][0] and tokens[-1][1] <= high):
        tokens = tuple((a, b) for a, b in tokens if low <= a and b <= high)
    # Imported suggestions come first, and so win where they overlap the tagger's.
    suggested.sort(key=lambda row: (row[5] != IMPORT, row[1]))
    suggestions = tuple(
        Mark(number, span, State.SUGGESTED, kind, sense, tuple(map(tuple, row[6])), row[7], row[5], row[1])
        for row, span, kind, sense in _connectives(suggested, extent, text)
    )
    accepted: dict[Span, Mark] = {}
    for row, span, kind, sense in _connectives(sorted(relations), extent, text):
        ranking = next((s.ranking for s in suggestions if s.ranking and overlaps(s.span, span)), ())
        mark = Mark(
            number, span, State.ACCEPTED, kind, sense, ranking, None, row[5], None, bool(sense), row[1]
        )
        accepted.setdefault(span, mark)
    return Side(
        id_,
        name,
        language,
        text,
        extent,
        tokens,
        review_over(extent, tokens, map(to_review, reviews)).status if reviews else Status.UNSEEN,
        tuple(accepted.values()),
        suggestions,
        rejected=frozenset([parse_span(d.signal) for d in decisions if d.verdict == REJECTED]),
        alone=frozenset([parse_span(d.signal) for d in decisions if facing and d.against_id == facing]),
    )


def _connectives(
    rows: Sequence[Any], extent: Piece, text: str
) -> Iterator[tuple[Any, Span, str | None, str | None]]:
    """Each with its part in this sentence, its type and its first sense."""
    for row in rows:
        kind, signal, senses = row[2:5]
        if (kind is None or kind in SIGNALLED) and (span := tidy(clipped(parse_span(signal), extent), text)):
            yield row, span, kind, senses[0] if senses else None
