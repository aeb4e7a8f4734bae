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
    known, ids = load_lexicon(journal.connection, language).entries, row_ids(journal.connection, language)
    changed = [one for one in entries if one != known.get(one.key, Entry(one.text))]
    # Whole rows go and come, so that the log says which language and key each change is about.
    journal.update_all(t.lexicon, {ids[one.key]: None for one in changed if one.key in ids})
    kept = (one for one in changed if one.has_rule or one.is_from_a_file)
    journal.insert_all(t.lexicon, [entry_fields(language, one) for one in kept])
    return len(changed)


def fit_to_scheme(journal: Journal, scheme: Scheme) -> None:
    """Stops the lexicon from proposing senses that the scheme no longer has."""
    for language in journal.connection.scalars(select(t.lexicon.c.language).distinct()).all():
        fitted = (
            replace(
                one,
                senses=tuple(dict.fromkeys(filter(None, map(scheme.nearest, one.senses)))),
                default_sense=one.default_sense and scheme.nearest(one.default_sense),
            )
            for one in load_lexicon(journal.connection, language).entries.values()
        )
        put(journal, language, fitted)
