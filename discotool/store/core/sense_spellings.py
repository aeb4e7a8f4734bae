"""The spellings of the senses in a project, which those that come into it must take."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, Table, Text, cast, func, select

from discotool.corpus.relations.sense_spellings import SenseSpellings
from discotool.store.core import tables as t
from discotool.store.core.rows import shown_documents
from discotool.store.core.settings import load_scheme


def load_spellings(connection: Connection) -> SenseSpellings:
    """Returns the spellings of the scheme, then those of the oldest relations and imported suggestions."""
    relations = _used(connection, t.relations, ~t.relations.c.deleted)
    suggestions = _used(connection, t.suggestions, t.suggestions.c.source_id.is_not(None))
    return SenseSpellings(load_scheme(connection).definitions, [*relations, *suggestions])


def unify_spellings(connection: Connection) -> None:
    """Gives each sense of an older project one spelling. That is nobody's edit, so it makes no step."""
    spellings = load_spellings(connection)
    is_changed = False
    for table in (t.relations, t.suggestions):
        stored = cast(table.c.senses, Text)
        for as_text, senses in connection.execute(
            select(stored.label("text"), table.c.senses).distinct()
        ).all():
            if (spelled := list(map(spellings.of, senses))) != senses:
                connection.execute(table.update().where(stored == as_text).values(senses=spelled))
                is_changed = True
    if is_changed:
        _unify_in_steps(connection, spellings)


def _used(connection: Connection, table: Table, condition: ColumnElement[bool]) -> Iterator[str]:
    query = select(table.c.senses).where(condition, table.c.document_id.in_(shown_documents()))
    for senses in connection.scalars(query.group_by(table.c.senses).order_by(func.min(table.c.id))):
        yield from senses


def _unify_in_steps(connection: Connection, spellings: SenseSpellings) -> None:
    """Keeps an undo from bringing another spelling back."""
    c = t.steps.c
    for id_ in connection.scalars(select(c.id).where(cast(c.changes, Text).contains('"senses"'))).all():
        changes = connection.execute(select(c.changes).where(c.id == id_)).scalar_one()
        for _name, _id, *states in changes:
            for fields in states:
                # The lexicon has its senses in a string, and only those of the scheme.
                if fields and isinstance(fields.get("senses"), list):
                    fields["senses"] = list(map(spellings.of, fields["senses"]))
        connection.execute(t.steps.update().where(c.id == id_).values(changes=changes))
