"""The PDTB files that documents came from."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from discotool.store.core import tables as t
from discotool.store.core.rows import among, visible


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
    query = select(t.sources, t.annotators.c.name.label("annotator")).join(t.annotators)
    query = query.where(visible(t.sources))
    newest: dict[tuple[str, str], Source] = {}
    for row in connection.execute(
        query.where(t.sources.c.document_id == document_id).order_by(t.sources.c.id)
    ).all():
        contents = select(t.source_files.c.path, t.source_files.c.content).where(
            t.source_files.c.source_id == row.id
        )
        if files := {file.path: file.content for file in connection.execute(contents)}:
            raw = next(path for path in files if path.lower().startswith("raw/"))
            old = newest.get((row.annotator, raw))
            earlier = (*old.earlier, old.id) if old else ()
            repeats, r = dict(row.repeats), t.relations.c
            edited = set(
                connection.scalars(select(r.id).where(among(r.id, repeats.values()), r.revision > 1))
            )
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
