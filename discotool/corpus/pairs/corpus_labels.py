"""Which of a pair's connectives and proposals are labels of AG or PJ, and which are mere hints."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.pair import Mark, Pair
from discotool.corpus.relations.origins import State

AG, PJ = "ag", "pj"


def labels(method: str, tagged: Sequence[Match], side: int) -> list[Mark]:
    """Returns one side's labels, tentative ones too. `tagged` is what stands in `Pair.as_tagged`."""
    marks = (mark for match in tagged if (mark := match.on(side)))
    return [mark for mark in marks if method == PJ or mark.state != State.PROJECTED]


def with_corpus(pair: Pair, matches: Sequence[Match], tagged: Sequence[Match]) -> list[Match]:
    """Returns `matches` with `Mark.corpus` set on each proposal that is a label of its side's corpus."""
    proposed = {
        (number, mark.span)
        for number, side in enumerate(pair.sides)
        if side.corpus
        for mark in labels(side.corpus, tagged, number)
        if not (mark.accepted or mark.dispute)
    }

    def marked(mark: Mark | None) -> Mark | None:
        if mark is None or (mark.side, mark.span) not in proposed:
            return mark
        return replace(mark, corpus=pair.sides[mark.side].corpus)

    return [replace(match, source=marked(match.source), target=marked(match.target)) for match in matches]
