"""Loads a whole document for annotating, and its pairs with a translation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, func, select

from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.pairs.candidates import NearMiss, candidates
from discotool.corpus.relations.origins import DISPUTE, IMPORT, State
from discotool.corpus.relations.relation import IMPLICIT, Relation
from discotool.corpus.relations.reviews import reviews_by_sentence
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.bitext import Row
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.sentences import Cue
from discotool.corpus.text.spans import Piece, Span, parse_span, span_text
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    NO_COUNTERPART,
    annotator_names,
    gold_id,
    in_layer,
    to_relation,
    to_reviews,
    to_sentence,
    visible,
)
from discotool.store.lexicon.entries import load_lexicon
from discotool.store.pairs.loading import edited_links, link_edits, to_near_miss
from discotool.store.team.layers import load_work


def load_talk(
    connection: Connection, annotator: int, document_id: int, outline: Outline | None = None
) -> Talk:
    """With `annotator`'s relations. `outline` saves reading text and sentences that are known."""

    def rows(table: Table, *conditions: Any) -> Sequence[Any]:
        query = select(table).where(table.c.document_id == document_id, *conditions)
        return connection.execute(query.order_by(table.c.start, table.c.id)).all()

    document = connection.execute(select(t.documents).where(t.documents.c.id == document_id)).one()
    outline = outline or Outline(document.text, document.language, list(map(to_sentence, rows(t.sentences))))
    lexicon = load_lexicon(connection, document.language)
    near_misses = rows(t.word_chances, t.word_chances.c.near_miss.is_not(None))
    suggestions = (
        Item(
            to_relation(row._mapping),
            State.SUGGESTED,
            row.origin,
            row.id,
            row.source_id,
            ranking=lexicon.ranked(
                span_text(parse_span(row.signal), document.text), tuple(map(tuple, row.ranking))
            ),
            confidence=row.confidence,
        )
        # Imported ones come first, and so win where they overlap the tagger's.
        for row in sorted(rows(t.suggestions, t.suggestions.c.end > 0), key=lambda row: row.origin != IMPORT)
    )
    own = (t.relations.c.document_id == document_id) & in_layer(t.relations, annotator)
    reviews = to_reviews(rows(t.reviews, in_layer(t.reviews, annotator)))
    return Talk(
        document.id,
        document.name,
        outline,
        _in_order(_relations(connection, own)),
        tuple(suggestions),
        _refused(connection, annotator, document_id),
        reviews_by_sentence(outline.sentences, reviews),
        tuple(Cue(row.start, row.end, row.shown, row.hidden) for row in rows(t.cues)),
        tuple(_candidates(outline, near_misses, lexicon)),
        lexicon,
        tuple(_disputes(connection, document_id)) if annotator == gold_id(connection) else (),
    )


def _disputes(connection: Connection, document_id: int) -> Iterator[Item]:
    (work,) = load_work(connection, [document_id])
    for version in (case.fullest for case in work.gold()[1] if not case.gold):
        yield Item(version.relation, State.SUGGESTED, DISPUTE, version.id, version.source_id, version.author)


def _candidates(outline: Outline, rows: Sequence[Any], lexicon: Lexicon) -> Iterator[Item]:
    near_misses: dict[int, dict[Piece, NearMiss]] = defaultdict(dict)
    for row in rows:
        near_misses[outline.sentence_index(row.start)][row.start, row.end] = to_near_miss(row.near_miss)
    for index, sentence in enumerate(outline.sentences):
        for one in candidates(outline.text, sentence.tokens, near_misses[index], lexicon):
            relation = Relation(one.type, one.span)
            yield Item(relation, State.SUGGESTED, one.origin, ranking=one.ranking, confidence=one.confidence)


def after_edit(connection: Connection, annotator: int, talk: Talk, relation_id: int | None) -> Talk:
    """A copy of `talk` in which the edited relation and the decisions are read again."""
    if annotator == gold_id(connection):
        # A copy may have taken the place of an annotator's relation, or settled a dispute.
        return load_talk(connection, annotator, talk.id, talk.outline)
    others = (item for item in talk.relations if item.id != relation_id)
    relations = _in_order([*others, *_relations(connection, t.relations.c.id == relation_id)])
    return replace(talk, relations=relations, refused=_refused(connection, annotator, talk.id))


def _relations(connection: Connection, condition: ColumnElement[bool]) -> list[Item]:
    names = annotator_names(connection)
    return [
        Item(to_relation(r._mapping), State.ACCEPTED, r.origin, r.id, r.source_id, names[r.annotator_id])
        for r in connection.execute(select(t.relations).where(condition, ~t.relations.c.deleted))
    ]


def _in_order(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(sorted(items, key=lambda item: (item.relation.anchor, item.id)))


def _refused(connection: Connection, annotator: int, document_id: int) -> frozenset[Span]:
    c = t.decisions.c
    query = select(c.signal).where(c.document_id == document_id, in_layer(t.decisions, annotator))
    return frozenset(map(parse_span, connection.scalars(query.where(c.verdict != NO_COUNTERPART))))


def pairings(connection: Connection, document_id: int) -> list[tuple[int, int]]:
    """The source and the target of each pairing that the document is in."""
    c = t.pairs.c
    own = ((c.source_id == document_id) & c.target_id.is_not(None)) | (c.target_id == document_id)
    query = select(c.source_id, c.target_id).where(own, visible(t.pairs)).distinct()
    return [(source, target) for source, target in connection.execute(query)]


def paired_rows(connection: Connection, annotator: int, source_id: int, target_id: int) -> list[Row]:
    own = (t.pairs.c.source_id == source_id) & (t.pairs.c.target_id == target_id) & visible(t.pairs)
    rows = connection.execute(select(t.pairs, t.links.c.links).outerjoin(t.links).where(own)).all()
    edits = link_edits(connection, annotator, [row.id for row in rows])
    return [
        Row(
            ((row.source_start, row.source_end), (row.target_start, row.target_end)),
            row.id,
            edited_links(row.links, edits[row.id]),
        )
        for row in rows
    ]


def inserted_counts(connection: Connection, language: str) -> Counter[tuple[str, str]]:
    """How often each inserted connective, or "" for none, goes with each sense."""
    c = t.relations.c
    keys = (
        func.coalesce(func.json_extract(c.extras, "$.inserted[0]"), ""),
        func.json_extract(c.senses, "$[0]"),
    )
    documents = select(t.documents.c.id).where(t.documents.c.language == language, visible(t.documents))
    query = select(*keys, func.count()).where(c.type == IMPLICIT, ~c.deleted, c.document_id.in_(documents))
    return Counter(
        {(word, sense): n for word, sense, n in connection.execute(query.group_by(*keys)) if sense}
    )
