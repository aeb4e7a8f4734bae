"""The words that somebody has accepted or rejected as a connective, whether or not they read the sentence."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Subquery,
    bindparam,
    func,
    literal,
    select,
    union_all,
)

from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Span, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import REJECTED, shown_documents
from discotool.store.core.settings import read_setting, write_setting

# How many of the newest rows the count of new decisions looks at. It is renewed after every key.
_RECENT = 2000
_NO_LIMIT = -1
_NEWEST = select(*(select(func.max(table.c.id)).scalar_subquery() for table in (t.relations, t.decisions)))


class Newest(NamedTuple):
    """The highest ids of the two tables. Their rows have no time."""

    relation: int = 0
    decision: int = 0


class DecidedWords(NamedTuple):
    accepted: set[Span]
    rejected: set[Span]


def newest(connection: Connection) -> Newest:
    return Newest(*(id_ or 0 for id_ in connection.execute(_NEWEST).one()))


def note_learnt(connection: Connection, language: str, through: Newest) -> None:
    write_setting(connection, _key(language), list(through))


def in_document(connection: Connection, document_id: int) -> DecidedWords:
    c = _decided([document_id], by_id=()).c
    found = DecidedWords(set(), set())
    for signal, kept in connection.execute(select(c.signal, c.kept)):
        (found.accepted if kept else found.rejected).add(parse_span(signal))
    return found


def count_sentences(connection: Connection, language: str, whole: Sequence[Status], *, most: int) -> int:
    """Counts the train sentences that have a decided word, and none of the statuses `whole`."""
    return _count(connection, language, whole, Newest(), most) if most else 0


def count_new_sentences(connection: Connection, language: str, whole: Sequence[Status]) -> int:
    """Like `count_sentences`, for the words that were decided since the last retrain."""
    learnt = read_setting(connection, _key(language)) or Newest()
    after = Newest(*(max(then, now - _RECENT) for then, now in zip(learnt, newest(connection), strict=True)))
    return _count(connection, language, whole, after, _NO_LIMIT)


def _key(language: str) -> str:
    return f"decided words learnt {language}"


def _decided(documents: Select[Any] | Sequence[int], by_id: Sequence[str]) -> Subquery:
    """`by_id` names fields of `Newest`. Each is a parameter, and only the rows after that id count."""
    r, d = t.relations.c, t.decisions.c

    def is_wanted(c: Any, field: str) -> ColumnElement[bool]:
        if field not in by_id:
            return c.document_id.in_(documents)
        # The sum makes SQLite find the rows by their ids, and not go through each document.
        return (c.document_id + 0).in_(documents) & (c.id > bindparam(field))

    accepted = select(r.document_id, r.start, r.signal, literal(True).label("kept")).where(
        is_wanted(r, "relation"), ~r.deleted, r.signal != "", r.origin != IMPORT
    )
    # A rejected gap is stored under its two arguments, and so looks like a connective in two pieces.
    rejected = select(d.document_id, d.start, d.signal, literal(False)).where(
        is_wanted(d, "decision"), d.verdict == REJECTED, ~d.signal.contains(";")
    )
    return union_all(accepted, rejected).subquery()


def _count(connection: Connection, language: str, whole: Sequence[Status], after: Newest, most: int) -> int:
    ids = {field: id_ for field, id_ in after._asdict().items() if id_}
    query = _counting(tuple(whole), tuple(ids))
    return connection.scalar(query, {"language": language, "most": most, **ids}) or 0


# Cached, since it runs after every edit, and building it takes longer than running it.
@cache
def _counting(whole: tuple[Status, ...], by_id: tuple[str, ...]) -> Select[Any]:
    r, s, d = t.reviews.c, t.sentences.c, t.documents.c
    words = _decided(shown_documents().where(d.language == bindparam("language"), d.split == "train"), by_id)
    word = words.c

    def at_the_word(column: ColumnElement[Any], c: Any) -> ColumnElement[Any]:
        before = select(column).where(c.document_id == word.document_id, c.start <= word.start)
        return before.order_by(c.start.desc()).limit(1).scalar_subquery()

    is_read = at_the_word((r.end > word.start) & r.status.in_([*whole, Status.DISCARDED]), r)
    unread = select(at_the_word(s.id, s)).select_from(words).where(is_read.is_not(True))
    sentences = unread.distinct().limit(bindparam("most")).subquery()
    return select(func.count()).select_from(sentences)
