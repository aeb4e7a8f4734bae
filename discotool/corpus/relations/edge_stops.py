"""The places that an edge of an argument can be moved to in one step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from discotool.corpus.relations.relation import Relation, Role
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece, is_punctuation

# How many words, clauses and sentences are offered on each side of an edge.
_WORDS, _CLAUSES, _SENTENCES = 2, 3, 4
_OPENING_QUOTES, _CLOSING_QUOTES = "“「«", "”」»"


@dataclass(frozen=True, kw_only=True)
class EdgeStop:
    role: Role
    # Whether the argument would start here. Otherwise it would end here.
    is_start: bool
    offset: int

    @property
    def character(self) -> Piece:
        """The argument's first or last character, once its edge is here."""
        return (self.offset, self.offset + 1) if self.is_start else (self.offset - 1, self.offset)

    def applied_to(self, relation: Relation) -> Relation:
        """Returns the relation with the edge here. Pieces that lie beyond the edge are dropped."""
        span = getattr(relation, self.role)
        if self.is_start:
            first, *rest = (piece for piece in span if piece[1] > self.offset)
            return relation.with_span(self.role, ((self.offset, first[1]), *rest))
        *rest, last = (piece for piece in span if piece[0] < self.offset)
        return relation.with_span(self.role, (*rest, (last[0], self.offset)))


def edge_stops(relation: Relation, outline: Outline, connectives: Iterable[Piece] = ()) -> list[EdgeStop]:
    """Returns the stops for all four edges, the nearest to its edge first.

    None of them empties an argument or makes it reach into the other. A clause that opens with one of the
    `connectives` has a second stop after that.
    """
    if not (relation.arg1 and relation.arg2):
        return []
    earlier, later = relation.arguments
    roles = (Role.ARG1, Role.ARG2) if relation.arg1 <= relation.arg2 else (Role.ARG2, Role.ARG1)
    limits = (0, max(later[0][0], earlier[-1][1])), (min(earlier[-1][1], later[0][0]), len(outline.text))
    connective_ends = dict(connectives)
    distances: dict[EdgeStop, int] = {}
    for role, (low, high) in zip(roles, limits, strict=True):
        span = getattr(relation, role)
        start = span[0][0]
        end = span[-1][1]
        for offset in _starts_near(start, outline, connective_ends):
            if low <= offset < end and offset != start:
                distances[EdgeStop(role=role, is_start=True, offset=offset)] = abs(offset - start)
        for offset in _ends_near(end, outline):
            if start < offset <= high and offset != end:
                distances[EdgeStop(role=role, is_start=False, offset=offset)] = abs(offset - end)
    return sorted(distances, key=distances.__getitem__)


def _starts_near(edge: int, outline: Outline, connective_ends: dict[int, int]) -> Iterator[int]:
    yield from _around(edge, (start for start, _ in _words_near(edge, outline)), _WORDS)
    clauses = _around(edge, (start for start, _ in outline.clauses), _CLAUSES)
    for start in (*clauses, *_around(edge, (start for start, _ in outline.statements), _SENTENCES)):
        yield start
        if start in connective_ends and (
            rest := outline.content((connective_ends[start], len(outline.text)))
        ):
            yield rest[0]
        yield from _quote_beside(range(start - 1, -1, -1), outline.text, _OPENING_QUOTES)


def _ends_near(edge: int, outline: Outline) -> Iterator[int]:
    yield from _around(edge, (end for _, end in _words_near(edge, outline)), _WORDS)
    clauses = _around(edge, (end for _, end in outline.clauses), _CLAUSES)
    for end in (*clauses, *_around(edge, (end for _, end in outline.statements), _SENTENCES)):
        yield end
        yield from (
            at + 1 for at in _quote_beside(range(end, len(outline.text)), outline.text, _CLOSING_QUOTES)
        )


def _words_near(edge: int, outline: Outline) -> list[Piece]:
    """Returns the words of the clause at `edge`, without punctuation."""
    clauses = outline.clauses_in((edge - 1, edge + 1))
    words = (word for clause in clauses for word in outline.words_in(clause))
    return [word for word in words if not is_punctuation(outline.text[slice(*word)])]


def _around(edge: int, offsets: Iterable[int], count: int) -> list[int]:
    """Returns the `count` offsets on each side of `edge`, and `edge` itself if it is one of them."""
    offsets = list(offsets)
    before = [offset for offset in offsets if offset < edge]
    after = [offset for offset in offsets if offset > edge]
    return [*before[-count:], *(offset for offset in offsets if offset == edge), *after[:count]]


def _quote_beside(offsets: range, text: str, quotes: str) -> Iterator[int]:
    """Yields the offset of the first quotation mark among `offsets`, unless a word comes first."""
    for offset in offsets:
        if text[offset] in quotes:
            yield offset
        if text[offset] in quotes or text[offset].isalnum():
            return
