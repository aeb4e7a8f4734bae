"""Finds words, relations and proposals, a stretch of the project at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Table, bindparam, func, select

from discotool.corpus.relations.concordance import SUGGESTED, Hit, Query
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import falls_under
from discotool.corpus.text.keywords import Keyword, SearchCopy
from discotool.corpus.text.spans import Piece, overlaps, parse_span
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.text.variants import plain_key
from discotool.corpus.validation.languages import habits_of
from discotool.store.core import tables as t
from discotool.store.core.rows import among, in_shown_pair, named, rows_over, under, visible
from discotool.store.documents.documents import texts
from discotool.store.documents.search_copies import search_copies
from discotool.store.lexicon.variants import Connective
from discotool.store.pairs.loading import pairs_at

_d, _m, _r = t.documents.c, t.marks.c, t.relations.c
_RELATION = _r.id, _r.annotator_id, _r.type, _r.senses, _r.origin, _r.signal, _r.arg1, _r.arg2
_PROPOSAL = _m.document_id, _m.signal, _m.type, _m.sense, _m.origin, _m.suggestion_id, _m.tentative
_LABELS_OF = (
    select(_m.document_id, _m.signal)
    .join(t.documents, _d.id == _m.document_id)
    .where(_m.relation_id.is_not(None), _m.plain == bindparam("plain"), _m.text == bindparam("key"))
    .where(_d.language == bindparam("language"))
)
# Sized so that a stretch keeps the project from the curator for some milliseconds only.
_DOCUMENTS, _ROWS = 40, 4000

# Searches one stretch. Each is called in a transaction of its own.
SearchStep = Callable[[Connection], list[Hit]]


class Search:
    def __init__(self, connection: Connection, annotator: int, query: Query) -> None:
        self._annotator, self._query = annotator, query
        shown = select(_d.id, _d.language).where(visible(t.documents)).order_by(_d.id)
        if query.language:
            shown = shown.where(_d.language == query.language)
        # By the id of each document to search.
        self._languages = dict(connection.execute(shown).all())
        languages = set(self._languages.values()) if query.text.strip("* ") else set()
        self._keywords = {language: Keyword(query.text, language) for language in languages}
        self._labelled_parts = _labelled_parts(connection, query.text, languages)
        self._connective = Connective(connection, query.connective) if query.connective.strip() else None
        self._last = {
            table: connection.scalar(select(func.max(table.c.id))) or 0 for table in (t.relations, t.pairs)
        }

    def steps(self) -> list[SearchStep]:
        """Accepted relations come before proposals."""
        if not self._query.wants_annotations:
            ids = list(self._languages)
            starts = range(0, len(ids), _DOCUMENTS)
            return [self._step(self._words, ids[n : n + _DOCUMENTS]) for n in starts]
        sources: list[tuple[Table, Any]] = []
        if self._query.annotator != SUGGESTED:
            sources.append((t.relations, self._relations))
        if self._query.annotator in ("", SUGGESTED):
            sources.append((t.pairs, self._proposals))
        return [
            self._step(find, (first, first + _ROWS - 1))
            for table, find in sources
            for first in range(1, self._last[table] + 1, _ROWS)
        ]

    def _step(self, find: Callable[[Connection, Any], Iterator[Hit]], stretch: Any) -> SearchStep:
        def step(connection: Connection) -> list[Hit]:
            hits = [hit for hit in find(connection, stretch) if hit.document_id in self._languages]
            hits.sort(key=lambda hit: hit[:2])
            if self._keywords and self._query.wants_annotations:
                hits = list(self._beside_the_words(connection, hits))
            if self._query.status:
                found = statuses(connection, self._annotator, hits)
                hits = [hit for hit, status in zip(hits, found, strict=True) if status == self._query.status]
            return hits

        return step

    def _words(self, connection: Connection, ids: Sequence[int]) -> Iterator[Hit]:
        for id_, keyword, copy in self._searched(connection, ids):
            pieces: Iterable[Piece] = keyword.places(copy)
            if id_ in self._labelled_parts:
                pieces = {*pieces, *self._labelled_parts[id_]}
            yield from (Hit(id_, (piece,)) for piece in pieces)

    def _searched(
        self, connection: Connection, ids: Collection[int]
    ) -> Iterator[tuple[int, Keyword, SearchCopy]]:
        """Yields those of the documents that may have the words, each with what searches it."""
        for language, keyword in self._keywords.items():
            in_language = [id_ for id_ in ids if self._languages[id_] == language]
            if in_language:
                for id_, copy in search_copies(connection, in_language, keyword.needle).items():
                    yield id_, keyword, copy

    def _relations(self, connection: Connection, ids: Piece) -> Iterator[Hit]:
        wanted = self._query
        connective = self._connective
        query = select(_r.document_id, *_RELATION).where(_r.id.between(*ids), ~_r.deleted)
        if wanted.type:
            query = query.where(_r.type == wanted.type)
        if wanted.annotator:
            query = query.join(t.annotators).where(t.annotators.c.name == wanted.annotator)
        if wanted.sense:
            senses = func.json_each(_r.senses).table_valued("value")
            query = query.where(select(senses).where(under(senses.c.value, wanted.sense)).exists())
        rows = named(connection.execute(query.where(_r.signal != "") if connective else query))
        by_id = texts(connection, {row.document_id for row in rows}) if connective else {}
        for row in rows:
            if not connective or connective.is_at(row.document_id, row.signal, by_id[row.document_id]):
                yield _relation_hit(row, wanted.sense)

    def _proposals(self, connection: Connection, pair_ids: Piece) -> Iterator[Hit]:
        wanted = self._query
        query = select(*_PROPOSAL).where(_m.pair_id.between(*pair_ids), _m.relation_id.is_(None))
        query = query.where(in_shown_pair(_m.pair_id))
        if self._connective:
            query = query.where(self._connective.marks)
        for value, condition in (
            (wanted.type, _m.type == wanted.type),
            (wanted.sense, under(_m.sense, wanted.sense)),
        ):
            query = query.where(condition) if value else query
        return map(_proposal_hit, named(connection.execute(query)))

    def _beside_the_words(self, connection: Connection, hits: list[Hit]) -> Iterator[Hit]:
        ids = {hit.document_id for hit in hits}
        searched = {id_: (keyword, copy) for id_, keyword, copy in self._searched(connection, ids)}
        near = [hit for hit in hits if hit.document_id in searched]
        for hit, extent in zip(near, sentence_extents(connection, near), strict=True):
            keyword, copy = searched[hit.document_id]
            if keyword.occurs_in(copy, extent):
                yield hit


def _labelled_parts(connection: Connection, words: str, languages: Collection[str]) -> dict[int, list[Piece]]:
    """Returns where `words` are a labelled connective, in the languages where that may be an affix."""
    pieces: dict[int, list[Piece]] = defaultdict(list)
    for language in languages:
        if habits_of(language).has_bound_connectives:
            keys = {
                "language": language,
                "plain": plain_key(words, language),
                "key": entry_key(words, language),
            }
            for row in connection.execute(_LABELS_OF, keys).all():
                if len(span := parse_span(row.signal)) == 1:
                    pieces[row.document_id] += span
    return pieces


def statuses(connection: Connection, annotator: int, hits: Sequence[Hit]) -> list[Status]:
    """The status of each hit's sentence: for a relation its author's, else `annotator`'s."""
    found = rows_over(
        connection, t.reviews, ("annotator_id", "lent_to", "status"), [hit.place for hit in hits]
    )
    return [
        next((Status(s) for _, *whose, s in rows if (hit.annotator_id or annotator) in whose), Status.UNSEEN)
        for hit, rows in zip(hits, found, strict=True)
    ]


def sentence_extents(connection: Connection, hits: Sequence[Hit]) -> list[Piece]:
    found = rows_over(connection, t.sentences, ("start", "end"), [hit.place for hit in hits])
    return [
        (
            min([hit.span[0][0], *(row.start for row in rows)]),
            max([hit.span[0][1], *(row.end for row in rows)]),
        )
        for hit, rows in zip(hits, found, strict=True)
    ]


def current(connection: Connection, annotator: int, hits: Sequence[Hit]) -> list[Hit]:
    """Each hit as it is now: the same relation, else the connective at its place, else plain text."""
    wanted = among(_r.id, (h.relation_id for h in hits))
    query = select(_r.document_id, *_RELATION, _r.lent_to).where(wanted, ~_r.deleted)
    known = {row.id: row for row in named(connection.execute(query))}
    places = [hit.place for hit in hits if hit.relation_id not in known]
    marked: dict[int, list[Hit]] = {}
    query = select(*_PROPOSAL, _m.relation_id).where(among(_m.pair_id, pairs_at(connection, places)))
    for row in named(connection.execute(query)):
        mark = _proposal_hit(row)
        if row.relation_id:
            mark = mark._replace(relation_id=row.relation_id, annotator_id=annotator)
        marked.setdefault(row.document_id, []).append(mark)
    result = []
    for hit in hits:
        if stored := known.get(hit.relation_id):
            found = _relation_hit(stored, hit.sense or "")
            found = found._replace(annotator_id=annotator) if stored.lent_to == annotator else found
        else:
            there = (mark for mark in marked.get(hit.document_id, ()) if overlaps(mark.span, hit.span))
            found = next(there, Hit(hit.document_id, hit.span))
        result.append(found._replace(note=hit.note))
    return result


def document_rows(connection: Connection, hits: Sequence[Hit]) -> dict[int, Any]:
    query = select(_d.id, _d.name, _d.language, _d.text).where(among(_d.id, {h.document_id for h in hits}))
    return {row.id: row for row in connection.execute(query).all()}


def _relation_hit(row: Any, wanted: str) -> Hit:
    """Returns the relation as a hit. Of several senses, it shows the one under `wanted`."""
    span = parse_span(row.signal)
    if not span:
        at = Relation(None, arg1=parse_span(row.arg1), arg2=parse_span(row.arg2)).anchor[0]
        span = ((at, at),)
    sense = next((s for s in row.senses if falls_under(s, wanted)), row.senses[0] if row.senses else None)
    return Hit(
        row.document_id,
        span,
        type=row.type,
        sense=sense,
        origin=row.origin,
        relation_id=row.id,
        annotator_id=row.annotator_id,
    )


def _proposal_hit(row: Any) -> Hit:
    return Hit(
        row.document_id,
        parse_span(row.signal),
        type=row.type,
        sense=row.sense,
        origin=row.origin,
        suggestion_id=row.suggestion_id,
        tentative=row.tentative,
    )
