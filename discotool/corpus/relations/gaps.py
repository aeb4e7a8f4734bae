"""The gaps that are offered to the annotator, and the arguments that a relation there may have."""

from collections import defaultdict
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

    def is_bare(piece: Piece) -> bool:
        return is_connective_alone(outline.text[slice(*piece)], outline.language)

    following = {gap.before: gap.after for gap in outline.gaps if not gap.between_sentences}
    gaps = []
    for gap in outline.gaps:
        if is_bare(gap.before):
            continue
        last = gap.after
        while is_bare(last) and last in following:
            last = following[last]
        if not is_bare(last):
            gaps.append(replace(gap, after=(gap.after[0], last[1])))
    return gaps


def gap_choices(gap: Gap, outline: Outline, previous: Relation | None) -> list[tuple[Span, Span]]:
    """Returns pairs of an earlier and a later argument, the commonest first.

    `previous` is the relation that ends at the gap, if any.
    """
    shares = _SENTENCE_SHARES if gap.between_sentences else _COMMA_SHARES
    earlier, later = (defaultdict[Piece, float](float) for _ in shares)
    for side, own in enumerate((earlier, later)):
        for piece, share in zip(_reaches(gap, outline, side), shares[side], strict=True):
            own[piece] = max(own[piece], share)
    for argument, share in zip(previous.arguments, _PREVIOUS_SHARES, strict=True) if previous else ():
        if reach := outline.content((argument[0][0], gap.before[1])):
            earlier[reach] += share
    both = sorted(product(earlier, later), key=lambda one: -earlier[one[0]] * later[one[1]])
    text, language = outline.text, outline.language
    kept = (one for one in both if not any(is_connective_alone(text[a:b], language) for a, b in one))
    return [((first,), (second,)) for first, second in islice(kept, _CHOICES)]


def _reaches(gap: Gap, outline: Outline, side: int) -> list[Piece]:
    """Returns one argument's possible extents, in the order of the shares above.

    Where the text is too short for an extent, a shorter one is repeated.
    """
    own, away = (gap.after, 1) if side else (gap.before, -1)
    sentence = outline.statements_in(own)[0]
    rest = (own[0], sentence[1]) if side else (sentence[0], own[1])
    clauses = outline.clauses_in(rest)[::away] or (own,)
    ends = [clauses[min(n, len(clauses) - 1)] for n in range(3)]
    if gap.between_sentences:
        index = outline.statements.index(sentence) + away
        ends = [own, *ends, outline.statements[max(0, min(index, len(outline.statements) - 1))]]
    else:
        ends = [own, *ends[1:], rest]
    return [(own[0], end[1]) if side else (end[0], own[1]) for end in ends]
