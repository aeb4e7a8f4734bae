"""The PDTB files that documents came from."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from discotool.store.core import tables as t
from discotool.store.core.rows import among, visible

_SOURCES = (
    select(t.sources, t.annotators.c.name.label("annotator"))
    .join(t.annotators)
    .where(visible(t.sources), t.sources.c.document_id == bindparam("id"))
    .order_by(t.sources.c.id)
)
_FILES = select(t.source_files.c.path, t.source_files.c.content).filter_by(source_id=bindparam("id"))


@dataclass(frozen=True, kw_only=True)
class Source:
    id: int
    annotator: str
    encoding: str
    files: dict[str, bytes]
    # The ids of the versions that it replaced.
    earlier: tuple[int, ...]
    # By line, the id of the relation from another file that it repeats, or None if it was left out.
    repeats: dict[int, int | None]
    # Those of these lines that stay as they came, since no edit has reached them.
    unchanged: frozenset[int]


def pdtb_sources(connection: Connection, document_id: int) -> list[Source]:
    """Returns the newest version of each annotator's file, in the order of their first import."""
    newest: dict[tuple[str, str], Source] = {}
    for row in connection.execute(_SOURCES, {"id": document_id}).all():
        if files := {file.path: file.content for file in connection.execute(_FILES, {"id": row.id})}:
            raw = next(path for path in files if path.lower().startswith("raw/"))
            old = newest.get((row.annotator, raw))
            earlier = (*old.earlier, old.id) if old else ()
            repeats = dict(row.repeats)
            edited = _edited(connection, repeats.values()) if repeats else set()
            unchanged = frozenset(line for line, id_ in repeats.items() if id_ not in edited)
            newest[row.annotator, raw] = Source(
                id=row.id,
                annotator=row.annotator,
                encoding=row.encoding,
                files=files,
                earlier=earlier,
                repeats=repeats,
                unchanged=unchanged,
            )
    return list(newest.values())


def _edited(connection: Connection, ids: Iterable[int | None]) -> set[int]:
    c = t.relations.c
    return set(connection.scalars(select(c.id).where(among(c.id, ids), c.revision > 1)))
