"""What both kinds of experiment share: the request and the runs."""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.training.report import CONNECTIVES, SENSES
from discotool.models.fine_tuning.bases import fetch_base
from discotool.models.jobs import Answers, Dataset, Plan, Trial
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.models.encoders import current_encoder, starter_model
from discotool.project.reports import counted
from discotool.project.runners import Priority, Runner

SOURCES = ("gold", "curated", "ag", "pj")
# Those of the first paper's tables.
MIXES = ("gold", "ag", "pj", "ag+pj", "gold+ag", "gold+pj", "gold+ag+pj")


@dataclass(frozen=True, kw_only=True)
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
    # The annotator whose version counts in open disputes.
    prefer: str | None = None

    def __post_init__(self) -> None:
        if self.seeds < 1 or not self.shares or not all(0 < share <= 1 for share in self.shares):
            raise DiscotoolError("An experiment needs at least one seed, and shares above 0% and up to 100%.")

    @property
    def method(self) -> str:
        heads = f"Quick heads from {'the starter heads' if self.from_starter else 'nothing'}"
        seeds = f"mean ± standard deviation of {self.seeds} seeds" if self.seeds > 1 else "one seed"
        return f"{f'Fine-tuned {self.base}' if self.base else heads}; {seeds}."


class Trials:
    def __init__(
        self, project: ProjectFile, runner: Runner, experiment: Experiment, rows: int, progress: Progress
    ) -> None:
        self._runner, self._experiment, self._progress = runner, experiment, progress
        self.starter = starter_model(current_encoder(project), experiment.heads)
        self._base = fetch_base(experiment.base, progress) if experiment.base else None
        self._senses = project_scheme(project).leaves
        self._done, self._total = 0, rows * len(experiment.shares) * experiment.seeds

    def run(self, train: Dataset, share: float, tests: list[Dataset]) -> tuple[Dataset, list[list[Answers]]]:
        """Returns the last seed's share of `train`, and for each test the answers of each seed."""
        learns, answers = SENSES if self._experiment.senses else CONNECTIVES, []
        for seed in range(self._experiment.seeds):
            part = _share_of(train, share, seed)
            self._done += 1
            with TemporaryDirectory() as folder:
                plan = None
                if self._base:
                    plan = Plan(
                        base=self._base,
                        folder=Path(folder),
                        learns=learns,
                        senses=self._senses,
                        epochs=self._experiment.epochs,
                        seed=seed,
                    )
                job = Trial(
                    starter=self.starter,
                    from_starter=self._experiment.from_starter,
                    train=part,
                    tests=tests,
                    seed=seed,
                    plan=plan,
                )
                answers.append(self._runner.run(job, Priority.BACKLOG, partial(self._report, self._done)))
        return part, [list(of_test) for of_test in zip(*answers, strict=True)]

    def _report(self, number: int, stage: str, done: int, total: int) -> None:
        self._progress(f"Run {number} of {self._total}: {stage.lower()}", done, total)


def leak_note(dropped: int) -> str:
    if not dropped:
        return ""
    return f" {counted(dropped, 'training sentence')} went unused, as tested or translating a tested one."


def _share_of(dataset: Dataset, share: float, seed: int) -> Dataset:
    """Returns a random share of the sentences. For one seed, a smaller share lies within a larger one."""
    sentences = list(dict.fromkeys(dataset.sentences))
    random.Random(seed).shuffle(sentences)
    return dataset.where(set(sentences[: max(1, round(share * len(sentences)))]).__contains__)
