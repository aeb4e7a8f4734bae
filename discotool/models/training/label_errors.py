"""Where the heads disagree with reviewed labels, and how strongly."""

from collections.abc import Iterator, Sequence

from discotool.corpus.relations.senses import Ranking, is_right, short_name
from discotool.corpus.text.spans import Span, overlaps
from discotool.corpus.training.examples import Example, Finding, Prediction
from discotool.models.jobs import Steps
from discotool.models.reader import Reader
from discotool.models.training.evaluation import batches

_LEAST_DOUBT = 0.5


def doubts(reader: Reader, examples: Sequence[Example]) -> Steps[list[tuple[float, Finding]]]:
    """Finds the labels that the model doubts. Each comes with the probability that it is wrong."""
    done, found = 0, []
    for indices, language in batches(examples):
        yield "Weighing the labels", done, len(examples)
        done += len(indices)
        batch = [examples[index] for index in indices]
        read = reader.read([example.words for example in batch], language)
        marked = [(row, label.ranges) for row, example in enumerate(batch) for label in example.labels]
        sure = (read.tagged[row].confidence(ranges) for row, ranges in marked)
        weighed = zip(sure, read.rank_senses(marked), strict=True)
        for index, example, predicted in zip(indices, batch, read.predictions(), strict=True):
            of_labels = [next(weighed) for _ in example.labels]
            found += [
                (doubt, (index, ranges, f"{doubt:.0%} {reason}"))
                for doubt, ranges, reason in _weighed(example, of_labels, predicted)
                if doubt > _LEAST_DOUBT
            ]
    return found


def _weighed(
    example: Example, of_labels: Sequence[tuple[float, Ranking]], predicted: Sequence[Prediction]
) -> Iterator[tuple[float, Span, str]]:
    for label, (confidence, ranking) in zip(example.labels, of_labels, strict=True):
        rivals = [(c, s) for s, c in ranking if not is_right(s, label.senses)]
        chance, rival = max(rivals) if label.senses and rivals else (0, "")
        near = any(overlaps(label.ranges, prediction.ranges) for prediction in predicted)
        if chance > 1 - confidence:
            yield chance, label.ranges, short_name(rival)
        else:
            yield 1 - confidence, label.ranges, "another span" if near else "no connective"
    for prediction in predicted:
        if example.looks_for(prediction.type) and not any(
            overlaps(label.ranges, prediction.ranges) for label in example.labels
        ):
            yield prediction.confidence, prediction.ranges, "a connective"
