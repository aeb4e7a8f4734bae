"""A published text with its translation: their pairs, and which relation translates which."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.pairs.pair import Pair, Side
from discotool.corpus.publishing import PublishedText
from discotool.corpus.relations.counterparts import Couple
from discotool.corpus.text.bitext import Row, all_rows
from discotool.corpus.text.spans import Piece, Span, overlaps
from discotool.project.exporting.families import Family
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.store.lexicon.entries import load_lexicons
from discotool.store.talks.counterparts import PairedDocuments, Pairing, aligned_pairs


class Bitext:
    def __init__(
        self, project: ProjectFile, request: ExportRequest, family: Family, pairing: Pairing
    ) -> None:
        self.pairing = pairing
        # The source, then the target.
        self.texts = [family.texts[id_] for id_ in pairing]
        with project.store.read() as connection:
            annotations = [family.documents[id_].annotations for id_ in pairing]
            self.paired = PairedDocuments(connection, annotations, request.gold)
            self._aligned = aligned_pairs(connection, pairing)
            self._lexicons = load_lexicons(connection, [text.language for text in self.texts])

    @cached_property
    def rows(self) -> list[Row]:
        """The pairs in order, and among them each sentence that is in none."""
        return all_rows(self.paired.rows, [text.extents for text in self.texts])

    @cached_property
    def labelled_pairs(self) -> list[Pair]:
        """The pairs that have both sides in the subset, in order."""
        return [self.pair(row) for row in self.rows if row.pair_id and self.is_labelled(row)]

    @cached_property
    def couples(self) -> list[Couple]:
        """Each published relation with its counterpart.

        A relation whose counterpart is not published stands alone, with no `absence`, and takes no other.
        """
        uuids = {published.uuid for text in self.texts for published in text.relations}
        if not uuids:
            return []
        couples = []
        for couple in self.paired.couples([text.members for text in self.texts]):
            first, second = (member if member and member.uuid in uuids else None for member in couple.members)
            if (first, second) == couple.members:
                couples.append(couple)
            elif first or second:
                couples.append(replace(couple, members=(first, second), confirmed=False))
        return couples

    def is_labelled(self, row: Row) -> bool:
        """Whether all the row's sentences are in the subset."""
        sides = zip(self.texts, row.extents, strict=True)
        return all(text.provenance_at(extent).is_labelled for text, extent in sides if extent)

    def pair(self, row: Row) -> Pair:
        """Returns a row's pair with its words and links. It has no labels, since `texts` has those."""
        word_links = self.paired.word_links
        sides = zip(self.texts, row.extents, word_links.alone, strict=True)
        return Pair(
            id=row.pair_id or 0,
            sides=tuple(
                _side(text, extent or (0, 0), alone, self._lexicons[text.language])
                for text, extent, alone in sides
            ),
            links=row.links,
            aligned=row.pair_id in self._aligned or bool(row.links),
            drawn=word_links.drawn & row.links,
        )


def _side(text: PublishedText, extent: Piece, alone: frozenset[Span], lexicon: Lexicon) -> Side:
    start, end = extent
    sentences: Sequence[Span] = [published.sentence.tokens for published in text.sentences_at(extent)]
    return Side(
        document_id=text.id,
        document_name=text.name,
        language=text.language,
        text=text.text,
        extent=extent,
        tokens=tuple(
            [token for tokens in sentences for token in tokens if start <= token[0] and token[1] <= end]
        ),
        alone=frozenset([span for span in alone if overlaps(span, (extent,))]),
        lexicon=lexicon,
    )
