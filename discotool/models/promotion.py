"""The check that a new model passes before it is used: what to compare on, and the verdict."""

from collections.abc import Callable
from dataclasses import dataclass

from discotool.corpus.examples import Example, Words, sentence_hashes
from discotool.corpus.scoring import Score, clearly_worse, total
from discotool.models.examining import examine, scores
from discotool.models.jobs import MINIMUM_SENTENCES, Lesson, Material, Retrained, Steps
from discotool.models.reader import Reader

DEV, HELD_OUT, NO_COMPARISON = "dev", "held-out", "none"

_HELD_OUT_ONE_IN = 5
_LEAST_COMPARED = 4
_MOST_COMPARED = 1000


@dataclass(frozen=True)
class Split:
    everything: Material
    # What is left of that to train on before the comparison.
    first: Material
    compared: Material
    comparison: str


def split(lesson: Lesson, has_seen: Callable[[Words], bool]) -> Split:
    """Compares on dev, else on a stable fifth, and only on sentences that are new to the models."""
    reviewed, dev, more = lesson.train, lesson.dev, lesson.bulk_accepted
    if len(reviewed.examples) + len(more.examples) < MINIMUM_SENTENCES:
        reviewed, dev = reviewed + dev, Material()
    train = reviewed + more
    trained = _recognising(train.sentences)
    compared = dev.where(lambda words: not has_seen(words) and not trained(words))
    if _can_compare(compared.examples):
        return Split(train, train, compared, DEV)
    unseen = reviewed.where(lambda words: not has_seen(words))
    held = _held_out(unseen.examples)
    is_held = _recognising([example.words for example in held])
    first = train.where(lambda words: not is_held(words))
    if first.examples and _can_compare(held):
        return Split(train, first, Material(held, unseen.where(is_held).precedents), HELD_OUT)
    return Split(train, train, Material(), NO_COMPARISON)


@dataclass(frozen=True)
class Comparison:
    old: dict[str, list[Score]]
    new: dict[str, list[Score]]

    def is_clearly_worse(self, *measures: str) -> bool:
        return any(clearly_worse(self.old[measure], self.new[measure]) for measure in measures)

    def is_worse(self, measure: str) -> bool:
        return total(self.new[measure]).f_score < total(self.old[measure]).f_score

    def outcome(self, parts: Split, trained_on: int, *, promoted: bool) -> Retrained:
        before, after = (
            {name: total(own) for name, own in one.items() if own} for one in (self.old, self.new)
        )
        return Retrained(promoted, trained_on, len(parts.compared.examples), parts.comparison, before, after)


def compare_models(old: Reader, new: Reader, material: Material) -> Steps[Comparison]:
    before = yield from examine(old, material, "Scoring the current model")
    after = yield from examine(new, material, "Scoring the new model")
    return Comparison(scores(material, before), scores(material, after))


def _recognising(sentences: list[Words]) -> Callable[[Words], bool]:
    known = {value for words in sentences for value in sentence_hashes(words)}
    return lambda words: not known.isdisjoint(sentence_hashes(words))


def _can_compare(examples: list[Example]) -> bool:
    return len(examples) >= _LEAST_COMPARED and any(example.labels for example in examples)


def _held_out(examples: list[Example]) -> list[Example]:
    """A fifth, by hash, so that a sentence stays on its side as the project grows.

    A share too small to compare on is topped up in the same order, to a third at most.
    """

    def place(example: Example) -> int:
        return sentence_hashes(example.words)[0] % 1000

    ordered = sorted(examples, key=place)
    size = min(_MOST_COMPARED, sum(place(example) < 1000 / _HELD_OUT_ONE_IN for example in ordered))
    most = min(len(ordered), max(_LEAST_COMPARED, len(ordered) // 3))
    while not _can_compare(ordered[:size]) and size < most:
        size += 1
    return ordered[:size]
