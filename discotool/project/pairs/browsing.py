"""Reading the queue and its pairs."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.pairs.pair import Flag, Pair, QueueFilter, Side
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece, token_range, touches
from discotool.project.file.opening import ProjectFile
from discotool.store.core.rows import sentences_at
from discotool.store.pairs import queue
from discotool.store.pairs.audits import LIST_PREFIX
from discotool.store.pairs.loading import load_pairs, place_of
from discotool.store.team.disputes import OpenDisputes

# How many characters on either side of a sentence are loaded for its arguments.
_REACH = 2000


def pair_ids(project: ProjectFile, wanted: QueueFilter) -> list[int]:
    with project.store.read() as connection:
        return queue.pair_ids(connection, wanted)


def pairs(project: ProjectFile, ids: Sequence[int]) -> list[Pair]:
    with project.store.read() as connection:
        return load_pairs(connection, project.store.annotator, ids)


class DisputeReader:
    """Reads pairs as Pairs shows them: in the gold, with their open disputes."""

    def __init__(self, project: ProjectFile) -> None:
        self._project = project
        self._disputes = OpenDisputes()

    def pairs(self, ids: Sequence[int]) -> list[Pair]:
        with self._project.store.read() as connection:
            annotator = self._project.store.annotator
            return self._disputes.marked(connection, annotator, load_pairs(connection, annotator, ids))


def language_pairs(project: ProjectFile) -> list[tuple[str, ...]]:
    with project.store.read() as connection:
        return queue.language_pairs(connection)


def pick_names(project: ProjectFile) -> list[str]:
    with project.store.read() as connection:
        return queue.pick_names(connection)


def list_names(project: ProjectFile) -> list[str]:
    """Returns the names of the lists in the queue, without the audits' samples."""
    return [name for name in pick_names(project) if not name.startswith(LIST_PREFIX)]


def only_pair_with(project: ProjectFile, language: str) -> tuple[str, ...]:
    """Returns the only language pair that includes `language`, for `QueueFilter.languages`.

    If there are several, it returns an empty tuple, which filters nothing out.
    """
    with_it = [both for both in language_pairs(project) if language in both]
    return with_it[0] if len(with_it) == 1 else ()


def flag_counts(project: ProjectFile, among: QueueFilter) -> dict[Flag, int]:
    """Counts each flag among the pairs that match the filter, ignoring the filter's own flags."""
    with project.store.read() as connection:
        return queue.flag_counts(connection, replace(among, flags=()))


def waiting_count(project: ProjectFile) -> int:
    with project.store.read() as connection:
        return queue.waiting_count(connection)


def sharing(pair: Pair, side: int) -> list[Pair]:
    """The other pairs that have this side's sentence."""
    shared = pair.sides[side]
    return [
        other
        for other in pair.family
        if any(
            each.document_id == shared.document_id and touches(each.extent, shared.extent)
            for each in other.sides
        )
    ]


def further_translations(pair: Pair) -> list[Side]:
    """Returns the translations of this pair's sentences in other documents."""
    others = (other for number in range(len(pair.sides)) for other in sharing(pair, number))
    sides = (side for other in others for side in other.sides if side.document_id not in pair.document_ids)
    return list({place_of(side): side for side in sides}.values())


def outline_around(project: ProjectFile, side: Side, extent: Piece | None = None) -> Outline:
    """Returns an outline of the side's sentence, or of `extent`, and of the sentences near it."""
    start, end = extent or side.extent
    with project.store.read() as connection:
        near = sentences_at(connection, (side.document_id, start - _REACH, end + _REACH))
    first, after = token_range((start, end), [sentence.extent for sentence in near])
    return Outline(side.text, side.language, near[max(0, first - 3) : after + 2])
