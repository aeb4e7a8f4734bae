"""Reads pairs for whoever checks AG or PJ, so that the corpus's labels stand apart from mere hints."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from discotool.corpus.pairs.pair import Pair
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import goals
from discotool.project.pairs.browsing import DisputeReader
from discotool.store.pairs.build_lists import Corpus, corpora_being_checked


class CorpusReader(DisputeReader):
    """A pair is being checked if it waits in an audit, or is in the list on screen or that of the target.

    A check counts in whichever list the curator comes upon it, so it must look the same in all of them.
    """

    def __init__(self, project: ProjectFile, shown_list: Callable[[], str]) -> None:
        super().__init__(project)
        self._shown_list = shown_list

    def pairs(self, ids: Sequence[int]) -> list[Pair]:
        goal = goals.current_goal(self._project)
        lists = [goal.picked if goal else "", self._shown_list()]
        with self._project.store.read() as connection:
            corpora = corpora_being_checked(connection, ids, lists)
        return [
            _within(pair, corpora[pair.id]) if pair.id in corpora else pair for pair in super().pairs(ids)
        ]


def _within(pair: Pair, corpus: Corpus) -> Pair:
    sides = (
        replace(side, corpus=corpus.method) if side.language == corpus.language else side
        for side in pair.sides
    )
    return replace(pair, sides=tuple(sides))
