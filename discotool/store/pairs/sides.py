"""Loads the sides of pairs as they are stored. `corpus` decides which of their proposals stand."""

import json
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from discotool.corpus.pairs.candidates import NearMiss, lexicon_marks, near_miss_marks
from discotool.corpus.pairs.colons import joining_colons
from discotool.corpus.pairs.odds import Verdicts, Wording, colon_chance
from discotool.corpus.pairs.pair import Mark, Side
from discotool.corpus.relations.connective_lists import starter_keys
from discotool.corpus.relations.origins import COLON, LEXICON, State
from discotool.corpus.relations.relation import ALTLEX, IMPLICIT, SIGNALLED
from discotool.corpus.relations.reviews import Status, review_over, reviews_by_sentence
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.affixes import Affixes
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Place, Span, clipped, overlaps, parse_span, tidy
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_COUNTERPART, REJECTED, among_given, rows_over, to_reviews
from discotool.store.core.settings import BLIND, listed_key, load_scheme, settings_among
from discotool.store.lexicon.entries import load_lexicons
from discotool.store.pairs.affixes import affixes_key
from discotool.store.pairs.wordings import verdict_counts

_MARK = "id", "type", "signal", "senses", "origin", "arg1", "arg2", "note", "unsure"
_d = t.documents.c
_DOCUMENTS = select(_d.id, _d.name, _d.language, _d.text).where(among_given(_d.id))


class Seat(NamedTuple):
    """Where a side lies, and what it faces."""

    place: Place
    # 0 for the source, and 1 for the target.
    number: int
    facing_id: int | None


class _Rows(NamedTuple):
    """The rows that overlap one side."""

    document: Any
    sentences: list[Row[Any]]
    relations: list[Row[Any]]
    suggestions: list[Row[Any]]
    decisions: list[Row[Any]]
    reviews: list[Row[Any]]
    chances: list[Row[Any]]


def load_sides(connection: Connection, annotator: int, seats: Sequence[Seat]) -> list[Side]:
    places = [seat.place for seat in seats]
    wanted = {"ids": json.dumps(list({document_id for document_id, _, _ in places}))}
    documents = {row.id: row for row in connection.execute(_DOCUMENTS, wanted).all()}
    sentences = rows_over(connection, t.sentences, ("start", "end", "tokens"), places)
    relations = rows_over(connection, t.relations, _MARK, places, annotator)
    suggestions = rows_over(connection, t.suggestions, (*_MARK, "ranking", "confidence"), places)
    decisions = rows_over(connection, t.decisions, ("signal", "verdict", "against_id"), places, annotator)
    reviews = rows_over(connection, t.reviews, ("start", "end", "status", "covers"), places, annotator)
    chances = rows_over(connection, t.word_chances, ("start", "end", "chance", "near_miss"), places)
    reader = _SideReader(connection, {document.language for document in documents.values()})
    return [
        reader.side(
            seat,
            _Rows(
                document=documents[seat.place[0]],
                sentences=sorted(sentences[index]),
                relations=sorted(relations[index]),
                suggestions=sorted(suggestions[index]),
                decisions=decisions[index],
                reviews=reviews[index],
                chances=chances[index],
            ),
        )
        for index, seat in enumerate(seats)
    ]


class _SideReader:
    """Makes sides of rows, with what the whole project contributes to each."""

    def __init__(self, connection: Connection, languages: Collection[str]) -> None:
        self._connection = connection
        stored = settings_among(
            connection, [BLIND, *map(listed_key, languages), *map(affixes_key, languages)]
        )
        self._is_blind = bool(stored.get(BLIND))
        self._listed = {
            tag: frozenset(stored[listed_key(tag)]) if listed_key(tag) in stored else starter_keys(tag)
            for tag in languages
        }
        self._affixes = {tag: Affixes.from_json(stored.get(affixes_key(tag), {})) for tag in languages}
        self._lexicons = load_lexicons(connection, languages)
        self._colons: dict[str, Mark] = {}

    def side(self, seat: Seat, rows: _Rows) -> Side:
        language = rows.document.language
        text = rows.document.text
        affixes = self._affixes[language]
        extent = seat.place[1:]
        sentences = [Sentence(row.start, row.end, _within(row.tokens, extent)) for row in rows.sentences]
        tokens = tuple(chain.from_iterable(sentence.tokens for sentence in sentences))
        suggestions = tuple(_suggestions(seat, rows.suggestions, text))
        candidates: tuple[Mark, ...] = ()
        if not self._is_blind:
            suggestions += tuple(self._colon_marks(seat, language, text, sentences))
            candidates = tuple(near_miss_marks(seat.number, tokens, _near_misses(rows.chances)))
            if affixes:
                candidates = tuple(
                    mark.changed(span=affixes.narrowed(mark.span, text)) for mark in candidates
                )
            for sentence in sentences:
                candidates += tuple(
                    lexicon_marks(seat.number, text, sentence.tokens, self._lexicons[language])
                )
        status = Status.UNSEEN
        closed: Span = ()
        if rows.reviews:
            reviews = to_reviews(rows.reviews)
            status = review_over(extent, tokens, reviews).status
            by_sentence = reviews_by_sentence(sentences, reviews)
            closed = tuple(
                (review.start, review.end) for review in by_sentence if review.status != Status.UNSEEN
            )
        return Side(
            document_id=rows.document.id,
            document_name=rows.document.name,
            language=language,
            text=text,
            extent=extent,
            tokens=tokens,
            status=status,
            closed=closed,
            accepted=_accepted(seat, rows.relations, text, (*suggestions, *candidates)),
            implicit=_implicit(extent, rows.relations),
            suggestions=suggestions,
            candidates=candidates,
            # Talk rejects a connective whole, even if it reaches into another sentence.
            rejected=frozenset(
                _part_at(seat, row.signal, text) for row in rows.decisions if row.verdict == REJECTED
            ),
            alone=frozenset(
                parse_span(row.signal)
                for row in rows.decisions
                if row.verdict == NO_COUNTERPART and row.against_id == seat.facing_id
            ),
            chances={(row.start, row.end): row.chance for row in rows.chances},
            listed=self._listed[language],
            lexicon=self._lexicons[language],
            affixes=affixes,
        )

    def _colon_marks(
        self, seat: Seat, language: str, text: str, sentences: Sequence[Sentence]
    ) -> Iterator[Mark]:
        for sentence in sentences:
            for colon in joining_colons(text, sentence.extent, sentence.tokens):
                if overlaps((colon,), (seat.place[1:],)):
                    yield self._colon(language).changed(side=seat.number, span=(colon,))

    def _colon(self, language: str) -> Mark:
        """What is proposed for any colon in that language."""
        if language not in self._colons:
            scheme = load_scheme(self._connection)
            wording = Wording.of_colon(language)
            verdicts = verdict_counts(self._connection, [wording.source]).get(wording, Verdicts())
            self._colons[language] = Mark(
                side=0,
                span=(),
                state=State.SUGGESTED,
                type=ALTLEX,
                sense=scheme.nearest(scheme.colon_sense),
                confidence=verdicts.applied_to(colon_chance(language)),
                origin=COLON,
                wording=wording,
                estimate=colon_chance(language),
            )
        return self._colons[language]


def _within(tokens: Sequence[Sequence[int]], extent: Piece) -> Span:
    low, high = extent
    return tuple([(start, end) for start, end in tokens if low <= start and end <= high])


def _near_misses(chances: Sequence[Row[Any]]) -> dict[Piece, NearMiss]:
    found = {}
    for row in chances:
        if row.near_miss:
            words, kind, confidence, ranking = row.near_miss
            found[row.start, row.end] = NearMiss(words, kind, confidence, tuple(map(tuple, ranking)))
    return found


def _suggestions(seat: Seat, rows: Sequence[Row[Any]], text: str) -> Iterator[Mark]:
    for row, span in _connectives(seat, rows, text):
        ranking = tuple(map(tuple, row.ranking))
        yield _stored_mark(
            seat, row, span, State.SUGGESTED, ranking=ranking, confidence=row.confidence, suggestion_id=row.id
        )


def _accepted(seat: Seat, rows: Sequence[Row[Any]], text: str, proposals: Sequence[Mark]) -> tuple[Mark, ...]:
    """One mark for each accepted span, with the model's senses if it made a proposal there."""
    marks: dict[Span, Mark] = {}
    for row, span in _connectives(seat, rows, text):
        if span not in marks:
            marks[span] = _stored_mark(
                seat,
                row,
                span,
                State.ACCEPTED,
                confirmed=bool(row.senses),
                ranking=_ranking_at(span, proposals),
                relation_id=row.id,
                unsure=row.unsure,
            )
    return tuple(marks.values())


def _ranking_at(span: Span, proposals: Sequence[Mark]) -> Ranking:
    for mark in proposals:
        if mark.ranking and mark.origin != LEXICON and overlaps(mark.span, span):
            return mark.ranking
    return ()


def _stored_mark(seat: Seat, row: Row[Any], span: Span, state: State, **more: Any) -> Mark:
    """Returns a mark with the columns that relations and suggestions both have, and with `more`."""
    senses = row.senses
    return Mark(
        side=seat.number,
        span=span,
        state=state,
        type=row.type,
        sense=senses[0] if senses else None,
        further_senses=tuple(senses[1:]),
        origin=row.origin,
        arguments=(parse_span(row.arg1), parse_span(row.arg2)),
        note=row.note,
        **more,
    )


def _implicit(extent: Piece, rows: Sequence[Row[Any]]) -> dict[Piece, str]:
    senses = {}
    for row in rows:
        if row.type == IMPLICIT and row.senses and row.arg1 and row.arg2:
            later = max(parse_span(row.arg1), parse_span(row.arg2))[0]
            if extent[0] <= later[0] < extent[1]:
                senses[later] = row.senses[0]
    return senses


def _connectives(seat: Seat, rows: Sequence[Row[Any]], text: str) -> Iterator[tuple[Row[Any], Span]]:
    """The rows that are connectives, each with the part of its signal that lies in this side."""
    for row in rows:
        if (row.type is None or row.type in SIGNALLED) and (span := _part_at(seat, row.signal, text)):
            yield row, span


def _part_at(seat: Seat, signal: str, text: str) -> Span:
    return tidy(clipped(parse_span(signal), seat.place[1:]), text)
