"""The gaps that are offered to the annotator, and the arguments that a relation there may have."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from discotool.corpus.relations.arguments import is_connective_alone
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.outline import Gap, Outline
from discotool.corpus.text.spans import Piece, Span

# The shares of TED-CDB's training relations by the extent of their earlier and of their later argument.
# Between sentences, the extents are: the sentence, one to three clauses of it, and two sentences.
_SENTENCE_SHARES = (0.55, 0.13, 0.09, 0.04, 0.02), (0.72, 0.09, 0.04, 0.01, 0.02)
# At a comma: one clause, two, three, and the rest of the sentence.
_COMMA_SHARES = (0.62, 0.05, 0.02, 0.08), (0.7, 0.04, 0.01, 0.22)
# The shares whose earlier argument is the whole previous relation, or that relation's later argument.
_PREVIOUS_SHARES = 0.08, 0.13
_CHOICES = 6


@lru_cache(maxsize=4)
def offered_gaps(outline: Outline) -> list[Gap]:
    """Returns the gaps to offer. A connective alone is not an argument, so it joins the clause after it."""
    following = {gap.before: gap.after for gap in outline.gaps if not gap.between_sentences}
    pieces = {piece for gap in outline.gaps for piece in (gap.before, gap.after)}
    bare = {piece for piece in pieces if _is_bare(piece, outline)}
    gaps = []
    for gap in outline.gaps:
        if gap.before in bare:
            continue
        last = gap.after
        while last in bare and last in following:
            last = following[last]
        if last not in bare:
            gaps.append(gap if last == gap.after else replace(gap, after=(gap.after[0], last[1])))
    return gaps


def gap_choices(gap: Gap, outline: Outline, previous: Relation | None) -> list[tuple[Span, Span]]:
    """Returns pairs of an earlier and a later argument, the commonest first.

    `previous` is the relation that ends at the gap, if any.
    """
    earlier_shares, later_shares = _SENTENCE_SHARES if gap.between_sentences else _COMMA_SHARES
    earlier = _by_extent(_reaches(gap, outline, forward=False), earlier_shares)
    later = _by_extent(_reaches(gap, outline, forward=True), later_shares)
    if previous:
        for argument, share in zip(previous.arguments, _PREVIOUS_SHARES, strict=True):
            if reach := outline.content((argument[0][0], gap.before[1])):
                earlier[reach] += share
    choices = sorted(product(earlier, later), key=lambda choice: -earlier[choice[0]] * later[choice[1]])
    kept = (choice for choice in choices if not any(_is_bare(piece, outline) for piece in choice))
    return [((first,), (second,)) for first, second in islice(kept, _CHOICES)]


def _is_bare(piece: Piece, outline: Outline) -> bool:
    return is_connective_alone(outline.text[slice(*piece)], outline.language)


def _by_extent(extents: Sequence[Piece], shares: Sequence[float]) -> dict[Piece, float]:
    """Returns each extent's share. An extent that is listed twice gets the larger one."""
    found: dict[Piece, float] = defaultdict(float)
    for extent, share in zip(extents, shares, strict=True):
        found[extent] = max(found[extent], share)
    return found


def _reaches(gap: Gap, outline: Outline, *, forward: bool) -> list[Piece]:
    """Returns the possible extents of the later or the earlier argument, in the order of the shares above.

    Where the text is too short for an extent, a shorter one is repeated.
    """
    neighbour = gap.after if forward else gap.before
    away = 1 if forward else -1
    sentence = outline.statements_in(neighbour)[0]
    rest = (neighbour[0], sentence[1]) if forward else (sentence[0], neighbour[1])
    clauses = outline.clauses_in(rest)[::away] or (neighbour,)
    ends = [clauses[min(n, len(clauses) - 1)] for n in range(3)]
    if gap.between_sentences:
        index = outline.statements.index(sentence) + away
        ends = [neighbour, *ends, outline.statements[max(0, min(index, len(outline.statements) - 1))]]
    else:
        ends = [neighbour, *ends[1:], rest]
    return [(neighbour[0], end[1]) if forward else (end[0], neighbour[1]) for end in ends]
