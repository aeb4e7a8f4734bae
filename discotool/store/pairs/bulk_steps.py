"""Finds the steps in the history that changed the labels of many sentences at once."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, func, select, text

from discotool.corpus.text.spans import Place
from discotool.store.core import tables as t
from discotool.store.core.rows import among
from discotool.store.pairs.loading import pairs_at

# An edit of fewer sentences is a person's decision on what they were reading.
_FEWEST_SENTENCES = 3
_CHUNK = 50
# An edit in Pairs or Talk has at most two places, and is passed over without reading them. So few places are
# a bulk step only in an import or a merge, whose places are whole documents, or in grouped review.
_CANDIDATES = text("""
    SELECT id, accepts, sets_scheme FROM (
        SELECT id, places, changes, instr(changes, '["schemes",') AS sets_scheme, CASE
            WHEN NOT instr(changes, '"bulk-accepted"') THEN 0
            WHEN json_array_length(places) > 2 THEN 1
            ELSE EXISTS (
                SELECT 1 FROM json_each(changes) WHERE json_extract(value, '$[3].status') = 'bulk-accepted'
            )
        END AS accepts
        FROM steps WHERE NOT undone
    )
    WHERE accepts OR sets_scheme OR (
        (json_array_length(places) > 2 OR instr(changes, '["imports",') OR instr(changes, '["verbatim '))
        AND (
            instr(changes, 'relations",') OR instr(changes, 'decisions",') OR instr(changes, 'suggestions",')
        )
    )
    ORDER BY id DESC
""")


def last_bulk_step(connection: Connection, language: str, pair_ids: Collection[int]) -> int:
    """Returns the id of the latest bulk step that stands and reaches these pairs in that language, or 0."""
    candidates = connection.execute(_CANDIDATES)
    try:
        for step in candidates:
            if step.sets_scheme:
                return step.id
            places = connection.execute(select(t.steps.c.places).filter_by(id=step.id)).scalar_one()
            needed = 1 if step.accepts else _FEWEST_SENTENCES
            if _reach(connection, _in_language(connection, places, language), pair_ids, needed):
                return step.id
        return 0
    finally:
        candidates.close()


def standing_steps(connection: Connection, ids: Iterable[int]) -> set[int]:
    """Returns those of the steps that are in the history and not undone."""
    return set(connection.scalars(select(t.steps.c.id).where(among(t.steps.c.id, ids), ~t.steps.c.undone)))


def latest_step(connection: Connection) -> int:
    """Returns the highest id that a step has had, even if that step is gone."""
    return connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'steps'")) or 0


def forgotten_through(connection: Connection) -> int:
    """Returns the id up to which the history has been dropped."""
    first = connection.scalar(select(func.min(t.steps.c.id)))
    return latest_step(connection) if first is None else first - 1


def _in_language(connection: Connection, places: list[list[int]], language: str) -> list[Place]:
    c = t.documents.c
    documents = set(connection.scalars(select(c.id).where(c.language == language)))
    return [(document_id, start, end) for document_id, start, end in places if document_id in documents]


def _reach(connection: Connection, places: list[Place], pair_ids: Collection[int], needed: int) -> bool:
    reached: set[int] = set()
    for start in range(0, len(places), _CHUNK):
        reached.update(id_ for id_ in pairs_at(connection, places[start : start + _CHUNK]) if id_ in pair_ids)
        if len(reached) >= min(needed, len(pair_ids)) > 0:
            return True
    return False
