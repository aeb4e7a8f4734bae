"""Gives Talk and Pairs a `Reranker` with the same evidence: what this annotator has accepted."""

from discotool.corpus.pairs.pair import Side
from discotool.corpus.relations.habits import REMEMBERED, Layout, extents_of, layout_of
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reranking import Reranker
from discotool.corpus.talks.talk import Talk
from discotool.corpus.text.outline import Outline
from discotool.project.file.opening import ProjectFile
from discotool.store.pairs import accepted

# How many characters on either side of a sentence are searched for its connectives' neighbours.
_REACH = 2000


class Rerankers:
    """Keeps each document's `Reranker` until its talk or side is read again.

    The other documents are read once, so call `clear` when they may have changed.
    """

    def __init__(self, project: ProjectFile) -> None:
        self._project = project
        # Each is by a document's id.
        self._elsewhere: dict[int, list[Layout]] = {}
        self._made_for: dict[int, Talk | Side] = {}
        self._rerankers: dict[int, Reranker] = {}

    def for_talk(self, talk: Talk) -> Reranker:
        if self._made_for.get(talk.id) is not talk:
            oldest_first = [item.relation for item in sorted(talk.relations, key=lambda item: item.id or 0)]
            self._make(talk.id, talk, talk.outline, oldest_first)
        return self._rerankers[talk.id]

    def for_side(self, side: Side, outline: Outline) -> Reranker:
        """Reads only the relations that count for this side, since its document may be very long."""
        if self._made_for.get(side.document_id) is not side:
            store = self._project.store
            place = side.document_id, side.extent[0] - _REACH, side.extent[1] + _REACH
            with store.read() as connection:
                oldest_first = accepted.near_and_latest(connection, store.annotator, place, REMEMBERED)
            self._make(side.document_id, side, outline, oldest_first)
        return self._rerankers[side.document_id]

    def clear(self) -> None:
        self._elsewhere.clear()
        self._made_for.clear()
        self._rerankers.clear()

    def _make(self, document_id: int, made_for: Talk | Side, outline: Outline, here: list[Relation]) -> None:
        if document_id not in self._elsewhere:
            self._elsewhere[document_id] = self._layouts_elsewhere(document_id, outline.language)
        self._made_for[document_id] = made_for
        self._rerankers[document_id] = Reranker(outline, here, self._elsewhere[document_id])

    def _layouts_elsewhere(self, document_id: int, language: str) -> list[Layout]:
        store = self._project.store
        with store.read() as connection:
            found = accepted.latest_elsewhere(connection, store.annotator, document_id, language, REMEMBERED)
        return [layout_of(relation.signal, extents_of(relation), text, language) for relation, text in found]
