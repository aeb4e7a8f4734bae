"""Loads the sides of pairs as they are stored. `corpus` decides which of their proposals stand."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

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
from discotool.store.core.rows import NO_COUNTERPART, REJECTED, among_given, named, rows_over, to_reviews
from discotool.store.core.settings import BLIND, listed_key, load_scheme, settings_among
from discotool.store.lexicon.entries import load_lexicons
from discotool.store.pairs.affixes import affixes_key
from discotool.store.pairs.wordings import verdict_counts

_MARK = "id", "type", "signal", "senses", "origin", "arg1", "arg2", "note", "unsure"
_SENTENCE = "start", "end", "tokens"
_d = t.documents.c
_DOCUMENTS = select(_d.id, _d.name, _d.language, _d.text).where(among_given(_d.id))


class Seat(NamedTuple):
    """Where a side lies, and what it faces."""

    place: Place
    # 0 for the source, and 1 for the target.
    number: int
    facing_id: int | None


class SideWords(NamedTuple):
    language: str
    # The whole document.
    text: str
    tokens: Span


class _Rows(NamedTuple):
    """The rows that overlap one side."""

    sentences: list[Any]
    relations: list[Any]
    suggestions: list[Any]
    decisions: list[Any]
    reviews: list[Any]
    chances: list[Any]


def load_sides(connection: Connection, annotator: int, seats: Sequence[Seat]) -> list[Side]:
    places = [seat.place for seat in seats]
    documents = _documents(connection, places)
    sentences = rows_over(connection, t.sentences, _SENTENCE, places)
    relations = rows_over(connection, t.relations, _MARK, places, annotator)
    suggestions = rows_over(connection, t.suggestions, (*_MARK, "ranking", "confidence"), places)
    decisions = rows_over(connection, t.decisions, ("signal", "verdict", "against_id"), places, annotator)
    reviews = rows_over(connection, t.reviews, ("start", "end", "status", "covers"), places, annotator)
    chances = rows_over(connection, t.word_chances, ("start", "end", "chance", "near_miss"), places)
    reader = _SideReader(connection, {document.language for document in documents.values()})
    found = map(_Rows._make, zip(sentences, relations, suggestions, decisions, reviews, chances, strict=True))
    return [
        reader.side(seat, documents[seat.place[0]], rows) for seat, rows in zip(seats, found, strict=True)
    ]


def load_words(connection: Connection, places: Sequence[Place]) -> list[SideWords]:
    """Returns only the words of the sides at `places`, which takes a fraction of the time."""
    documents = _documents(connection, places)
    sentences = rows_over(connection, t.sentences, _SENTENCE, places)
    found = []
    for (document_id, start, end), rows in zip(places, sentences, strict=True):
        document = documents[document_id]
        found.append(SideWords(document.language, document.text, _tokens(_sentences(rows, (start, end)))))
    return found


def _documents(connection: Connection, places: Sequence[Place]) -> dict[int, Any]:
    wanted = {"ids": json.dumps(list({document_id for document_id, _, _ in places}))}
    return {row.id: row for row in named(connection.execute(_DOCUMENTS, wanted))}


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

    def side(self, seat: Seat, document: Any, rows: _Rows) -> Side:
        language = document.language
        text = document.text
        affixes = self._affixes[language]
        lexicon = self._lexicons[language]
        extent = seat.place[1:]
        sentences = _sentences(rows.sentences, extent)
        tokens = _tokens(sentences)
        suggestions = _suggestions(seat, rows.suggestions, text)
        candidates: list[Mark] = []
        if not self._is_blind:
            suggestions += self._colon_marks(seat, language, text, sentences)
            candidates += near_miss_marks(seat.number, tokens, _near_misses(rows.chances))
            if affixes:
                candidates = [mark.changed(span=affixes.narrowed(mark.span, text)) for mark in candidates]
            for sentence in sentences:
                candidates += lexicon_marks(seat.number, text, sentence.tokens, lexicon)
        rejected = []
        alone = []
        for row in rows.decisions:
            if row.verdict == REJECTED:
                # Talk rejects a connective whole, even if it reaches into another sentence.
                rejected.append(_part_at(seat, row.signal, text))
            elif row.verdict == NO_COUNTERPART and row.against_id == seat.facing_id:
                alone.append(parse_span(row.signal))
        relations = sorted(rows.relations)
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
            document_id=document.id,
            document_name=document.name,
            language=language,
            text=text,
            extent=extent,
            tokens=tokens,
            status=status,
            closed=closed,
            accepted=_accepted(seat, relations, text, suggestions + candidates),
            implicit=_implicit(extent, relations),
            suggestions=tuple(suggestions),
            candidates=tuple(candidates),
            rejected=frozenset(rejected),
            alone=frozenset(alone),
            chances={(row.start, row.end): row.chance for row in rows.chances},
            listed=self._listed[language],
            lexicon=lexicon,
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


def _sentences(rows: Sequence[Any], extent: Piece) -> list[Sentence]:
    """Returns the sentences in order, each with those of its words that lie within `extent`."""
    low, high = extent
    sentences = []
    for row in sorted(rows):
        tokens = tuple(map(tuple, row.tokens))
        if tokens and (tokens[0][0] < low or high < tokens[-1][1]):
            tokens = tuple((start, end) for start, end in tokens if low <= start and end <= high)
        sentences.append(Sentence(row.start, row.end, tokens))
    return sentences


def _tokens(sentences: Sequence[Sentence]) -> Span:
    tokens: Span = ()
    for sentence in sentences:
        tokens += sentence.tokens
    return tokens


def _near_misses(chances: Sequence[Any]) -> dict[Piece, NearMiss]:
    found = {}
    for row in chances:
        if row.near_miss:
            words, kind, confidence, ranking = row.near_miss
            found[row.start, row.end] = NearMiss(words, kind, confidence, tuple(map(tuple, ranking)))
    return found


def _suggestions(seat: Seat, rows: Sequence[Any], text: str) -> list[Mark]:
    marks = []
    for row, span in _connectives(seat, sorted(rows), text):
        ranking = tuple(map(tuple, row.ranking))
        mark = _stored_mark(
            seat, row, span, State.SUGGESTED, ranking=ranking, confidence=row.confidence, suggestion_id=row.id
        )
        marks.append(mark)
    return marks


def _accepted(seat: Seat, rows: Sequence[Any], text: str, proposals: Sequence[Mark]) -> tuple[Mark, ...]:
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


def _stored_mark(seat: Seat, row: Any, span: Span, state: State, **more: Any) -> Mark:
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


def _implicit(extent: Piece, rows: Sequence[Any]) -> dict[Piece, str]:
    senses = {}
    for row in rows:
        if row.type == IMPLICIT and row.senses and row.arg1 and row.arg2:
            later = max(parse_span(row.arg1), parse_span(row.arg2))[0]
            if extent[0] <= later[0] < extent[1]:
                senses[later] = row.senses[0]
    return senses


def _connectives(seat: Seat, rows: Sequence[Any], text: str) -> Iterator[tuple[Any, Span]]:
    """The rows that are connectives, each with the part of its signal that lies in this side."""
    for row in rows:
        if (row.type is None or row.type in SIGNALLED) and (span := _part_at(seat, row.signal, text)):
            yield row, span


def _part_at(seat: Seat, signal: str, text: str) -> Span:
    return tidy(clipped(parse_span(signal), seat.place[1:]), text)
