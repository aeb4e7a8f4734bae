"""What stands in the pairs of open talks, kept current without reading all of them again."""

from collections.abc import Callable, Iterator, Sequence

from sqlalchemy import Connection

from discotool.corpus.pairs.matches import marks_in
from discotool.corpus.pairs.odds import Verdicts, Wording
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import what_stands
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.spans import Span, overlaps
from discotool.store.pairs.loading import load_families, pairs_of_document
from discotool.store.pairs.wordings import verdict_counts


class TalkMarks:
    def __init__(
        self,
        connection: Connection,
        annotator: int,
        documents: Sequence[int],
        ranked: Callable[[Side], Side] = lambda side: side,
        *,
        with_curated: bool = True,
    ) -> None:
        """`ranked` adds the model's senses for connectives that it did not find itself.

        A curated pair has no proposals, so a caller that wants only those need not have it read.
        """
        self._annotator = annotator
        self._ranked = ranked
        self.pairs: dict[int, Pair] = {}
        # By document and pair.
        self._marks: dict[int, dict[int, list[Mark]]] = {document_id: {} for document_id in documents}
        # By pair, the wordings of its projections and colons, with the verdicts that they were weighed by.
        self._wordings: dict[int, set[Wording]] = {}
        rows = (row for document_id in documents for row in pairs_of_document(connection, document_id))
        ids = {row.id for row in rows if with_curated or not Status(row.status).curated}
        self._read(connection, sorted(ids))
        self._verdicts = self._count_verdicts(connection)

    def marks(self, document_id: int) -> list[Mark]:
        return [mark for marks in self._marks[document_id].values() for mark in marks]

    def marks_at(self, document_id: int, span: Span) -> Iterator[Mark]:
        """Yields the marks that overlap `span`."""
        start, end = hull(span) or (0, 0)
        for marks in self._marks[document_id].values():
            for mark in marks:
                # The cheap test first, since this runs over the whole talk at every key.
                if mark.span[0][0] < end and start < mark.span[-1][1] and overlaps(mark.span, span):
                    yield mark

    def read(self, connection: Connection, ids: Sequence[int]) -> None:
        """Reads these pairs again, and those whose confidences have changed with their verdicts."""
        self._read(connection, ids)
        before, self._verdicts = self._verdicts, self._count_verdicts(connection)
        if changed := {wording for wording, _ in before.items() ^ self._verdicts.items()}:
            self._read(connection, [id_ for id_, wordings in self._wordings.items() if wordings & changed])

    def _read(self, connection: Connection, ids: Sequence[int]) -> None:
        for stored in load_families(connection, self._annotator, ids):
            family = [pair.with_sides(self._ranked) for pair in stored]
            matches = what_stands(family)
            for pair in family:
                for side in pair.sides:
                    if side.document_id in self._marks:
                        self.pairs[pair.id] = pair
                        self._marks[side.document_id][pair.id] = marks_in(
                            side.document_id, pair, matches[pair.id]
                        )
                marks = (mark for match in matches[pair.id] for mark in match.marks)
                self._wordings[pair.id] = {mark.wording for mark in marks if mark.wording}

    def _count_verdicts(self, connection: Connection) -> dict[Wording, Verdicts]:
        sources = {wording.source for wordings in self._wordings.values() for wording in wordings}
        return verdict_counts(connection, sources) if sources else {}
