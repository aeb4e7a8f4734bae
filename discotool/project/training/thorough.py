"""Thorough training: fine-tunes a whole BERT, in a folder beside the project, and resumes after a stop."""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

from filelock import FileLock, Timeout

from discotool.corpus.disk.sharing import move
from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.languages import base_language
from discotool.corpus.training.report import CONNECTIVES, SENSES, FineTuning
from discotool.models.fine_tuning.bases import MULTILINGUAL, fetch_base
from discotool.models.jobs import FineTune, Plan, TimeFineTuning, TrainingSplits
from discotool.project.file.annotators import gold_policy
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.models import model_folders, versions
from discotool.project.models.encoders import current_encoder, models_folder
from discotool.project.reports import Report, counted
from discotool.project.runners import Priority, Runner
from discotool.project.training import retraining
from discotool.project.training.curves import Curve

__all__ = ["CONNECTIVES", "MULTILINGUAL", "SENSES"]

# As in Chapados Muermans and Kosseim 2022.
BASES = {
    "en": "google-bert/bert-base-cased",
    "zh": "google-bert/bert-base-chinese",
    "tr": "dbmdz/bert-base-turkish-cased",
}
_UNFINISHED, _REQUEST = "unfinished", "request.json"


@dataclass(frozen=True, kw_only=True)
class Request:
    languages: tuple[str, ...]
    learns: str = CONNECTIVES
    # A name on the hub, or a folder. None for the languages' default.
    base: str | None = None
    epochs: int | None = None
    patience: int | None = None
    bulk_accepted: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if any(number is not None and number < 1 for number in (self.epochs, self.patience)):
            raise DiscotoolError("Epochs and patience are at least 1.")

    @property
    def base_name(self) -> str:
        tags = set(map(base_language, self.languages))
        return self.base or (BASES.get(tags.pop(), MULTILINGUAL) if len(tags) == 1 else MULTILINGUAL)

    @property
    def title(self) -> str:
        return f"{self.base_name} for {self.learns} in {', '.join(self.languages)}"


def estimate(
    project: ProjectFile,
    runner: Runner,
    request: Request,
    progress: Progress = silent,
    *,
    prefer: str | None = None,
) -> Report:
    """Downloads the model if need be, and times a few steps."""
    with _claimed(project, request) as request:
        found = runner.run(
            TimeFineTuning(*_prepared(project, request, gold_policy(project, prefer), progress)),
            Priority.BACKLOG,
            progress,
        )
    left, noun = found.epochs - found.epochs_done, "more epoch" if found.epochs_done else "epoch"
    summary = (
        f"{request.title}, on {counted(found.examples, 'example')} and the "
        f"{'CPU' if found.device == 'cpu' else 'GPU'}: about {_duration(found.epoch_seconds)} an epoch, so "
        f"{_duration(left * found.epoch_seconds)} for {counted(left, noun)}. "
        f"It stops sooner if dev does not improve for {counted(found.patience, 'epoch')}."
    )
    return Report(summary, asdict(found) | {"seconds": left * found.epoch_seconds})


def train(
    project: ProjectFile,
    runner: Runner,
    request: Request,
    progress: Progress = silent,
    *,
    prefer: str | None = None,
) -> retraining.Trained:
    """Fine-tunes a model and stores a version per language. A stopped training goes on where it was."""
    with _claimed(project, request) as request:
        started, encoder = time.time(), current_encoder(project).name
        gold = gold_policy(project, prefer)
        plan, all_splits = _prepared(project, request, gold, progress)
        kept = {
            version.language: version.parts for version in versions.all_versions(project) if version.active
        }
        plan.folder.mkdir(exist_ok=True)
        (plan.folder / _REQUEST).write_text(json.dumps(asdict(request)), encoding="utf-8")
        outcomes = runner.run(FineTune(plan, all_splits), Priority.BACKLOG, progress)
        course, name = curve(project), versions.new_part_name()
        about = FineTuning(
            base=request.base_name,
            learns=request.learns,
            epochs=course.points[-1][0],
            curve=course.points,
            scored_cases=course.cases,
            scored_sentences=course.sentences,
            seed=request.seed,
            languages=list(request.languages),
        )
        move(plan.folder / FineTune.BEST, models_folder(project, name))
        model_folders.seal(models_folder(project, name))
        shutil.rmtree(plan.folder)
        reports = [
            retraining.record(
                project,
                encoder,
                training_splits,
                outcome,
                started,
                training_splits.current.data,
                {**kept.get(training_splits.language, {}), request.learns: name},
                notes=gold.notes(),
                fine_tuning=about,
            )
            for training_splits, outcome in zip(all_splits, outcomes, strict=True)
        ]
    each = {
        training_splits.language: report.figures
        for training_splits, report in zip(all_splits, reports, strict=True)
    }
    summary = " ".join(report.summary for report in reports)
    first, *others = reports
    warnings = list(dict.fromkeys(warning for report in reports for warning in report.warnings))
    figures = first.figures | {"by_language": each}
    return replace(first, summary=summary, figures=figures, warnings=warnings, others=tuple(others))


def unfinished(project: ProjectFile) -> Request | None:
    try:
        fields = json.loads((models_folder(project, _UNFINISHED) / _REQUEST).read_bytes())
    except (OSError, ValueError):
        return None
    return Request(**fields | {"languages": tuple(fields["languages"])})


def discard(project: ProjectFile) -> None:
    with _lock(project):
        shutil.rmtree(models_folder(project, _UNFINISHED), ignore_errors=True)


def curve(project: ProjectFile) -> Curve:
    """Returns the unfinished training's curve, which is empty if there is none."""
    return Curve.read(models_folder(project, _UNFINISHED) / FineTune.CURVE)


@contextmanager
def _lock(project: ProjectFile) -> Iterator[None]:
    path = models_folder(project, "lock")
    path.parent.mkdir(exist_ok=True)
    try:
        with FileLock(path, timeout=0):
            yield
    except Timeout:
        raise DiscotoolError("A thorough training of this project is running already.") from None


@contextmanager
def _claimed(project: ProjectFile, request: Request) -> Iterator[Request]:
    """Locks out other thorough trainings.

    Yields the request with the project's language tags and a base model.
    """
    tags = (
        retraining.require_enough(project, code, bulk_accepted=request.bulk_accepted, thorough=True)
        for code in request.languages
    )
    request = replace(request, languages=tuple(dict.fromkeys(tags)))
    request = replace(request, base=request.base_name)
    with _lock(project):
        if (other := unfinished(project)) not in (None, request) and curve(project).points:
            assert other
            raise DiscotoolError(f"Another training is unfinished: {other.title}.", Remedy.RESUME)
        yield request


def _prepared(
    project: ProjectFile, request: Request, gold: GoldPolicy, progress: Progress
) -> tuple[Plan, list[TrainingSplits]]:
    base, folder = fetch_base(request.base_name, progress), models_folder(project, _UNFINISHED)
    all_splits = [
        retraining.training_splits(
            project, tag, gold, progress, bulk_accepted=request.bulk_accepted, thorough=True
        )
        for tag in request.languages
    ]
    plan = Plan(
        base=base,
        folder=folder,
        learns=request.learns,
        senses=project_scheme(project).leaves,
        epochs=request.epochs,
        patience=request.patience,
        seed=request.seed,
    )
    return plan, all_splits


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
