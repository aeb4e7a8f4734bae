"""What the models can be asked, and what they answer: plain values that cross to the worker."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from discotool.corpus.consistency import Finding
from discotool.corpus.examples import Example, Prediction, Words
from discotool.corpus.scoring import Score
from discotool.corpus.senses import Ranking
from discotool.corpus.spans import Piece, Span

Result = TypeVar("Result")
# A job under way. It yields its progress between batches, where a more urgent job may step in.
Steps = Generator[tuple[str, int, int], None, Result]

MINIMUM_SENTENCES = 20


class Job(Generic[Result]):
    pass


@dataclass(frozen=True)
class Model:
    """Heads as stored, under the name that their suggestions carry."""

    name: str
    encoder: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Alignment:
    links: tuple[tuple[int, int], ...]
    score: float


@dataclass(frozen=True)
class Batch:
    """Sentences of one language, for one model."""

    model: Model
    language: str
    sentences: list[Words]


@dataclass(frozen=True)
class Readings:
    # By language and sentence.
    predictions: dict[tuple[str, Words], list[Prediction]]
    alignments: list[Alignment]


@dataclass(frozen=True)
class Read(Job[Readings]):
    encoder: str
    to_tag: list[Batch]
    to_align: list[tuple[Words, Words]]


@dataclass(frozen=True)
class RankSenses(Job[list[Ranking]]):
    batch: Batch
    # Each a sentence's index in the batch, and word ranges.
    connectives: list[tuple[int, Span]]


@dataclass(frozen=True)
class AlignAsPaper(Job[list[Alignment]]):
    ENCODER = "mbert"
    pairs: list[tuple[Words, Words]]


@dataclass(frozen=True)
class AlignSentences(Job[list[tuple[Piece, Piece]]]):
    encoder: str
    source: list[Words]
    target: list[Words]


@dataclass(frozen=True)
class Figures:
    connectives: Score
    # Gold connectives with a sense, and how many of them get it right at level 2.
    senses: Score


@dataclass(frozen=True)
class Retrained:
    # None when the new heads were not promoted.
    data: bytes | None = field(repr=False)
    trained_on: int
    compared_on: int
    # "dev", "held-out", or "none" when the current heads have seen every sentence.
    comparison: str
    before: Figures | None
    after: Figures | None


@dataclass(frozen=True)
class Retrain(Job[Retrained]):
    starter: Model
    current: Model
    train: list[Example]
    dev: list[Example]
    # Trained on, but never compared on: their labels are a model's own.
    bulk_accepted: list[Example]


@dataclass(frozen=True)
class Doubt(Job[list[tuple[float, Finding]]]):
    model: Model
    examples: list[Example]


@dataclass(frozen=True)
class TrainStarter(Job[bytes]):
    encoder: str
    examples: list[Example]
    senses: tuple[str, ...]
    seed: int
