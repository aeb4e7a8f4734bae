"""The pairs of an import, whose sides may be texts that the project holds already."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.text.bitext import Extents, Link
from discotool.corpus.text.revisions import Comparison
from discotool.corpus.text.spans import Piece, Place, token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import insert_rows, pair_fields
from discotool.store.documents import documents
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.pairs import deriving
from discotool.store.pairs.loading import extent_in, flat_link, pairs_of_document
from discotool.store.team.layers import worked_on


@dataclass(frozen=True)
class Stored:
    """The document that holds one side of a block, and how the block's offsets map into it."""

    id: int
    language: str
    start: int = 0
    # None if the document is new, and has the block's own offsets.
    comparison: Comparison | None = None

    def piece(self, piece: Piece) -> Piece:
        start, end = self.comparison.piece(piece) if self.comparison else piece
        return self.start + start, self.start + end

    def extent(self, sentences: Piece | None) -> Piece | None:
        """Returns where the block's sentences are in the document, or None if it does not have them."""
        if sentences is None:
            return None
        start, end = self.comparison.extent(sentences) if self.comparison else sentences
        return (self.start + start, self.start + end) if start < end else None


class ImportedPairs:
    def __init__(self, import_id: int, counts: Counter[str]) -> None:
        self._id, self._counts = import_id, counts
        self.joins_known_texts = False
        # By known document, the edges of its new pairs.
        self._edges: dict[int, set[int]] = defaultdict(set)
        self._unlinked = self._second = 0

    def add(
        self,
        connection: Connection,
        sides: Sequence[Stored | None],
        lines: Sequence[Extents],
        links: Mapping[Extents, Sequence[Link]],
    ) -> None:
        rows, linked = [], []
        source, target = sides
        whole: list[tuple[Piece, Piece]] = []
        taken: set[Extents] = set()
        if source and target:
            whole = [(a, b) for a, b in lines if a and b and source.extent(a) and target.extent(b)]
            taken = self._paired_already(connection, source, target, whole)
        self._unlinked += len(taken) if links else 0
        for line in lines:
            present = [
                (side, extent)
                for side, piece in zip(sides, line, strict=True)
                if side and (extent := side.extent(piece))
            ]
            # A known sentence without a translation has its row.
            if not present or line in taken or (len(present) == 1 and present[0][0].comparison):
                continue
            fields = pair_fields([(side.id, side.language, piece) for side, piece in present])
            rows.append(fields | {"import_id": self._id, "aligner": IMPORT if line in links else None})
            if source and target and line in links:
                moved = dict.fromkeys((source.piece(a), target.piece(b)) for a, b in links[line])
                # A word that only the file has leaves nothing to link.
                linked.append([flat_link(link) for link in moved if all(start < end for start, end in link)])
            for side, piece in present:
                if side.comparison:
                    self._edges[side.id].update(piece)
        insert_rows(connection, t.pairs, rows)
        self._counts["pairs"] += len(whole) - len(taken)
        if linked:
            c = t.pairs.c
            newest = select(c.id).where(c.import_id == self._id, c.aligner == IMPORT).order_by(c.id.desc())
            ids = connection.scalars(newest.limit(len(linked))).all()[::-1]
            insert_rows(
                connection, t.links, [{"pair_id": a, "links": b} for a, b in zip(ids, linked, strict=True)]
            )

    def settle(self, edit: DocumentEdit) -> list[Place]:
        """Fits the known documents to their new pairs. Returns the places whose sentences have changed."""
        recut = []
        for id_, edges in self._edges.items():
            recut += edit.break_sentences_at(id_, sorted(edges))
        edit.hide_one_sided_twins(self._edges)
        begun = self._edges.keys() & set(worked_on(edit.connection)) if self._edges else set()
        deriving.refresh(edit.connection, edit.annotator, documents.whole_documents(edit.connection, begun))
        return recut

    def notes(self) -> Iterator[str]:
        if self._unlinked:
            yield (
                f"{self._unlinked:,} of the pairs are already in the project, so their word links were not "
                "imported. To use this file's links, remove one of the two documents and import again."
            )
        if self._second:
            yield f"{self._second:,} of the sentences had a translation in this language, and now have two."

    def _paired_already(
        self, connection: Connection, source: Stored, target: Stored, lines: Sequence[tuple[Piece, Piece]]
    ) -> set[Extents]:
        """Returns the lines that have a pair, which stays since it may have been mended by hand."""
        self.joins_known_texts |= bool(source.comparison and target.comparison)
        taken: set[Extents] = set()
        doubled: set[Extents] = set()
        for number, (side, other) in enumerate(((source, target), (target, source))):
            if not side.comparison:
                continue
            rows = [row for row in pairs_of_document(connection, side.id) if row.target_id]
            extents = [side.piece(line[number]) for line in lines]
            for found, pairs in (
                (taken, [row for row in rows if other.id in (row.source_id, row.target_id)]),
                (doubled, [row for row in rows if other.language in row.languages.split(",")]),
            ):
                paired = tuple(extent_in(row, side.id) for row in pairs)
                found.update(lines[n] for n in token_indices(paired, extents))
        self._second += len(doubled - taken)
        return taken
