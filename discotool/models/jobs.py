"""The jobs that the models can run, and their results: plain values that can be sent to the worker."""

from collections.abc import Callable, Collection, Generator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from discotool.corpus.relations.passages import Learned, Passage, RelationExample
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.affixes import Affixes
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.training.drift import Drift
from discotool.corpus.training.examples import Example, Finding, Prediction
from discotool.corpus.training.scoring import Score

Result = TypeVar("Result")
# A job under way. It yields its progress between batches, where a more urgent job may step in.
Steps = Generator[tuple[str, int, int], None, Result]

MINIMUM_SENTENCES = 20
NEIGHBOURS = "neighbours"
# The default, then SimAlign's three.
LINK_METHODS = (NEIGHBOURS, "argmax", "itermax", "match")


class Job(Generic[Result]):
    pass


@dataclass(frozen=True)
class Model:
    """A model's stored heads, and the name that its suggestions are recorded under."""

    name: str
    encoder: str
    data: bytes = field(repr=False)
    _: KW_ONLY
    # The folders of fine-tuned models, which replace the heads for tagging and for senses.
    tagger: Path | None = None
    senses: Path | None = None


@dataclass(frozen=True)
class Alignment:
    links: tuple[tuple[int, int], ...]
    score: float


@dataclass(frozen=True, kw_only=True)
class Batch:
    """Sentences of one language, for one model."""

    model: Model
    language: str
    sentences: list[Words]
    # By sentence, the word ranges of connectives that came from elsewhere and need a type and senses.
    given: Mapping[Words, Collection[Span]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Readings:
    # By language and sentence.
    predictions: dict[tuple[str, Words], list[Prediction]]
    alignments: list[Alignment]
    # By language and sentence: the probability of each untagged word, by its index, if it is not negligible.
    chances: dict[tuple[str, Words], dict[int, float]] = field(default_factory=dict)
    # By language and sentence: the connectives that the tagger almost marked.
    near_misses: dict[tuple[str, Words], list[Prediction]] = field(default_factory=dict)
    # By language, sentence and ranges, for the batches' `given`.
    described: dict[tuple[str, Words, Span], Prediction] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Read(Job[Readings]):
    encoder: str
    to_tag: list[Batch]
    to_align: list[tuple[Words, Words]]
    links: str = NEIGHBOURS


@dataclass(frozen=True)
class RankSenses(Job[list[Ranking]]):
    batch: Batch
    # Each a sentence's index in the batch, and word ranges.
    connectives: list[tuple[int, Span]]


@dataclass(frozen=True)
class AlignAsPaper(Job[list[Alignment]]):
    ENCODER = "mbert"
    pairs: list[tuple[Words, Words]]


@dataclass(frozen=True, kw_only=True)
class AlignSentences(Job[list[tuple[Piece, Piece]]]):
    encoder: str
    source: list[Words]
    target: list[Words]


@dataclass(frozen=True)
class Relate(Job[list[Learned | None]]):
    """Predicts the arguments of each passage with a signal, and the relation in each passage without one."""

    model: Model
    passages: list[Passage]


@dataclass(frozen=True)
class Dataset:
    """Annotated examples to train or test on: sentences with their connectives, and whole relations."""

    examples: list[Example] = field(default_factory=list)
    relation_examples: list[RelationExample] = field(default_factory=list)

    def __add__(self, other: "Dataset") -> "Dataset":
        return Dataset(self.examples + other.examples, self.relation_examples + other.relation_examples)

    def extend(self, other: "Dataset") -> None:
        self.examples.extend(other.examples)
        self.relation_examples.extend(other.relation_examples)

    @property
    def sentences(self) -> list[Words]:
        """Returns the sentence of each example."""
        return [example.words for example in self.examples] + [
            example.passage.own_sentence for example in self.relation_examples
        ]

    def where(self, wanted: Callable[[Words], bool]) -> "Dataset":
        return Dataset(
            [example for example in self.examples if wanted(example.words)],
            [example for example in self.relation_examples if wanted(example.passage.own_sentence)],
        )


@dataclass(frozen=True, kw_only=True)
class Unlabelled:
    """Text that nobody has reviewed."""

    # Runs of sentences that follow each other.
    rehearsed: list[tuple[Words, ...]] = field(default_factory=list)
    # To see what a new model changes: the project's own sentences, and some that ship with discotool.
    from_project: list[Words] = field(default_factory=list)
    shipped: list[Words] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class TrainingSplits:
    """One language's reviewed data, and the model in use for it."""

    language: str
    current: Model
    train: Dataset
    dev: Dataset
    # Trained on, but never compared on: their labels are a model's own.
    bulk_accepted: Dataset
    # Sentences of which only some words are known. Only the quick retrain learns from them.
    decided: Dataset = field(default_factory=Dataset)
    unlabelled: Unlabelled = field(default_factory=Unlabelled)
    # How many reviewed sentences were left out, as copies or translations of test sentences.
    tested: int = 0
    # Whether the sentences were read for a target, whose random checks will score the new model.
    for_a_target: bool = False
    affixes: Affixes | None = None


@dataclass(frozen=True, kw_only=True)
class Retrained:
    # Why it is not put in use. Empty if it is.
    objections: list[str]
    trained_on: int
    compared_on: int
    # "dev", "held-out", or "none" when the current model has seen every sentence.
    comparison: str
    # By measure. Empty without a comparison.
    before: dict[str, Score]
    after: dict[str, Score]
    # On the project's own unreviewed sentences, and on those that ship.
    project_drift: Drift
    shipped_drift: Drift
    # Whether the current model's argument and gap networks were kept, because the new ones were worse.
    kept_relations: bool = False


@dataclass(frozen=True)
class Retrain(Job[tuple[bytes, Retrained]]):
    starter: Model
    training_splits: TrainingSplits


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The settings of a thorough training."""

    # The folder of the pretrained model, and the one to work in.
    base: Path
    folder: Path
    # CONNECTIVES or SENSES.
    learns: str
    senses: tuple[str, ...]
    # None chooses the number from the size of the data.
    epochs: int | None = None
    patience: int | None = None
    seed: int = 0


@dataclass(frozen=True, kw_only=True)
class Estimate:
    device: str
    examples: int
    epochs: int
    epochs_done: int
    patience: int
    epoch_seconds: float


@dataclass(frozen=True)
class TimeFineTuning(Job[Estimate]):
    plan: Plan
    all_splits: list[TrainingSplits]


@dataclass(frozen=True)
class FineTune(Job[list[Retrained]]):
    """Leaves the model in the folder BEST of the plan's folder, and its curve in CURVE."""

    BEST, CURVE = "best", "curve.json"
    plan: Plan
    all_splits: list[TrainingSplits]


@dataclass(frozen=True, kw_only=True)
class Answers:
    """A model's predictions for a dataset, in the dataset's order."""

    predictions: list[list[Prediction]]
    # For each example, a ranking for each of its labels.
    senses: list[list[Ranking]]
    relations: list[Learned | None]
    # For each example, whether the model learned from it.
    seen: list[bool]


@dataclass(frozen=True)
class Examine(Job[Answers]):
    model: Model
    dataset: Dataset


@dataclass(frozen=True, kw_only=True)
class Trial(Job[list[Answers]]):
    """A model that is trained, examined on each of `tests`, and thrown away."""

    starter: Model
    from_starter: bool
    train: Dataset
    tests: list[Dataset]
    seed: int
    # With a plan, a fine-tuned model in place of the heads.
    plan: Plan | None = None


@dataclass(frozen=True)
class Inspect(Job[str]):
    """Loads a model to check that it is intact, and returns its encoder's name."""

    model: Model


@dataclass(frozen=True)
class Doubt(Job[list[tuple[float, Finding]]]):
    model: Model
    examples: list[Example]


@dataclass(frozen=True, kw_only=True)
class TrainStarter(Job[bytes]):
    encoder: str
    train: Dataset
    # To calibrate on.
    dev: Dataset
    senses: tuple[str, ...]
    seed: int
    # A part of `train`, on which one calibration is fitted for its languages and for all unknown ones.
    held_out: list[Example] = field(default_factory=list)
