"""Reading the queue and its pairs."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.pairs.pair import Flag, Pair, QueueFilter
from discotool.corpus.text.documents import Status
from discotool.project.file.opening import ProjectFile
from discotool.store.pairs import queue
from discotool.store.pairs.loading import load_pairs


def pair_ids(db: ProjectFile, wanted: QueueFilter) -> list[int]:
    with db.store.read() as connection:
        return queue.pair_ids(connection, wanted)


def pairs(db: ProjectFile, ids: Sequence[int]) -> list[Pair]:
    with db.store.read() as connection:
        return load_pairs(connection, db.store.annotator, ids)


def language_pairs(db: ProjectFile) -> list[tuple[str, ...]]:
    with db.store.read() as connection:
        return queue.language_pairs(connection)


def pick_names(db: ProjectFile) -> list[str]:
    with db.store.read() as connection:
        return queue.pick_names(connection)


def status_counts(db: ProjectFile) -> dict[Status, int]:
    with db.store.read() as connection:
        return queue.status_counts(connection)


def flag_counts(db: ProjectFile, among: QueueFilter) -> dict[Flag, int]:
    """Among the pairs with the filter's status and languages, whatever its flags."""
    with db.store.read() as connection:
        return queue.flag_counts(connection, replace(among, flags=()))


def waiting_count(db: ProjectFile) -> int:
    with db.store.read() as connection:
        return queue.waiting_count(connection)
