"""Every annotator's layers, read a few documents at a time so that curating goes on."""

from collections.abc import Sequence

from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.project.file.opening import ProjectFile
from discotool.store.team.layers import load_work, worked_on

_BATCH = 10


def all_work(project: ProjectFile, progress: Progress = silent) -> list[DocumentAnnotations]:
    """In brief: relations have their type, senses, signal, arguments and doubt."""
    with project.store.read() as connection:
        ids = worked_on(connection)
    return brief_work(project, ids, progress)


def brief_work(
    project: ProjectFile, ids: Sequence[int], progress: Progress = silent
) -> list[DocumentAnnotations]:
    works = []
    for start in range(0, len(ids), _BATCH):
        progress("Reading the annotations", start, len(ids))
        with project.store.read() as connection:
            works += load_work(connection, ids[start : start + _BATCH], brief=True)
    return works


def whole_work(project: ProjectFile, ids: Sequence[int]) -> list[DocumentAnnotations]:
    with project.store.read() as connection:
        return load_work(connection, ids)
