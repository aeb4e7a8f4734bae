"""Reading the queue and its pairs."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.pairs.pair import Flag, Pair, QueueFilter
from discotool.corpus.text.documents import Status
from discotool.project.file.opening import ProjectFile
from discotool.store.pairs import queue
from discotool.store.pairs.loading import load_pairs


def pair_ids(project: ProjectFile, wanted: QueueFilter) -> list[int]:
    with project.store.read() as connection:
        return queue.pair_ids(connection, wanted)


def pairs(project: ProjectFile, ids: Sequence[int]) -> list[Pair]:
    with project.store.read() as connection:
        return load_pairs(connection, project.store.annotator, ids)


def language_pairs(project: ProjectFile) -> list[tuple[str, ...]]:
    with project.store.read() as connection:
        return queue.language_pairs(connection)


def pick_names(project: ProjectFile) -> list[str]:
    with project.store.read() as connection:
        return queue.pick_names(connection)


def status_counts(project: ProjectFile) -> dict[Status, int]:
    with project.store.read() as connection:
        return queue.status_counts(connection)


def flag_counts(project: ProjectFile, among: QueueFilter) -> dict[Flag, int]:
    """Among the pairs with the filter's status and languages, whatever its flags."""
    with project.store.read() as connection:
        return queue.flag_counts(connection, replace(among, flags=()))


def waiting_count(project: ProjectFile) -> int:
    with project.store.read() as connection:
        return queue.waiting_count(connection)
