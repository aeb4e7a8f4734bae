"""Reads the lexicon, and finds the pairs that a change to it affects."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import astuple, fields
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, select

from discotool.corpus.lexicon.entries import NO_LEXICON, Entry, Lexicon
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among_given

_c = t.lexicon.c
_NAMES = [field.name for field in fields(Entry)]
_ROWS = select(_c.language, *(_c[name] for name in _NAMES)).where(among_given(_c.language)).order_by(_c.id)
# Between an entry's senses. No sense holds it.
_AND = "|"


def load_lexicons(connection: Connection, languages: Collection[str]) -> dict[str, Lexicon]:
    rows = defaultdict(list)
    for row in connection.execute(_ROWS, {"ids": json.dumps(list(languages))}).all():
        rows[row.language].append(row)
    return {tag: _lexicon(tuple(rows[tag])) if rows[tag] else NO_LEXICON for tag in languages}


def load_lexicon(connection: Connection, language: str) -> Lexicon:
    return load_lexicons(connection, [language])[language]


def row_ids(connection: Connection, language: str) -> dict[str, int]:
    """By the entry's key."""
    return dict(connection.execute(select(_c.key, _c.id).where(_c.language == language)).all())


def entry_fields(language: str, entry: Entry) -> Fields:
    columns = dict(zip(_NAMES, astuple(entry), strict=True))
    return columns | {"language": language, "key": entry.key, "senses": _AND.join(entry.senses)}


def changed_keys(changes: Iterable[tuple[Fields | None, Fields | None]]) -> dict[str, set[str] | None]:
    """By language, the keys of the rows that a step deleted or inserted. An edit does both.

    None where the entries of a lexicon file differ, since those may stand in any sentence.
    """
    keys: dict[str, set[str]] = defaultdict(set)
    proposed: set[tuple[str, ...]] = set()
    for row in (row for change in changes for row in change if row):
        keys[row["language"]].add(row["key"])
        if row["word"] and not row["never"]:
            proposed ^= {(row["language"], row["key"], row["senses"])}
    refilled = {language for language, _, _ in proposed}
    return {language: None if language in refilled else changed for language, changed in keys.items()}


@lru_cache(maxsize=16)
def _lexicon(rows: tuple[Any, ...]) -> Lexicon:
    return Lexicon(
        Entry(
            text=row.text,
            word=row.word,
            category=row.category,
            senses=tuple(filter(None, row.senses.split(_AND))),
            never=row.never,
            default_sense=row.default_sense,
        )
        for row in rows
    )
