"""Where a break in one document falls in its translations, and how offsets follow a break or a join."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from discotool.corpus.text.spans import Piece, Place, Span, shifted


@dataclass(frozen=True)
class Shift:
    """Moves every offset by the same number of characters."""

    by: int

    def piece(self, piece: Piece) -> Piece:
        return piece[0] + self.by, piece[1] + self.by

    def span(self, span: Span) -> Span:
        return shifted(span, self.by)


def carried_cuts(
    document_id: int, offset: int, pairs: Sequence[Sequence[Place]], lengths: Mapping[int, int]
) -> dict[int, int]:
    """Returns, for the document and each translation, the offset at which the later part begins.

    That is 0 for a translation of the later part alone, and its length for one of the earlier part alone.
    """
    # By two documents, the starts of the two sides of each of their pairs.
    starts: dict[int, dict[int, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
    for (source, source_start, _), (target, target_start, _) in pairs:
        starts[source][target].append((source_start, target_start))
        starts[target][source].append((target_start, source_start))
    cuts = {document_id: offset}
    waiting = [document_id]
    while waiting:
        known = waiting.pop()
        for other, facing in starts[known].items():
            if other in cuts:
                continue
            later = [there for here, there in facing if here >= cuts[known]]
            cuts[other] = 0 if len(later) == len(facing) else min(later, default=lengths[other])
            waiting.append(other)
    return cuts


def is_torn(pair: Sequence[Place], cuts: Mapping[int, int]) -> bool:
    """Whether the pair has text on both sides of the cuts."""
    is_earlier = any(start < cuts[id_] for id_, start, _ in pair)
    return is_earlier and any(end > cuts[id_] for id_, _, end in pair)
