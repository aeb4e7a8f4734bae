"""Finds a connective in all its spellings, among the marks and in the texts."""

from collections.abc import Iterable
from functools import cached_property

from sqlalchemy import ColumnElement, Connection, false, or_, select

from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.text.spans import parse_span, span_text
from discotool.corpus.text.variants import plain_key
from discotool.store.core import tables as t
from discotool.store.core.rows import among
from discotool.store.lexicon.entries import load_lexicons

_d, _m = t.documents.c, t.marks.c


class Connective:
    """The connective that some typed words are a spelling of, in each language of the project."""

    def __init__(self, connection: Connection, words: str) -> None:
        self._words = words
        self._languages = dict(connection.execute(select(_d.id, _d.language)).all())
        self._lexicons = load_lexicons(connection, set(self._languages.values()))

    def is_at(self, document_id: int, signal: str, text: str) -> bool:
        """Whether one of its spellings stands at the stored `signal`, in the document with that `text`."""
        if document_id not in self._languages:
            return False
        lexicon = self._lexicons[self._languages[document_id]]
        return lexicon.head(span_text(parse_span(signal), text)).key == lexicon.head(self._words).key

    @cached_property
    def marks(self) -> ColumnElement[bool]:
        """The condition for its marks."""
        by_language = (
            marks_of(lexicon, self._words) & mark_is_in(language)
            for language, lexicon in self._lexicons.items()
        )
        return or_(false(), *by_language)


def marks_of(lexicon: Lexicon, words: str) -> ColumnElement[bool]:
    """Returns the condition that a mark in the lexicon's language is the connective `words`."""
    head = lexicon.head(words)
    own = {entry.key: entry.text for entry in (head, *lexicon.stored_spellings(head))}
    is_plain_variant = among(_m.plain, own) & ~among(_m.text, lexicon.entries)
    # The first condition is for the index.
    plain_keys = {*own, *(plain_key(text, lexicon.language) for text in own.values())}
    return among(_m.plain, plain_keys) & (among(_m.text, own) | is_plain_variant)


def marks_leading_to(keys: Iterable[str]) -> ColumnElement[bool]:
    """Returns the condition that a mark is one of these spellings, or a plain variant of one."""
    keys = list(keys)
    return among(_m.text, keys) | among(_m.plain, keys)


def mark_is_in(language: str) -> ColumnElement[bool]:
    return select(_d.language).where(_d.id == _m.document_id).scalar_subquery() == language
