"""Reads the lexicon, and finds the pairs that a change to it affects."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, select

from discotool.corpus.lexicon.entries import Entry, Lexicon
from discotool.corpus.lexicon.merging import merged
from discotool.corpus.text.spelling import entry_key
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among_given, named

_c = t.lexicon.c
_NAMES = "text", "word", "category", "senses", "never", "default_sense", "variant_of"
_ROWS = select(_c.language, *(_c[name] for name in _NAMES)).where(among_given(_c.language)).order_by(_c.id)
# Between an entry's senses. No sense holds it.
_AND = "|"


def load_lexicons(connection: Connection, languages: Collection[str]) -> dict[str, Lexicon]:
    rows = defaultdict(list)
    for row in named(connection.execute(_ROWS, {"ids": json.dumps(list(languages))})):
        rows[row.language].append(row)
    return {tag: _lexicon(tag, tuple(rows[tag])) for tag in languages}


def load_lexicon(connection: Connection, language: str) -> Lexicon:
    return load_lexicons(connection, [language])[language]


def row_ids(connection: Connection, language: str) -> dict[str, list[int]]:
    """Returns the ids of each entry's rows, by its key."""
    ids = defaultdict(list)
    for row in connection.execute(select(_c.text, _c.id).where(_c.language == language)):
        ids[entry_key(row.text, language)].append(row.id)
    return ids


def entry_rows(language: str, entry: Entry) -> list[Fields]:
    """Returns the rows that are read as this entry: one for each overruled rule, and then its own."""
    return [
        {name: getattr(stored, name) for name in _NAMES}
        | {"language": language, "senses": _AND.join(stored.senses)}
        for stored in (*entry.overruled, entry)
    ]


def changed_keys(
    connection: Connection, changes: Iterable[tuple[Fields | None, Fields | None]]
) -> dict[str, set[str] | None]:
    """By language, the keys of the rows that a step deleted or inserted, and of those that lead to them.

    None where a lexicon file proposes something else than before, since its words may stand in any sentence.
    """
    rows = defaultdict(list)
    for row in (row for change in changes for row in change if row):
        rows[row["language"]].append(row)
    return {tag: _affected(load_lexicon(connection, tag), changed) for tag, changed in rows.items()}


def _affected(lexicon: Lexicon, rows: Sequence[Fields]) -> set[str] | None:
    # An edit deletes a row and inserts it again.
    read = Counter((row["text"], row["word"], row["senses"]) for row in rows if row["word"])
    if any(count % 2 for count in read.values()):
        return None
    keys = {entry_key(row["text"], lexicon.language) for row in rows}
    variants = [
        entry
        for entry in lexicon.entries.values()
        if any(passed.key in keys for passed in lexicon.path(entry.text))
    ]
    is_joining = any(row.get("variant_of") for row in rows)
    may_forbid = any(row["never"] for row in rows) or (is_joining and lexicon.forbids_any)
    if may_forbid and any(entry.is_from_a_file for entry in variants):
        return None
    return keys | {entry.key for entry in variants}


@lru_cache(maxsize=64)
def _lexicon(language: str, rows: tuple[Any, ...]) -> Lexicon:
    entries = (
        Entry(
            text=row.text,
            word=row.word,
            category=row.category,
            senses=tuple(filter(None, row.senses.split(_AND))),
            never=row.never,
            default_sense=row.default_sense,
            variant_of=row.variant_of,
        )
        for row in rows
    )
    return Lexicon(merged(entries, language), language)
