"""Changes the lexicon, through the edit log."""

from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import select

from discotool.corpus.lexicon.entries import Entry
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.spelling import entry_key
from discotool.store.core import tables as t
from discotool.store.journal.journal import Journal
from discotool.store.lexicon.entries import entry_rows, load_lexicon, row_ids


def put(journal: Journal, language: str, entries: Iterable[Entry]) -> int:
    """Stores entries, replacing any with the same key. Returns how many were different."""
    known = load_lexicon(journal.connection, language).entries
    ids = row_ids(journal.connection, language)
    by_key = {entry_key(entry.text, language): entry for entry in entries}
    changed = {key: entry for key, entry in by_key.items() if entry != known.get(key, Entry(entry.text))}
    # Rows are deleted and inserted whole, so that the log says which language and word each change is about.
    journal.update_all(t.lexicon, {id_: None for key in changed for id_ in ids.get(key, ())})
    kept = (entry for entry in changed.values() if entry.has_rule or entry.is_from_a_file or entry.variant_of)
    journal.insert_all(t.lexicon, [row for entry in kept for row in entry_rows(language, entry)])
    return len(changed)


def fit_to_scheme(journal: Journal, scheme: Scheme) -> None:
    """Stops the lexicon from proposing senses that the scheme no longer has."""
    for language in journal.connection.scalars(select(t.lexicon.c.language).distinct()).all():
        fitted = (
            replace(
                entry,
                senses=tuple(dict.fromkeys(filter(None, map(scheme.nearest, entry.senses)))),
                default_sense=entry.default_sense and scheme.nearest(entry.default_sense),
            )
            for entry in load_lexicon(journal.connection, language).entries.values()
        )
        put(journal, language, fitted)
