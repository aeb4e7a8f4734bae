"""Changes the project's sense scheme."""

from dataclasses import asdict

from sqlalchemy import select

from discotool.corpus.relations.sense_spellings import SenseSpellings
from discotool.corpus.relations.senses import Scheme
from discotool.store.core import tables as t
from discotool.store.core.rows import Place
from discotool.store.edits.lexicon import fit_to_scheme
from discotool.store.journal.journal import Journal


def save_scheme(journal: Journal, scheme: Scheme) -> list[Place]:
    """Stores the scheme, and replaces senses that are now aliases. Returns the places that changed."""
    for id_ in journal.connection.scalars(select(t.schemes.c.id)).all():
        journal.delete(t.schemes, id_)
    journal.insert(t.schemes, {"data": asdict(scheme)})
    fit_to_scheme(journal, scheme)
    c = t.relations.c
    spellings = SenseSpellings(scheme.definitions)
    places = []
    for row in journal.connection.execute(
        select(c.id, c.document_id, c.start, c.end, c.senses).where(~c.deleted)
    ).all():
        senses = [spellings.of(sense) for sense in map(scheme.read, row.senses) if sense]
        if senses != row.senses:
            journal.update(t.relations, row.id, {"senses": senses})
            places.append((row.document_id, row.start, row.end))
    return places
