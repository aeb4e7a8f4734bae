"""Reads how connectives were labelled, from the marks of the pairs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from discotool.corpus.lexicon.usage import LabelledCase, Precedents
from discotool.corpus.relations.concordance import Line
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import reviews_by_sentence
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Span, parse_span, span_text
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    in_shown_pair,
    rows_at,
    sentences_at,
    shown_documents,
    to_relation,
    to_review,
)
from discotool.store.documents.documents import texts
from discotool.store.lexicon.entries import load_lexicon
from discotool.store.lexicon.variants import mark_is_in, marks_of

_d, _m = t.documents.c, t.marks.c
_LABELLED = _m.relation_id.is_not(None)


def labelled(connection: Connection, annotator: int, document_id: int) -> tuple[str, list[Relation]]:
    """Returns a document's text and its connectives."""
    text = texts(connection, [document_id])[document_id]
    rows = rows_at(connection, t.relations, (document_id, 0, len(text)), annotator)
    relations = (to_relation(row._mapping) for row in rows)
    return text, [relation for relation in relations if relation.is_connective]


def curated(connection: Connection, annotator: int, document_id: int) -> tuple[str, list[Sentence]]:
    """Returns a document's text and its curated sentences."""
    text = texts(connection, [document_id])[document_id]
    place = document_id, 0, len(text)
    sentences = sentences_at(connection, place)
    reviews = reviews_by_sentence(sentences, map(to_review, rows_at(connection, t.reviews, place, annotator)))
    with_reviews = zip(sentences, reviews, strict=True)
    return text, [sentence for sentence, review in with_reviews if review.status.curated]


def suggested(connection: Connection, language: str) -> list[tuple[str, int]]:
    """The words of the undecided proposals that are not tentative, with their counts."""
    open_ = ~_LABELLED, ~_m.tentative, _m.document_id.in_(_documents(language))
    places = select(_m.text, _m.document_id, _m.signal).where(*open_).distinct().subquery().c
    query = select(func.min(places.document_id), places.signal, func.count()).group_by(places.text)
    return [(words, count) for words, (count,) in _spelled(connection, query)]


def translations(connection: Connection, language: str) -> Iterator[tuple[str, str, str, int]]:
    """Rows of a key, another language, its counterpart there, and how often both were accepted."""
    other = t.marks.alias().c
    facing = other.pair_id == _m.pair_id, other.number == _m.number, other.document_id != _m.document_id
    query = (
        select(func.min(other.document_id), other.signal, _m.text, _d.language, func.count())
        .where(*facing, _LABELLED, other.relation_id.is_not(None), _d.id == other.document_id)
        # The sum keeps SQLite from trying every document of the language for each mark.
        .where((_m.document_id + 0).in_(_documents(language)), in_shown_pair(_m.pair_id))
        .group_by(_m.text, _d.language, other.text)
    )
    return ((key, tag, words, count) for words, (key, tag, count) in _spelled(connection, query))


def precedents(
    connection: Connection, language: str, words: str, without: int | None, most: int
) -> Precedents:
    """How a connective was labelled elsewhere, in any of its spellings.

    Examples come latest first, each sense once before any twice.
    """
    labelled = select(
        func.min(_m.pair_id).label("pair_id"), _m.document_id, _m.relation_id, _m.sense, _m.signal
    )
    is_same = marks_of(load_lexicon(connection, language), words) & mark_is_in(language)
    labelled = labelled.where(_LABELLED, is_same, _m.relation_id != (without or 0))
    rows = labelled.where(in_shown_pair(_m.pair_id)).group_by(_m.relation_id).subquery().c
    turn = func.row_number().over(partition_by=rows.sense, order_by=rows.relation_id.desc()).label("turn")
    count = func.count().over(partition_by=rows.sense).label("uses")
    ranked = select(*rows, turn, count).subquery()
    query = select(ranked).where(ranked.c.turn <= most).order_by(ranked.c.turn, ranked.c.uses.desc())
    found = connection.execute(query).all()
    cases = [
        LabelledCase(
            row.pair_id,
            row.document_id,
            row.relation_id,
            row.sense,
            _line(connection, language, row.document_id, parse_span(row.signal)),
        )
        for row in found[:most]
    ]
    return Precedents(Counter({row.sense: row.uses for row in found}), cases)


def _line(connection: Connection, language: str, document_id: int, span: Span) -> Line:
    sentences = sentences_at(connection, (document_id, span[0][0], span[-1][1]))
    start, end = (sentences[0].start, sentences[-1].end) if sentences else (span[0][0], span[-1][1])
    text = connection.scalar(select(func.substr(_d.text, start + 1, end - start)).where(_d.id == document_id))
    return Line(language, text or "", start, span)


def _documents(language: str) -> Any:
    return shown_documents().where(_d.language == language)


def _spelled(connection: Connection, query: Any) -> Iterator[tuple[str, Sequence[Any]]]:
    """The marks have no spaces, so each row starts with one place to read its words at."""
    rows = connection.execute(query).all()
    by_id = texts(connection, {row[0] for row in rows})
    return ((span_text(parse_span(row[1]), by_id[row[0]]), row[2:]) for row in rows)
