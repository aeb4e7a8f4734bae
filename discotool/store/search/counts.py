"""Counts over the whole project."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, func, select, true

from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import parse_span
from discotool.corpus.text.spelling import lower_case
from discotool.store.core import tables as t
from discotool.store.core.rows import among, in_layer, shown_documents, visible

_SHOWN = shown_documents()
_RELATIONS = t.relations.c.document_id.in_(_SHOWN) & ~t.relations.c.deleted


def sizes(connection: Connection, annotator: int, within: Collection[int] | None = None) -> dict[str, int]:
    """Counts the documents, sentences, pairs and open suggestions in the documents `within`, or in all."""
    shown = _SHOWN if within is None else _SHOWN.where(among(t.documents.c.id, within))
    p = t.pairs.c
    near = true() if within is None else among(p.source_id, within) | among(p.target_id, within)
    conditions = {
        t.documents: t.documents.c.id.in_(shown),
        t.sentences: t.sentences.c.document_id.in_(shown),
        t.pairs: visible(t.pairs) & p.target_id.is_not(None) & near,
        t.suggestions: t.suggestions.c.document_id.in_(shown) & _undecided(annotator),
    }
    return {
        table.name: connection.scalar(select(func.count()).select_from(table).where(condition)) or 0
        for table, condition in conditions.items()
    }


def types_and_senses(
    connection: Connection, layer: str | None = None, within: Collection[int] | None = None
) -> tuple[Counter[str], Counter[str]]:
    """Counts the types and the senses in one annotator's layer, or in all layers together."""
    c = t.relations.c
    types: Counter[str] = Counter()
    senses: Counter[str] = Counter()
    query = select(c.type, c.senses, func.count()).where(_RELATIONS).group_by(c.type, c.senses)
    if within is not None:
        query = query.where(among(c.document_id, within))
    if layer is not None:
        query = query.join(t.annotators).where(t.annotators.c.name == layer)
    for kind, its_senses, count in connection.execute(query):
        types[kind or "unknown"] += count
        senses.update(dict.fromkeys(its_senses, count))
    return types, senses


def signal_pieces(connection: Connection, language: str) -> Counter[str]:
    """Counts the accepted connectives' pieces by their text, without AltLex and the test split."""
    r, d = t.relations.c, t.documents.c
    covered = func.substr(d.text, r.start + 1, r.end - r.start)
    query = select(r.signal, r.start, covered).join(t.documents).where(_RELATIONS, r.signal != "")
    query = query.where(_is_explicit(r.type))
    return Counter(
        lower_case(text[first - start : end - start].strip(), language)
        for signal, start, text in connection.execute(query.where(d.language == language, d.split != "test"))
        for first, end in parse_span(signal)
    )


def found_pieces(connection: Connection, language: str) -> Counter[str]:
    """Counts the pieces of the tagger's open suggestions by their text, without AltLex and tentative ones."""
    m, d = t.marks.c, t.documents.c
    documents = _SHOWN.where(d.language == language, d.split != "test")
    open_ = m.suggestion_id.is_not(None), m.origin != IMPORT, ~m.tentative, m.document_id.in_(documents)
    places = (
        select(m.text, m.document_id, m.signal).where(*open_, _is_explicit(m.type)).distinct().subquery().c
    )
    # The marks have no spaces, so one place of each is read in its text.
    query = select(func.min(places.document_id).label("document_id"), places.signal, func.count()).group_by(
        places.text
    )
    rows = connection.execute(query).all()
    texts = select(d.id, d.text).where(among(d.id, {row.document_id for row in rows}))
    by_id, found = dict(connection.execute(texts).all()), Counter[str]()
    for document_id, signal, count in rows:
        for start, end in parse_span(signal):
            found[" ".join(lower_case(by_id[document_id][start:end], language).split())] += count
    return found


def _is_explicit(kind: ColumnElement[Any]) -> ColumnElement[bool]:
    """Connectives from DISRPT files have no type."""
    return func.coalesce(kind, EXPLICIT) == EXPLICIT


def training_sentences(
    connection: Connection, language: str, statuses: Sequence[Status], since: float
) -> tuple[int, int]:
    """Counts the sentences with one of `statuses` outside the test split, and those changed after `since`."""
    r, d = t.reviews.c, t.documents.c
    documents = _SHOWN.where(d.language == language, d.split != "test")
    wanted = r.document_id.in_(documents) & r.status.in_(statuses)
    places = select(func.max(r.changed).label("changed")).where(wanted).group_by(r.document_id, r.start)
    changed = places.subquery().c.changed
    total, new = connection.execute(select(func.count(changed), func.count().filter(changed > since))).one()
    return total, new


def unread_sentences(connection: Connection, document_ids: Collection[int]) -> int:
    """Counts the unseen sentences that the current model has not read."""
    c = t.pairs.c
    is_theirs = among(c.source_id, document_ids) | among(c.target_id, document_ids)
    query = select(func.count()).select_from(t.pairs).where(is_theirs, c.stale, c.status == Status.UNSEEN)
    return connection.scalar(query.where(visible(t.pairs))) or 0


def _undecided(annotator: int) -> Any:
    """Selects the suggestions that stand. The marks have every connective that does."""
    s = t.suggestions.c

    def none_in(table: Any, *conditions: Any) -> Any:
        c = table.c
        near = (c.document_id == s.document_id) & (c.start < s.end) & (c.end > s.start)
        return ~exists().where(near, in_layer(table, annotator), *conditions)

    r = t.relations.c
    is_accepted = ~r.deleted, r.source_id == s.source_id, r.source_line == s.source_line
    without_signal = (s.signal == "") & (s.end > 0) & none_in(t.reviews) & none_in(t.relations, *is_accepted)
    marked = select(t.marks.c.suggestion_id).where(t.marks.c.suggestion_id.is_not(None))
    return s.id.in_(marked) | without_signal
