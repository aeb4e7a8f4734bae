"""A talk beside its translation, as rows of corresponding sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from discotool.corpus.text.spans import Piece, Span, token_range

# The offsets of a source word and of a target word.
Link = tuple[Piece, Piece]
# A stretch of whole sentences on each side. None where that side has nothing.
Extents = tuple[Piece | None, Piece | None]


@dataclass(frozen=True)
class Row:
    extents: Extents
    # None for an unmatched sentence.
    pair_id: int | None = None
    links: frozenset[Link] = frozenset()


def all_rows(pairs: Iterable[Row], sentences: Sequence[Span]) -> list[Row]:
    """Returns the pairs in order, with a one-sided row for each of `sentences` that is in no pair."""
    rows: list[Row] = []
    reached = [0, 0]

    def catch_up(side: int, index: int) -> None:
        rows.extend(
            Row((None, sentence) if side else (sentence, None))
            for sentence in sentences[side][reached[side] : index]
        )

    for pair in sorted(pairs, key=lambda pair: pair.extents):
        for side, extent in enumerate(filter(None, pair.extents)):
            first, end = token_range(extent, sentences[side])
            catch_up(side, first)
            reached[side] = max(reached[side], end)
        rows.append(pair)
    for side in (0, 1):
        catch_up(side, len(sentences[side]))
    return rows


def hull(pieces: Iterable[Piece | None]) -> Piece | None:
    given = list(filter(None, pieces))
    return (min(given)[0], max(end for _, end in given)) if given else None


def merged(rows: Sequence[Row]) -> Extents:
    return hull(row.extents[0] for row in rows), hull(row.extents[1] for row in rows)


def parted(row: Row, offsets: Sequence[int], sentences: Sequence[Span]) -> list[Extents]:
    """Splits `row` in two.

    On each side, the sentences from that side's offset onward go to the second row.
    """
    halves = []
    for extent, offset, side_sentences in zip(row.extents, offsets, sentences, strict=True):
        inside = side_sentences[slice(*token_range(extent, side_sentences))] if extent else ()
        halves.append(
            [
                hull(sentence for sentence in inside if (sentence[1] > offset) == late)
                for late in (False, True)
            ]
        )
    return [(halves[0][0], halves[1][0]), (halves[0][1], halves[1][1])]
