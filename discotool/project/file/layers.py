"""Reads every annotator's layer, a few documents at a time so that editing is not blocked."""

from collections.abc import Collection, Sequence

from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.project.file.opening import ProjectFile
from discotool.store.team.layers import load_annotations, worked_on

_BATCH = 10


def annotated_documents(
    project: ProjectFile, progress: Progress = silent, within: Collection[int] | None = None
) -> list[DocumentAnnotations]:
    """Returns the layers of each document that anybody has worked on, or of those among `within`."""
    with project.store.read() as connection:
        ids = [id_ for id_ in worked_on(connection) if within is None or id_ in within]
    return annotations_of(project, ids, progress)


def annotations_of(
    project: ProjectFile, ids: Sequence[int], progress: Progress = silent
) -> list[DocumentAnnotations]:
    """Returns the layers of the documents with these ids."""
    documents = []
    for start in range(0, len(ids), _BATCH):
        progress("Reading the annotations", start, len(ids))
        with project.store.read() as connection:
            documents += load_annotations(connection, ids[start : start + _BATCH])
    return documents
