"""Loads a whole document for annotating, and its pairs with a translation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from discotool.corpus.relations.origins import DISPUTE, IMPORT, State
from discotool.corpus.relations.relation import IMPLICIT
from discotool.corpus.relations.reviews import reviews_by_sentence
from discotool.corpus.talks.suggestions import open_suggestions
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.bitext import Row
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.sentences import Cue
from discotool.corpus.text.spans import Span, parse_span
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
from discotool.store.pairs.loading import load_rows
from discotool.store.talks.marks import TalkMarks
from discotool.store.team.layers import load_annotations

_DOCUMENT = select(t.documents.c.text, t.documents.c.language).filter_by(id=bindparam("id"))
_NAME = select(t.documents.c.name).filter_by(id=bindparam("id"))
_SENTENCES, _SUGGESTIONS, _REVIEWS, _CUES = (
    select(table).filter_by(document_id=bindparam("id")).order_by(table.c.start, table.c.id)
    for table in (t.sentences, t.suggestions, t.reviews, t.cues)
)
_IMPORTED = _SUGGESTIONS.where(t.suggestions.c.origin == IMPORT)
_OWN_REVIEWS = _REVIEWS.where(in_layer(t.reviews, bindparam("annotator")))
_REFUSED = select(t.decisions.c.signal).where(
    t.decisions.c.document_id == bindparam("id"),
    in_layer(t.decisions, bindparam("annotator")),
    t.decisions.c.verdict != NO_COUNTERPART,
)


def load_outline(connection: Connection, document_id: int) -> Outline:
    document = connection.execute(_DOCUMENT, {"id": document_id}).one()
    sentences = list(map(to_sentence, connection.execute(_SENTENCES, {"id": document_id}).all()))
    return Outline(document.text, document.language, sentences)


def load_talk(
    connection: Connection, annotator: int, document_id: int, outline: Outline | None = None
) -> Talk:
    """Loads a document with `annotator`'s relations. Pass its `outline` if that is known, to save time."""
    talk = load_bare_talk(connection, annotator, document_id, outline)
    in_document = (t.relations.c.document_id == document_id) & in_layer(t.relations, annotator)
    reviews = connection.execute(_OWN_REVIEWS, {"id": document_id, "annotator": annotator}).all()
    return replace(
        talk,
        relations=_in_order(_relations(connection, in_document)),
        sentence_reviews=reviews_by_sentence(talk.outline.sentences, to_reviews(reviews)),
        disputes=tuple(_disputes(connection, document_id)) if annotator == gold_id(connection) else (),
    )


def load_bare_talk(
    connection: Connection, annotator: int, document_id: int, outline: Outline | None = None
) -> Talk:
    """Loads a document without any relations or reviews, for a caller that has those already."""
    wanted = {"id": document_id}
    return Talk(
        id=document_id,
        name=connection.execute(_NAME, wanted).scalar_one(),
        outline=outline or load_outline(connection, document_id),
        relations=(),
        imported=tuple(
            Item(to_relation(row._mapping), State.SUGGESTED, IMPORT, id=row.id, source_id=row.source_id)
            for row in connection.execute(_IMPORTED, wanted).all()
            # A correction may have removed all its words.
            if row.end > 0
        ),
        refused=_refused(connection, annotator, document_id),
        sentence_reviews=(),
        cues=tuple(
            Cue(row.start, row.end, row.shown, row.hidden) for row in connection.execute(_CUES, wanted)
        ),
    )


def load_suggestions(connection: Connection, annotator: int, talk: Talk) -> list[Item]:
    """Returns all that is proposed in the talk, but for gaps and guessed arguments."""
    return open_suggestions(talk, TalkMarks(connection, annotator, [talk.id]).marks(talk.id))


def after_edit(connection: Connection, annotator: int, talk: Talk, relation_id: int | None) -> Talk:
    """Returns a copy of `talk` in which the edited relation and the decisions are read again."""
    if annotator == gold_id(connection):
        # A copy may have taken the place of an annotator's relation, or settled a dispute.
        return load_talk(connection, annotator, talk.id, talk.outline)
    others = (item for item in talk.relations if item.id != relation_id)
    relations = _in_order([*others, *_relations(connection, t.relations.c.id == relation_id)])
    return replace(talk, relations=relations, refused=_refused(connection, annotator, talk.id))


def _disputes(connection: Connection, document_id: int) -> Iterator[Item]:
    (annotations,) = load_annotations(connection, [document_id])
    for version in (case.fullest for case in annotations.gold()[1] if not case.gold):
        yield Item(
            version.relation,
            State.SUGGESTED,
            DISPUTE,
            id=version.id,
            source_id=version.source_id,
            author=version.author,
        )


def _relations(connection: Connection, condition: ColumnElement[bool]) -> list[Item]:
    names = annotator_names(connection)
    return [
        Item(
            to_relation(row._mapping),
            State.ACCEPTED,
            row.origin,
            id=row.id,
            source_id=row.source_id,
            author=names[row.annotator_id],
            uuid=row.uuid,
        )
        for row in connection.execute(select(t.relations).where(condition, ~t.relations.c.deleted))
    ]


def _in_order(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(sorted(items, key=lambda item: (item.relation.anchor, item.id)))


def _refused(connection: Connection, annotator: int, document_id: int) -> frozenset[Span]:
    signals = connection.scalars(_REFUSED, {"id": document_id, "annotator": annotator})
    return frozenset(map(parse_span, signals))


def pairings(connection: Connection, document_id: int) -> list[tuple[int, int]]:
    """The source and the target of each pairing that the document is in."""
    c = t.pairs.c
    wanted = ((c.source_id == document_id) & c.target_id.is_not(None)) | (c.target_id == document_id)
    query = select(c.source_id, c.target_id).where(wanted, visible(t.pairs)).distinct()
    return [(source, target) for source, target in connection.execute(query)]


def paired_rows(connection: Connection, annotator: int, source_id: int, target_id: int) -> list[Row]:
    query = select(t.pairs.c.id).filter_by(source_id=source_id, target_id=target_id)
    return load_rows(connection, annotator, (source_id, target_id), list(connection.scalars(query)))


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
