"""Changes the lexicon, through the edit log."""

from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import select

from discotool.corpus.lexicon.entries import Entry
from discotool.corpus.relations.senses import Scheme
from discotool.store.core import tables as t
from discotool.store.journal.journal import Journal
from discotool.store.lexicon.entries import entry_fields, load_lexicon, row_ids


def put(journal: Journal, language: str, entries: Iterable[Entry]) -> int:
    """Stores entries, replacing any with the same key. Returns how many were different."""
    known = load_lexicon(journal.connection, language).entries
    ids = row_ids(journal.connection, language)
    changed = [entry for entry in entries if entry != known.get(entry.key, Entry(entry.text))]
    # Rows are deleted and inserted whole, so that the log says which language and key each change is about.
    journal.update_all(t.lexicon, {ids[entry.key]: None for entry in changed if entry.key in ids})
    kept = (entry for entry in changed if entry.has_rule or entry.is_from_a_file or entry.variant_of)
    journal.insert_all(t.lexicon, [entry_fields(language, entry) for entry in kept])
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
