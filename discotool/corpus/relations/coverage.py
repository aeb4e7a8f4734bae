"""Which sentences of a file were annotated. Most PDTB files do not say, and may be half done."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Review, Status
from discotool.corpus.text.notes import Note
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span, split_tokens, token_indices, token_range

# Lengths of a run of sentences without relations. Finished files of TED-CDB, TED-MDB and GDTB have runs of up
# to 19.
_LONG, _LONG_IF_HALF = 25, 8
# Relations per sentence, for a text of at least that many sentences. Those corpora have 0.29 or more.
_SPARSE, _SOME_LENGTH = 0.2, 16
# In an unfinished file, an annotated run ends at this many empty sentences. It needs this many relations in
# all, and this many per sentence.
_BREAK, _LEAST_RELATIONS, _FULL = 3, 4, 0.7


def annotated_sentences(sentences: Span, relations: Sequence[Relation]) -> set[int]:
    """Returns the annotated sentences' indices: all if the text is finished, else its dense runs."""
    reached = {
        n
        for relation in relations
        for n in token_indices((*relation.signal, *relation.arg1, *relation.arg2), sentences)
    }
    size = len(sentences)
    empty = [list(run) for touched, run in groupby(range(size), key=reached.__contains__) if not touched]
    longest = max(map(len, empty), default=0)
    sparse = size >= _SOME_LENGTH and len(relations) < _SPARSE * size
    if not (sparse or longest >= _LONG or longest >= max(_LONG_IF_HALF, size / 2)):
        return set(range(size))
    breaks = {n for run in empty if len(run) >= _BREAK for n in run}
    anchors = [token_range(relation.anchor, sentences)[0] for relation in relations]
    found: set[int] = set()
    for run in (list(run) for broken, run in groupby(range(size), key=breaks.__contains__) if not broken):
        if sum(run[0] <= anchor <= run[-1] for anchor in anchors) >= max(_LEAST_RELATIONS, _FULL * len(run)):
            # The annotator may have stopped in the middle of its last sentence.
            found.update(run if run[-1] == size - 1 else run[:-1])
    return found


def status_at(relation: Relation, reviews: Sequence[Review]) -> Status:
    """Returns the status of the sentence that holds the relation's anchor. `reviews` are in text order."""
    index = bisect_right(reviews, relation.anchor[0], key=lambda review: review.end)
    return reviews[min(index, len(reviews) - 1)].status if reviews else Status.UNSEEN


def cut_as_reviewed(sentences: Sequence[Sentence], reviews: Sequence[Review]) -> list[Sentence]:
    """Regroups the words into the sentences that the reviews are about."""
    if not reviews:
        return list(sentences)
    starts = sorted(review.start for review in reviews)
    tokens: list[Piece] = []
    for sentence in sentences:
        inside = starts[bisect_right(starts, sentence.start) : bisect_right(starts, sentence.end)]
        tokens += split_tokens(sentence.tokens, [((start, start),) for start in inside])
    groups = (tuple(group) for _, group in groupby(tokens, lambda token: bisect_right(starts, token[0])))
    return [Sentence(group[0][0], group[-1][1], group) for group in groups]


def unfinished_note(name: str, unseen: int, size: int) -> str:
    return Note(
        f"{name} looks unfinished: {unseen:,} of its {size:,} sentences lie in stretches with few relations "
        "or none, and stay unseen. If they are done, mark them as reviewed in Talk.",
        "unfinished",
        name,
    )
