"""A small project for one annotator, to be merged back."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.layers import GOLD
from discotool.formats.atomic_write import draft_of
from discotool.project.file.opening import ProjectFile, open_project
from discotool.project.reports import Report, counted
from discotool.project.team.annotators import tidy_name
from discotool.store.team import handouts


def require_possible(path: Path, name: str, chosen: bool) -> None:
    if name == GOLD:
        raise DiscotoolError("The gold is adjudicated, not handed out. Give a person's name.")
    if path.exists():
        raise DiscotoolError(f"{path} exists already, and may hold somebody's work. Choose another name.")
    if not chosen:
        raise DiscotoolError("Choose some documents, or some rows of the queue.")


def hand_out(
    project: ProjectFile,
    path: Path,
    annotator: str,
    documents: Sequence[int] = (),
    rows: Sequence[int] = (),
    *,
    blind: bool = False,
) -> Report:
    """`documents` go with their translations. `rows` of the queue go with their whole texts."""
    name = tidy_name(annotator)
    with project.store.read() as connection:
        ids = sorted({*rows, *handouts.rows_of_documents(connection, documents)})
    require_possible(path, name, bool(ids))
    with (
        draft_of(path, overwrite=False) as draft,
        closing(open_project(draft, create=True, annotator=name)) as out,
        project.store.write() as source,
        out.store.write() as target,
    ):
        copied = handouts.copy_out(source, target, name, ids, blind=blind)
    summary = (
        f"Wrote {path} for {name}{', blind' * blind}: {counted(len(ids), 'queue row')} in "
        f"{counted(len(copied), 'document')}. Merge it when it comes back."
    )
    return Report(summary, {"files": [str(path)], "documents": len(copied), "rows": len(ids), "blind": blind})
