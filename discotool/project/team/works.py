"""Every annotator's layers, read a few documents at a time so that curating goes on."""

from collections.abc import Sequence

from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import Work
from discotool.project.file.opening import ProjectFile
from discotool.store.team.layers import load_work, worked_on

_BATCH = 10


def all_work(db: ProjectFile, progress: Progress = silent) -> list[Work]:
    """In brief: relations have their type, senses, signal, arguments and doubt."""
    with db.store.read() as connection:
        ids = worked_on(connection)
    return brief_work(db, ids, progress)


def brief_work(db: ProjectFile, ids: Sequence[int], progress: Progress = silent) -> list[Work]:
    works = []
    for start in range(0, len(ids), _BATCH):
        progress("Reading the annotations", start, len(ids))
        with db.store.read() as connection:
            works += load_work(connection, ids[start : start + _BATCH], brief=True)
    return works


def whole_work(db: ProjectFile, ids: Sequence[int]) -> list[Work]:
    with db.store.read() as connection:
        return load_work(connection, ids)
