"""Loads pairs with all that is known about them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, permutations
from typing import Any

from sqlalchemy import CompoundSelect, Connection, bindparam, literal, select, true, union

from discotool.corpus.pairs.candidates import NearMiss, candidates
from discotool.corpus.pairs.colons import joining_colons
from discotool.corpus.pairs.odds import Verdicts, Wording, colon_chance
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.relations.connective_lists import starter_keys
from discotool.corpus.relations.origins import COLON, IMPORT, LEXICON, State
from discotool.corpus.relations.relation import ALTLEX, SIGNALLED
from discotool.corpus.relations.reviews import Status, review_over
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import Piece, Span, clipped, overlaps, parse_span, span_text, tidy
from discotool.corpus.text.spelling import entry_key
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    REJECTED,
    Place,
    among_given,
    listed_places,
    places_of_row,
    rows_over,
    to_reviews,
    visible,
)
from discotool.store.core.settings import BLIND, listed_key, load_scheme, settings_among
from discotool.store.lexicon.entries import load_lexicons
from discotool.store.pairs.wordings import verdict_counts

_MARK = "id", "type", "signal", "senses", "origin", "arg1", "arg2", "note", "unsure"
_d, _e = t.documents.c, t.link_edits.c
_PAIRS = select(t.pairs, t.links.c.links).outerjoin(t.links).where(among_given(t.pairs.c.id))
_SHOWN_PAIRS = _PAIRS.where(visible(t.pairs))
_DOCUMENTS = select(_d.id, _d.name, _d.language, _d.text).where(among_given(_d.id))
# In the place of an annotator's id, for the gold of a project in which nobody has ruled yet.
EVERYBODY = 0
_GOLD = select(t.annotators.c.id).filter_by(name=GOLD).scalar_subquery()
_EDITS = select(t.link_edits, (_e.annotator_id == _GOLD).label("is_gold")).where(
    among_given(_e.pair_id), bindparam("annotator").in_([_e.annotator_id, _GOLD, literal(EVERYBODY)])
)


def load_pairs(
    connection: Connection, annotator: int, ids: Sequence[int], *, hidden: bool = False
) -> list[Pair]:
    """In the order of `ids`. With `hidden`, also those that are being imported, undone or removed."""
    query = _PAIRS if hidden else _SHOWN_PAIRS
    by_id = {row.id: row for row in connection.execute(query, {"ids": json.dumps(ids)}).all()}
    rows = [(row, places_of_row(row)) for id_ in ids if (row := by_id.get(id_))]
    places = [place for _, own in rows for place in own]
    wanted = {"ids": json.dumps(list({place[0] for place in places}))}
    documents = {row[0]: row for row in connection.execute(_DOCUMENTS, wanted).all()}
    found = zip(
        rows_over(connection, t.sentences, ("start", "tokens", "end"), places),
        rows_over(connection, t.relations, _MARK, places, annotator),
        rows_over(connection, t.suggestions, (*_MARK, "ranking", "confidence"), places),
        rows_over(connection, t.decisions, ("signal", "verdict", "against_id"), places, annotator),
        rows_over(connection, t.reviews, ("start", "end", "status", "covers"), places, annotator),
        rows_over(connection, t.word_chances, ("start", "end", "chance", "near_miss"), places),
        strict=True,
    )
    edits, pairs = link_edits(connection, annotator, ids), []
    context = _Context(connection, {document.language for document in documents.values()})
    for row, own in rows:
        facing = row.target_id, row.source_id
        sides = [
            _side(number, documents[place[0]], place[1:], facing[number], context, *next(found))
            for number, place in enumerate(own)
        ]
        links = edited_links(row.links, edits[row.id])
        aligned = row.aligner is not None or bool(links)
        drawn = frozenset(_link(edit.link) for edit in edits[row.id] if edit.present)
        about = row.score, row.weak, row.stale, drawn, context.verdicts
        pairs.append(Pair(row.id, tuple(sides), links, aligned, *about))
    # Only now is it known which connectives they have.
    if sources := {source for pair in pairs for source in _sources(pair)}:
        context.verdicts.update(verdict_counts(connection, sources))
    return pairs


class _Context:
    """What the whole project contributes to the proposals of some pairs."""

    def __init__(self, connection: Connection, languages: Collection[str]) -> None:
        self._connection = connection
        stored = settings_among(connection, [BLIND, *map(listed_key, languages)])
        self.blind = bool(stored.get(BLIND))
        self.listed = {
            tag: frozenset(stored[listed_key(tag)]) if listed_key(tag) in stored else starter_keys(tag)
            for tag in languages
        }
        self.lexicons = load_lexicons(connection, languages)
        self.verdicts: dict[Wording, Verdicts] = {}
        self._colons: dict[str, Mark] = {}

    def colons(self, number: int, language: str, text: str, sentences: Sequence[Any]) -> Iterator[Mark]:
        for _, start, tokens, end in () if self.blind else sentences:
            for piece in joining_colons(text, (start, end), tokens):
                yield replace(self._colon(language), side=number, span=(piece,))

    def _colon(self, language: str) -> Mark:
        if language not in self._colons:
            scheme, words = load_scheme(self._connection), Wording.of_colon(language)
            verdicts = verdict_counts(self._connection, [words.source]).get(words, Verdicts())
            about = (
                ALTLEX,
                scheme.nearest(scheme.colon_sense),
                (),
                verdicts.applied_to(colon_chance(language)),
            )
            self._colons[language] = Mark(
                0, (), State.SUGGESTED, *about, COLON, wording=words, estimate=colon_chance(language)
            )
        return self._colons[language]


def _sources(pair: Pair) -> Iterator[str]:
    for side, other in permutations(pair.sides, 2):
        for mark in side.marks if other.status == Status.UNSEEN else ():
            yield Wording.of(other.language, entry_key(side.text_of(mark.span)), "").source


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
    links = frozenset([((a, b), (x, y)) for a, b, x, y in found or ()])
    if not edits:
        return links
    added = {_link(edit.link) for edit in edits if edit.present}
    return (links | added) - {_link(edit.link) for edit in edits if not edit.present}


def pairs_at(connection: Connection, places: Iterable[Place], *, hidden: bool = False) -> list[int]:
    """The pairs with a side in any of `places`. A sentence with two translations is in two."""
    return sorted(connection.scalars(_pairs_at(hidden), {"places": json.dumps(list(places))}))


@cache
def _pairs_at(hidden: bool) -> CompoundSelect[Any]:
    p, c = listed_places(), t.pairs.c
    sides = (c.source_id, c.source_start, c.source_end), (c.target_id, c.target_start, c.target_end)
    return union(
        *(
            select(c.id)
            .join_from(p, t.pairs, (id_ == p.c.document_id) & (start < p.c.end) & (end > p.c.start))
            .where(true() if hidden else visible(t.pairs))
            for id_, start, end in sides
        )
    )


def pairs_of_document(connection: Connection, document_id: int) -> Sequence[Any]:
    """The rows of the pairs that it is a side of."""
    c = t.pairs.c
    own = (c.source_id == document_id) | (c.target_id == document_id)
    return connection.execute(select(t.pairs).where(own, visible(t.pairs)).order_by(c.id)).all()


def extent_in(row: Any, document_id: int) -> Piece:
    return next(place[1:] for place in places_of_row(row) if place[0] == document_id)


def place_of(side: Side) -> Place:
    return side.document_id, *side.extent


def flat_link(link: Link) -> list[int]:
    return [*link[0], *link[1]]


def _link(offsets: Sequence[int]) -> Link:
    return (offsets[0], offsets[1]), (offsets[2], offsets[3])


def _side(
    number: int, document: Any, extent: Piece, facing: int | None, context: _Context, *rows: list[Any]
) -> Side:
    id_, name, language, text = document
    sentences, relations, suggested, decisions, reviews, chances = rows
    low, high = extent
    tokens = tuple(map(tuple, chain.from_iterable(row[2] for row in sorted(sentences))))
    if tokens and not (low <= tokens[0][0] and tokens[-1][1] <= high):
        tokens = tuple((a, b) for a, b in tokens if low <= a and b <= high)
    # Imported suggestions come first, and so win where they overlap the tagger's.
    suggested.sort(key=lambda row: (row[5] != IMPORT, row[1]))
    lexicon = context.lexicons[language]

    def ranked(span: Span, ranking: Sequence[Any]) -> Ranking:
        return lexicon.ranked(span_text(span, text), tuple(map(tuple, ranking)))

    suggestions = tuple(
        Mark(
            *(number, span, State.SUGGESTED, kind, sense, ranked(span, row[10]), row[11], row[5], row[1]),
            arguments=_arguments(row),
            note=row[8],
            further_senses=tuple(row[4][1:]),
        )
        for row, span, kind, sense in _connectives(suggested, extent, text)
    )
    colons = context.colons(number, language, text, sentences)
    suggestions += tuple(
        replace(colon, sense=lexicon.default_sense(span_text(colon.span, text)) or colon.sense)
        for colon in colons
        if overlaps(colon.span, (extent,))
    )
    near_misses = {(row[1], row[2]): to_near_miss(row[4]) for row in chances if row[4]}
    further = tuple(
        Mark(number, one.span, State.SUGGESTED, one.type, None, one.ranking, one.confidence, one.origin)
        for one in (() if context.blind else candidates(text, tokens, near_misses, lexicon))
    )
    accepted: dict[Span, Mark] = {}
    for row, span, kind, sense in _connectives(sorted(relations), extent, text):
        near = (s for s in (*suggestions, *further) if s.origin != LEXICON and overlaps(s.span, span))
        ranking = next((s.ranking for s in near if s.ranking), ())
        about = kind, sense, ranking, None, row[5], None, bool(sense), row[1], _arguments(row), row[8], row[9]
        mark = Mark(number, span, State.ACCEPTED, *about, further_senses=tuple(row[4][1:]))
        accepted.setdefault(span, mark)
    return Side(
        id_,
        name,
        language,
        text,
        extent,
        tokens,
        review_over(extent, tokens, to_reviews(reviews)).status if reviews else Status.UNSEEN,
        tuple(accepted.values()),
        suggestions,
        rejected=frozenset([parse_span(d.signal) for d in decisions if d.verdict == REJECTED]),
        alone=frozenset([parse_span(d.signal) for d in decisions if facing and d.against_id == facing]),
        chances={(start, end): chance for _, start, end, chance, _ in chances},
        listed=context.listed[language],
        candidates=further,
        lexicon=lexicon,
    )


def to_near_miss(stored: Sequence[Any]) -> NearMiss:
    words, kind, confidence, ranking = stored
    return NearMiss(words, kind, confidence, tuple(map(tuple, ranking)))


def _arguments(row: Any) -> tuple[Span, Span]:
    return (parse_span(row[6]), parse_span(row[7])) if row[6] or row[7] else ((), ())


def _connectives(
    rows: Sequence[Any], extent: Piece, text: str
) -> Iterator[tuple[Any, Span, str | None, str | None]]:
    """Each with its part in this sentence, its type and its first sense."""
    for row in rows:
        kind, signal, senses = row[2:5]
        if (kind is None or kind in SIGNALLED) and (span := tidy(clipped(parse_span(signal), extent), text)):
            yield row, span, kind, senses[0] if senses else None
