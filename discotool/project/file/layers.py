"""Reads every annotator's layer, a few documents at a time so that editing is not blocked."""

from collections.abc import Collection, Iterator, Sequence

from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.project.file.opening import ProjectFile
from discotool.store.team.layers import load_annotations, worked_on

_BATCH = 10


def annotated_ids(project: ProjectFile, within: Collection[int] | None = None) -> list[int]:
    """Returns the ids of the documents that anybody has worked on, or of those among `within`."""
    with project.store.read() as connection:
        ids = worked_on(connection)
    return ids if within is None else sorted(set(ids).intersection(within))


def annotated_documents(
    project: ProjectFile, progress: Progress = silent, within: Collection[int] | None = None
) -> list[DocumentAnnotations]:
    """Returns the layers of each document that anybody has worked on, or of those among `within`."""
    return annotations_of(project, annotated_ids(project, within), progress)


def annotations_of(
    project: ProjectFile, ids: Sequence[int], progress: Progress = silent
) -> list[DocumentAnnotations]:
    """Returns the layers of the documents with these ids."""
    return list(each_document(project, ids, progress))


def each_document(
    project: ProjectFile, ids: Sequence[int], progress: Progress = silent
) -> Iterator[DocumentAnnotations]:
    """Yields the layers of the documents with these ids, and holds only a few in memory at a time."""
    for start in range(0, len(ids), _BATCH):
        progress("Reading the annotations", start, len(ids))
        with project.store.read() as connection:
            documents = load_annotations(connection, ids[start : start + _BATCH])
        yield from documents
