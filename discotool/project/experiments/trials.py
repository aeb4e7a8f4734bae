"""What both kinds of experiment share: the request, the guard against leaks, and the runs."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.examples import Words, sentence_hashes
from discotool.corpus.progress import Progress
from discotool.corpus.spans import touches
from discotool.models.bases import fetch_base
from discotool.models.jobs import CONNECTIVES, SENSES, Answers, Material, Plan, Trial
from discotool.project.encoders import current_encoder, starter_model
from discotool.project.opening import ProjectFile
from discotool.project.reports import counted
from discotool.project.runners import Priority, Runner
from discotool.project.schemes import project_scheme
from discotool.store.pairs import load_pairs, pairs_at
from discotool.store.rows import Place
from discotool.store.talks import titles

SOURCES = ("gold", "curated", "ag", "pj")
# Those of the first paper's tables.
MIXES = ("gold", "ag", "pj", "ag+pj", "gold+ag", "gold+pj", "gold+ag+pj")
_BATCH = 500


@dataclass(frozen=True)
class Experiment:
    # The language to test on. For senses several, each perhaps with a corpus, as in en:gdtb.
    test: tuple[str, ...]
    # Each row's training data, joined with "+": of SOURCES, or for senses as in `test`.
    train: tuple[str, ...] = ()
    senses: bool = False
    shares: tuple[float, ...] = (1.0,)
    seeds: int = 3
    from_starter: bool = False
    # Heads to take the starter's place.
    heads: Path | None = None
    # A model to fine-tune in place of the quick heads.
    base: str | None = None
    epochs: int | None = None

    def __post_init__(self) -> None:
        if self.seeds < 1 or not self.shares or not all(0 < share <= 1 for share in self.shares):
            raise DiscotoolError("An experiment needs a seed or more, and shares above 0% and up to 100%.")

    @property
    def method(self) -> str:
        heads = f"Quick heads from {'the starter heads' if self.from_starter else 'nothing'}"
        seeds = f"mean ± standard deviation of {self.seeds} seeds" if self.seeds > 1 else "one seed"
        return f"{f'Fine-tuned {self.base}' if self.base else heads}; {seeds}."


class Kin:
    """Knows which sentences are the same, or translations of each other."""

    def __init__(self, db: ProjectFile, sentences: Sequence[tuple[Place, Words]]) -> None:
        # By the hash of a sentence, the hashes of the pairs that it is in.
        self._translations: dict[int, set[int]] = defaultdict(set)
        by_document = defaultdict(list)
        for place, words in sentences:
            by_document[place[0]].append((place[1:], words))
        with db.read() as connection:
            # A tested sentence may have come twice: with its annotations, and with its translation.
            tested = (one.id for one in titles(connection) if one.split == "test")
            ids = pairs_at(
                connection, [*(place for place, _ in sentences), *((id_, 0, 2**31) for id_ in tested)]
            )
        for start in range(0, len(ids), _BATCH):
            with db.read() as connection:
                pairs = load_pairs(connection, db.annotator, ids[start : start + _BATCH])
            for pair in (pair for pair in pairs if len(pair.sides) == 2):
                both = {value for side in pair.sides for value in sentence_hashes(side.words)}
                for side in pair.sides:
                    within = (
                        words for at, words in by_document[side.document_id] if touches(at, side.extent)
                    )
                    for value in (
                        value for words in (side.words, *within) for value in sentence_hashes(words)
                    ):
                        self._translations[value] |= both

    def apart_from(self, tests: Sequence[Material], train: Material) -> Material:
        tested = {key for test in tests for words in test.sentences for key in self._keys(words)}
        return train.where(lambda words: tested.isdisjoint(self._keys(words)))

    def _keys(self, words: Words) -> set[int]:
        own = sentence_hashes(words)
        return set(own).union(*(self._translations.get(value, ()) for value in own))


class Trials:
    def __init__(
        self, db: ProjectFile, runner: Runner, experiment: Experiment, rows: int, progress: Progress
    ) -> None:
        self._runner, self._experiment, self._progress = runner, experiment, progress
        self.starter = starter_model(current_encoder(db), experiment.heads)
        self._base = fetch_base(experiment.base, progress) if experiment.base else None
        self._senses = project_scheme(db).leaves
        self._done, self._total = 0, rows * len(experiment.shares) * experiment.seeds

    def run(
        self, train: Material, share: float, tests: list[Material]
    ) -> tuple[Material, list[list[Answers]]]:
        """The last seed's share of `train`, and for each test the answers of each seed."""
        learns, answers = SENSES if self._experiment.senses else CONNECTIVES, []
        for seed in range(self._experiment.seeds):
            part = _share_of(train, share, seed)
            self._done += 1
            with TemporaryDirectory() as folder:
                settings = learns, self._senses, self._experiment.epochs, None, seed
                plan = Plan(self._base, Path(folder), *settings) if self._base else None
                job = Trial(self.starter, self._experiment.from_starter, part, tests, seed, plan)
                answers.append(self._runner.run(job, Priority.BACKLOG, partial(self._report, self._done)))
        return part, [list(own) for own in zip(*answers, strict=True)]

    def _report(self, number: int, stage: str, done: int, total: int) -> None:
        self._progress(f"Run {number} of {self._total}: {stage.lower()}", done, total)


def leak_note(dropped: int) -> str:
    return (
        f" {counted(dropped, 'training sentence')} went unused, as tested or translating a tested one."
        * bool(dropped)
    )


def _share_of(material: Material, share: float, seed: int) -> Material:
    """For one seed, a smaller share lies within a larger one."""
    sentences = list(dict.fromkeys(material.sentences))
    random.Random(seed).shuffle(sentences)
    return material.where(set(sentences[: max(1, round(share * len(sentences)))]).__contains__)
