"""Where the heads disagree with reviewed labels, and how strongly."""

from collections.abc import Iterator, Sequence

from discotool.corpus.consistency import Finding
from discotool.corpus.documents import Covers
from discotool.corpus.examples import Example, Prediction
from discotool.corpus.relations import ALTLEX
from discotool.corpus.senses import Ranking, same_at_level_2, short_name
from discotool.corpus.spans import Span, overlaps
from discotool.models.fitting import Vectors
from discotool.models.heads import Heads
from discotool.models.jobs import Steps

_BATCH = 32
_LEAST_DOUBT = 0.5


def doubts(heads: Heads, examples: Sequence[Example], vectors: Vectors) -> Steps[list[tuple[float, Finding]]]:
    """For examples of one language. A doubt is the probability that the label is wrong."""
    order, found = sorted(range(len(examples)), key=lambda index: len(examples[index].words)), []
    for start in range(0, len(order), _BATCH):
        yield "Weighing the labels", start, len(order)
        indices = order[start : start + _BATCH]
        batch = [examples[index] for index in indices]
        inputs = vectors([example.words for example in batch]), batch[0].language
        marked = [(row, label.ranges) for row, example in enumerate(batch) for label in example.labels]
        weighed = zip(heads.confidences(*inputs, marked), heads.rank_senses(*inputs, marked), strict=True)
        for index, example, predicted in zip(indices, batch, heads.predict(*inputs), strict=True):
            own = [next(weighed) for _ in example.labels]
            found += [
                (doubt, (index, ranges, f"{doubt:.0%} {reason}"))
                for doubt, ranges, reason in _weighed(example, own, predicted)
                if doubt > _LEAST_DOUBT
            ]
    return found


def _weighed(
    example: Example, own: Sequence[tuple[float, Ranking]], predicted: Sequence[Prediction]
) -> Iterator[tuple[float, Span, str]]:
    for label, (confidence, ranking) in zip(example.labels, own, strict=True):
        rivals = [(c, s) for s, c in ranking if not any(same_at_level_2(s, given) for given in label.senses)]
        chance, rival = max(rivals) if label.senses and rivals else (0, "")
        near = any(overlaps(label.ranges, one.ranges) for one in predicted)
        if chance > 1 - confidence:
            yield chance, label.ranges, short_name(rival)
        else:
            yield 1 - confidence, label.ranges, "another span" if near else "no connective"
    for one in predicted:
        looked_for = one.type != ALTLEX or example.covers != Covers.EXPLICIT
        if looked_for and not any(overlaps(label.ranges, one.ranges) for label in example.labels):
            yield one.confidence, one.ranges, "a connective"
